"""A table of two, Ann and Bob, on which to try one rule at a time."""

import pytest

from soterion.errors import Refusal
from soterion.game import Game

SWORD = {"name": "sword", "group": "one-handed-swords", "damage": 6}
BOW = {"name": "bow", "group": "bow", "damage": 5}
FUMBLE = [2, 2, 2]


def pair(ann=None, bob=None, **rulings):
    return Game([{"name": "Ann", **(ann or {})}, {"name": "Bob", **(bob or {})}], rulings=rulings, seed=1)


def act(game, do, actor="Ann", **fields):
    return game.play({"do": do, "actor": actor, **fields}).fields()


def odds(game, do, actor="Ann", **fields):
    return game.odds({"do": do, "actor": actor, **fields})


def hurt(game, amount, target="Bob", **fields):
    game.play({"do": "damage", "target": target, "amount": amount, **fields})


def life(game, name="Bob"):
    seen = game.characters[name].fields()
    return seen["health"], seen["core"], seen["status"]


def sheet(game, name="Ann"):
    return game.characters[name].numbers.sheet


def faces(total):
    """Three dice that add up to a total from 7 to 21, and earn no extra ones."""
    return [(total + die) // 3 for die in range(3)]


def refused(game, why, do, actor="Ann", error=Refusal, **fields):
    before = game.characters
    with pytest.raises(error, match=why):
        act(game, do, actor, **fields)
    assert game.characters == before
