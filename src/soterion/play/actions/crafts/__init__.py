"""Making things, and fitting locks and traps (T4)."""
