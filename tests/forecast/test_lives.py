"""Lives in advice, and what the figures claim."""

import json
from collections import Counter

import pytest

from soterion import Game
from soterion.forecast.ranking import Outcomes, Ranking
from soterion.forecast.results import Estimate
from soterion.forecast.turning_point import Course, Moment
from soterion.play.engine.choices import choices
from tests.support.examples import EXAMPLE_PACK

FIGHTS = 10_000
COWED = {"conditions": [{"name": "Cowed", "prevents": ["attacking"]}]}


def outcomes(won, mourned, health=10, copper=0):
    """The first so many fights are won, and in the first so many Bram dies."""
    tallies = (Counter({0: total}) for total in (mourned, health * FIGHTS, health**2 * FIGHTS))
    return Outcomes(FIGHTS, 2**won - 1, 2**mourned - 1, *tallies, copper * FIGHTS)


@pytest.mark.parametrize(
    ("better", "worse", "reasons"),
    [
        ((6000, 300), (5000, 100), ["wins more often", "wins less often"]),
        ((9000, 100), (9000, 300), ["a death is less likely", "a death is likelier"]),
        ((9940, 1000), (9990, 8000), ["Bram lives (9 in 10)", "Bram dies (8 in 10)"]),
        ((9990, 100, 5), (9940, 100, 9), ["wins more often", "wins less often"]),
        ((9000, 100, 9), (9000, 100, 5), ["saves 4 Health", "costs 4 more Health"]),
        ((9000, 100), (9000, 100, 10, 5000), ["uses up fewer goods", "uses up more goods"]),
    ],
)
def test_wins_come_before_deaths_and_deaths_before_costs(better, worse, reasons):
    first, second = outcomes(*better), outcomes(*worse)
    ranking = Ranking([second, first], {0: "Bram"}, 5000, 0.01)
    assert (ranks := ranking.list_ranks()) == [[first], [second]]
    assert [ranking.explain(each, ranks) for each in (first, second)] == reasons


def test_health_that_is_bought_with_goods_is_level_with_keeping_them():
    both = [outcomes(9000, 100, 5), outcomes(9000, 100, 9, 5000)]
    assert Ranking(both, {0: "Bram"}, 5000, 0.01).list_ranks() == [both]


def test_a_saving_is_not_put_before_a_wide_gap_that_a_short_run_leaves_unclear():
    dear, cheap = (Outcomes(20, 2**20 - 1, 2**died - 1, copper=20 * copper) for died, copper in ((2, 5000), (5, 0)))
    assert Ranking([dear, cheap], {}, 5000, 0.01).list_ranks() == [[dear, cheap]]


def test_first_aid_comes_before_an_attack_when_a_friend_has_one_round_left():
    ann = {"name": "Ann", "tier": "hard", "side": "party", "skills": {"first-aid": 20}}
    bram = {"name": "Bram", "state": {"wounds": 99, "core_wounds": 19}}
    game = Game([ann, bram, {"name": "Pup", "side": "foes", "health_pool": 40, "state": COWED}])
    game.play({"do": "start-fight", "dice": [8, 1, 1]})
    best, *rest = game.advise(fights=100, seed=1).fields()["choices"]
    attack = next(each for each in rest if each["label"] == "Attack Pup")
    assert (best["label"], attack["deaths"], attack["reason"]) == ("First Aid for Bram", 1, "Bram dies (99 in 100)")
    assert attack["rank"] > 1
    assert best["deaths"] < 0.05
    assert best["reason"].startswith("Bram lives (9")


def on_a_map(tmp_path, *cast):
    (tmp_path / "a.json").write_text(json.dumps({"characters": cast, "map": {"width_ft": 120, "height_ft": 40}}))
    game = Game.open(tmp_path / "a.json", packs=[EXAMPLE_PACK])
    game.play({"do": "start-fight", "dice": [8] + [1] * (len(cast) - 1)})
    return game


def test_a_run_is_named_and_a_foe_with_no_place_is_no_target(tmp_path):
    ann, orc = {"name": "Ann", "tier": "hard", "side": "party"}, {"name": "Orc", "tier": "easy", "side": "foes"}
    game = on_a_map(tmp_path, ann | {"at": [7.5, 7.5]}, orc | {"at": [72.5, 7.5]}, orc | {"name": "Ghost"})
    found = game.advise(fights=2).choices
    assert "Run 60 ft toward Orc" in [each.label for each in found]
    assert "Ghost" not in [getattr(each.action, "target", "") for each in found]


def test_a_burst_is_aimed_past_a_foe_to_spare_the_friend_beside_it(tmp_path):
    witch = {"name": "Wren", "class": "hedge witch", "level": 4, "at": [7.5, 17.5]}
    orc = {"name": "Orc", "tier": "easy", "side": "foes", "at": [42.5, 17.5]}
    game = on_a_map(tmp_path, witch, {"name": "Bram", "at": [37.5, 17.5]}, orc)
    [burst] = (each for each in game.advise(fights=2).choices if each.label.startswith("Cinder Burst"))
    assert burst.label == "Cinder Burst on Orc"
    assert burst.action.at[0] > 42.5


def test_a_helpful_ability_is_offered_on_friends_whom_the_viewer_knows():
    hurt = {"state": {"wounds": 5}}
    cast = [{"name": "Wren", "gear": ["healing draught"]}, {"name": "Bram"} | hurt, {"name": "Orc", "side": "foes"}]
    game = Game([*cast, {"name": "Spy", "hidden": True} | hurt], packs=[EXAMPLE_PACK])
    wren = game.characters["Wren"].id
    offered = [each.action.target for each in choices(game._table, game._book, wren, wren) if each.label == "Mend"]
    assert [name for name in offered if name] == ["Bram"]


@pytest.mark.parametrize(
    ("count", "fights", "words"),
    [(92, 92, (">95.9%", "")), (0, 92, ("<4.1%", "")), (20_000, 20_000, (">99.9%", "")), (50, 100, ("50.0%", "±9.6"))],
)
def test_a_figure_claims_no_more_than_its_sample_shows(count, fights, words):
    """Wilson's bound for 92 of 92 is 92 / (92 + 1.96²), which is 0.9599."""
    found = Estimate.share(count, fights)
    assert (found.percent, found.margin) == words


@pytest.mark.parametrize(
    ("chances", "fights", "turn"),
    [
        ({0: 0.5, 1: 0.5, 2: 0.9}, 4000, 2),
        ({0: 0.5, 1: 0.5, 2: 0.9}, 20, None),
        ({0: 0.5, 1: 0.52, 2: 0.54}, 4000, None),
        ({0: 0.5, 1: 0.9, 40: 0.95}, 4000, None),
        (dict.fromkeys(range(10), 0.5) | {40: 0.9}, 4000, None),
    ],
    ids=["known", "rough", "slight", "few figures", "many actions"],
)
def test_a_turning_point_is_named_only_when_it_is_known(chances, fights, turn):
    moments = (Moment(at, at, 1, "", Estimate.share(round(it * fights), fights)) for at, it in chances.items())
    assert Course(tuple(moments)).turning_point == turn
