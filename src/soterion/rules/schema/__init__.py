"""The fields that people type, and the content of the book and of packs."""
