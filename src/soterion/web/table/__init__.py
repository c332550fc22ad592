"""The table's page, which puts the other features together."""
