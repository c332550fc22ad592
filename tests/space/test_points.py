import random
from decimal import Decimal

import pytest

from soterion.space.areas import Burst, Cone, Line
from soterion.space.points import (
    angle_between,
    bearing,
    clipped,
    first_within,
    gap,
    nearest_on,
    path_length,
    span,
    step,
    whole,
)
from tests.support.slow_geometry import SYMMETRIES, in_polygon


def test_a_gap_is_rounded_down_exactly():
    assert [gap((0, 0), to) for to in ((5, 0), (5, 5), (10, 10), (6, 7.99))] == [5, 7, 14, 9]
    assert [gap((0, 0), to, 2.5) for to in ((7.5, 2.5), (7.5, 7.5), (1, 1))] == [5, 7, 0]
    chance = random.Random(1)
    for _ in range(300):
        x, y, scale = (Decimal(chance.randrange(most)) / 100 for most in (90_000, 90_000, 50))
        east, south = 60 * scale, 80 * scale  # a whole number of feet apart
        assert gap((float(x), float(y)), (float(x + east), float(y + south))) == 100 * scale


def test_legs_add_up_without_losing_a_foot():
    assert whole(path_length([(n * 0.3, n * 0.4) for n in range(61)])) == 30
    assert whole(29.99) == 29


def test_bearings_run_clockwise_from_north():
    assert [bearing((5, 5), to) for to in ((5, 0), (9, 1), (9, 5), (5, 9), (0, 5), (5, 5))] == [0, 45, 90, 180, 270, 0]
    assert [step((5, 5), each, 2) for each in (0, 90, 225)] == [(5, 3), (7, 5), (3.59, 6.41)]
    assert [angle_between(*pair) for pair in ((350, 10), (10, 350), (0, 180), (90.1, 225.1))] == [20, 20, 180, 135]
    assert [span(each) for each in ([], [7], [350, 10, 30], [0, 120, 240])] == [0, 0, 40, 240]
    assert span([bearing((0, 0), (2, -1)), bearing((0, 0), (3, 1))]) == 45  # atan ½ + atan ⅓


@pytest.mark.parametrize(
    ("end", "centre", "first"),
    [
        ((30, 0), (20, 0), (17.5, 0)),
        ((30, 0), (20, 1.5), (18, 0)),
        ((30, 0), (20, 2.5), (20, 0)),
        ((30, 0), (20, 2.51), None),
        ((30, 0), (1, 1), (0, 0)),
        ((30, 0), (-3, 0), None),
        ((17.5, 0), (20, 0), (17.5, 0)),
        ((17.49, 0), (20, 0), None),
        ((0, 0), (20, 0), None),
    ],
)
def test_where_a_way_first_comes_within_a_radius(end, centre, first):
    assert first_within((0, 0), end, centre, 2.5) == first


def test_the_nearest_point_and_the_part_in_a_rectangle():
    assert [nearest_on(((0, 0), (4, 4)), at) for at in ((4, 0), (-1, 0), (9, 9))] == [(2, 2), (0, 0), (4, 4)]
    assert nearest_on(((1, 1), (1, 1)), (5, 5)) == (1, 1)
    assert clipped(((-2, 0), (6, 4)), (4, 4), (0, 0)) == ((0, 1), (4, 3))
    assert clipped(((5, 0), (5, 4)), (0, 0), (4, 4)) is None


@pytest.mark.parametrize(
    ("area", "inside", "outside"),
    [
        (Burst((10, 10), 5), [(10, 10), (13, 14), (5, 10)], [(13, 14.01)]),
        (Cone((0, 0), (1, 0), 20, 45), [(0, 0), (20, 0), (10, 4.14), (10, -4.14)], [(10, 4.15), (20, 1), (-1, 0)]),
        (Cone((0, 0), (0, 0), 20, 90), [(5, -5), (-5, -5)], [(5, -4.99), (0, 1)]),
        (Line((0, 0), (3, 4), 30, 5), [(18, 24), (2, -1.5), (16, 25.5)], [(18.01, 24), (2.01, -1.5), (-0.01, 0)]),
    ],
)
def test_an_area_holds_its_edges_and_nothing_past_them(area, inside, outside):
    assert [area.holds(point) for point in inside + outside] == [True] * len(inside) + [False] * len(outside)


@pytest.mark.parametrize(
    "make", [lambda at, _: Burst(at, 4), lambda *aim: Cone(*aim, 6, 45), lambda *aim: Line(*aim, 6, 5)]
)
def test_an_area_matches_its_outline_and_is_the_same_mirrored_and_turned(make):
    chance, wrong = random.Random(2), 0
    for _ in range(400):
        at, towards, point = ((chance.randrange(1200) / 100, chance.randrange(900) / 100) for _ in range(3))
        area = make(at, towards)
        wrong += area.holds(point) != in_polygon(point, area.outline())
        for move, _ in SYMMETRIES.values():
            assert make(move(at), move(towards)).holds(move(point)) == area.holds(point)
    assert wrong <= 2  # an arc is drawn as chords
