"""Prepared scenes, and people who are no foes."""

import json

import pytest

from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.scene import Scene, dump_scenario, read_scene
from soterion.formats.stored.tables import dump_table
from soterion.packs.loading import book_with
from soterion.play.actions import read_action
from soterion.play.actions.combat.turns import StartFight
from soterion.play.engine.choices import choices
from soterion.play.engine.decide import decide
from soterion.play.simulator.building.build import taking_part
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.table import view
from soterion.rules.schema.book import Ruleset
from tests.support.examples import FOE, FORD

BOOK = book_with([])


class Play:
    def __init__(self, **changes):
        self.table, self.dice = read_scene(FORD | changes, BOOK).table, SeededDice(1)

    def __call__(self, do, seat=None, careful=False, **fields):
        action, salt = read_action({"do": do, **fields}, BOOK), str(self.table.entries)
        events = decide(self.table, action, BOOK, self.dice, seat, salt=salt, careful=careful)
        self.table = replay(self.table, events)
        return events

    def names(self, seat=None):
        return list(view(self.table, BOOK, seat).characters)

    def who(self, name):
        return view(self.table, BOOK).characters[name]

    def fighters(self):
        return {self.table[each.actor].name for each in self.table.fight.fighters}


def test_a_scene_is_put_away_with_its_wounds_purses_and_places_and_comes_back():
    play = Play()
    play("damage", target="Guard", amount=6)
    play("earn", actor="Guard", amount=2)
    guard = play.who("Guard").id
    told = entry(play("open-scene", scene="inn"), ONLOOKER)
    assert told.facts["scene"] == "Inn"
    assert "Thug" not in json.dumps(told.fields())
    seen = view(play.table, BOOK, ONLOOKER)
    assert (list(seen.characters), seen.map, seen.scene.read_aloud) == (["Ann", "Marta"], None, "Peat smoke.")
    assert "She lies" not in json.dumps(seen.fields())
    assert (play.names(), play.table.devices) == (["Ann", "Marta", "Thug 1", "Thug 2"], ())

    play("open-scene", scene="Ford")
    back = play.who("Guard")
    assert (back.id, back.numbers.health, back.numbers.sheet.purse.copper) == (guard, 14, 900)
    assert (back.at, back.facing, play.names()) == ((10, 5), 270, ["Ann", "Guard", "Ferryman"])
    assert view(play.table, BOOK).devices["Pit"]["at"] == [20, 20]


def test_places_follow_a_map_that_is_given_another_scale_or_removed_meanwhile():
    play = Play()
    play("open-scene", scene="Inn")
    play("edit-map", map="River", width_ft=80)
    play("open-scene", scene="Ford")
    assert play.who("Guard").at == (20, 10)
    play("open-scene", scene="Inn")
    play("remove-map", map="River")
    play("open-scene", scene="Ford")
    assert (play.table.map, play.who("Guard").at) == (None, None)


def test_a_companion_comes_along_and_of_two_namesakes_the_hidden_one_gives_way():
    play = Play()
    play("edit", target="Guard", set={"name": "Thug 1"})
    play("edit", target="Ferryman", set={"name": "marta"})
    play("open-scene", scene="Inn", bring=["Thug 1", "marta"])
    assert play.names() == ["Ann", "Thug 1", "marta", "Marta (2)", "Thug 3", "Thug 2"]
    assert play.names(ONLOOKER) == ["Ann", "marta", "Marta (2)", "Thug 1"]
    play("open-scene", scene="Ford")
    assert play.names() == ["Ann"]


def test_a_fight_a_grip_and_waiting_checks_do_not_outlast_their_scene():
    ann, *others = FORD["characters"]
    play = Play(characters=[ann | {"state": {"grip": {"by": "Guard", "kind": "hold", "margin": 3}}}, *others])
    play("ask", actors=["Ann"], skill="spot")
    play("ask", actors=["Ann"], skill="bluff", target="Guard", against="sense-motive")
    with pytest.raises(Refusal, match="Ann should answer would be withdrawn"):
        play("open-scene", scene="Inn", careful=True)
    play("start-fight")
    with pytest.raises(Refusal, match="A fight is on"):
        play("open-scene", scene="Inn")
    play("open-scene", scene="Inn", force=True)
    assert (play.table.fight, play.table.characters[0].state.grip) == (None, None)
    assert [each.check.skill for each in play.table.asks] == ["spot"]


def test_what_was_hidden_with_no_scene_open_stays_at_hand_until_it_is_revealed():
    wolf = {"name": "Wolf", "hidden": True, "encounter": "Wolves", **FOE}
    play = Play(characters=[FORD["characters"][0], wolf], scenes=[{"name": "Road"}, {"name": "Hill"}])
    play("open-scene", scene="Road")
    play("place-device", name="Snare", disable=9)
    play("open-scene", scene="Hill")
    assert (play.names(), [each.name for each in play.table.devices]) == (["Ann", "Wolf"], ["Pit"])
    play("reveal", encounter="Wolves")
    play("open-scene", scene="Road")
    assert (play.names(), [each.name for each in play.table.devices]) == (["Ann"], ["Pit", "Snare"])


def test_preparing_changes_nothing_on_the_table_and_takes_no_room_there():
    play = Play()
    before = view(play.table, BOOK)
    play("add-scene", name="Camp", read_aloud="Tents. " * 1000, map="River")
    for action in (
        {"do": "join", "characters": [{"name": "Guard", "at": [30, 25], **FOE}, {"name": "Orc", "count": 196, **FOE}]},
        {"do": "edit", "target": "Guard", "set": {"purse": 1}},
        {"do": "place-device", "name": "Pit", "disable": 30},
    ):
        assert not entry(play("prepare", scene="Camp", action=action), ONLOOKER).lines
    assert view(play.table, BOOK) == before
    assert len(json.dumps(dump_table(play.table)["scenes"])) < 150
    play("join", characters=[{"name": "Bo"}, {"name": "Cy"}])
    with pytest.raises(Refusal, match="at most 200"):
        play("open-scene", scene="Camp", bring=["Guard"])
    play("open-scene", scene="Camp")
    guard = play.who("Guard")
    assert (len(play.names()), guard.at, guard.numbers.sheet.purse.copper) == (200, (30, 25), 100)


@pytest.mark.parametrize(
    ("scene", "action", "why"),
    [
        ("Inn", {"do": "damage", "target": "Ann", "amount": 1}, "party is no part"),
        ("Inn", {"do": "join", "characters": [{"name": "Bo"}]}, "party is no part"),
        ("Inn", {"do": "place", "target": "Ann", "map": "River", "at": [9, 9]}, "only at the table"),
        ("Inn", {"do": "dismiss", "targets": ["Guard"]}, "unknown character"),
        ("Inn", {"do": "start-fight"}, "unknown way to prepare"),
        ("Ford", {"do": "dismiss", "targets": ["Guard"]}, "is open"),
    ],
)
def test_preparing_cannot_reach_the_table(scene, action, why):
    with pytest.raises((Refusal, BadInput), match=why):
        Play()("prepare", scene=scene, action=action)


def test_the_list_is_in_the_narrators_order_and_only_the_narrators():
    play = Play()
    play("add-scene", name="inn")
    play("edit-scene", scene="inn (2)", name="Gate", position=1)
    play("edit-scene", position=99)
    play("remove-scene", scene="Inn")
    assert [each.name for each in play.table.scenes.listed] == ["Gate", "Ford"]
    with pytest.raises(Refusal, match="close it first"):
        play("remove-scene", scene="Ford")
    with pytest.raises(Forbidden):
        play("open-scene", play.who("Ann").id, scene="Gate")


def test_treasure_is_found_once():
    play = Play()
    play("open-scene", scene="Inn")
    play("find-treasure")
    assert (play.table.common.purse.copper, play.table.common.gear[0].quantity) == (300, 4)
    with pytest.raises(Refusal, match="No treasure is left"):
        play("find-treasure")


def test_a_correction_reaches_those_who_are_put_away_and_a_saved_file_keeps_them():
    play = Play()
    play("damage", target="Guard", amount=6)
    play("open-scene", scene="Inn")
    play("prepare", scene="Ford", action={"do": "damage", "target": "Guard", "amount": 1})
    play("amend", of=1, set={"amount": 2})
    play.table = read_scene(json.loads(json.dumps(dump_scenario(Scene("", play.table), BOOK))), BOOK).table
    play("open-scene", scene="Ford")
    assert (play.who("Guard").numbers.health, play.who("Guard").at) == (17, (10, 5))


def test_a_bystander_keeps_out_of_a_fight_until_brought_in():
    play = Play()
    ann, ticked = play.who("Ann").id, StartFight.suggested(play.table, Ruleset(BOOK))["participants"]
    assert [play.table[key].name for key in ticked] == [who.name for who in taking_part(play.table)] == ["Ann", "Guard"]
    assert {getattr(each.action, "target", None) for each in choices(play.table, BOOK, ann, ann)} - {None} == {"Guard"}
    play("start-fight")
    play("join", characters=[{"name": "Child", "bystander": True}, {"name": "Spy", "bystander": True, "hidden": True}])
    play("reveal", target="Spy")
    assert play.fighters() == {"Ann", "Guard"}
    play("join", actor="Ferryman")
    assert play.fighters() == {who.name for who in taking_part(play.table)} == {"Ann", "Guard", "Ferryman"}


@pytest.mark.parametrize(
    ("scenes", "why"),
    [
        ([{"name": "A"}, {"name": "a"}], "same name"),
        ([{"name": "A", "open": True}, {"name": "B", "open": True}], "only one"),
        ([{"name": "A", "map": "Rivr"}], "unknown map 'Rivr'"),
        ([{"name": "A", "characters": [{"name": "Bo"}]}], "needs a side"),
        ([{"name": "A", "characters": [{"name": "Bo", "at": [1, 1], **FOE}]}], "has no map"),
    ],
)
def test_a_file_is_told_what_is_wrong_with_its_scenes(scenes, why):
    with pytest.raises(BadInput, match=why):
        Play(scenes=scenes)
