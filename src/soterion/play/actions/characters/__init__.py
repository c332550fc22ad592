"""Changing a character."""
