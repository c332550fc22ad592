"""How `best` chooses with no map, where the same situations come up again and again and are remembered."""
