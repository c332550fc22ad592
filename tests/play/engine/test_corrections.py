"""Redo, and amending an earlier action."""

import random
from contextlib import suppress

import pytest

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.game import Game
from soterion.play.actions.characters.portrait import SetPortrait
from soterion.play.engine.corrections.summary import list_consequences
from soterion.play.engine.decide import decide
from soterion.play.state.events import Amended
from soterion.play.state.replay import replay
from tests.support.seated_table import BOOK, SeatedTable
from tests.support.two_characters import SWORD, life

NAMES = ["Ann", "Bo", "Ogre"]
CAST = [
    {"name": name, "health_pool": 40, "purse": 50, "weapons": [SWORD], "side": side, "armor": armor}
    for name, side, armor in zip(NAMES, ("party", "party", "foes"), ([], ["leather"], []), strict=True)
]


def some_action(rng):
    """Its dice are typed, and are always three, so that playing a list anew needs nothing of `amend`."""
    one, other = rng.sample(NAMES, 2)
    dice = rng.choices([3, 4, 5, 6, 7], k=3)
    return rng.choice(
        [
            {"do": "attack", "actor": one, "target": other, "dice": dice},
            {"do": "check", "actor": one, "skill": "climb", "height_ft": 60, "dice": dice},
            {"do": "damage", "target": one, "amount": rng.randint(1, 25)},
            {"do": "heal", "target": one, "amount": rng.randint(1, 25)},
            {"do": "pay", "actor": one, "target": other, "amount": rng.randint(1, 60)},
            {"do": "buy", "actor": one, "item": "knife"},
            {"do": "sell", "actor": one, "item": "knife"},
            {"do": "condition", "target": one, "name": "Rot", "damage": 1, "rounds": 3},
            {"do": "wait", "rounds": 2},
            {"do": "set-rulings", "rulings": {"margin_per_damage": rng.randint(1, 3)}},
        ]
    )


def list_sheets(game):
    """Without ids, since those of goods depend on how many actions came before."""
    return [each.numbers.sheet.without_ids() for each in game.characters.values()]


def played_anew(actions):
    """The table, and the actions that were not refused."""
    game, taken = Game(CAST), {}
    for key, action in actions.items():
        with suppress(Refusal, BadInput):
            game.play(action)
            taken[key] = action
    return list_sheets(game), taken


@pytest.mark.parametrize("seed", range(10))
def test_amending_gives_the_table_that_the_amended_list_gives_from_the_start(seed):
    rng, game, actions, made = random.Random(seed), Game(CAST), {}, 0
    for step in range(45):
        new = some_action(rng)
        if step % 4 < 3 or not actions:
            with suppress(Refusal, BadInput):
                game.play(new | {"id": f"a{step}"})
                actions[f"a{step}"] = new
            continue
        key, before, force = rng.choice(list(actions)), game.characters, rng.random() < 0.7
        drop = rng.random() < 0.3
        wanted = {k: new if k == key else each for k, each in actions.items() if not (drop and k == key)}
        table, taken = played_anew(wanted)
        change = {"drop": True} if drop else {"set": dict.fromkeys(actions[key]) | new}
        try:
            game.play({"do": "amend", "of": key, "force": force, **change})
        except (Refusal, BadInput) as refusal:
            assert (taken != wanted and not (force and key in (*taken, *[key] * drop))) or "change nothing" in str(
                refusal
            )
            assert game.characters == before
            continue
        assert force or taken == wanted
        assert list_sheets(game) == table
        game.play({"do": "undo"})
        assert game.characters == before
        if rng.random() < 0.8:
            game.play({"do": "redo"})
            assert list_sheets(game) == table
            actions, made = taken, made + 1
    assert made > 2


def test_dice_that_are_no_longer_needed_are_left_out_and_missing_ones_need_force():
    game = Game(CAST, seed=1)
    game.play({"do": "disarm", "actor": "Ann", "target": "Ogre", "dice": [7, 7, 7, 3, 3, 3, 4, 1]})
    assert game.play({"do": "amend", "of": 1, "set": {"modifier": 50}}).facts["disarmed"] is False
    assert game.play({"do": "amend", "of": 1, "set": {"modifier": None}}).facts["feet"] == 4
    game.play({"do": "pass", "actor": "Bo"})
    blow = {"do": "amend", "of": 4, "set": {"do": "attack", "target": "Ogre"}}
    with pytest.raises(Refusal, match=r"Entry 4 \(Bo passes\) would no longer fit: another d8"):
        game.play(blow)
    assert len(game.play(blow | {"force": True}).rolls) == 1


def test_the_dice_go_with_a_blow_that_another_struck_and_new_dice_replace_them():
    game = Game(CAST)
    game.play({"do": "attack", "actor": "Ann", "target": "Ogre", "dice": [5, 5, 5]})
    game.play({"do": "amend", "of": "1", "set": {"Actor": "bo"}})
    assert life(game, "Ogre")[0] == 40 - (6 + 15 - 9)
    game.play({"do": "amend", "of": 2, "set": {"dice": "3 3 4"}})  # a correction stands for what it corrected
    assert life(game, "Ogre")[0] == 40 - (6 + 10 - 9)


def test_one_who_never_arrived_is_taken_out_of_the_middle_of_the_list():
    game = Game(CAST)
    for name in ("Cy", "Di"):
        game.play({"do": "join", "characters": [{"name": name}]})
    game.play({"do": "amend", "of": 1, "drop": True})
    assert list(game.characters) == [*NAMES, "Di"]
    game.play({"do": "undo"})
    assert list(game.characters) == [*NAMES, "Cy", "Di"]


@pytest.mark.parametrize(
    ("fields", "error", "why"),
    [
        ({"of": 9, "drop": True}, Refusal, "No action that still stands"),
        ({"of": 2, "drop": True}, Refusal, "No action that still stands"),
        ({"of": 1}, BadInput, "either set or drop"),
        ({"of": 1, "set": {"amont": 3}}, BadInput, "did you mean 'amount'"),
        ({"of": 1, "set": {"amount": -3}}, BadInput, "set.amount: should be at least 0"),
        ({"of": 1, "set": {"amount": 5}}, Refusal, "change nothing"),
        ({"of": 1, "set": {"do": "undo"}}, BadInput, "cannot be a correction"),
    ],
)
def test_a_faulty_correction_says_why(fields, error, why):
    game = Game(CAST)
    for action in ({"do": "damage", "target": "Bo", "amount": 5}, {"do": "note", "text": "x"}, {"do": "undo"}):
        game.play(action)
    with pytest.raises(error, match=why):
        game.play({"do": "amend", **fields})


def test_a_correction_reaches_back_as_far_as_its_limit():
    game = Game(CAST[:1])
    for _ in range(limits.AMENDED + 1):
        game.play({"do": "earn", "amount": 1})
    with pytest.raises(Refusal, match="at most 500 actions"):
        game.play({"do": "amend", "of": 1, "drop": True})
    game.play({"do": "amend", "of": 2, "drop": True})
    assert game.characters["Ann"].fields()["purse_copper"] == 100 * (50 + 500)


def struck(evening):
    (amended,) = (each for each in evening.table.past.events if isinstance(each, Amended))
    return amended.narrator.struck, amended.players.struck


def test_players_learn_of_a_correction_only_what_they_could_see():
    evening = SeatedTable()
    evening.play(do="note", text="The butler did it", secret=True)
    evening.play(do="damage", target="Ogre", amount=4)
    evening.play(do="attack", actor="Ann", target="Ogre", dice=[7, 7, 7])
    assert evening.play(do="amend", of=1, set={"text": "The cook did it"}).lines == ()
    assert struck(evening) == ((1,), ())
    read = evening.play(do="amend", of=2, set={"amount": 5})  # its numbers are closed
    assert (read.lines, struck(evening)) == ((), ((2,), ()))
    read = evening.play(do="amend", of=3, set={"dice": [2, 2, 2]})
    assert [getattr(each, "text", None) or each.verdict for each in read.lines] == [
        "Corrected: Ann: Attack with sword against Ogre",
        "fumble",
    ]
    assert struck(evening) == ((3,), (3,))
    evening.play(do="amend", of=2, drop=True)  # the Narrator reads it in entry 5 by now
    assert struck(evening) == ((5,), ())
    for do in ({"do": "redo"}, {"do": "amend", "of": 3, "drop": True}):
        with pytest.raises(Forbidden):
            evening.play("Ann", **do)


def test_a_correction_reaches_past_a_change_of_portrait():
    evening = SeatedTable()
    evening.play(do="damage", target="Ann", amount=4)
    portrait = SetPortrait(actor="Ann", picture="a" * 64)
    evening.table = replay(evening.table, decide(evening.table, portrait, BOOK, None))
    evening.play(do="amend", of=1, drop=True)
    ann = evening.table.characters[0]
    assert (ann.state.wounds, ann.portrait) == (0, "a" * 64)


def test_a_correction_that_reorders_the_characters_doubles_nobody():
    game = Game([{"name": "Ann"}, {"name": "Orc", "side": "foes"}, {"name": "Moth", "side": "foes", "hidden": True}])
    game.play({"do": "add-scene", "name": "A"})
    game.play({"do": "open-scene", "scene": "A", "bring": ["Orc"]})
    game.play({"do": "reveal", "target": "Moth"})
    game.play({"do": "close-scene"})
    game.play({"do": "open-scene", "scene": "A"})
    game.play({"do": "amend", "of": 3, "drop": True})
    assert [(who.name, who.hidden) for who in game._table.characters] == [
        ("Ann", False),
        ("Moth", True),
        ("Orc", False),
    ]
    game.play({"do": "undo"})
    assert [who.name for who in game._table.characters] == ["Ann", "Orc", "Moth"]


def previewed(game, **correction):
    before = game._table
    game.play({"do": "amend", **correction})
    return [(it.who, it.what, it.before, it.after) for it in list_consequences(before, BOOK, game._table, BOOK)]


def test_the_preview_shows_a_foe_in_a_closed_scene():
    game = Game([{"name": "Ann"}])
    game.play({"do": "add-scene", "name": "Crypt"})
    game.play({"do": "open-scene", "scene": "Crypt"})
    game.play({"do": "join", "characters": [{"name": "Ghoul", "side": "foes", "health_pool": 20}]})
    game.play({"do": "damage", "target": "Ghoul", "amount": 2})
    game.play({"do": "close-scene"})
    assert previewed(game, of=4, set={"amount": 20}) == [
        ("Ghoul", "Health", "18", "0"),
        ("Ghoul", "State", "standing", "unconscious"),
    ]


@pytest.mark.parametrize(
    ("action", "row"),
    [
        ({"do": "buy", "actor": "Ann", "item": "knife", "price": 0}, ("Ann", "Has Knife", "1", "none")),
        ({"do": "place-device", "name": "Pit", "disable": 9}, ("Pit", "Where", "at the table", "none")),
        ({"do": "edit", "target": "Ann", "set": {"level": 2}}, ("Ann", "Level", "2", "1")),
    ],
)
def test_the_preview_shows_a_second_weapon_of_one_name_a_trap_and_a_level(action, row):
    game = Game([{"name": "Ann", "weapons": ["knife"], "health_pool": 20}])
    game.play(action)
    assert previewed(game, of=1, drop=True) == [row]
