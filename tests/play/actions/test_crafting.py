"""Making things, and fitting locks and traps (T1, T4)."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from soterion import Game
from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Forbidden
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.engine.job_quotes import quote_craft
from soterion.play.engine.uses import list_uses
from soterion.play.state.table import Table
from soterion.play.views.recap import draft_recap_lines
from soterion.rules.characters.character import read_character
from soterion.rules.equipment import crafting
from soterion.rules.schema.book import Ruleset
from tests.support.mapped_table import BOOK, SPLIT, Field, lines
from tests.support.two_characters import act, odds, pair, refused, sheet

SMITH = {"purse": 5000, "skills": {"armorer": 12, "bowyer": 5, "locksmith": 10}, "gear": ["good crafting kit"]}
LOCK, TRAP = {"name": "lock", "number": 31}, {"name": "trap", "number": 25}


def crafter(**more):
    return pair(ann=SMITH | more, upkeep=0)


def finish(game, dice):
    return game.play({"do": "pass-days", "days": sheet(game).job.days_left, "dice": dice})


def test_a_craft_check_takes_the_best_kit_that_serves_that_craft():
    game = crafter(gear=["poor crafting kit", {"name": "master crafting kit", "kit_for": "bowyer"}])
    for skill, number in (("bowyer", 9), ("armorer", 36)):
        assert act(game, "check", skill=skill, dice=[3, 3, 3])["rolls"][0]["target_number"] == number
    assert odds(game, "check", skill="bowyer", difficulty="hard").target.total == 27
    assert odds(game, "check", "Bob", skill="bowyer", no_tools=True).target.total == 48
    refused(game, "no kit", "check", "Bob", skill="bowyer")
    refused(game, "no kit", "check", "Bob", skill="bowyer", difficulty="none")


def test_the_odds_of_a_job_give_its_cost_its_days_and_its_check():
    game = crafter()
    found = odds(game, "craft", item="short bow").fields()  # It sells for 260 drachma, and the kit is a good one.
    assert [found[key] for key in ("materials_copper", "days", "target_number", "needed")] == [13_000, 6, 21, 16]
    assert sheet(game).job is None


def test_each_of_the_28_crafts_makes_at_least_three_things():
    book = built_in()
    who = read_character({"name": "Ann"}, book)
    crafts = [skill for skill in book.skills.values() if skill.effect == "craft"]
    assert len(crafts) == 28
    assert min(len(crafting.list_recipes(who, skill, book, Ruleset(book))) for skill in crafts) >= 3


@pytest.mark.parametrize(
    ("fields", "copper", "days"),
    [
        ({"item": "101 arrows"}, 2525, 2),
        ({"item": "arrow", "quantity": 100}, 2500, 1),
        ({"item": "Cloth", "size": "large"}, 7650, 4),
        ({"item": "Toy horse", "skill": "carpenter", "price": 3}, 150, 1),
    ],
)
def test_a_job_costs_half_the_price_and_a_day_for_each_50_drachma(fields, copper, days):
    done = act(crafter(), "craft", **fields)
    assert (done["materials_copper"], done["days"]) == (copper, days)


def test_a_job_that_makes_no_sense_changes_nothing():
    game = crafter()
    refused(game, "did you mean", "craft", item="shrt bow", error=BadInput)
    refused(game, "quantity", "craft", item="arrow", quantity=-1, error=BadInput)
    refused(game, "not a craft", "craft", item="Kite", skill="climb", price=1, error=BadInput)
    refused(game, "at most 100,000", "craft", item="plate", quantity=100_000, error=BadInput)
    refused(game, "is made with", "craft", item="short bow", skill="baker")
    refused(game, "needs a crafting kit", "craft", "Bob", item="arrow")
    refused(game, "not making anything", "give-up-job")
    field = Field(SMITH)
    for cheat in ({"steps": -1}, {"price": 1}, {"no_tools": True}, {"item": "master crafting kit", "skill": "baker"}):
        field.refuses("Only the Narrator", "craft", "Ann", Forbidden, **{"actor": "Ann", "item": "short bow"} | cheat)


def test_giving_up_returns_all_before_the_first_day_and_half_after():
    game = crafter()
    act(game, "craft", item="short bow")
    assert act(game, "give-up-job")["refund_copper"] == 13000
    act(game, "craft", item="short bow")
    game.play({"do": "pass-days", "days": 2})
    assert "making Short bow: 2 of 6 days done" in game.characters["Ann"].tags
    assert act(game, "give-up-job")["refund_copper"] == 6500
    assert (sheet(game).purse.copper, sheet(game).job) == (493500, None)


def test_a_fumble_saves_nothing():
    game = crafter()
    act(game, "craft", item="short bow")
    finish(game, [2, 2, 2])
    assert (sheet(game).purse.copper, sheet(game).weapons) == (487000, ())


def test_made_goods_name_their_maker_and_armor_gains_its_bonus():
    game = crafter()
    act(game, "craft", item="leather", size="small")
    finish(game, [7, 7, 5])  # 19 + 12 against 21
    made = sheet(game).gear[-1]
    assert (made.name, made.maker, made.bonus, made.size) == ("leather", "Ann", 1, "small")
    act(game, "craft", item="javelin", quantity=3)
    finish(game, [7, 7, 7])
    assert [(each.count, each.maker) for each in sheet(game).weapons] == [(3, "Ann")]


def test_the_recap_tells_what_was_made_and_a_saved_job_opens_whole(tmp_path):
    game = crafter()
    act(game, "craft", item="short bow")
    game.play({"do": "pass-days", "days": 2})
    game.save(tmp_path / "town.toml")
    again = Game.open(tmp_path / "town.toml")
    assert sheet(again).job == sheet(game).job
    days = read_action({"do": "pass-days", "days": 4, "dice": [7, 7, 7]}, BOOK)
    events = decide(Table((sheet(again),)), days, BOOK, SeededDice(1))
    assert draft_recap_lines([events])["Made"] == ["Ann makes Short bow"]


def test_a_job_waits_while_its_kit_is_lent():
    game = crafter()
    act(game, "craft", item="arrow")
    act(game, "give", target="Bob", item="good crafting kit")
    game.play({"do": "pass-days", "days": 3})
    assert "making Arrow: waiting for a kit" in game.characters["Ann"].tags


@cache
def count_totals():
    """Count the totals of three dice that each earn one more on a 1 or an 8, among 8⁶ cases, without the fumble."""
    totals = Counter()
    for first in product(range(1, 9), repeat=3):
        earned = sum(face in (1, 8) for face in first)
        for more in product(range(1, 9), repeat=earned) if first != (2, 2, 2) else ():
            totals[sum(first) + sum(more)] += 8 ** (3 - earned)
    return totals


@pytest.mark.parametrize(
    ("item", "rating", "rank"),
    [("leather", 3, 12), ("cloth", 1, 30), ("plate", 10, 3), ("plate/breastplate", 3, 20), ("cloth cap", "1/20", 12)],
)
def test_the_chance_of_each_craft_bonus_agrees_with_enumeration(item, rating, rank):
    book, expected = built_in(), Counter()
    for total, cases in count_totals().items():
        if (margin := total + rank - 21) >= 0:
            expected[min(margin // 10, Fraction(rating))] += Fraction(cases, 8**6)
    table = Table((sheet(crafter(skills={"armorer": rank})),))
    quote, _ = quote_craft(table, read_action({"do": "craft", "actor": "Ann", "item": item}, book), book, None)
    assert dict(quote.bonuses) == expected
    assert quote.check.chance == sum(expected.values())
    with_master_kit = sum(cases for total, cases in count_totals().items() if total + rank >= 9)
    assert quote.better_kits[-1] == ("Master kit", Fraction(with_master_kit, 8**6))


def yard(devices=(), **box):
    ann = {"at": [27.5, 22.5], "gear": [LOCK, TRAP]}
    return Field(ann, {"at": [27.5, 17.5]}, ground=SPLIT, chests=[{"name": "Box"} | box], devices=devices)


def list_anns_uses(field, **thing):
    return {
        each.label: each.why_not for each in list_uses(field.table, BOOK, field.id("Ann"), field.id("Ann"), **thing)
    }


def list_gear(field):
    return [item.name for item in field.table[field.id("Ann")].gear]


def count_wounds(field):
    return [who.state.wounds for who in field.table.characters]


@pytest.mark.parametrize("thing", [{"door": "Gate"}, {"chest": "Box"}])
def test_a_fitted_lock_and_trap_keep_their_numbers_and_spare_the_one_with_the_key(thing):
    field, kind = yard(), next(iter(thing))
    assert list(list_anns_uses(field, **thing)) == ["Open", "Fit lock (31)", "Fit trap (25)"]
    for item in ("trap", "lock"):
        field.play("fit", "Ann", actor="Ann", item=item, **thing)
    assert list_gear(field) == [f"Ann's key to {thing[kind]}"]
    assert field.play(kind, "Ann", actor="Ann", **thing)["opened"]
    field.play(kind, "Ann", actor="Ann", open=False, **thing)
    assert "Lock with the key" in list_anns_uses(field, **thing)
    assert not field.play("lock-up", actor="Ogre", **thing)["locked"]
    field.play("lock-up", "Ann", actor="Ann", **thing)
    assert field.odds("disable", actor="Ogre", device="Ann's trap").needed == 25
    picked = field.play("pick-lock", actor="Ogre", dice=[3, 3, 3, 4, 5], **thing)
    assert (picked["rolls"][0]["target_number"], count_wounds(field)) == (31, [0, 9])


def test_a_trap_on_the_ground_spares_its_setter_who_walks_away():
    field = yard()
    field.refuses("goes on a door or a chest", "fit", error=BadInput, actor="Ann", item="lock")
    field.refuses("ft away", "fit", actor="Ann", item="trap", at=[5, 5])
    field.play("fit", "Ann", actor="Ann", item="trap")
    field.play("move", "Ann", actor="Ann", path=[[7.5, 22.5]])
    field.play("move", actor="Ogre", path=[[27.5, 32.5]], dice=[3, 4])
    assert count_wounds(field) == [0, 7]


def test_fitting_a_lock_is_no_way_past_an_unknown_lock_or_trap_and_tells_of_neither_beforehand():
    fit = {"actor": "Ann", "item": "lock", "chest": "Box"}
    locked, trapped = (
        yard(lock=40),
        yard([{"name": "Needle", "disable": 9, "hidden": True, "damage": 5}], trap="Needle"),
    )
    for field, first_line in ((locked, "Ann tries Box, and it is locked"), (trapped, "Ann sets off Needle")):
        assert list_anns_uses(field, chest="Box") == list_anns_uses(yard(), chest="Box")
        assert lines(field.play("fit", "Ann", **fit))[0] == first_line
        assert list_gear(field) == ["lock", "trap"]
    assert (locked.table.chests[0].lock, count_wounds(trapped)) == (40, [5, 0])
    locked.refuses("is locked", "fit", "Ann", **fit)
