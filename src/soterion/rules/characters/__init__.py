"""A character: its sheet, state, scores and health, and making one."""
