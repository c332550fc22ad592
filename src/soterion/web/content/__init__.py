"""The table's own content and packs."""
