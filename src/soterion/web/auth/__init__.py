"""Who may open which table, and as whom."""
