"""The shop, loot, and what the party shares."""
