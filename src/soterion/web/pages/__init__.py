"""The pages and their fragments. They show what `play` decides, and hold no rules."""
