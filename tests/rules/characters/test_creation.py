"""Skill points and allowed ranks, from one level to the next."""

import pytest

from soterion.errors import Forbidden, Refusal
from soterion.formats.reports.sheet import summary
from soterion.packs.loading import built_in
from soterion.rules.characters.creation import Blueprint, points_left
from soterion.rules.schema.book import Ruleset
from tests.support.seated_table import SeatedTable
from tests.support.two_characters import FUMBLE, act, odds, pair, sheet

RULES = Ruleset(built_in())


def edit(evening, **fields):
    evening.play("Cy", do="edit", target="Cy", set=fields)


@pytest.mark.parametrize(
    ("start", "ranks"),
    [
        ({"first": "craft/bowyer"}, {"climb": 8, "spot": 8, "swim": 8}),
        ({"first": "climb", "second": "spot"}, {"craft/bowyer": 8, "climb": 4, "spot": 4, "swim": 8}),
    ],
)
def test_either_start_has_six_points_at_the_next_level(start, ranks):
    who = Blueprint.model_validate({"name": "Cy", "ranks": ranks} | start, context=RULES.book).character(RULES)
    assert points_left(who, RULES) == 0
    evening = SeatedTable(who.written() | {"experience": 100_000})
    with pytest.raises(Forbidden, match="1 too many"):
        edit(evening, level=5, skills={"jump": 7})
    edit(evening, level=5, skills={"jump": 6})


def test_an_allowed_breach_may_shrink_but_not_grow():
    evening = SeatedTable({"name": "Cy", "level": 4, "skills": {"bow": 8, "rapid-shot": 8}})
    with pytest.raises(Refusal, match="at most 5"):
        edit(evening, skills={"rapid-shot": 9})
    edit(evening, skills={"bow": 9})


def printed(game, move, rules=RULES):
    return next(row.bonus.total for row in summary(sheet(game), rules).skills if row.skill.id == move)


@pytest.mark.parametrize(("own_rank", "bonus"), [(True, 9 - 3), (False, 9)])
def test_a_shot_past_its_limit_prints_what_it_rolls(own_rank, bonus):
    game = pair({"skills": {"bow": 9, "rapid-shot": 8}, "weapons": ["short bow"]}, rapid_shot_own_rank=own_rank)
    rules = Ruleset(RULES.book, RULES.rulings.but(rapid_shot_own_rank=own_rank))
    assert printed(game, "rapid-shot", rules) == odds(game, "rapid-shot", targets=["Bob"]).bonus.total == bonus


def test_a_later_attack_prints_what_it_rolls_with_the_weapon_in_hand():
    skills = {"axes": 12, "small-weapons": 8, "two-weapons": 9, "second-attack": 12}
    game = pair({"skills": skills, "weapons": ["battle axe", "sap"]})
    game.play({"do": "start-fight", "participants": ["Ann"]})
    for move, bonus in (("two-weapons", 8 - 3), ("second-attack", 12 - 2)):
        act(game, "attack", target="Bob", dice=FUMBLE)
        assert printed(game, move) == odds(game, "attack", target="Bob").bonus.total == bonus
