"""Counted feet, falls, routes and ranges, against small steps and a search of a grid."""

import heapq
import math
from itertools import pairwise, product
from random import Random

import pytest

from soterion.space.explored import Explored
from soterion.space.routes import route
from soterion.space.terrain.polygons import Polygon
from soterion.space.terrain.regions import Region, Terrain
from soterion.space.terrain.seen_parts import SeenCells
from soterion.space.terrain.walking_range import outline_ranges
from soterion.space.walls import Walls

SIDE = 60
OPEN = Walls()


def box(west, north, east, south):
    return [(west, north), (east, north), (east, south), (west, south)]


def build(areas, seen=None):
    return Terrain((Region(Polygon(corners), cost, depth) for corners, cost, depth in areas), seen)


def make_areas(random, count=4):
    """Stars of mud and pits, as (corners, cost, depth), which may be concave and may overlap."""
    areas = []
    for _ in range(count):
        x, y, turn = random.uniform(15, 45), random.uniform(15, 45), random.choice((-1, 1)) * math.tau / 6
        rays = [(turn * (step + random.random() * 0.8), random.uniform(4, 13)) for step in range(6)]
        corners = [(round(x + far * math.cos(at), 2), round(y + far * math.sin(at), 2)) for at, far in rays]
        areas.append((corners, *random.choice([(2, 0), (2, 0), (1, 10)])))
    return areas


def winds_round(corners, point):
    angles = [math.atan2(y - point[1], x - point[0]) for x, y in (*corners, corners[0])]
    return abs(sum(math.remainder(after - before, math.tau) for before, after in pairwise(angles))) > 1


def look_under(areas, point):
    return next(((cost, depth) for corners, cost, depth in reversed(areas) if winds_round(corners, point)), (1, 0))


def take_steps(areas, a, b, steps=300):
    shares = ((step + 0.5) / steps for step in range(steps))
    return [look_under(areas, (a[0] + (b[0] - a[0]) * at, a[1] + (b[1] - a[1]) * at)) for at in shares]


def pick_place(random):
    return round(random.uniform(0, SIDE), 2), round(random.uniform(0, SIDE), 2)


@pytest.mark.parametrize("seed", range(6))
def test_a_leg_counts_and_falls_as_small_steps_do(seed):
    random = Random(seed)
    terrain = build(areas := make_areas(random))
    for _ in range(8):
        a, b = pick_place(random), pick_place(random)
        steps = take_steps(areas, a, b)
        step = math.dist(a, b) / len(steps)
        assert terrain.count_feet(a, b) == pytest.approx(step * sum(cost for cost, _ in steps), abs=3 * step)
        assert terrain.find_depth(a) == look_under(areas, a)[1]
        first = next((number for number, (_, depth) in enumerate(steps) if depth), None)
        if first is None:
            assert terrain.find_fall(a, b) is None
        elif first:
            assert math.dist(a, terrain.find_fall(a, b).at) == pytest.approx(first * step, abs=step + 0.06)


def test_edges_and_seams_are_inside_and_a_corner_alone_is_not():
    mud = build([(box(10, 0, 20, 5), 2, 0), (box(10, 5, 20, 10), 2, 0)])
    assert [mud.count_feet((0, y), (30, y)) for y in (0, 5, 10, 10.01)] == pytest.approx([40, 40, 40, 30])
    pit = build([(box(10, 10, 15, 15), 1, 10), (box(15, 10, 20, 15), 1, 10), (box(25, 10, 30, 15), 1, 20)])
    assert pit.find_fall((7.5, 12.5), (12.5, 7.5)) is None
    assert pit.find_fall((0, 12), (10, 12)) == ((10, 12), 10)
    assert pit.find_fall((11, 12), (22, 12)) is None
    assert pit.find_fall((11, 12), (40, 12)) == ((25.05, 12), 20)


def search_grid(areas, start):
    """Return the counted feet to each even place, by moves of up to two places each way."""
    under = {at: look_under(areas, at) for at in product(range(SIDE + 1), repeat=2)}
    moves = [(x, y) for x, y in product(range(-2, 3), repeat=2) if math.gcd(x, y) == 1]
    best, waiting = {}, [(0, start)]
    while waiting:
        feet, (x, y) = heapq.heappop(waiting)
        if (x, y) not in best:
            best[x, y] = feet
            for east, south in moves:
                middle, end = (x + east, y + south), (x + 2 * east, y + 2 * south)
                if end in under and end not in best and not (under[middle][1] or under[end][1]):
                    cost = (under[x, y][0] + 2 * under[middle][0] + under[end][0]) / 4
                    heapq.heappush(waiting, (feet + 2 * math.hypot(east, south) * cost, end))
    return best


@pytest.mark.parametrize("seed", range(3))
def test_routes_and_ranges_are_as_short_as_a_search_of_a_grid_finds(seed):
    random, start = Random(seed), (2, 30)
    terrain = build(areas := make_areas(random))
    best = search_grid(areas, start)
    (outlines,) = outline_ranges(start, OPEN, (SIDE, SIDE), terrain, [45])
    for goal in random.sample(sorted(at for at in best if min(at) > 0 and max(at) < SIDE), 12):
        path = (start, *route(start, [goal], OPEN, SIDE, SIDE, terrain=terrain))
        assert not any(depth for leg in pairwise(path) for _, depth in take_steps(areas, *leg, 40))
        feet = terrain.count_path(path)
        # The grid's few directions make it a little long, and keeping clear of a pit makes a route so.
        assert feet == pytest.approx(best[goal], rel=0.06, abs=3)
        if abs(feet - 45) > 2:
            assert any(winds_round(each, goal) for each in outlines) == (feet < 45)


def test_ground_that_is_not_seen_changes_no_count_route_or_range():
    seen = SeenCells(Explored.nothing(SIDE, SIDE).revealing((0, 0), (30, SIDE), []))
    known = [(box(15, 20, 30, 40), 2, 0)]
    truths = (
        [(box(15, 20, 50, 40), 2, 0)],
        [([(15, 20), (35, 20), (55, 2), (41, 40), (15, 40)], 2, 0), (box(30, 0, 40, SIDE), 1, 20)],
    )

    def ask(areas):
        terrain = build(areas, seen)
        ways = [route((5, 30), [goal], OPEN, SIDE, SIDE, terrain=terrain) for goal in ((55, 30), (35, 5), (30, 55))]
        return terrain.count_feet((5, 30), (55, 30)), ways, outline_ranges((5, 30), OPEN, (SIDE, SIDE), terrain, [40])

    assert ask(known)[0] == pytest.approx(65)
    assert ask(truths[0]) == ask(truths[1]) == ask(known)
    assert ask([(box(30, 0, 40, SIDE), 1, 20)]) == ask([])
