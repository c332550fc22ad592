"""What actions have in common: turns, wounds, movement, fog and the like."""
