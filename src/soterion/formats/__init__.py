"""File formats, imports from other programs, reports and Markdown."""
