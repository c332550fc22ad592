"""The map in play, and preparing maps."""
