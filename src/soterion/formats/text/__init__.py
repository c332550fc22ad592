"""Markdown: rendering, merging and searching it."""
