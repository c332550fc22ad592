import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest

from soterion.space import horizon
from soterion.space.explored import Explored
from soterion.space.points import step
from soterion.space.sight import look
from soterion.space.stretches import segment_of
from soterion.space.walls import Walls, exact
from tests.support.slow_geometry import (
    HEIGHT,
    SYMMETRIES,
    WIDTH,
    awkward_map,
    blocked,
    exactly,
    first_touch,
    in_polygon,
)


def polygon(sight):
    return [(Fraction(x, 100 * over), Fraction(y, 100 * over)) for _, (x, y, over), _ in sight.edges]


def somewhere(chance):
    """On the map, and in line with no two points of it."""
    return (
        Fraction(chance.randrange(1230), 100) + Fraction(1, 1_000_003),
        Fraction(chance.randrange(980), 100) + Fraction(1, 1_000_000_007),
    )


def sent(sight):
    explored = Explored.nothing(WIDTH, HEIGHT).seeing(sight)
    return sight.outline, explored.walls, explored.text()


@pytest.mark.parametrize("seed", range(60))
def test_ground_is_in_sight_just_when_no_wall_is_in_the_way(seed):
    segments, origin, chance = awkward_map(seed, 24)
    seen = polygon(look(origin, Walls(segments), WIDTH, HEIGHT))
    for point in (somewhere(chance) for _ in range(15)):
        assert in_polygon(point, seen) == (not blocked(origin, point, segments))


@pytest.mark.parametrize("seed", range(40))
def test_a_part_of_a_wall_is_seen_just_when_no_other_is_before_it(seed):
    segments, origin, chance = awkward_map(seed)
    sight, eye = look(origin, Walls(segments), WIDTH, HEIGHT), exactly(origin)
    for wall in segments:
        (a, b), share = map(exactly, wall), Fraction(chance.randrange(1, 1009), 1009)
        x, y = a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])
        edge_on = (a[0] - eye[0]) * (b[1] - eye[1]) == (a[1] - eye[1]) * (b[0] - eye[0])
        clear = all(first_touch(eye, (x, y), other) in (None, 1) for other in segments)
        axis = abs(b[1] - a[1]) > abs(b[0] - a[0])
        seen = [segment_of(each.line, each.interval) for each in sight.stretches if each.wall == exact(wall)]
        parts = [sorted(end[axis] for end in part) for part in seen]
        if clear and not edge_on and 0 <= x <= WIDTH and 0 <= y <= HEIGHT:
            assert any(low - 0.01 <= (x, y)[axis] <= high + 0.01 for low, high in parts)
        else:
            assert not any(low <= (x, y)[axis] <= high for low, high in parts)


@pytest.mark.parametrize("seed", range(100))
def test_what_is_sent_depends_only_on_what_is_seen(seed, monkeypatch):
    segments, origin, chance = awkward_map(seed, 40)
    segments = [wall for wall in segments if first_touch(origin, origin, wall) is None]
    sight = look(origin, Walls(segments), WIDTH, HEIGHT)
    # A sliver under a hundredth long is in sight, but makes no stretch.
    slivers = [a for a, b in pairwise(polygon(sight) * 2) if math.dist(a, b) < 0.02]
    in_sight = {wall for wall in segments if exact(wall) in {each.wall for each in sight.stretches}}
    in_sight |= {wall for wall in segments for at in slivers if blocked(at, at, [wall])}
    assert sent(look(origin, Walls(in_sight), WIDTH, HEIGHT)) == sent(sight)

    chance.shuffle(segments)
    monkeypatch.setattr(horizon, "MANY_SECTORS", 2)  # so that walls are merged in by halves
    assert sent(look(origin, Walls((b, a) for a, b in segments), WIDTH, HEIGHT)) == sent(sight)

    for move, size in SYMMETRIES.values():
        moved = look(move(origin), Walls((move(a), move(b)) for a, b in segments), *size)
        back = {tuple(round(each, 2) for each in move(point)) for point in sight.outline}
        assert all(any(point == pytest.approx(other, abs=0.011) for other in back) for point in moved.outline)
        assert len(moved.edges) == len(sight.edges)


def test_the_unseen_length_of_a_wall_is_not_told():
    screen = [((0, 4), (4, 4)), ((6, 4), (WIDTH, 4))]
    short, long = (sent(look((5, 2), Walls([*screen, ((1, 6), end)]), WIDTH, HEIGHT)) for end in ((9, 8), (13, 9)))
    assert short == long


def test_sight_does_not_pass_between_walls_that_share_an_end():
    chance = random.Random(3)
    ring = [step((1000, 1000), n * 0.18, chance.uniform(850, 900)) for n in range(2000)]
    sight = look((1000, 1000), Walls(zip(ring, ring[1:] + ring[:1], strict=True)), 2000, 2000)
    assert set(sight.outline) <= set(ring)
    assert len(sight.stretches) == 2000


def test_from_an_edge_a_corner_a_wall_and_off_the_map():
    wall = Walls([((5, 0), (5, 10))])
    assert set(look((0, 0), wall, 10, 10).outline) == {(0, 0), (5, 0), (5, 10), (0, 10)}
    assert set(look((10, 4), wall, 10, 10).outline) == {(5, 0), (10, 0), (10, 4), (10, 10), (5, 10)}
    assert look((5, 4), wall, 10, 10).outline == look((11, 4), wall, 10, 10).outline == ()
