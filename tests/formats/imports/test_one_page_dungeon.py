import json
from pathlib import Path

import pytest

from soterion.errors import BadInput
from soterion.formats.imports.one_page_dungeon import read_one_page_dungeon
from tests.support.mapped_table import Field

CELLAR = (Path(__file__).parents[3] / "examples/cellar.json").read_bytes()


def changed(**fields):
    return json.dumps(json.loads(CELLAR) | fields).encode()


def test_cells_become_feet_with_the_floor_five_feet_from_the_edges():
    # By hand: x + 6 and y + 2, times 5.
    fields = read_one_page_dungeon(CELLAR)
    assert (fields["name"], fields["width_ft"], fields["height_ft"]) == ("The Miller's Cellar", 50, 40)
    assert fields["doors"] == [
        {"name": "Door 1", "from": [27.5, 10], "to": [27.5, 15]},
        {"name": "Secret door 1", "from": [15, 20], "to": [20, 20], "secret": 21},
    ]
    assert fields["ground"] == [{"kind": "water", "corners": [[10, 30], [20, 30], [20, 35], [10, 35]]}]
    assert fields["props"] == [{"kind": "stairs", "at": [7.5, 12.5]}, {"kind": "column", "at": [15, 30]}]
    assert [(pin["number"], pin["at"]) for pin in fields["pins"]] == [(2, [37.5, 12.5])]
    assert [room["at"] for room in fields["rooms"]] == [[17.5, 12.5], [37.5, 12.5], [17.5, 32.5]]


def test_at_a_table_the_round_room_is_open_to_its_passage_and_the_secret_door_is_a_plain_wall():
    fields, field = read_one_page_dungeon(CELLAR), Field()
    del fields["rooms"]
    field.play("add-map", **fields)
    layout = field.table.map.layout.value
    assert field.at("Ann") == [17.5, 12.5]
    assert not any(layout.indexed.blocks((17.5, y), (37.5, y)) for y in (10.5, 12.5, 14.5))
    assert layout.indexed.blocks((37.5, 12.5), (44, 19))
    assert {(10, 20), (25, 20)} in map(set, layout.walls)


BAD = {
    "is cut short": CELLAR[:200],
    "has no floor": changed(rects=[]),
    r"rects\[1\].w: should be greater than or equal to 1": changed(rects=[{"x": 0, "y": 0, "w": 0, "h": 1}]),
    r"rects\[1\].h: is missing": changed(rects=[{"x": 0, "y": 0, "w": 1}]),
    "2,010 by 15 ft, past the limit": changed(rects=[{"x": 0, "y": 0, "w": 400, "h": 1}]),
    r"doors\[1\].dir: should be one cell": changed(doors=[{"x": -1, "y": 0, "dir": {"x": 0, "y": 0}}]),
    "where there is no floor": changed(doors=[{"x": 40, "y": 0, "dir": {"x": 1, "y": 0}}]),
    r"notes\[1\].text: holds a control character": changed(notes=[{"text": "\x1b[2J", "pos": {"x": 0, "y": 0}}]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        read_one_page_dungeon(BAD[cause])


def test_heaped_floors_are_refused(monkeypatch):
    monkeypatch.setattr("soterion.space.floors._MOST_WORK", 100_000)
    with pytest.raises(BadInput, match="too many overlap"):
        read_one_page_dungeon(changed(doors=[], rects=[{"x": n, "y": n, "w": 50, "h": 50} for n in range(50)]))
