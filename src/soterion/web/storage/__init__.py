"""Tables in the database: their state, log, packs, evenings and pictures."""
