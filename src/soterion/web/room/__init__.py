"""A screen for the whole room."""
