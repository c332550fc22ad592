import math
import random

import pytest

from soterion.space.points import between, length
from soterion.space.walls import Walls
from tests.support.slow_geometry import SYMMETRIES, awkward_map, blocked, first_touch


@pytest.mark.parametrize("seed", range(40))
def test_blocking_and_stopping_agree_with_brute_force(seed):
    segments, start, _ = awkward_map(seed, 30)
    walls = Walls(segments[3:]).plus(segments[:3])
    for end in [start, *(awkward_map(seed + 100 * n, 0)[1] for n in range(1, 9))]:
        shares = [share for wall in segments if (share := first_touch(start, end, wall)) is not None]
        assert walls.blocks(start, end) == walls.blocks(end, start) == bool(shares)
        assert walls.clear_share(start, end) == pytest.approx(float(min(shares, default=1)))
        stop = walls.stop(start, end)
        assert stop == start or not blocked(start, stop, segments)
        assert math.dist(start, stop) == pytest.approx(math.dist(start, end) * min(shares, default=1), abs=0.5)
        for move, _ in SYMMETRIES.values():
            assert Walls((move(a), move(b)) for a, b in segments).blocks(move(start), move(end)) == bool(shares)


def test_touching_is_exact_where_floats_are_not():
    walls = Walls([((0.1, 0.1), (0.7, 1.9))])
    assert [walls.touches(at) for at in ((0.3, 0.7), (0.3, 0.71), (0.8, 2.2))] == [True, False, False]


@pytest.mark.parametrize("seed", range(30))
def test_the_first_point_in_line_is_no_later_than_any_that_trying_each_inch_finds(seed):
    rng = random.Random(seed)

    def anywhere():
        return rng.randint(0, 400) / 10, rng.randint(0, 400) / 10

    walls = Walls((start := anywhere(), between(start, anywhere(), 0.5)) for _ in range(12))
    eye, a, b = anywhere(), anywhere(), anywhere()
    clear = [at for n in range(501) if not walls.blocks(eye, at := between(a, b, n / 500))]
    found = walls.first_in_line(eye, a, b)
    assert not clear or length(a, found) <= length(a, clear[0]) + 0.05
    assert not found or not walls.blocks(eye, found)
