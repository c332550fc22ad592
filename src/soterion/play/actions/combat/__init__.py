"""The moves of a fight."""
