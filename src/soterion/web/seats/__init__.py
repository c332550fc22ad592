"""Joining a table, and who holds which seat."""
