"""Drawing forms, and reading what they send."""
