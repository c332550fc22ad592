"""One module for each screen. Views show what `play` decides, and hold no rules."""
