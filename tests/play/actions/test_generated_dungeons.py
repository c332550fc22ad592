import json
import tomllib

import pytest
from typer.testing import CliRunner

from soterion.cli import app
from soterion.errors import BadInput
from soterion.formats.files.scene import read_scene
from soterion.game import Game
from soterion.play.map.dungeons import generate_dungeon
from tests.support.mapped_table import BOOK, Field


def square(at):
    return int(at[0] // 5), int(at[1] // 5)


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def list_cut_steps(segments):
    """Return the steps between neighbouring squares' centres that any of the segments crosses."""
    cut = set()
    for a, b in segments:
        (west, east), (north, south) = map(sorted, zip(square(a), square(b), strict=True))
        for x, y in ((x, y) for x in range(west - 1, east + 1) for y in range(north - 1, south + 1)):
            for other in ((x + 1, y), (x, y + 1)):
                p, q = ((5 * column + 2.5, 5 * row + 2.5) for column, row in ((x, y), other))
                if side(a, b, p) * side(a, b, q) < 0 and side(p, q, a) * side(p, q, b) <= 0:
                    cut.add(frozenset(((x, y), other)))
    return cut


def flood(dungeon, walls, doors):
    """Return the squares that can be walked to from the first room, round pits and past none of these doors."""
    cut = walls | list_cut_steps((each["from"], each["to"]) for each in doors)
    pits = {square(each["corners"][0]) for each in dungeon["ground"] if each["kind"] == "pit"}
    reached = {square(dungeon["rooms"][0]["at"])}
    waiting = list(reached)
    while waiting:
        x, y = here = waiting.pop()
        assert 0 < 5 * x < dungeon["width_ft"] - 5
        assert 0 < 5 * y < dungeon["height_ft"] - 5
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there not in reached and there not in pits and frozenset((here, there)) not in cut:
                reached.add(there)
                waiting.append(there)
    return reached


@pytest.mark.parametrize(("seed", "rooms"), list(enumerate([2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 12, 12, 15, 20, 30, 50])))
def test_every_room_can_be_walked_to_with_the_keys_that_are_found_on_the_way(seed, rooms):
    dungeon = generate_dungeon(seed, rooms)
    walls, keys = list_cut_steps(dungeon["walls"]), set()
    secret, locked = ([each for each in dungeon["doors"] if field in each] for field in ("secret", "lock"))
    for _ in range(len(locked) + 1):
        reached = flood(dungeon, walls, secret + [each for each in locked if each["key"] not in keys])
        plain = (each for each in dungeon["chests"] if not each.keys() & {"lock", "secret"})
        keys = {goods for each in plain if square(each["at"]) in reached for goods in each["goods"]}
    assert len({square(each["at"]) for each in dungeon["rooms"]} & reached) == rooms
    assert {each["key"] for each in locked} <= keys
    assert {square(each["at"]) for each in dungeon["chests"] + dungeon["pins"]} <= reached
    assert {square(each["at"]) for each in dungeon["devices"] if "at" in each} <= flood(dungeon, walls, [])
    assert [each["number"] for each in dungeon["pins"]] == list(range(1, rooms + 1))
    assert all(dungeon[field] for field in ("chests", "devices", "lights", "props"))
    assert (bool(locked), bool(secret)) == (rooms > 2, rooms > 3)
    if rooms >= 6:
        # A loop is a door that can be done without.
        others = (each for each in dungeon["doors"] if each not in secret + locked)
        assert any(flood(dungeon, walls, [*secret, each]) >= reached for each in others)


def test_a_generated_map_waits_out_of_play_and_is_edited_like_a_drawn_one():
    field, dungeon = Field(), generate_dungeon(7, 12)
    before = field.seen("Ann")
    assert field.play("generate-map", reader="Ann", seed=7, rooms=12).get("lines", []) == []
    assert field.seen("Ann") == before
    field.play("show-map", map="Dungeon")
    ground = field.table.map
    assert (ground.fog, ground.light, field.at("Ann")) == (True, "dark", dungeon["rooms"][0]["at"])
    assert (len(ground.chests), len(ground.typed_doors)) == (len(dungeon["chests"]), len(dungeon["doors"]))
    field.play("draw-map", erase={"floors": dungeon["floors"]})
    assert (field.table.map.layout.value.walls, field.table.map.typed_doors) == ((), ())


def test_the_command_prints_the_same_dungeon_as_json_and_as_a_scenario():
    def run(*flags):
        return CliRunner().invoke(app, ["map", "generate", "--seed", "3", "--rooms", "8", *flags]).stdout

    dungeon, scenario = json.loads(run("--json")), tomllib.loads(run())
    assert dungeon == generate_dungeon(3, 8) != generate_dungeon(4, 8)
    assert (
        scenario["map"] | {key: scenario[key] for key in ("chests", "devices")} | {"rooms": dungeon["rooms"]} == dungeon
    )
    assert len(read_scene(scenario | {"characters": [{"name": "Ann"}]}, BOOK).table.map.chests) == len(
        dungeon["chests"]
    )


@pytest.mark.parametrize("rooms", [1, 51])
def test_rooms_past_the_limits_are_refused(rooms):
    with pytest.raises(BadInput, match="from 2 to the limit of 50"):
        generate_dungeon(1, rooms)


@pytest.mark.parametrize("seed", range(8))
def test_a_party_of_four_covers_no_pin(seed):
    field = Field(None, None, *({"name": name} for name in ("Bo", "Cy", "Di")))
    field.play("generate-map", seed=seed, rooms=3, show=True)
    taken = {square(field.at(name)) for name in ("Ann", "Bo", "Cy", "Di")}
    assert not taken & {square(pin.at) for pin in field.table.map.scenery.pins}


def test_each_trap_of_a_new_map_keeps_its_own_name_and_numbers():
    game = Game([{"name": "Ann"}], seed=1)
    game.play({"do": "generate-map", "seed": 5, "rooms": 15, "show": True})
    planned = [(it["name"], it["find"], it["disable"]) for it in generate_dungeon(5, 15)["devices"]]
    assert len(planned) > 2
    assert [(it.name, it.find, it.disable) for it in game._table.devices] == planned
