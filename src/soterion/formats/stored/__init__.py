"""Tables and logs as the database and exports hold them."""
