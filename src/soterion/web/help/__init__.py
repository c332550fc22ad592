"""Help: the manual, served by the table itself."""
