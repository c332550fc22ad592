import random

import pytest

from soterion.errors import BadInput
from soterion.space.points import between, rounded, step
from soterion.space.routes import route
from soterion.space.wall_gaps import with_doorways, without_gaps
from soterion.space.walls import Walls

SIZE = 50, 50


@pytest.mark.parametrize(
    ("walls", "joined"),
    [
        ([((20, 0), (20, 22.4)), ((20, 22.6), (20, 50))], [((20, 0), (20, 22.6)), ((20, 22.6), (20, 50))]),
        ([((20, 1), (20, 49.5))], [((20, 0), (20, 50))]),
        ([((5, 10), (19, 10)), ((20, 5), (20, 15))], [((5, 10), (20, 10)), ((20, 5), (20, 15))]),
        ([((20, 1.01), (20, 20)), ((20, 21.01), (20, 48.9))], None),
        ([((10, 10), (10.3, 10.1)), ((10.3, 10.1), (10.6, 10)), ((10.6, 10), (10.9, 10.2))], None),
        ([((5, 10), (20.03, 10)), ((20, 5), (20, 15))], None),
    ],
    ids=["in line", "edges", "side", "too far", "curve", "crossing"],
)
def test_a_loose_end_joins_what_is_within_a_foot(walls, joined):
    assert without_gaps(walls, [], SIZE) == (joined or walls)


@pytest.mark.parametrize("seed", range(40))
def test_a_roughly_drawn_wall_with_a_door_divides_the_map_until_the_door_opens(seed):
    rng = random.Random(seed)
    corners = [(rng.uniform(18, 32), y) for y in (0.5, 12, 25, 38, 49.5)]
    ends = [[step(corner, rng.uniform(0, 360), rng.uniform(0, 0.45)) for corner in corners] for _ in range(2)]
    drawn = list(zip(ends[0], ends[1][1:], strict=False))
    door = tuple(step(between(*drawn[1], share), rng.uniform(0, 360), rng.uniform(0, 0.4)) for share in (0.3, 0.7))
    walls = without_gaps(with_doorways(drawn, [door]), [door], SIZE)
    closed = Walls([*walls, door])
    for gap in (*ends[0], *ends[1], *door):
        for aside in range(-60, 61, 4):
            y = min(max(gap[1] + aside / 100, 0), 50)
            assert closed.blocks(rounded((1, y)), rounded((49, y)))
    assert route((1, 25), [(49, 25)], closed, *SIZE) is None
    assert route((1, 25), [(49, 25)], Walls(walls), *SIZE)
    assert without_gaps(with_doorways(walls, [door]), [door], SIZE) == walls


def test_a_door_cuts_only_a_wall_that_it_lies_along():
    wall = (20, 0), (20, 50)
    assert with_doorways([wall], [((20, 25), (20, 20))]) == [((20, 0), (20, 20)), ((20, 25), (20, 50))]
    for door in ((20, 20), (25, 20)), ((18, 20), (22, 20)), ((22, 20), (22, 25)), ((20, 50), (20, 55)):
        assert with_doorways([wall], [door]) == [wall]


@pytest.mark.parametrize(("gap", "closed"), [(0.02, True), (1, True), (1.01, False)])
def test_two_corners_within_a_foot_are_joined(gap, closed):
    upper, lower = (20, 20), (20, 20 + gap)
    drawn = [((15, 0), upper), (upper, (25, 0)), ((15, 50), lower), (lower, (25, 50))]
    walls = without_gaps(drawn, [], SIZE)
    assert walls == drawn + [(upper, lower)] * closed
    assert without_gaps(walls, [], SIZE) == walls


def test_a_corner_joins_the_side_of_a_wall_and_the_edge():
    drawn = [((10, 10), (19.5, 20)), ((19.5, 20), (0.5, 30)), ((0.5, 30), (10, 40)), ((20, 5), (20, 45))]
    assert without_gaps(drawn, [], SIZE) == [*drawn, ((19.5, 20), (20, 20)), ((0.5, 30), (0, 30))]


def test_heaped_walls_are_refused():
    heap = [((20 + n % 100 / 100, 20 + n // 100 / 100), (30, 30 + n / 100)) for n in range(1000)]
    with pytest.raises(BadInput, match="heaped together near 20, 20"):
        without_gaps(heap, [], SIZE)
