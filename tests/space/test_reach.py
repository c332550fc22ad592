import math

import pytest

from soterion.space.points import path_length
from soterion.space.routes import route
from soterion.space.walking_range import within
from soterion.space.walls import Walls
from tests.support.slow_geometry import HEIGHT, WIDTH, awkward_map, in_polygon


@pytest.mark.parametrize("seed", range(40))
def test_with_feet_to_spare_the_ground_is_wherever_a_route_goes(seed):
    segments, _, chance = awkward_map(seed, 20)
    start, *goals = ((chance.randrange(1, 1230) / 100, chance.randrange(1, 980) / 100) for _ in range(6))
    walls = Walls(segments)
    ground = within(start, walls, WIDTH, HEIGHT, 90)
    for goal in (goal for goal in goals if not walls.touches(goal)):
        assert any(in_polygon(goal, each) for each in ground) == (
            route(start, [goal], walls, WIDTH, HEIGHT) is not None
        )


def test_going_round_a_wall_costs_about_what_the_route_does():
    walls, start, goal = Walls([((20, 10), (20, 30))]), (15, 25), (25, 25)
    feet = path_length([start, *route(start, [goal], walls, 40, 40)])
    reached = [any(in_polygon(goal, each) for each in within(start, walls, 40, 40, feet + more)) for more in (-1, 1)]
    assert reached == [False, True]


def test_open_ground_is_a_circle_cut_by_the_edge_of_the_map():
    (outline,) = within((0, 20), Walls(), 40, 40, 10)
    assert all(x >= 0 and math.dist((x, y), (0, 20)) == pytest.approx(10, abs=0.01) for x, y in outline if x)
    assert {(0, 10), (10, 20), (0, 30)} <= set(outline)
