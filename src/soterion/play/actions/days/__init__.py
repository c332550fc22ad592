"""Days that pass, and the work that fills them (T5, T6)."""
