"""Attitudes, bringing people from other scenes, and taking off a disguise."""

import pytest

from soterion.errors import BadInput
from tests.support.two_characters import act, odds, pair, refused

GUARD = {"bystander": True, "side": "town", "attributes": {"cognizance": 14}}


@pytest.mark.parametrize(
    ("attitude", "typed", "number"),
    [("Hostile", {}, 38), ("friendly", {}, 11), (None, {}, 17), ("hostile", {"difficulty": "neutral"}, 17)],
)
def test_an_attitude_is_the_default_difficulty_of_bluff(attitude, typed, number):
    game = pair(bob=GUARD | {"attitude": attitude})
    assert odds(game, "check", skill="bluff", target="Bob", **typed).fields()["target_number"] == number


def test_an_attitude_is_a_labelled_term_of_the_three_skills_and_of_no_other():
    game = pair(bob=GUARD | {"attitude": "hostile"})

    def first_term(skill):
        return act(game, "check", skill=skill, target="Bob")["rolls"][0]["target_terms"][0]["label"]

    assert {first_term(skill) for skill in ("bluff", "intimidate", "haggle")} == {"Bob is hostile: Heroic"}
    assert first_term("sense-motive") == "Average"


def test_a_person_is_brought_from_a_closed_scene_with_their_purse_and_undo_sends_them_back():
    game = pair()
    for scene, purse in (("Forge", 7), ("Inn", 3)):
        game.play({"do": "add-scene", "name": scene})
        oda = {"name": "Oda", "bystander": True, "purse": purse}
        game.play({"do": "prepare", "scene": scene, "action": {"do": "join", "characters": [oda]}})
    with pytest.raises(Exception, match="Forge and Inn each have someone called Oda"):
        game.play({"do": "bring", "person": "oda"})
    with pytest.raises(BadInput, match="Oda"):
        game.play({"do": "bring", "person": "Odda"})
    game.play({"do": "bring", "person": "oda", "scene": "Forge"})
    assert game.characters["Oda"].fields()["purse_copper"] == 700
    assert sorted((each.here, each.scene) for each in game.people) == [(False, "Inn"), (True, "")]
    game.play({"do": "undo"})
    assert sorted((each.here, each.scene) for each in game.people) == [(False, "Forge"), (False, "Inn")]


def test_a_disguise_is_a_tag_until_it_is_taken_off():
    game = pair(ann={"gear": ["disguise-kit"]})
    act(game, "check", skill="disguise")
    assert game.characters["Ann"].tags == ("disguised",)
    act(game, "remove-disguise")
    assert game.characters["Ann"].tags == ()
    refused(game, "wears no disguise", "remove-disguise")
