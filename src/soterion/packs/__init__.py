"""The book as data."""
