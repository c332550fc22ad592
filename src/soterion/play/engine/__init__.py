"""Playing an action, and asking for legal moves and odds."""
