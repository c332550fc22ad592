"""Advice on a map is corrected for the luck of its fights. That must narrow its error, and add no bias."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import hypot

import pytest

from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance_of_total
from soterion.dice.rolls import ExtraDice
from soterion.forecast.advice import advise
from soterion.forecast.candidates import candidates
from soterion.forecast.ranking import Outcomes, Ranking
from soterion.forecast.results import Estimate
from soterion.forecast.simulation import Simulation
from soterion.formats.files.scene import read_scene
from soterion.play.engine.in_memory import Playthrough
from soterion.play.simulator.kernel.dice import FUMBLED
from soterion.play.simulator.kernel.ground import fortune
from soterion.rules.schema.book import Ruleset
from tests.support.mapped_table import BOOK


def duel(weapons=("long sword",), **scene):
    """Ann acts first, and is within reach of Orc."""
    fighter = {"health_pool": 20, "skills": {"one-handed-swords": 6}, "weapons": ["long sword"]}
    ann = fighter | {"name": "Ann", "at": [12.5, 12.5], "weapons": list(weapons)}
    cast = [ann, fighter | {"name": "Orc", "side": "foes", "at": [17.5, 12.5]}]
    game = Playthrough(
        read_scene({"characters": cast, "map": {"width_ft": 30, "height_ft": 30}} | scene, BOOK).table, BOOK
    )
    game.play({"do": "start-fight", "dice": [8, 2]})
    return game


@pytest.mark.parametrize("extra", ExtraDice)
@pytest.mark.parametrize("period", [1, 2])
def test_an_attacks_luck_has_a_mean_of_zero(extra, period, monkeypatch):
    arena = Simulation(duel(rulings={"margin_per_damage": period}).table, BOOK).built.arena
    arena.advised, (ann, orc) = 0, arena.fighters
    sword = arena.moves[arena.kits[ann.kit].weapons.first]
    chances = {total: float(chance_of_total(total, extra)) for total in range(220)}
    chances[FUMBLE_TOTAL] -= float(FUMBLE_CHANCE)
    chances[FUMBLED] = float(FUMBLE_CHANCE)
    for bonus, damage, orc.health in product((-70, -5, 8, 40), (-6, 7), (1, 20)):
        move = replace(sword, damage=damage, roll=replace(sword.roll, bonus=bonus, extra=list(ExtraDice).index(extra)))
        scores = {}
        for total in chances:
            monkeypatch.setattr(fortune, "check_total", lambda *_, total=total: total)
            arena.fortune = 0.0
            fortune.score_attack(arena, ann, move, orc)
            scores[total] = arena.fortune
        assert sum(chances[total] * scores[total] for total in chances) == pytest.approx(0, abs=1e-12)
        assert scores[60] > scores[FUMBLED] or bonus == -70


def test_a_corrected_figure_agrees_with_a_long_plain_run_and_is_more_exact():
    game = duel()
    passing = next(each for each in advise(game.table, BOOK, seed=1, fights=1_000).choices if each.label == "Pass")
    game.play(passing.action)
    plain, found = Simulation(game.table, BOOK).run(10_000, 2).wins["party"], passing.wins
    assert found.value == pytest.approx(plain.value, abs=hypot(found.spread, plain.spread))
    assert found.spread < 0.85 * Estimate.share(plain.value * 1_000, 1_000).spread


def lucky(won, *, shift=0):
    """Of 400 fights, 240 have a luck of 1 and the rest of -1. `won` is how many of each were won."""
    good, bad = won
    sums = Counter(fortunes=80, fortunes_squared=400, fortunes_won=good - bad)
    return Outcomes(400, (2 ** (good + bad) - 1) << shift, fortune=sums)


def test_a_run_of_good_luck_is_taken_out():
    """By hand: 9 in 10 of the lucky and 1 in 10 of the others were won. They are equally likely, which makes a half.

    The variance falls from 0.58 × 0.42 to 0.9 × 0.1.
    """
    share = lucky((216, 16)).share_won
    assert (share.value, share.worth) == pytest.approx((0.5, 399 * 0.58 * 0.42 / 0.09))


def test_too_few_losses_are_not_corrected():
    assert lucky((240, 140)).wins == Estimate.share(380, 400)


def test_corrected_figures_part_choices_whose_fights_have_little_in_common():
    """They win 55% and 50%, each with an error of 1.5 points. Fight by fight the lead is 20, in 316 that differ."""
    better, worse = lucky((228, 24)), lucky((216, 16), shift=168)
    assert Ranking([worse, better], {}, 0, 0.02).list_ranks() == [[better], [worse]]


@pytest.mark.parametrize(
    ("weapons", "attacks"),
    [
        (["long sword", "short sword"], {"Attack Orc"}),
        (["short sword", "long sword"], {"Attack Orc", "Attack Orc with Long sword"}),
    ],
)
def test_a_blow_that_is_worse_in_every_way_is_not_played(weapons, attacks):
    table = duel(
        {"name": name, "place": place} for name, place in zip(weapons, ("hand", "off-hand"), strict=True)
    ).table
    _, listed = candidates(table, Ruleset(BOOK, table.rulings))
    assert {each.label for each in listed if each.label.startswith("Attack")} == attacks
