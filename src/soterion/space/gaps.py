"""Distance and angle tests, in whole hundredths of a foot. The forecast compiles them, so they take plain numbers."""

_HAIR = 1e-9  # so that an angle exactly on the limit is not past it


def squared_gap(east: int, south: int, less: int) -> int:
    """Return the square of a distance, after taking `less` off both its east and its south part."""
    if less:
        east, south = max(abs(east) - less, 0), max(abs(south) - less, 0)
    return east * east + south * south


def is_wider(east: float, south: float, other_east: float, other_south: float, cosine: float) -> bool:
    """Return whether the angle between two directions is wider than the one with this cosine."""
    along, limit = east * other_east + south * other_south, cosine - _HAIR
    # Both sides are squared with their signs kept, which spares a square root.
    lengths = (east * east + south * south) * (other_east * other_east + other_south * other_south)
    return along * abs(along) < limit * abs(limit) * lengths
