"""Work, upkeep, rations and days that pass (T5, T6). Numbers are worked by hand, or by a plain day-by-day model."""

import random

import pytest

from soterion.errors import BadInput, Refusal
from soterion.game import Game
from soterion.rules.schema.spans import count_seconds
from tests.support.two_characters import act, hurt, life, pair, refused, sheet

BAKER = {"skills": {"craft/baker": 8}}
BOWYER = {"purse": 130, "skills": {"craft/bowyer": 5}, "gear": ["good crafting kit"]}


def let_pass(game, days, **fields):
    return game.play({"do": "pass-days", "days": days, **fields}).fields()


def rations(holder):
    return sum(item.quantity for item in holder.gear if item.name == "ration")


@pytest.mark.parametrize(("rank", "drachma"), [(1, 30), (5, 30), (6, 40), (25, 70), (26, 80), (40, 80)])
def test_thirty_days_of_work_pay_by_rank(rank, drachma):
    game = pair(ann={"skills": {"craft/baker": rank}}, upkeep=0)
    act(game, "work", skill="craft/baker")
    let_pass(game, 30)
    assert sheet(game).purse.copper == 100 * drachma


def test_only_a_craft_or_a_professions_skill_pays():
    game = pair(ann={"skills": {"climb": 3, "craft/baker": 1}})
    refused(game, "Nobody pays Ann for Climb; Ann can work at", "work", skill="climb")
    refused(game, "no rank", "work", "Bob", skill="craft/baker", force=True)
    act(game, "work", skill="craft/baker")
    act(game, "work")
    assert let_pass(game, 1)["hungry"] == ["Ann", "Bob"]


def model(party, purse, food, days, travel):
    """Play T5 and T6 one day at a time, on plain numbers."""
    for _ in range(days):
        for who in party:
            working = who["month"] and who["health"] and not travel
            if working:
                who["worked"] += 1
                who["purse"] += who["month"] * who["worked"] // 30 - who["month"] * (who["worked"] - 1) // 30
            if not travel and who["purse"] >= who["upkeep"]:
                who["purse"] -= who["upkeep"]
            elif not travel and purse >= who["upkeep"]:
                purse -= who["upkeep"]
            elif who["rations"]:
                who["rations"] -= 1
            elif food:
                food -= 1
            else:
                who["hungry"] = True
                continue
            who["health"] = min(60, who["health"] + (1 if working or travel else 3))
    return purse, food


@pytest.mark.parametrize("seed", range(30))
def test_many_days_at_once_give_what_each_day_in_turn_does(seed):
    pick = random.Random(seed)
    upkeep, days, travel = pick.choice([50, 50, 170]), pick.choice([3, 11, 40, 365]), seed % 3 == 0
    purse, food = pick.choice([0, 425]), pick.choice([1, 8])
    party = [
        {"purse": pick.choice([0, 75, 900]), "rations": pick.randint(1, 4), "health": pick.choice([0, 5, 59])}
        | {"name": name, "month": pick.choice([0, 4000]), "worked": 0, "upkeep": upkeep, "hungry": False}
        for name in ("Ann", "Bob", "Cy")
    ]
    sheets = [
        BAKER
        | {
            "name": it["name"],
            "purse": f"{it['purse']} copper",
            "health_pool": 60,
            "gear": [f"ration x{it['rations']}"],
        }
        | {"state": {"wounds": 60 - it["health"], "work": "craft/baker" if it["month"] else None}}
        for it in party
    ]
    game = Game(sheets, rulings={"upkeep": upkeep / 100})
    game.play({"do": "treasure", "amount": f"{purse} copper", "item": "ration", "quantity": food})
    result, left = let_pass(game, days, travel=travel), model(party, purse, food, days, travel)
    assert result["hungry"] == [it["name"] for it in party if it["hungry"]]
    assert (game.common.purse.copper, rations(game.common)) == left
    for it in party:
        got = sheet(game, it["name"])
        assert (got.purse.copper, rations(got), 60 - got.state.wounds) == (it["purse"], it["rations"], it["health"])


def test_jobs_roll_by_day_and_one_undo_takes_it_all_back():
    game = pair(ann=BOWYER, bob=BOWYER)
    act(game, "craft", item="short bow")
    act(game, "craft", "Bob", item="arrow", quantity=10)
    act(game, "work", "Bob", skill="craft/bowyer")
    before = game.characters, game.clock
    result = let_pass(game, 7, dice=[7, 7, 7, 3, 3, 3])
    assert [roll["success"] for roll in result["rolls"]] == [True, False]
    # Ann had nothing for six days, and then half of her materials. Bob worked for six.
    assert result["hungry"] == ["Ann"]
    assert [sheet(game, name).purse.copper for name in ("Ann", "Bob")] == [6500 - 50, 13000 - 250 + 600 - 350]
    game.play({"do": "undo"})
    assert (game.characters, game.clock) == before


def test_an_asked_roll_waits_and_needs_the_kit():
    game = pair(ann=BOWYER)
    act(game, "craft", item="short bow")
    refused(game, "6 days to go", "finish-job")
    assert let_pass(game, 9, ask=True)["rolls"] == let_pass(game, 1)["rolls"] == []
    act(game, "stash", item="good crafting kit")
    refused(game, "needs a crafting kit", "finish-job")
    act(game, "take", item="good crafting kit")
    act(game, "finish-job", dice=[6, 6, 4])
    assert [each.name.lower() for each in sheet(game).weapons] == ["short bow"]


def test_conditions_and_lights_follow_the_days():
    held = {"name": "Held", "prevents": ["acting"], "rounds": 2 * 10_800 + 5}
    game = pair(ann=BAKER | {"gear": ["torch"]}, upkeep=0)
    act(game, "work", skill="craft/baker")
    act(game, "light", item="torch")
    game.play({"do": "edit", "target": "Ann", "set": {"state": {"work": "craft/baker", "conditions": [held]}}})
    let_pass(game, 5)
    assert (sheet(game).purse.copper, sheet(game).state.conditions, sheet(game).gear) == (400, (), ())


def test_the_dying_a_fight_and_too_many_days_are_refused():
    game = pair(bob={"health_pool": 10})
    for days in (0, -1, 3_651):
        with pytest.raises(BadInput, match="days"):
            let_pass(game, days)
    game.play({"do": "start-fight"})
    with pytest.raises(Refusal, match="end it first"):
        let_pass(game, 1, force=True)
    game.play({"do": "end-fight"})
    hurt(game, 22)
    with pytest.raises(Refusal, match="Bob is dying"):
        let_pass(game, 1)
    assert game.clock.day == 1


def test_nights_that_do_not_add_up_mend_no_core():
    game = pair(bob={"health_pool": 10, "gear": ["ration x6"]}, rests_add_up=False)
    hurt(game, 13)
    let_pass(game, 6, travel=True)
    assert life(game)[:2] == (6, 7)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("7 days", 10_080),
        (" A\u00a0Week ", 10_080),
        ("90 min", 90),
        ("1h30m", 90),
        ("1,5 hours", 90),
        ("an hour and a half", 90),
        ("half an hour", 30),
        ("two days, 3 hrs.", 3_060),
        ("1,000 days", 1_440_000),
        ("15 rounds", 2),
    ],
)
def test_lengths_of_time_are_read_as_typed(typed, minutes):
    assert count_seconds(typed) == 60 * minutes


@pytest.mark.parametrize("typed", ["", "7", "−2 days", "0 min", "1½ hours", "soon", "3 dais", "3651 days", "9" * 99])
def test_a_bad_length_of_time_is_refused(typed):
    with pytest.raises(BadInput, match="span: "):
        pair().play({"do": "pass-time", "span": typed})


def test_hours_make_days_and_minutes_are_exact():
    game = pair(ann={"purse": 1, "health_pool": 20})
    hurt(game, 10, "Ann")
    game.play({"do": "pass-time", "span": "32 hours 1 min"})
    assert (str(game.clock), game.clock.second) == ("Day 2, 16:01", 0)
    assert (sheet(game).purse.copper, life(game, "Ann")[0]) == (50, 14)
    game.play({"do": "pass-time", "span": "32 hours", "rest": False})
    assert (sheet(game).purse.copper, life(game, "Ann")[0]) == (0, 15)


def test_eating_takes_one():
    game = pair(ann={"gear": ["ration x2"]})
    assert act(game, "use-up", item="ration")["lines"] == [{"text": "Ann eats Ration"}]
    refused(game, "only 1", "use-up", item="ration", quantity=2)
    assert rations(sheet(game)) == 1
