"""Drawing maps, and moving on them."""
