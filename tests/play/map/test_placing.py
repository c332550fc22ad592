"""Who gets a place on the map, and what is asked before play goes on without one."""

import pytest

from soterion.errors import RuleRefusal
from soterion.play.actions import read_action
from soterion.play.actions.combat.turns import StartFight
from soterion.play.engine.decide import decide
from soterion.rules.schema.book import Ruleset
from tests.support.mapped_table import BOOK, FOG, Field, fight, lines

NEWCOMERS = [
    {"name": "Bo"},
    {"name": "Rat", "side": "foes", "count": 2},
    {"name": "Spy", "side": "foes", "hidden": True},
]


def from_a_page(field, do, **fields):
    return decide(field.table, read_action({"do": do, **fields}, BOOK), BOOK, field.dice, None, salt="x", careful=True)


def is_beside(field, one, other):
    return max(abs(a - b) for a, b in zip(field.at(one), field.at(other), strict=True)) == 5


def test_newcomers_stand_beside_their_own_side_once_they_are_in_the_open():
    field = Field()
    field.play("join", characters=NEWCOMERS)
    assert is_beside(field, "Bo", "Ann") and is_beside(field, "Rat 1", "Ogre") and is_beside(field, "Rat 2", "Ogre")
    assert field.at("Rat 1") != field.at("Rat 2") and field.at("Spy") is None
    field.play("reveal", target="Spy")
    assert is_beside(field, "Spy", "Ogre")


def test_under_fog_only_the_party_is_placed():
    field = Field(ground=FOG)
    field.play("join", characters=NEWCOMERS)
    assert is_beside(field, "Bo", "Ann") and field.at("Rat 1") is None


def test_a_page_asks_before_the_party_is_put_in_the_middle_of_a_fogged_map():
    field = Field()
    field.play("add-map", name="Tomb", fog=True, show=False)
    with pytest.raises(RuleRefusal, match="Place the party on Tomb first"):
        from_a_page(field, "show-map", map="Tomb")
    assert from_a_page(field, "show-map", map="Tomb", force=True)
    field.play("place", map="Tomb", target="Ann", at=[5, 5])
    assert from_a_page(field, "show-map", map="Tomb")


def test_a_page_asks_before_it_plays_a_foe_with_no_place():
    field = fight(dice=(2, 8))
    assert from_a_page(field, "play-foes")
    field.play("place", target="Ogre", off=True)
    with pytest.raises(RuleRefusal, match="Ogre is not on the map"):
        from_a_page(field, "play-foes")


def test_foes_left_on_another_map_are_not_suggested_for_a_fight():
    field = Field()
    field.play("add-map", place=False)
    field.play("join", characters=[{"name": "Rat", "side": "foes"}])
    suggested = StartFight.suggested(field.table, Ruleset(BOOK, field.table.rulings))
    assert suggested == {"participants": [field.id("Ann"), field.id("Rat")]}


def test_the_log_calls_a_move_past_the_walk_a_run():
    field = fight()
    assert lines(field.play("move", actor="Ann", to=[10, 40])) == ["Ann moves 30 ft"]
    assert lines(field.play("move", actor="Ann", to=[10, 45])) == ["Ann runs 5 ft"]
