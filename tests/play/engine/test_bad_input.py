"""What cannot be read is named with its place; what cannot happen changes nothing."""

import re
from contextlib import suppress

import pytest

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.game import Game
from soterion.play.actions import ACTIONS
from soterion.rules.characters.character import Character
from soterion.rules.schema.rulings import Rulings
from tests.support.two_characters import BOW, SWORD, act, pair, refused

cases = pytest.mark.parametrize
ODD = [None, True, -1, 0, 1.5, 10**30, float("nan"), "", " ", "²", "\x1b[2J", "\ud800", "x" * 20_000, "9" * 5000]
ODD += [[], [None], [[]], [{}], {}, {"": None}, {1: 2}, {"name": 3}, [{"name": 3}]]


@cases(
    ("ann", "message"),
    [
        ({"skils": {}}, "characters[1]: unknown field 'skils'; did you mean 'skills'?"),
        ({"skills": {"bluf": 1}}, "characters[1].skills: unknown skill 'bluf'; did you mean 'bluff'?"),
        ({"skills": {"bluff": -1}}, "characters[1].skills.bluff: should be at least 0"),
        ({"skills": {"bluff": "1 0"}}, "skills.bluff: should be a whole number, not '1 0'"),
        ({"skills": {"bluff": 1, "Bluff": 2}}, "keep one"),
        ({"attributes": {"strenth": 9}}, "did you mean 'strength'?"),
        ({"size": "smal"}, "size: unknown word 'smal'; did you mean 'small'?"),
        ({"tier": "esy"}, "tier: unknown tier 'esy'; did you mean 'easy'?"),
        ({"armor": ["plate/helmet"]}, "armor[1]: unknown armor 'plate/helmet'; did you mean 'plate/helm'?"),
        ({"armor": "chain"}, "armor: should be a list"),
        ({"weapons": [SWORD | {"group": "axe"}]}, "weapons[1].group: unknown weapon group 'axe'; did you mean 'axes'?"),
        ({"weapons": [{"name": "Biter", "damage": 3}]}, "weapons[1]: 'Biter' is not listed, so it needs a group"),
        ({"weapons": ["crosbow"]}, "did you mean 'crossbow'?"),
        ({"level": limits.RATING + 1}, "level: should be at most 200"),
        ({"count": limits.CHARACTERS}, "at most 200 characters"),
        ({"name": "BOB"}, "two characters are named"),
    ],
)
def test_a_bad_character(ann, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        pair(ann)


@cases(
    ("rulings", "message"),
    [
        ({"extra_dice_chian": True}, "rulings: unknown field 'extra_dice_chian'; did you mean 'extra_dice_chain'?"),
        ({"chain_agility": "halv"}, "did you mean 'half'?"),
        ({"margin_per_damage": 0}, "rulings.margin_per_damage: should be at least 1"),
        ({"modifier_table": "8=-1,8=0"}, "the score 8 is given twice"),
        ({"modifier_table": {"8": -1, "08": 0}}, "keep one"),
    ],
)
def test_a_bad_ruling(rulings, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        pair(**rulings)


@cases(
    ("do", "fields", "message"),
    [
        ("atack", {}, "did you mean 'attack'?"),
        ("attack", {}, "target: is missing"),
        ("attack", {"target": "Bobb"}, "target: unknown character 'Bobb'; did you mean 'Bob'?"),
        ("check", {}, "either a skill or an attribute"),
        ("check", {"skill": "climb", "difficulty": "shear"}, "difficulty: unknown difficulty 'shear'; did you mean"),
        ("check", {"skill": "climb", "difficulty": 501}, "from 0 to 500"),
        ("pay", {"amount": -1}, "amount: "),
        ("buy", {"item": "lether"}, "did you mean 'leather'?"),
    ],
)
def test_a_bad_action(do, fields, message):
    refused(pair(), re.escape(message), do, error=BadInput, **fields)


@cases(
    ("dice", "why"),
    [([7, 7], "another d8"), ([7, 7, 8], "extra die for the 8"), ([7, 7, 7, 7], "too many"), ([7, 9, 7], "show 9")],
)
def test_wrong_dice_leave_no_wound_spend_no_arrow_and_nothing_to_undo(dice, why):
    game = pair({"weapons": [BOW], "gear": ["arrow x3"]})
    refused(game, why, "attack", target="Bob", dice=dice)
    with pytest.raises(Refusal, match="nothing to undo"):
        game.play({"do": "undo"})


@cases(
    ("ann", "do", "fields"),
    [
        ({"purse": limits.COPPER // 100}, "earn", {"amount": 1}),
        ({"gear": [f"arrow x{limits.QUANTITY}"], "purse": 1}, "buy", {"item": "arrow"}),
        ({"purse": 9000, "weapons": ["club"]}, "buy", {"item": "club", "quantity": limits.ITEMS}),
        ({}, "buy", {"item": "moon", "price": limits.COPPER // 100, "quantity": 9}),
    ],
)
def test_play_cannot_pass_a_limit(ann, do, fields):
    refused(pair(ann), "limit|at most|has only", do, error=(Refusal, BadInput), **fields)


@cases("field", [*Character.model_fields, "count"])
def test_any_value_in_a_character_plays_or_is_named(field):
    for value in ODD:
        try:
            game = pair({field: value})
        except BadInput as fault:
            assert str(fault).startswith("characters") and len(str(fault)) < 1000 and "\x1b" not in str(fault)
        else:
            assert act(game, "attack", "Bob", target=next(iter(game.characters)))["rolls"]


def test_any_value_in_a_ruling_plays_or_is_named():
    for field in Rulings.model_fields:
        for value in ODD:
            try:
                assert act(pair(**{field: value}), "attack", target="Bob")["rolls"]
            except BadInput as fault:
                assert str(fault).startswith(f"rulings.{field}") and "\x1b" not in str(fault)


@cases("do", ACTIONS)
def test_any_value_in_an_action_plays_or_changes_nothing(do):
    usual = {"actor": "Ann", "target": "Bob", "targets": ["Bob"], "skill": "climb", "item": "cloth", "amount": 1}
    fields = ACTIONS[do].model_fields
    game = pair({"weapons": [BOW]}, {"weapons": [SWORD]})
    before, checked = game.characters, game._table
    for field in fields:
        for value in ODD:
            action = {key: usual[key] for key in usual if key in fields} | {"do": do, "force": True, field: value}
            with suppress(BadInput, Refusal):
                game.play(action)
                game.play({"do": "undo"})
            if game._table is not checked:  # A table never changes, so the same one gives the same view.
                assert game.characters == before
                checked = game._table


def test_a_scene_file_names_itself_and_the_action(tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text('characters = [{ name = "Ann" }]\nactions = [{ do = "undo" }, { do = "rest", hours = -1 }]')
    with pytest.raises(BadInput, match=r"scene.toml: actions\[2\].hours: should be at least"):
        Game.open(scene)
