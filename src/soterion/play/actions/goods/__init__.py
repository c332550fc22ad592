"""Money and goods."""
