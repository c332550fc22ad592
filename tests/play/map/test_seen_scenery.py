"""What a seat is sent of a map's scenery."""

import pytest

from soterion.play.views.map import view_map
from tests.support.mapped_table import BOOK, FOG, Field


def box(west, north, east, south):
    return [[west, north], [east, north], [east, south], [west, south]]


def look(player="Ann", **scenery):
    """Ann is west of the wall at x = 30, and sees all of that side."""
    field = Field(ground=FOG | scenery)
    seen = view_map(field.table, BOOK, field.id(player))
    return field.seen(player)["map"], seen.stamp


def listed(corners):
    return [list(at) for at in corners]


def test_areas_and_windows_end_where_the_explored_ground_does():
    ground = [{"kind": "mud", "corners": box(20, 40, 50, 50)}, {"kind": "pit", "corners": box(20, 40, 25, 50)}]
    seen, _ = look(floors=[box(0, 0, 90, 60)], ground=ground, windows=[[[20, 55], [25, 55]], [[40, 5], [45, 5]]])
    assert [listed(each) for each in seen["floors"]] == [box(0, 0, 30, 60)]
    assert [(it["kind"], it["depth_ft"], listed(it["corners"])) for it in seen["ground"]] == [
        ("mud", 0, box(25, 40, 30, 50)),
        ("pit", 10, box(20, 40, 25, 50)),
    ]
    assert [listed(each) for each in seen["windows"]] == [[[20, 55], [25, 55]]]


SEEN = {
    "floors": [box(0, 0, 40, 60)],
    "ground": [{"kind": "water", "corners": box(20, 40, 35, 50)}],
    "lights": [{"at": [5, 5]}],
    "props": [{"kind": "altar", "at": [5, 15]}],
    "labels": [{"text": "Hall", "at": [15, 15]}],
}
UNSEEN = {
    "floors": [box(50, 0, 70, 20)],
    "ground": [{"kind": "pit", "corners": box(50, 5, 55, 10)}],
    "lights": [{"at": [60, 5]}],
    "props": [{"kind": "bones", "at": [60, 15]}],
    "labels": [{"text": "Vault", "at": [60, 10]}],
    "pins": [{"number": 1, "note": "A false floor", "at": [12, 12]}],
    "windows": [[[60, 30], [65, 30]]],
}


@pytest.mark.parametrize("seen", [{}, SEEN])
def test_nothing_unseen_changes_a_seats_map_or_its_hash(seen):
    more = {key: UNSEEN[key] + seen.get(key, []) for key in UNSEEN}
    assert look(**seen) == look(**more)
    assert look(None, **seen)[1] != look(None, **more)[1]


def test_the_far_corners_of_an_area_change_nothing():
    split = {"floors": [box(0, 0, 10, 60), [[10, 0], [80, 0], [45, 60], [10, 60]]]}
    assert look(**SEEN) == look(**SEEN | split)


def test_pins_are_the_narrators_even_without_fog():
    assert look(**UNSEEN, fog=False)[0]["pins"] == []
    assert look(fog=False, pins=UNSEEN["pins"])[1] == look(fog=False)[1]
    assert look(None, **UNSEEN)[0]["pins"][0]["note"] == "A false floor"
