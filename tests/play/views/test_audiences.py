"""What a seat may know, and what it must not."""

import json
import random
import re

import pytest

from soterion.dice.sources import DiceWanted
from soterion.errors import Forbidden, Refusal
from tests.support.seated_table import SeatedTable
from tests.support.secret_actions import (
    FOGGY,
    SCENE,
    open_action,
    open_on_the_map,
    secret_action,
    secret_on_the_map,
)

LURKER = {"name": "Lurker", "side": "foes", "hidden": True, "health_pool": 90, "skills": {"second-attack": 5}}


@pytest.mark.parametrize("seed", [*range(8), *range(15, 23)])
def test_an_evening_with_secrets_looks_to_a_seat_like_the_same_evening_without(seed):
    foggy = seed >= 15
    plain, full = (SeatedTable(**(FOGGY if foggy else {})) for _ in range(2))
    rng, secrets = random.Random(seed), 0
    for evening in (plain, full) if seed % 3 and foggy else ():
        evening.play(do="reveal", target="Warden")  # listed, but out of sight
    for step in range(50):
        if rng.random() < 0.5:
            player, action = open_action(rng, plain.awaited("Ann"))
            player, action = open_on_the_map(rng) if foggy and rng.random() < 0.6 else (player, action)
            assert full.outcome(player, action, step) == plain.outcome(player, action, step), action
        else:
            hidden = [who.name for who in full.table.characters if who.hidden and who.name != "Warden"]
            player, action = secret_action(rng, hidden, full.awaited())
            player, action = secret_on_the_map(rng, hidden) if foggy and rng.random() < 0.6 else (player, action)
            read = full.outcome(player, action, step)
            assert not isinstance(read, dict), action
            secrets += read is None
            if read is None and rng.random() < 0.15:
                assert full.outcome(None, {"do": "undo"}) is None
        assert full.all_ann_can_learn() == plain.all_ann_can_learn(), action
    assert secrets > 8


def test_a_secret_or_veiled_disguise_and_a_secret_climb_leave_no_numbers_on_the_sheet():
    evening = SeatedTable()
    evening.play(do="check", actor="Ann", skill="disguise", dice=[4, 4, 4])
    evening.play(do="check", actor="Ann", skill="climb", height_ft=50, dice=[7, 7, 7])
    evening.play(do="check", actor="Ann", skill="disguise", dice=[7, 7, 7], secret=True)
    evening.play(do="check", actor="Ann", skill="climb", height_ft=50, dice=[7, 7, 7], secret=True)
    told = {"disguise": {"score": 12 + 9, "against": 15}, "ascent": {"feet": 12, "height_ft": 50}}
    assert evening.sheet("Ann")["state"] == told
    assert evening.seen()["characters"]["Ann"]["tags"] == ["disguised", "12 of 50 ft up"]
    truth = evening.sheet("Ann", None)["state"]
    assert (truth["disguise"]["score"], truth["ascent"]["feet"]) == (21 + 9, 24)
    evening.play(do="check", actor="Ann", skill="disguise", dice=[5, 5, 5], difficulty=23, veiled=True)
    assert "disguise" not in evening.sheet("Ann")["state"]


@pytest.mark.parametrize("target", ["Ogre", "Guard", "Bo"])
@pytest.mark.parametrize("dice", [[2, 3, 4], [7, 7, 7], [4], [4, 4, 4, 4]])
def test_a_look_that_finds_nothing_is_the_same_with_a_disguise_and_without(target, dice):
    bare, masked = SeatedTable(), SeatedTable()
    masked.play(do="edit", target=target, set={"skills": {"disguise": 60}})
    masked.play(do="check", actor=target, skill="disguise", dice=[7, 7, 7], secret=True)
    look = {"do": "see-through", "actor": "Ann", "target": target, "dice": dice}
    assert masked.odds(look) == bare.odds(look)
    assert masked.outcome("Ann", look) == bare.outcome("Ann", look)


def test_a_player_rolls_even_for_a_disguise_that_is_obvious_and_sees_through_it():
    evening = SeatedTable()
    evening.play(do="check", actor="Ogre", skill="disguise", dice=[2, 2, 2], secret=True)
    assert evening.play("Ann", do="see-through", actor="Ann", target="Ogre", dice=[2, 2, 3]).facts["seen_through"]


def test_an_opposed_roll_is_lost_when_it_is_beaten_and_unseen_when_the_opponent_is():
    evening, stalk = SeatedTable(LURKER), {"do": "check", "skill": "stalk", "target": "Ann", "against": "spot"}
    assert not evening.play(actor="Lurker", dice=[3, 3, 3, 7, 7, 7], **stalk).lines
    for dice, held in (([3, 3, 3, 7, 7, 7], False), ([7, 7, 7, 3, 3, 3], True)):
        spot, sneak = evening.play(actor="Ogre", dice=dice, **stalk).rolls
        assert (spot.success, spot.verdict, sneak.success) == (held, f"sets {sum(dice[:3])}", not held)


def test_notes_are_for_their_player_and_the_narrator():
    evening = SeatedTable()
    assert not evening.play(do="edit", target="Guard", set={"notes": "Takes bribes"}).lines
    evening.play(do="edit", target="Bo", set={"experience": 5000})
    mine = evening.play("Bo", reader="Bo", do="edit", target="Bo", set={"notes": "A spy", "level": 2})
    assert [line.text for line in mine.lines] == ["Bo: level 1 → 2", "Bo: notes changed"]
    assert not re.search("bribes|spy", json.dumps(evening.seen()))
    assert [evening.sheet("Bo", reader)["notes"] for reader in ("Bo", None)] == ["A spy"] * 2


def test_the_hidden_leave_no_gap_in_the_numbering():
    evening, bruisers = SeatedTable(), {"name": "Bruiser", "side": "foes", "count": 2}
    evening.play(do="join", characters=[bruisers])
    for encounter in ("Cellar", "Roof"):
        evening.play(do="join", characters=[bruisers | {"hidden": True, "encounter": encounter}])
    evening.play(do="join", characters=[bruisers | {"count": 1}])
    assert evening.play(do="undo", reader=None).lines[0].text == "Undone: Bruiser 3 arrives"
    evening.play(do="join", characters=[bruisers | {"count": 1}])
    evening.play(do="reveal", encounter="Cellar")
    assert [name for name in evening.seen()["characters"] if "Bruiser" in name] == [
        f"Bruiser {number}" for number in range(1, 6)
    ]


def test_a_hidden_fighter_holds_nobody_up_and_loses_no_slot():
    evening = SeatedTable(LURKER)
    evening.play(do="start-fight", participants=["Ann", "Lurker", "Bo"], dice=[7, 5, 3])
    evening.play("Ann", do="pass", actor="Ann")
    assert (evening.awaited(), evening.awaited("Bo")) == ("Lurker", "Bo")
    with pytest.raises(Refusal, match="wait for Lurker"):
        evening.play(do="pass", actor="Bo")
    evening.play("Bo", do="pass", actor="Bo")
    assert evening.seen()["next"] == {"round": 2, "actor": "Ann", "slot": "action"}
    assert evening.seen(None)["next"] == {"round": 1, "actor": "Lurker", "slot": "action"}
    evening.play(do="attack", actor="Lurker", target="Bo", dice=[2, 2, 2])
    assert evening.seen(None)["next"] == {"round": 1, "actor": "Lurker", "slot": "second-attack"}
    evening.play(do="reveal", target="Lurker")
    assert evening.awaited("Bo") == "Lurker"
    evening.play(do="pass", actor="Lurker")
    assert evening.seen(None)["next"] == {"round": 2, "actor": "Ann", "slot": "action"}


@pytest.mark.parametrize("dice", [[5, 5, 5, 99], [5, 5, 5, 0], [5, 5], [5, 5, 5], [5, 5, 5, 4], [5] * 9])
def test_a_players_dice_are_refused_alike_or_played_whatever_the_traps_number(dice):
    def refusal(number):
        trap = SCENE["devices"][0] | {"disable": number}
        answer = SeatedTable(devices=[trap]).outcome(
            "Ann", {"do": "disable", "actor": "Ann", "device": "Lock", "dice": dice}
        )
        return answer if isinstance(answer, str) else None

    assert refusal(5) == refusal(40)
    assert (refusal(5) is None) == (len(dice) >= 3 and set(dice) <= {4, 5})


def test_a_poison_that_real_dice_did_not_reach_waits_for_its_roll():
    evening = SeatedTable()
    evening.play("Ann", do="disable", actor="Ann", device="Lock", dice=[2, 3, 4])
    assert [(each["check"], each["purpose"]) for each in evening.seen()["asks"]] == [("Health", "To resist Venom")]
    with pytest.raises(Forbidden, match="Only the Narrator can let Ann off"):
        evening.play("Ann", do="answer", actor="Ann", decline=True)
    assert evening.play("Ann", do="answer", actor="Ann", dice=[2, 2, 2]).facts == {"damage": 0, "afflicted": True}


def test_each_rapid_shot_at_a_closed_foe_still_asks_for_its_dice():
    evening, shots = SeatedTable(), {"do": "rapid-shot", "actor": "Ann", "targets": ["Ogre"] * 2}
    with pytest.raises(DiceWanted, match="die 1 of 3"):
        evening.play("Ann", dice=[4, 4, 4], **shots)
    read = evening.play("Ann", dice=[4, 4, 4, 5, 5, 5, 6], **shots)
    assert ([each.roll.total for each in read.rolls], read.marks[-1]) == ([12, 15], "1 spare die left out")


def test_a_players_dice_never_roll_for_the_hidden():
    evening = SeatedTable(LURKER, rulings={"initiative_each_round": True})
    evening.play(do="start-fight", participants=["Lurker", "Ann"], dice=[7, 1])
    with pytest.raises(Refusal, match="wanted for Ann's initiative"):
        evening.play("Ann", do="pass", actor="Ann", dice=[99])
