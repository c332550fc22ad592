"""What the map says about reach, areas and free places."""
