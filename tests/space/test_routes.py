import heapq
import math
import random
from itertools import pairwise, product

import pytest

from soterion.space import routes
from soterion.space.points import path_length
from soterion.space.routes import route
from soterion.space.walking_range import within
from soterion.space.walls import Walls
from tests.support.slow_geometry import HEIGHT, SYMMETRIES, WIDTH, awkward_map, blocked, in_polygon

SCREEN = Walls([((20, 10), (20, 30))])


def lattice_feet(start, walls, side):
    """The feet to each square's middle, by steps to its eight neighbours."""
    feet, waiting = {}, [(0, start)]
    while waiting:
        gone, (x, y) = heapq.heappop(waiting)
        if (x, y) not in feet:
            feet[x, y] = gone
            for to in product((x - 5, x, x + 5), (y - 5, y, y + 5)):
                if to not in feet and min(to) > 0 and max(to) < side and not walls.blocks((x, y), to):
                    heapq.heappush(waiting, (gone + math.dist((x, y), to), to))
    return feet


@pytest.mark.parametrize("seed", range(20))
def test_a_route_is_found_just_when_a_flood_finds_one_and_is_no_longer(seed):
    chance, lines = random.Random(seed), list(product(range(0, 45, 5), repeat=2))
    segments = [((x, y), (x + dx, y + 5 - dx)) for x, y in lines for dx in (0, 5) if chance.random() < 0.42]
    walls, start = Walls(segments), (22.5, 22.5)
    flood, ground = lattice_feet(start, walls, 40), within(start, walls, 40, 40, 25)
    for goal in chance.sample([(x + 2.5, y + 2.5) for x, y in lines if max(x, y) < 40 and (x, y) != (20, 20)], 8):
        way = route(start, [goal], walls, 40, 40)
        assert (way is not None) == (goal in flood)
        feet = path_length([start, *way]) if way else math.inf
        assert feet <= flood.get(goal, math.inf) + 1e-6
        if abs(feet - 25) > 2.5:
            assert any(in_polygon(goal, polygon) for polygon in ground) == (feet < 25)


@pytest.mark.parametrize("seed", range(40))
def test_no_leg_touches_a_wall_and_the_length_is_the_same_mirrored_and_turned(seed):
    segments, _, chance = awkward_map(seed)
    start, goal = ((chance.randrange(1230) / 100, chance.randrange(980) / 100) for _ in range(2))
    way = route(start, [goal], Walls(segments), WIDTH, HEIGHT)
    if way:
        assert way[-1] == goal
        assert not any(blocked(*leg, segments) for leg in pairwise([start, *way]))
        assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in way)
    for move, size in SYMMETRIES.values():
        other = route(move(start), [move(goal)], Walls((move(a), move(b)) for a, b in segments), *size)
        assert (other is None) == (way is None)
        assert path_length([move(start), *(other or ())]) == pytest.approx(path_length([start, *(way or ())]), abs=0.1)


def test_a_route_stands_clear_of_a_wall_and_takes_the_nearest_goal_by_foot():
    assert route((15, 25), [(25, 25)], SCREEN, 40, 40) == ((18.94, 31.06), (21.06, 31.06), (25, 25))  # 1.5 ft off
    assert route((15, 25), [(25, 25), (3, 25)], SCREEN, 40, 40) == ((3, 25),)
    assert route((15, 25), [(15, 25)], SCREEN, 40, 40) == ()
    assert [route((15, 25), [(25, 25)], SCREEN, 40, 40, most) is None for most in (16.5, 16.6)] == [True, False]
    assert route((15, 25), [(20, 20), (41, 5)], SCREEN, 40, 40) is route((20, 20), [(5, 5)], SCREEN, 40, 40) is None


@pytest.mark.parametrize(("door", "thickness"), list(product((3, 0.5), (0, 1, 10))))
def test_a_route_gets_through_a_narrow_door(door, thickness):
    runs = [
        [(20, edge), (20, y), (20 + thickness, y), (20 + thickness, edge)] for edge, y in ((0, 20), (40, 20 + door))
    ]
    walls = Walls(segment for run in runs for segment in pairwise(run))
    way = route((19, 2), [(21 + thickness, 2)], walls, 40, 40)
    assert path_length([(19, 2), *way]) == pytest.approx(2 * math.hypot(1, 18) + thickness, abs=4.5)


def test_a_search_gives_up_past_its_work(monkeypatch):
    monkeypatch.setattr(routes, "WORK", 10)
    monkeypatch.setattr(routes, "WORK_A_WALL", 0)
    assert route((15, 25), [(25, 25)], SCREEN, 40, 40) is None


def test_a_maze_of_6241_walls_is_solved():
    rng, side = random.Random(1), 80
    walls = {((5 * x, 5 * y), (5 * x, 5 * y + 5)) for x in range(1, side) for y in range(side)}
    walls |= {(start[::-1], end[::-1]) for start, end in walls}
    trail, visited = [(0, 0)], {(0, 0)}
    while trail:
        x, y = trail[-1]
        beside = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if not (new := [cell for cell in beside if min(cell) >= 0 and max(cell) < side and cell not in visited]):
            trail.pop()
            continue
        trail.append(cell := rng.choice(new))
        visited.add(cell)
        left, top = (5 * each for each in max(cell, (x, y)))
        walls.remove(((left, top), (left, top + 5) if cell[1] == y else (left + 5, top)))
    maze = Walls(sorted(walls))
    way = route((2.5, 2.5), [(397.5, 397.5)], maze, 400, 400)
    assert (len(walls), way[-1]) == (6241, (397.5, 397.5))
    assert not any(maze.blocks(*leg) for leg in pairwise(((2.5, 2.5), *way)))
