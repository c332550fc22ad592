"""Play the foes beside the table's other features: fog, traps, typed dice, force, undo, corrections and old data."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from unittest.mock import Mock

import pytest

from soterion import Game
from soterion.formats.stored.tables import dump_events, read_events
from soterion.play.simulator import planner
from soterion.play.simulator.building import kits
from soterion.play.state.replay import replay
from tests.support.mapped_table import FOG, OGRE, fight, lines

FOES_FIRST = (2, 8)
BESIDE = {"at": [15, 10]}
CORRIDOR = {"walls": [[[0, 10], [200, 10]], [[0, 15], [200, 15]]]}
DUEL = [{"name": "Ann", "health_pool": 90}, {"name": "Ogre", "side": "foes", "tier": "average"}]


def fight_under_fog(ogre, *more, dice=FOES_FIRST):
    """The ogre is seen as the fight starts, and then goes behind the closed gate."""
    field = fight({"at": [22.5, 22.5]}, ogre | {"at": [22.5, 42.5]}, *more, dice=dice, ground=FOG)
    field.play("place", target="Ogre", at=ogre["at"])
    return field


def wounds(field, name):
    return field.table[field.id(name)].state.wounds


def test_a_foe_who_comes_through_a_door_under_fog_is_told_of_only_from_there():
    field = fight_under_fog({"at": [42.5, 42.5], "speed": {"walk": 40, "run": 80}})
    told = field.play("play-foes", reader="Ann")
    # The walk to the door was unseen, so neither its length nor its start may be told.
    assert lines(told)[:3] == ["The foes act", "Ogre opens Gate", "Ogre moves 2 ft"]
    assert "42.5" not in json.dumps(told)
    assert field.at("Ogre", "Ann") == [27.5, 22.5]


@pytest.mark.parametrize(
    "secret",
    [
        {"hidden": True, "at": [27.5, 22.5]},  # on the very square that the ogre makes for
        {"hidden": True, "at": [32.5, 27.5], "state": {"wounds": 90, "core_wounds": 19}},  # dying, beside its way
    ],
    ids=["in its way", "dying"],
)
def test_a_hidden_friend_changes_nothing_that_a_player_is_told(secret):
    def watch(*more):
        field = fight_under_fog({"at": [42.5, 22.5]}, *more)
        return field.play("play-foes", reader="Ann"), field.seen("Ann")

    assert watch(OGRE | {"name": "Lurker"} | secret) == watch()


def test_what_foes_do_behind_a_wall_changes_nothing_that_a_player_sees():
    field = fight_under_fog({"at": [190, 50]}, dice=(8, 2))
    field.play("pass", actor="Ann")
    before = field.seen("Ann")
    told = field.play("play-foes", reader="Ann")
    assert field.at("Ogre")[0] < 150
    assert (told["lines"], told["rolls"], field.seen("Ann")) == ([], [], before)


@pytest.mark.parametrize("damage", [5, 95], ids=["hurt", "felled"])
def test_a_trap_that_cannot_be_walked_round_ends_the_move_and_the_slot(damage):
    field = fight({"at": [12.5, 12.5]}, {"at": [37.5, 12.5]}, dice=FOES_FIRST, ground=CORRIDOR)
    field.play("place-device", name="Spikes", disable=20, damage=damage)
    field.play("place", device="Spikes", at=[27.5, 12.5])
    result = field.play("play-foes", force=True)
    assert "Ogre sets off Spikes" in lines(result)
    assert (result["rolls"], wounds(field, "Ogre"), field.seen()["next"]["actor"]) == ([], min(damage, 90), "Ann")
    assert 27.5 < field.at("Ogre")[0] < 37.5


def test_typed_dice_are_the_foes_dice_and_too_few_change_nothing():
    field = fight(None, BESIDE, dice=FOES_FIRST)
    before = field.table
    field.refuses("another d8 is wanted", "play-foes", dice=[7, 7])
    assert field.table is before
    assert [roll["total"] for roll in field.play("play-foes", dice=[7, 7, 6])["rolls"]] == [20]


def test_force_does_not_let_a_foe_break_a_rule():
    field = fight(None, {"at": [190, 10]}, dice=FOES_FIRST)
    assert field.play("play-foes", force=True)["rolls"] == []
    assert field.at("Ogre")[0] > 60
    assert not field.table.past.events[0].forced


def test_one_undo_takes_back_the_walk_the_door_the_blow_and_what_was_seen():
    field = fight_under_fog({"at": [42.5, 22.5], "skills": {"one-handed-swords": 20}})
    before, seen = field.table, field.seen("Ann")
    field.play("play-foes", dice=[7, 7, 6])
    after = field.table
    assert (wounds(field, "Ann") > 0, len(after.map.open_doors)) == (True, 1)
    field.play("undo")
    assert (field.table, field.seen("Ann")) == (before, seen)
    field.play("redo")
    assert field.table == after


def test_a_correction_before_it_has_the_foes_choose_again_on_the_same_dice():
    field = fight(None, {"at": [30, 10], "skills": {"one-handed-swords": 20}}, dice=(8, 2))
    field.play("move", actor="Ann", to=[10, 20], id="step")
    field.play("pass", actor="Ann")
    field.play("play-foes")
    hurt, stood = wounds(field, "Ann"), field.at("Ogre")
    field.play("amend", of=2, set={"to": [10, 0]})
    assert (hurt > 0, wounds(field, "Ann")) == (True, hurt)
    assert field.at("Ogre")[1] < 10 < stood[1]


def test_an_entry_of_format_2_with_best_can_be_corrected():
    field = fight(None, BESIDE | {"skills": {"one-handed-swords": 20}}, dice=FOES_FIRST)
    before = field.table
    field.play("play-foes", dice=[7, 7, 6])
    acted, *others = field.table.past.events
    stored = dump_events([replace(acted, request=acted.request | {"best": True}), *others])
    field.table = replay(before, read_events(stored, 2))
    hurt = wounds(field, "Ann")
    field.play("amend", of=2, set={"dice": [7, 7, 2]})
    assert 0 < wounds(field, "Ann") < hurt


@pytest.mark.parametrize("typed", [{"do": "play-foes", "best": True}, {"Do": "Play Foes", "Best": False}])
def test_a_scenario_of_format_2_with_best_is_played(tmp_path, typed):
    actions = [{"do": "start-fight", "dice": [2, 8]}, typed]
    (tmp_path / "old.json").write_text(json.dumps({"format": 2, "characters": DUEL, "actions": actions}))
    game = Game.open(tmp_path / "old.json", seed=1)
    assert [len(game.play(action).rolls) for action in game.script] == [0, 1]


def test_a_fight_goes_the_same_way_whatever_was_asked_before_and_on_any_thread():
    def play(afresh):
        witch = {"class": "hedge witch", "level": 4, "weapons": ["short bow"], "gear": ["arrow x3"], "health_pool": 150}
        toad = {"name": "Toad", "side": "foes", "creature": "bog toad", "at": [45, 20]}
        field, told = fight(witch | {"side": "heroes"}, {"health_pool": 150}, toad, dice=(8, 2, 4)), []
        for _ in range(2):
            if afresh:
                kits._build_all_kits.cache_clear()
            told.append(field.play("play-foes"))
        return told

    with ThreadPoolExecutor(3) as pool:
        assert [play(afresh=True)] * 3 == list(pool.map(play, [False] * 3))


@pytest.mark.parametrize(
    ("ogre", "deeds"),
    [
        (
            {"weapons": ["short bow", {"name": "dirk", "place": "stowed"}], "gear": ["arrow x1"]},
            ["with Short bow", "draws the Dirk", "with Dirk"],
        ),
        (
            {"gear": ["healing draught"], "health_pool": 30, "state": {"wounds": 28}, "at": [190, 10]},
            ["Healing Draught", "Ogre runs"],
        ),
    ],
)
def test_a_plan_follows_a_change_of_weapons_or_a_last_potion_without_being_built_again(ogre, deeds, monkeypatch):
    monkeypatch.setattr(planner, "Planner", cache(planner.Planner))
    monkeypatch.setattr(planner, "build", built := Mock(wraps=planner.build))
    skills = {"skills": {"bow": 10, "short-blades": 8}}
    field = fight({"health_pool": 150}, {"at": [20, 10]} | skills | ogre, dice=FOES_FIRST)
    for deed in deeds:
        result = field.play("play-foes")
        assert deed in " ".join([*lines(result), *(roll["title"] for roll in result["rolls"])])
        field.play("pass", actor="Ann")
    assert built.call_count == 1
