"""The list of tables, and starting a new one."""
