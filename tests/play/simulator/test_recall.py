"""What `best` remembers must never change a fight, and neither must the skipping of slots."""

import pytest

from soterion import Game
from soterion.forecast.simulation import Simulation
from soterion.play.simulator.kernel import fights
from soterion.play.simulator.kernel.stages import order, setting_up
from tests.support.random_fights import some_scene

FIGHTS = 40


def played(table, book, count=FIGHTS):
    arena = Simulation(table, book).built.arena
    fights.play_fights(arena, count, 123_456_789_123)
    return arena


def is_alike_with_no_memory(table, book, patch, count=FIGHTS):
    remembering = played(table, book, count)
    patch.setattr(setting_up, "start_remembering", lambda _: None)
    forgetting = played(table, book, count)
    assert not any(forgetting.ranks.values())
    return (remembering.tallies, remembering.rounds) == (forgetting.tallies, forgetting.rounds)


@pytest.mark.parametrize("seed", range(601, 607))
def test_random_scenes_end_alike_with_no_memory(seed, monkeypatch):
    table, book, _ = some_scene(seed, with_a_pack=True)
    assert is_alike_with_no_memory(table, book, monkeypatch)


def test_an_archer_with_no_arrows_left_picks_targets_anew(monkeypatch):
    archer = {"name": "Ann", "health_pool": 90, "skills": {"bow": 20}, "weapons": ["short bow"], "gear": ["arrow x2"]}
    brute = {"name": "Brute", "side": "foes", "health_pool": 40, "skills": {"brawling": 14}, "armor": ["chain"]}
    weakling = {"name": "Weakling", "side": "foes", "health_pool": 30}
    game = Game([archer, brute, weakling])
    assert any(played(game._table, game._book).ranks.values())
    assert is_alike_with_no_memory(game._table, game._book, monkeypatch, 200)


def test_a_crowd_with_more_slots_than_bits_ends_as_if_every_slot_were_visited(monkeypatch):
    game = Game({"name": side, "side": side, "tier": "average", "count": 36} for side in ("party", "foes"))
    skipping = played(game._table, game._book, 2)
    assert skipping.slot_count > order._MASKED
    monkeypatch.setattr(fights, "find_due", lambda _, first: first)
    assert played(game._table, game._book, 2).tallies == skipping.tallies
