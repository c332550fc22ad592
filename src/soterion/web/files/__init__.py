"""Exporting, importing and deleting a table."""
