"""Geometry that knows nothing of the game: places, walls, sight, routes and areas, in feet east and south."""
