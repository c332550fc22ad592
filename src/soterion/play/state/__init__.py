"""What is true at a table, and the events that change it."""
