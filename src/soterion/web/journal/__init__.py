"""Pages, handouts and search."""
