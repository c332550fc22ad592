from random import Random

import pytest

from soterion.errors import BadInput, Forbidden
from soterion.space.floors import make_oval, trace_outline
from soterion.space.walls import Walls
from tests.support.mapped_table import Field


def box(west, north, east, south):
    return [[west, north], [east, north], [east, south], [west, south]]


def ends(segments):
    return sorted(tuple(sorted(each)) for each in segments)


def walls(field):
    return ends(field.table.map.layout.value.walls)


def doors(field):
    return ends(door.segment for door in field.table.map.layout.value.doors)


def drawn(*floors, **ground):
    field = Field(ground=ground)
    for each in floors:
        field.play("draw-map", floors=[each])
    return field


WEST, EAST, PASSAGE = box(5, 5, 25, 25), box(40, 5, 60, 25), box(20, 10, 45, 15)
WEST_WALLS = [((5, 5), (5, 25)), ((5, 5), (25, 5)), ((5, 25), (25, 25)), ((25, 5), (25, 25))]


def test_rooms_that_overlap_or_touch_merge_and_get_no_door():
    field = drawn(WEST, box(15, 5, 35, 15), box(35, 5, 45, 15))
    assert walls(field) == ends(
        [
            ((5, 5), (45, 5)),
            ((45, 5), (45, 15)),
            ((45, 15), (25, 15)),
            ((25, 15), (25, 25)),
            ((25, 25), (5, 25)),
            ((5, 25), (5, 5)),
        ]
    )
    assert doors(field) == []


@pytest.mark.parametrize("order", [(WEST, EAST, PASSAGE), (PASSAGE, WEST, EAST), (WEST, PASSAGE, EAST)])
def test_a_corridor_gets_a_door_at_each_room_whichever_is_drawn_first(order):
    field = drawn(*order)
    assert doors(field) == [((25, 10), (25, 15)), ((40, 10), (40, 15))]
    assert len(walls(field)) == 12
    assert not field.table.map.layout.value.indexed.blocks((10, 12), (50, 12))


def test_a_corridor_gets_no_door_when_told_or_when_it_runs_alongside():
    field = drawn(WEST, EAST, box(5, 25, 25, 30))
    field.play("draw-map", floors=[PASSAGE], doors=False)
    assert doors(field) == []
    field.play("draw-opening", at=[26, 12.5])
    assert doors(field) == [((25, 10), (25, 15))]


def test_five_rooms_with_doors_take_six_drags():
    field = drawn(*(box(5 + 30 * n, 5, 25 + 30 * n, 25) for n in range(5)), box(20, 15, 130, 20))
    assert [door[0][0] for door in doors(field)] == [25, 35, 55, 65, 85, 95, 115, 125]


def test_erasing_a_corridor_takes_its_doors_and_mends_the_walls():
    field = drawn(WEST, EAST, PASSAGE)
    field.play("draw-map", erase={"floors": [PASSAGE, EAST]})
    assert (walls(field), doors(field)) == (WEST_WALLS, [])
    field.refuses("no longer on the map", "draw-map", erase={"floors": [PASSAGE]})


def test_what_was_drawn_by_hand_stays():
    field = drawn(WEST)
    field.play("draw-walls", walls=[[[15, 18], [15, 25]]])
    field.play("draw-opening", at=[12, 4], kind="window")
    field.play("draw-opening", at=[6, 17])
    field.play("draw-map", floors=[box(20, 5, 40, 25)])
    assert ((15, 18), (15, 25)) in walls(field)
    assert ends(field.table.map.layout.value.windows) == [((10, 5), (15, 5))]
    assert doors(field) == [((5, 15), (5, 20))]


def test_a_tap_changes_an_opening_and_a_wall_leaves_no_seam():
    field = drawn(WEST)
    field.play("draw-opening", at=[12, 4])
    field.refuses("already a door", "draw-opening", at=[12, 5])
    field.play("draw-opening", at=[14, 6], kind="window")
    assert (doors(field), ends(field.table.map.layout.value.windows)) == ([], [((10, 5), (15, 5))])
    field.play("draw-opening", at=[12, 5], kind="wall")
    assert walls(field) == WEST_WALLS
    field.refuses("no wall or corridor", "draw-opening", at=[15, 15])


def test_a_secret_door_leaves_the_walls_as_they_were_and_outlasts_other_drawing():
    field = drawn(WEST, box(27, 5, 40, 25))
    before = field.table.map.layout
    field.play("draw-opening", at=[24, 12], kind="secret door", secret=24, force=True)
    assert field.table.map.layout == before
    field.play("draw-map", floors=[PASSAGE], doors=False)
    assert field.table.map.barriers.blocks((20, 12), (30, 12))
    assert [each.secret for each in field.table.map.typed_doors] == [24]
    field.play("draw-opening", at=[25, 12])
    assert doors(field) == [((25, 10), (25, 15))]


def test_a_round_room_takes_a_corridor_and_a_door_and_is_otherwise_shut():
    field = drawn(box(5, 15, 50, 20))
    field.play("draw-map", round_floors=[[[40, 5], [65, 30]]])
    field.play("draw-opening", at=[61, 26])
    ground = field.table.map
    assert len(doors(field)) == 2
    assert not ground.layout.value.indexed.blocks((10, 17.5), (52, 17.5))
    assert not ground.layout.value.indexed.blocks((52.5, 17.5), (70, 35))
    assert all(ground.barriers.blocks((52.5, 17.5), (x, y)) for x in range(30, 80) for y in (0, 40))


def test_marks_are_numbered_moved_and_refused_when_stale():
    field = drawn()
    field.play("draw-map", pins=[{"at": [5, 5], "note": "Damp"}, {"at": [9, 9]}], lights=[{"at": [7, 7]}])
    first = {"number": 1, "at": [5, 5], "note": "Damp"}
    field.play("draw-map", erase={"pins": [first]}, pins=[first | {"at": [20, 20]}])
    assert [(each.number, each.at) for each in field.table.map.scenery.pins] == [(1, (20, 20)), (2, (9, 9))]
    field.refuses("has been changed", "draw-map", erase={"pins": [first]})
    field.refuses("Another pin has the number 2", "draw-map", pins=[{"number": 2, "at": [1, 1]}])
    field.refuses("change nothing", "draw-map", lights=[{"at": [7, 7]}])
    field.refuses("Only the Narrator", "draw-map", "Ann", Forbidden, lights=[{"at": [8, 8]}])
    field.refuses("some width", "draw-map", error=BadInput, floors=[box(5, 5, 5, 20)])


def test_the_map_grows_and_the_party_remembers_what_it_saw():
    field = drawn(WEST, fog=True)
    field.play("fog", **{"from": [100, 30], "to": [120, 50]})
    field.play("draw-map", floors=[box(480, 50, 500, 70)])
    ground = field.table.map
    assert ground.size == (505, 75)
    assert [ground.seen_ground.covers(at) for at in ((110, 40), (490, 60))] == [True, False]
    field.refuses("grow to the east and south", "draw-map", floors=[box(-10, 5, 5, 20)])


def test_a_closed_scenes_people_stay_where_they_were_when_its_map_grows():
    rat = {"name": "Rat", "side": "foes", "at": [100, 20]}
    field = Field(scenes=[{"name": "Lair", "map": "Map", "characters": [rat]}])
    field.play("draw-map", floors=[box(300, 5, 395, 25)])
    field.play("open-scene", scene="Lair")
    assert field.table.map.at(field.id("Rat")) == (100, 20)


def test_a_round_room_far_from_other_floors_keeps_every_side():
    floors = [make_oval((40 * x, 40 * y), (40 * x + 35, 40 * y + 35)) for x in range(7) for y in range(7)]
    assert len(trace_outline(floors)) == 49 * 24


@pytest.mark.parametrize("seed", range(6))
def test_after_any_drawing_and_erasing_walls_part_floor_from_rock_and_nothing_else(seed):
    random, field, kept = Random(seed), drawn(), []
    for _ in range(12):
        x, y = random.randint(1, 6), random.randint(1, 6)
        new = (x, y, x + random.randint(1, 4), y + random.randint(1, 4))
        if kept and random.random() < 0.3:
            field.play("draw-map", erase={"floors": [box(*(5 * n for n in kept.pop(random.randrange(len(kept)))))]})
        elif new not in kept:
            kept.append(new)
            field.play("draw-map", floors=[box(*(5 * n for n in new))])
    cells = {(x, y) for west, north, east, south in kept for x in range(west, east) for y in range(north, south)}
    standing = field.table.map.layout.value.indexed
    for x, y, east in ((x, y, east) for x in range(11) for y in range(11) for east in (0, 1)):
        pair = (x, y), (x + east, y + 1 - east)
        parted = standing.blocks(*((5 * column + 2.5, 5 * row + 2.5) for column, row in pair))
        assert parted == ((pair[0] in cells) != (pair[1] in cells))


def test_the_outline_of_round_rooms_that_overlap_has_no_gap():
    outline = Walls(trace_outline([make_oval((0, 0), (30, 30)), make_oval((20, 7), (55, 31))]))
    assert not outline.blocks((15, 15), (38, 19))
    corners = [end for wall in outline.segments for end in wall]
    assert all(corners.count(each) == 2 for each in corners)


def test_a_secret_door_is_not_tapped_into_rock():
    field = drawn(WEST, EAST, PASSAGE)
    field.refuses("only rock behind", "draw-opening", at=[32, 10], kind="secret-door")
    field.play("draw-map", floors=[box(30, 0, 35, 15)])
    field.play("draw-opening", at=[32, 10], kind="secret-door")
    assert ends((it.start, it.end) for it in field.table.map.typed_doors if it.secret) == [((30, 10), (35, 10))]


def test_one_action_erases_a_room_with_all_that_is_in_it():
    field = drawn(WEST, EAST)
    inner = [[45, 10], [45, 20]]
    field.play("draw-walls", walls=[inner], doors=[{"name": "Hatch", "from": [50, 10], "to": [50, 15]}])
    field.play("place-device", name="Darts", disable=15, at=[55, 20])
    field.play("place-chest", name="Coffer", at=[55, 10])
    field.refuses("Name something", "erase-from-map", error=BadInput)
    erased = {"walls": [inner, [[40, 5], [60, 5]]], "doors": ["Hatch"], "chests": ["Coffer"], "devices": ["Darts"]}
    field.play("erase-from-map", scenery={"floors": [EAST]}, **erased)
    assert (walls(field), doors(field), field.table.chests, field.table.devices) == (WEST_WALLS, [], (), ())
