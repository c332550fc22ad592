"""Slow, exact answers by other methods than the product's, and awkward maps to ask about."""

import random
from fractions import Fraction

WIDTH, HEIGHT = 12.3, 9.8  # not whole cells


def exactly(point):
    return tuple(each if isinstance(each, Fraction) else Fraction(round(each * 100), 100) for each in point)


def first_touch(a, b, wall):
    """The least share of the way from a to b that is on the wall, by solving the two lines' equations."""
    (ax, ay), (bx, by), (px, py), (qx, qy) = map(exactly, (a, b, *wall))
    dx, dy, ex, ey = bx - ax, by - ay, qx - px, qy - py
    if determinant := dx * ey - dy * ex:
        t, u = ((px - ax) * ey - (py - ay) * ex) / determinant, ((px - ax) * dy - (py - ay) * dx) / determinant
        return t if 0 <= t <= 1 and 0 <= u <= 1 else None
    if share_of((ax, ay), wall) is not None:
        return 0
    return min((t for end in wall if (t := share_of(end, (a, b))) is not None), default=None)


def share_of(point, segment):
    """How far along a segment a point is, if it is on it."""
    (x, y), (ax, ay), (bx, by) = map(exactly, (point, *segment))
    t = (x - ax) / (bx - ax) if ax != bx else (y - ay) / (by - ay) if ay != by else 0
    return t if 0 <= t <= 1 and (ax + t * (bx - ax), ay + t * (by - ay)) == (x, y) else None


def blocked(a, b, walls):
    return any(first_touch(a, b, wall) is not None for wall in walls)


def in_polygon(point, polygon):
    x, y = point
    sides = zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)
    return (
        sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides) % 2 == 1
    )


def awkward_map(seed, most=14):
    """Walls and a place, mostly on a lattice: they meet, overlap, line up, have no length or leave the map."""
    chance = random.Random(seed)

    def point(margin):
        if seed % 3 == 0 and chance.random() < 0.7:
            return round(chance.uniform(-margin, WIDTH + margin), 2), round(chance.uniform(-margin, HEIGHT + margin), 2)
        xs, ys = [0, 2, 4, 6, 8, 10, WIDTH], [0, 2, 4, 6, 8, HEIGHT]
        return chance.choice(xs + [-2, 14] * margin), chance.choice(ys + [-2, 12] * margin)

    def wall():
        a = point(1)
        near = a[0] + chance.choice([-2, 0, 0, 2]), a[1] + chance.choice([-2, 0, 0, 2])
        return a, point(1) if chance.random() < 0.3 else tuple(round(each, 2) for each in near)

    return [wall() for _ in range(chance.randint(0, most))], point(0), chance


# Each maps a point of the map to one of a map of the given size.
SYMMETRIES = {
    "mirrored": (lambda p: (round(WIDTH - p[0], 2), p[1]), (WIDTH, HEIGHT)),
    "turned": (lambda p: (round(HEIGHT - p[1], 2), p[0]), (HEIGHT, WIDTH)),
    "turned about": (lambda p: (round(WIDTH - p[0], 2), round(HEIGHT - p[1], 2)), (WIDTH, HEIGHT)),
}
