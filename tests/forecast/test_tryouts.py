"""Fights in which the rules of thumb of `best` go wrong, worked out by hand."""

import pytest

from soterion import Game
from soterion.forecast import simulation
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.play.simulator.codes import BEST
from tests.support.random_fights import some_scene

COWED = {"conditions": [{"name": "Cowed", "prevents": ["attacking"]}]}
MAUL = {"name": "maul", "group": "axes", "damage": 100}


def siege(side):
    """Ann's axe would take hundreds of rounds to fell the Colossus. The Giant's maul takes under ninety.

    The rules of thumb go for the Giant, who is the only threat, and so draw. First-standing leaves him to his work,
    and then fells him with one blow.
    """
    game = Game(
        [
            {"name": "Colossus", "side": "statues", "health_pool": 8000, "state": COWED},
            {"name": "Giant", "side": "giants", "health_pool": 1, "skills": {"axes": 20}, "weapons": [MAUL]},
            {"name": "Ann", "side": side, "natural_armor": 200, "skills": {"axes": 20}, "weapons": ["hand axe"]},
        ]
    )
    return Simulation(game._table, game._book, tactics={"": "first-standing", side: "best"})


@pytest.mark.parametrize("side", ["party", "rebels"])
def test_a_side_takes_up_a_plain_tactic_that_does_better_and_says_so(side):
    fights = siege(side)
    found = fights.run(300, seed=1)
    assert found.wins[side].value == 1
    assert found.tactics[side] == "best"
    assert f"by {side}: plain attacks (first-standing) win them more" in found.not_modelled[0]
    assert fights.run(300, seed=1, threads=1) == list(fights.progress(300, seed=1))[-1] == found


def test_with_no_time_to_try_them_the_rules_of_thumb_are_kept():
    found = siege("party").run(300, seed=1, seconds=0)
    assert found.draws.value == 1
    assert not any("win them more" in each for each in found.not_modelled)


def test_a_plain_tactic_that_does_just_as_well_is_not_taken_up():
    duellist = {"health_pool": 20, "skills": {"axes": 5}, "weapons": ["hand axe"]}
    game = Game([duellist | {"name": "Ann"}, duellist | {"name": "Bob", "side": "foes"}])
    assert not any("win them more" in each for each in game.forecast(2000, seed=1, tactics="best").not_modelled)


@pytest.mark.parametrize("seed", range(30, 40))
def test_a_tactic_that_is_taken_up_plays_as_one_that_was_asked_for(seed, monkeypatch):
    table, book, _ = some_scene(seed, with_a_pack=seed % 2, on_a_map=seed % 5 == 0)
    plain = (Tactic.FIRST_STANDING, Tactic.WEAKEST_FIRST, Tactic.RANDOM)[seed % 3]
    played = tuple(plain.code if side == "party" else BEST for side in Simulation(table, book).built.cast.sides)
    monkeypatch.setattr(simulation, "tried_out", lambda *_: played)
    asked, taken = (Simulation(table, book, tactics={"": "best", "party": it}).run(40, 1) for it in (plain, "best"))
    assert (taken.wins, taken.rounds, taken.characters) == (asked.wins, asked.rounds, asked.characters)
