"""Tables in the database: their state, log, packs, exports and backups."""
