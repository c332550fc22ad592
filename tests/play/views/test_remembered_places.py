"""The party knows a place as they last saw it, whatever the Narrator has done to it since."""

import random

import pytest

from soterion.formats.files.scene import dump_scenario, make_scenario, read_scene
from soterion.play.engine.map_queries import preview_route
from soterion.play.engine.uses import list_uses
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
    assert table.table.map == table.table.map.as_it_is()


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


@pytest.mark.parametrize("change", CHANGES_TO_SHRINE_TRAPS)
def test_a_known_trap_stays_as_last_seen_until_a_player_walks_there_and_finds_it_gone(change):
    steps = furnish_and_leave(0)
    table = play_all(SeatedTable(**DARK_DUNGEON), [*steps[:-4], *SHRINE_TRAPS, *steps[-4:]])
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
