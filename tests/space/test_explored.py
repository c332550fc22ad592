import base64
import zlib
from fractions import Fraction
from itertools import product

import pytest
from PIL import Image

from soterion.space.explored import Explored
from soterion.space.sight import look
from soterion.space.walls import Walls
from tests.support.slow_geometry import HEIGHT, WIDTH, awkward_map

ROOM = [((0, 0), (10, 0)), ((10, 0), (10, 4)), ((10, 6), (10, 10)), ((10, 10), (0, 10)), ((20, 0), (20, 10))]
DOOR = (10, 4), (10, 6)
NOTHING = Explored.nothing(30, 10)


def cells(explored):
    columns, rows, _, bits = explored.mask()
    image = Image.frombytes("1", (columns, rows), bits)
    return {cell for cell in product(range(columns), range(rows)) if image.getpixel(cell)}


def cut(polygon, axis, at, side):
    """The part of a polygon on one side of a line, by Sutherland and Hodgman's method."""
    kept, inside = [], [each[axis] >= at if side > 0 else each[axis] <= at for each in polygon]
    for number, b in enumerate(polygon):
        if inside[number - 1] != inside[number]:
            a = polygon[number - 1]
            along = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * Fraction(at - a[axis]) / (b[axis] - a[axis])
            kept.append((along, at) if axis else (at, along))
        kept += [b] * inside[number]
    return kept


def area(polygon):
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(polygon[-1:] + polygon[:-1], polygon, strict=True))) / 2


@pytest.mark.parametrize("seed", range(24))
def test_a_cell_counts_just_when_all_its_area_is_in_sight(seed):
    segments, origin, _ = awkward_map(seed, 10)
    sight = look(origin, Walls(segments), WIDTH, HEIGHT)
    polygon, whole = [(Fraction(x, over), Fraction(y, over)) for _, (x, y, over), _ in sight.edges], set()
    for west in range(0, 1230, 50):
        strip = cut(cut(polygon, 0, west, 1), 0, west + 50, -1)
        # A cell that sticks out above or below the strip cannot be whole.
        top, bottom = min((y for _, y in strip), default=0), max((y for _, y in strip), default=0)
        for north in (each for each in range(0, 980, 50) if top <= each and min(each + 50, 980) <= bottom):
            if area(cut(cut(strip, 1, north, 1), 1, north + 50, -1)) == min(50, 1230 - west) * min(50, 980 - north):
                whole.add((west // 50, north // 50))
    explored = Explored.nothing(WIDTH, HEIGHT).seeing(sight)
    assert cells(explored) == whole
    assert Explored.read(explored.text()) == explored


def test_looks_add_up_in_any_order_and_a_door_is_no_wall():
    shut, through = look((5, 5), Walls([*ROOM, DOOR]), 30, 10), look((5, 5), Walls(ROOM), 30, 10)
    room = NOTHING.seeing(shut, but=[DOOR])
    assert cells(room) == set(product(range(20), range(20)))
    assert {frozenset(wall) for wall in room.walls} == {frozenset(wall) for wall in ROOM[:4]}
    assert room.seeing(shut, but=[DOOR]) is room
    both = room.seeing(through)
    assert set(both.walls) - set(room.walls) == {((20, 2), (20, 8))}  # the 2 ft doorway, three times as far off
    assert both.text() == NOTHING.seeing(through).seeing(shut, but=[DOOR]).text()
    places = (15, 5), (15, 1), (10, 1), (10.01, 1), (-1, 5), (0, 10)
    assert [both.covers(at) for at in places] == [True, False, True, False, False, True]


def test_revealing_hiding_and_erasing():
    slant = (0, 0), (20, 10)
    shown = NOTHING.revealing((12, 99), (4.2, 3), [slant, *ROOM])
    assert cells(shown) == set(product(range(9, 24), range(6, 20)))
    assert set(shown.walls) == {((6, 3), (12, 6)), ((10, 3), (10, 4)), ((10, 6), (10, 10)), ((4.2, 10), (10, 10))}
    hidden = shown.hiding((7.2, 0), (8, 8))
    assert cells(shown) - cells(hidden) == set(product((14, 15), range(6, 16)))
    assert set(hidden.walls) - set(shown.walls) == {((6, 3), (7.2, 3.6)), ((8, 4), (12, 6))}
    assert shown.hiding((-5, -5), (50, 50)) == NOTHING
    assert shown.correcting([((10, 8), (10, 0))], lambda _: True).walls == (((10, 3), (10, 4)), ((10, 6), (10, 8)))
    assert shown.correcting([slant, *ROOM], lambda _: True) is shown
    assert shown.hiding((20, 0), (25, 5)) is shown


def test_a_large_map_has_larger_cells():
    assert [Explored.nothing(side, 135).mask()[:3] for side in (240, 2000)] == [(480, 270, 0.5), (800, 54, 2.5)]


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


WHOLE = zlib.decompress(base64.b64decode(NOTHING.text()))
DAMAGED = {
    "empty": "",
    "not base64": "é!",
    "cut short": NOTHING.text()[:-4],
    "too few rows": packed(WHOLE[:-8]),
    "ground off the map": packed(WHOLE[:-1] + b"\xff"),
    "half a wall": packed(WHOLE + bytes(5)),
    "a wall with no line": packed(WHOLE + bytes(24)),
    "a vast map": packed(b"\xff" * 8),
    "a bomb": packed(WHOLE + bytes(9_000_000)),
}


@pytest.mark.parametrize("how", DAMAGED)
def test_damaged_text_is_refused(how):
    with pytest.raises(ValueError, match="damaged"):
        Explored.read(DAMAGED[how])
