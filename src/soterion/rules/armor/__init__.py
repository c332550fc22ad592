"""Choosing a suit of armor, and changing into it."""
