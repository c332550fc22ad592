"""The pictures' numbers, against icepool."""

import json
from fractions import Fraction

import icepool
import pytest
from typer.testing import CliRunner

from soterion.cli import app
from soterion.forecast.attack_options import plan_plain_round
from soterion.packs.loading import built_in
from soterion.rules.abilities.strike_odds import drop_chance
from soterion.rules.characters.character import read_character
from soterion.rules.schema.book import Ruleset

ARCHER = {"name": "Ann", "skills": {"bow": 12, "critical-shot": 10, "rapid-shot": 9}, "weapons": ["crossbow"]}
GUARD = {"name": "Guard", "side": "foes", "tier": "average"}  # rank 9, Health Pool 30, damage 8, armor 3
ONE = icepool.d8.explode([1, 8], depth=1)
# A die shows 2 only by a first face of 2, or by a 1 and then a 1.
FACE = icepool.d8.map(lambda face: icepool.d8 + face if face in (1, 8) else 1002 if face == 2 else face)
TOTAL = (3 @ FACE).map(lambda total: -99 if total == 3006 else total % 1000)


def damage(needed, fixed):
    return TOTAL.map(lambda total: max(0, fixed + total - needed) if total >= needed else 0)


def answer(*words):
    return json.loads(CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False).stdout)


def values(chart):
    return {bar["label"]: Fraction(bar["value"]) for bar in chart["bars"]}


@pytest.fixture(scope="module")
def charts(tmp_path_factory):
    file = tmp_path_factory.mktemp("scene") / "scene.json"
    file.write_text(json.dumps({"characters": [ARCHER, GUARD]}))
    return answer("compare", file, "ann", "guard")


def test_the_rolls_totals_are_marked_from_the_needed_one():
    chart, roll = answer("odds", "--needed", 17, "--chart"), 3 @ ONE
    assert values(chart) == {str(n): roll.probability(n) for n in range(6, 40)} | {"40+": roll.probability(">=", 40)}
    assert sum(Fraction(bar["value"]) for bar in chart["bars"] if bar["marked"]) == Fraction(29815, 65536)


def test_the_chance_by_rank_and_category():
    assert Fraction(answer("odds", "--by-rank")["by_bonus"]["10"][3]) == Fraction(29815, 65536)


def test_an_attacks_damage(charts):
    exact = damage(9 + 3 - 12, 6 - 3).clip(0, 43)
    drawn = {int(label.rstrip("+")): share for label, share in values(charts["damage"]).items()}
    assert drawn == {outcome: exact.probability(outcome) for outcome in exact.outcomes()}
    assert next(bar["label"] for bar in charts["damage"]["bars"] if bar["marked"]) == "30"


def test_the_options_side_by_side(charts):
    assert list(values(charts["options"]).values()) == [
        2 * damage(9 + 3 - 12, 3).mean(),
        damage(21 + 3 - 10, 3).mean(),
        sum(damage(15 + 3 - 9 + 3 * shot, 3).mean() for shot in range(8)),
        damage(9 + 3, 1 - 3).mean(),  # bare hands
    ]


def test_the_suits_side_by_side(charts):
    harm = values(charts["suits"])
    assert [harm["No armor"], harm["Chain"]] == [damage(9 - 9, 8).mean(), damage(9 + 7 - 9, 8 - 7).mean()]


def test_the_chance_that_a_round_drops_the_foe():
    rules = Ruleset(built_in())
    ann, guard = (read_character(each, rules.book) for each in (ARCHER, GUARD))
    assert drop_chance(plan_plain_round(ann, guard, rules).strikes(rules), rules) == (2 @ damage(0, 3)).probability(
        ">=", 30
    )
