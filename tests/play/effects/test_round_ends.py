"""Conditions and round-end abilities over a wait or a rest (E2, E5). Each number is worked by hand."""

import json
from random import Random

import pytest

from soterion.game import Game
from tests.support.two_characters import hurt, life, sheet


def lay(**figures):
    return {"steps": [{"condition": "Bleeding", **figures}]}


@pytest.fixture
def troll(tmp_path):
    def make(steps, pool=40, **ability):
        abilities = {
            "regrow": {"when": "round-end", "steps": steps, **ability},
            "spurt": lay(damage=8, rounds=2),
            "seep": lay(damage=1, rounds=5),
            "ache": lay(modifier=-2, rounds=3),
        }
        (pack := tmp_path / "pack.json").write_text(json.dumps({"name": "Trial", "abilities": abilities}))
        who = {"name": "Troll", "abilities": list(abilities), "health_pool": pool, "pools": {"sap": 3}}
        return Game([who], packs=[pack], seed=1)

    return make


def wait(game, rounds):
    game.play({"do": "wait", "rounds": rounds})


@pytest.mark.parametrize("order", [("spurt", "seep", "ache"), ("ache", "seep", "spurt"), ("seep", "spurt", "ache")])
def test_each_laying_keeps_its_own_time(troll, order):
    game = troll([{"lift": "prone"}])
    for ability in (*order, "seep"):
        game.play({"do": "use", "actor": "Troll", "ability": ability})
    assert sheet(game, "Troll").state.conditions[0].described == (
        "Bleeding (−2 to rolls, 8 damage a round, for 2 rounds; then −2 to rolls, 1 damage a round, for 1 round;"
        " then 1 damage a round, for 2 rounds)"
    )
    wait(game, 9)
    assert life(game, "Troll")[0] == 40 - 2 * 8 - 3 * 1


def test_regrowth_goes_on_through_a_long_wait(troll):
    game = troll([{"heal": 2}], pool=10_000)
    hurt(game, 9_999, "Troll")
    wait(game, 4_000)
    assert life(game, "Troll")[0] == 8_001


def test_regrowth_that_outpaces_a_poison_lets_its_owner_rest_for_a_year(troll):
    game = troll([{"heal": 2}])
    game.play({"do": "condition", "target": "Troll", "name": "Rot", "damage": 1})
    game.play({"do": "rest", "hours": 8_760})
    assert life(game, "Troll") == (40, 10, "standing")


@pytest.mark.parametrize(("hours", "health"), [(8, 1), (9, 40)])
def test_regrowth_starts_when_a_rest_has_woken_its_owner(troll, hours, health):
    game = troll([{"heal": "1d4"}])
    hurt(game, 40, "Troll")
    game.play({"do": "rest", "hours": hours})
    assert life(game, "Troll")[0] == health


def test_a_pool_that_a_rest_refills_pays_for_more(troll):
    game = troll([{"heal": 2}], cost={"sap": 1})
    hurt(game, 39, "Troll")
    game.play({"do": "rest", "hours": 24})
    assert life(game, "Troll")[0] == 1 + 3 * (3 * 2 + 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_long_wait_ends_as_its_rounds_would_one_at_a_time(troll, seed):
    random = Random(seed)
    steps = [{"heal": random.randint(1, 5)}, {"damage": random.randint(1, 2)}, {"condition": "prone", "rounds": 2}]
    steps, wounds = random.sample(steps, random.randint(1, 3)), random.randint(0, 70)
    poison = {"do": "condition", "target": "Troll", "name": "Rot", "damage": 2, "rounds": random.randint(1, 30)}
    at_once, by_rounds = troll(steps, pool=80), troll(steps, pool=80)
    for game in (at_once, by_rounds):
        hurt(game, wounds, "Troll")
        game.play(poison)
    wait(at_once, 35)
    for _ in range(35):
        wait(by_rounds, 1)
    assert sheet(at_once, "Troll").state == sheet(by_rounds, "Troll").state
