"""The party knows a place as they last saw it, whatever the Narrator has done to it since."""

import random

import pytest

from soterion.formats.files.scene import dump_scenario, make_scenario, read_scene
from soterion.play.engine.map_queries import preview_route
from soterion.play.engine.uses import list_uses
from soterion.play.map.known_layout import learn_all_changes
from tests.support.seated_table import BOOK, SeatedTable
from tests.support.secret_actions import (
    CHANGES_TO_SHRINE_TRAPS,
    DARK_DUNGEON,
    SHRINE_TRAPS,
    TRIED_IN_THE_SHRINE,
    furnish_and_leave,
    list_changes_to_the_shrine,
)


def play_all(table, actions, first=0):
    for seed, action in enumerate(actions, first):
        table.play(seed=seed, **action)
    return table


def leave_shrine(x=0):
    return play_all(SeatedTable(**DARK_DUNGEON), furnish_and_leave(x))


def get_known(table):
    seen = table.seen()
    return seen["map"], [(each["name"], each["at"], each["open"]) for each in seen["chests"]]


@pytest.mark.parametrize("x", [0, 30])
def test_changes_out_of_sight_are_secret_until_the_place_is_seen_again(x):
    table, changes = leave_shrine(x), list_changes_to_the_shrine(random.Random(x), x)
    relight = [{"do": "edit-map", "light": "bright"}] if x else []
    play_all(table, relight)
    ann = table.seat("Ann")

    def ask():
        way = preview_route(table.table, BOOK, ann, ann, (x + 5, 48))
        return table.all_ann_can_learn(), [*map(table.odds, TRIED_IN_THE_SHRINE)], way

    before, known = ask(), table.seen()
    assert [each["name"] for each in known["chests"]] == ["Casket", "Coffer", "Urn"]
    for seed, action in enumerate(changes, 50):
        assert table.outcome(None, action, seed) is None, action
        assert table.seen() == known, action
    assert ask() == before
    play_all(table, furnish_and_leave(x)[4 + len(relight) :], 70)
    prepared = play_all(SeatedTable(**DARK_DUNGEON), [*furnish_and_leave(x)[:4], *changes, *furnish_and_leave(x)[4:]])
    assert get_known(table) == get_known(prepared)
    assert table.table.map == learn_all_changes(table.table.map)


def test_only_the_part_that_is_seen_or_revealed_is_learnt_and_saving_and_undo_keep_the_rest():
    table, flood = leave_shrine(), {"kind": "water", "corners": [[0, 35], [30, 35], [30, 50], [0, 50]]}
    table.play(do="draw-map", ground=[flood], labels=[{"text": "Ford", "at": [25, 45]}])
    table.play(do="remove-chest", chest="Urn")
    before = get_known(table)
    table.play(do="fog", start=[20, 40], to=[30, 50])
    ground, _ = known = get_known(table)
    water = [each["corners"] for each in ground["ground"] if each["kind"] == "water"]
    assert water == [((20, 40), (30, 40), (30, 50), (20, 50))]
    assert [each["text"] for each in ground["labels"]] == ["Shrine", "Ford"]
    saved = SeatedTable()
    saved.table = read_scene(dump_scenario(make_scenario("Shrine", table.table, BOOK), BOOK), BOOK).table
    assert (get_known(saved)[0]["ground"], get_known(saved)[1]) == (ground["ground"], known[1])
    table.play(do="undo")
    assert get_known(table) == before


def test_a_floor_drawn_out_of_sight_is_learnt_part_by_part_and_saving_keeps_the_rest():
    table = leave_shrine()
    table.play(do="draw-map", floors=[[[10, 40], [20, 40], [20, 45], [10, 45]]])
    assert table.seen()["map"]["floors"] == []
    table.play(do="fog", start=[15, 35], to=[30, 50])
    saved = SeatedTable()
    saved.table = read_scene(dump_scenario(make_scenario("Shrine", table.table, BOOK), BOOK), BOOK).table
    assert table.seen()["map"]["floors"] == saved.seen()["map"]["floors"] == [((15, 40), (20, 40), (20, 45), (15, 45))]
    table.play(do="fog", start=[0, 35], to=[15, 50])
    assert table.seen()["map"]["floors"] == [((10, 40), (20, 40), (20, 45), (10, 45))]
    assert table.table.map.scenery_seen is None


@pytest.mark.parametrize("change", [{"fog": False}, {"width_ft": 200}])
def test_lifting_the_fog_or_scaling_the_map_leaves_nothing_remembered(change):
    table = play_all(leave_shrine(), list_changes_to_the_shrine(random.Random(0), 0), 50)
    table.play(do="edit-map", **change)
    assert (table.table.map.scenery_seen, table.table.map.chests_seen) == (None, ())
    assert table.table.map.layout_seen is None


def test_a_player_walks_to_a_remembered_chest_and_finds_it_gone_or_opens_it_under_its_new_name():
    table = play_all(
        leave_shrine(), [{"do": "edit-chest", "chest": "Urn", "name": "Jar"}, {"do": "remove-chest", "chest": "Casket"}]
    )
    start, walk = table.table, {"do": "chest", "actor": "Ann", "approach": True}
    assert "Casket is no longer there" in str(table.outcome("Ann", walk | {"chest": "Casket", "open": False}))
    assert "Casket" not in str(table.seen())
    table.table = start
    assert "Ann opens Jar" in str(table.outcome("Ann", walk | {"chest": "Urn"}))


def test_an_erased_door_and_wall_outlast_saving_and_a_secret_door_until_a_player_walks_there():
    table = leave_shrine()
    before = table.seen()["map"]
    table.play(do="draw-walls", erase=furnish_and_leave(0)[1]["walls"], erase_doors=["Hatch"])
    saved = SeatedTable()
    saved.table = read_scene(dump_scenario(make_scenario("Shrine", table.table, BOOK), BOOK), BOOK).table
    for hidden in (True, False):
        table.play(do="edit-door", door="Vault", hidden=hidden)
    for field in ("walls", "doors", "windows"):
        assert table.seen()["map"][field] == saved.seen()["map"][field] == before[field]
    walk = {"do": "door", "actor": "Ann", "door": "Hatch", "approach": True}
    assert "Hatch is no longer there" in str(table.outcome("Ann", walk))
    assert "Hatch" not in str(table.seen()["map"])
    table.play(do="fog", start=[0, 35], to=[30, 50])
    assert ((14, 40), (18, 41)) in before["walls"]
    assert ((14, 40), (18, 41)) not in table.seen()["map"]["walls"]
    assert table.table.map.layout_seen is None


EAST_DOOR = {"name": "Postern", "from": [30, 40], "to": [30, 45]}


def get_door_names(table):
    return {each["name"] for each in table.seen()["map"]["doors"]}


@pytest.mark.parametrize(
    ("earlier", "change", "names"),
    [
        ({}, {"do": "draw-walls", "doors": [EAST_DOOR]}, {"Postern"}),
        ({}, {"do": "draw-opening", "at": [30, 42], "kind": "door"}, {""}),
        ({}, {"do": "draw-opening", "at": [30, 42], "kind": "window"}, set()),
        (EAST_DOOR, {"do": "edit-door", "door": "Postern", "name": "Sally port"}, {"Sally port"}),
        (EAST_DOOR, {"do": "edit-door", "door": "Postern", "hidden": True}, set()),
        (EAST_DOOR | {"secret": 20}, {"do": "edit-door", "door": "Postern", "hidden": False}, {"Postern"}),
        (EAST_DOOR | {"secret": 20}, {"do": "door", "door": "Postern", "open": True}, {"Postern"}),
    ],
)
def test_an_opening_that_changes_in_a_known_wall_is_secret_until_it_is_seen(earlier, change, names):
    first = [{"do": "draw-walls", "doors": [earlier]}] if earlier else []
    table = play_all(SeatedTable(**DARK_DUNGEON), [*first, *furnish_and_leave(0)])
    before, others = table.all_ann_can_learn(), get_door_names(table) - {"Postern"}
    assert table.outcome(None, change, 50) is None
    assert table.all_ann_can_learn() == before
    table.play(do="place", target="Bo", at=[27.5, 42.5])
    assert get_door_names(table) == others | names
    walls = [(start[1], end[1]) for start, end in table.seen()["map"]["walls"] if start[0] == end[0] == 30]
    assert any(north < 42 < south for north, south in walls) == (change.get("hidden") is True)


@pytest.mark.parametrize("south", [44, 49])
def test_a_glimpse_of_a_changed_window_tells_only_of_the_feet_that_are_seen(south):
    table, old = leave_shrine(), [[14, 37], [18, 37]]
    table.play(do="draw-map", erase={"windows": [old]}, windows=[[[22, 37], [22, south]]])
    table.play(do="fog", start=[16, 35], to=[30, 40])
    saved = SeatedTable()
    saved.table = read_scene(dump_scenario(make_scenario("Shrine", table.table, BOOK), BOOK), BOOK).table
    expected = [((14, 37), (16, 37)), ((22, 37), (22, 40))]
    assert table.seen()["map"]["windows"] == saved.seen()["map"]["windows"] == expected


def leave_trapped_shrine():
    steps = furnish_and_leave(0)
    return play_all(SeatedTable(**DARK_DUNGEON), [*steps[:-4], *SHRINE_TRAPS, *steps[-4:]])


@pytest.mark.parametrize("of_a_scene", [False, True])
@pytest.mark.parametrize("do", ["remove-device", "dismiss"])
def test_players_learn_nothing_of_a_trap_on_a_fogged_map_that_is_put_away(do, of_a_scene):
    table = leave_trapped_shrine()
    if of_a_scene:
        table.play(do="place-device", name="Snare", at=[20, 45], disable=9, hidden=False)
    known = table.seen()["devices"]
    table.play(do="show-map")
    before = table.all_ann_can_learn()
    table.play(do=do, device="Snare" if of_a_scene else "Spikes")
    assert table.all_ann_can_learn() == before
    table.play(do="show-map", map=table.table.maps[0].name)
    assert table.seen()["devices"] == known


def test_a_trap_that_is_found_missing_does_not_tell_whether_it_was_moved_or_removed():
    moved, removed = leave_trapped_shrine(), leave_trapped_shrine()
    moved.play(do="place", device="Spikes", at=[25, 48])
    removed.play(do="remove-device", device="Spikes")
    for table in (moved, removed):
        table.play(do="fog", start=[0, 35], to=[10, 45])
        assert set(table.seen()["devices"]) == {"Barb", "Lock"}
    before = moved.all_ann_can_learn()
    moved.play(do="remove-device", device="Spikes")
    assert moved.all_ann_can_learn() == before


@pytest.mark.parametrize("change", CHANGES_TO_SHRINE_TRAPS)
def test_a_known_trap_stays_as_last_seen_until_a_player_walks_there_and_finds_it_gone(change):
    table = leave_trapped_shrine()
    ann, name = table.seat("Ann"), "Spikes" if "Spikes" in change.values() else "Barb"
    disable = {"do": "disable", "actor": "Ann", "device": name, "approach": True}

    def ask():
        way = preview_route(table.table, BOOK, ann, ann, (5, 48))
        return str(table.seen()), way, table.odds(disable), list_uses(table.table, BOOK, ann, ann, chest="Urn")

    before = ask()
    assert table.outcome(None, change, 50) is None
    assert ask() == before
    changed = table.table
    table.table = read_scene(dump_scenario(make_scenario("Shrine", changed, BOOK), BOOK), BOOK).table
    places = {key: it.get("at") for key, it in table.seen()["devices"].items()}
    assert places == {"Barb": None, "Lock": None, "Spikes": [5, 40]}
    table.table = changed
    assert f"{name} is no longer there" in str(table.outcome("Ann", disable))
    assert table.seen()["devices"].get(name, {}).get("at") is None
    table.play(do="fog", start=[0, 35], to=[30, 50])
    assert table.table.map.traps_seen == ()


@pytest.mark.parametrize("dice", [[2, 3, 4], [7, 7, 7]])
def test_the_search_of_a_sheet_reads_as_the_one_tap_search(dice):
    tapped, rolled = (
        SeatedTable().play("Ann", actor="Ann", dice=dice, **do).fields()
        for do in ({"do": "search"}, {"do": "check", "skill": "search"})
    )
    assert "finds nothing" in str(rolled)
    assert rolled == tapped


@pytest.mark.parametrize(
    "change",
    [
        {"do": "remove-device", "device": "Bolt"},
        {"do": "edit-door", "door": "Hatch", "reset": ["trap"]},
        {"do": "edit-door", "door": "Hatch", "hidden": True},
        {"do": "draw-opening", "at": [16, 33], "kind": "secret-door"},
        {"do": "draw-walls", "erase_doors": ["Hatch"]},
    ],
)
def test_a_known_trap_on_a_door_stays_as_last_seen(change):
    steps, bolt = furnish_and_leave(0), {"do": "draw-trap", "name": "Bolt", "door": "Hatch", "disable": 9}
    table = play_all(SeatedTable(**DARK_DUNGEON), [*steps[:-4], bolt | {"hidden": False}, *steps[-4:]])
    ann = table.seat("Ann")

    def ask():
        return table.all_ann_can_learn(), list_uses(table.table, BOOK, ann, ann, door="Hatch")

    before = ask()
    assert "Disable Bolt" in str(before[1])
    assert table.outcome(None, change, 50) is None
    assert ask() == before
    disable = {"do": "disable", "actor": "Ann", "device": "Bolt", "approach": True}
    assert "Bolt is no longer there" in str(table.outcome("Ann", disable))
