"""Geometry that knows nothing of the game: places, walls, sight, routes and areas, in feet east and south.

It uses whole hundredths of a foot instead of Shapely, so that touching a wall's end is decided exactly and `soterion
play` does not load NumPy.
"""
