"""Whispers, plain rolls, and dice as an amount."""

import pytest

from soterion.errors import BadInput, Forbidden, Refusal
from tests.support.chat_table import CAST, PARTY, ChatTable
from tests.support.two_characters import life, pair

CAST += [{"name": "Imp", "side": "foes", "hidden": True}]


@pytest.mark.parametrize("action", [{"do": "note", "text": "Psst"}, {"do": "roll", "notation": "d6"}])
@pytest.mark.parametrize(
    ("player", "fields", "readers"),
    [
        ("Ann", {}, PARTY),
        ("Ann", {"to": ["bo"]}, ("Ann", "Bo")),
        ("Ann", {"to": []}, ("Ann",)),
        ("Ann", {"to": ["Orc"]}, ("Ann",)),
        (None, {"to": ["Bo", "Cy"]}, ("Bo", "Cy")),
        (None, {"to": []}, ()),
        (None, {"actor": "Ann", "to": ["Cy"]}, ("Ann", "Cy")),
        (None, {"actor": "Imp", "to": []}, ()),
    ],
)
def test_a_whisper_its_undo_and_its_redo_reach_only_its_hearers(action, player, fields, readers):
    evening = ChatTable()
    assert list(evening.play(player, **action, **fields)) == [None, *readers]
    assert [list(evening.play(None, do)) for do in ("undo", "redo")] == [[None, *readers]] * 2


def test_a_corrected_whisper_stays_a_whisper():
    evening = ChatTable()
    evening.play("Ann", "note", text="Psst", to=["Bo"])
    seen = evening.play(None, "amend", of=1, set={"text": "Hush"})
    assert list(seen) == [None, "Ann", "Bo"]
    assert seen["Bo"].lines[-1].text == "Ann whispers to Bo: Hush"
    assert list(evening.play(None, "amend", of=1, drop=True)) == [None, "Ann", "Bo"]


def test_a_whisper_names_nobody_who_is_hidden_and_speaks_for_nobody_else():
    evening = ChatTable()
    with pytest.raises(Refusal, match="Imp is hidden"):
        evening.play(None, "note", actor="Imp", text="Boo", to=["Ann"])
    with pytest.raises(BadInput, match="unknown character 'Imp'"):
        evening.play("Ann", "note", text="Hello?", to=["Imp"])
    with pytest.raises(Forbidden):
        evening.play("Ann", "roll", actor="Bo", notation="d6")


def test_a_roll_takes_real_dice_and_no_slot_even_from_the_fallen():
    evening = ChatTable()
    evening.play(None, "start-fight", dice=[1, 8, 2, 3])
    evening.play(None, "damage", target="Ann", amount=16)
    seen = evening.play("Ann", "roll", notation="2d20kh1 - 2 for luck", dice=[4, 17])["Cy"]
    assert (seen.facts["total"], seen.facts["next"]["actor"]) == (15, "Bo")
    assert seen.lines[0].text == "Ann rolls 2d20kh1-2 (for luck): 15 [(4) 17]"
    with pytest.raises(BadInput, match="notation: cannot read"):
        evening.play("Ann", "roll", notation="luck")


def test_damage_healing_and_devices_take_dice():
    game = pair({"health_pool": 30}, {"health_pool": 30})
    assert game.play({"do": "damage", "targets": ["Ann", "Bob"], "amount": "2d8+3", "dice": [5, 6]}).facts == {
        "damage": 28
    }
    assert game.play({"do": "heal", "target": "Bob", "amount": "D6", "dice": [4]}).facts == {"healed": 4}
    game.play({"do": "damage", "target": "Bob", "amount": "1d4 - 3", "dice": [1]})
    game.play({"do": "place-device", "name": "Pit", "disable": 9, "damage": "2d6"})
    game.play({"do": "spring", "device": "Pit", "target": "Bob", "dice": [1, 2]})
    game.play({"do": "damage", "target": "Bob", "amount": " 2 ", "dice": []})
    assert (life(game, "Ann")[0], life(game)[0]) == (16, 15)


@pytest.mark.parametrize("amount", [-1, "-1", "5+3", 2.5, True, 10_001, "1000d1000", "-2d6", "2d6 x 2", []])
def test_an_amount_that_is_neither_points_nor_dice_is_bad_input(amount):
    with pytest.raises(BadInput, match=r"^amount: "):
        pair().play({"do": "damage", "target": "Bob", "amount": amount})


def test_the_dice_of_a_foes_wound_are_as_secret_as_its_health():
    assert list(ChatTable().play(None, "damage", target="Orc", amount="1d4")) == [None]
