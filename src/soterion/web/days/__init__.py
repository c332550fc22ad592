"""Passing time, and choosing how to spend the days."""
