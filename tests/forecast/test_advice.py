import json
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from soterion import BadInput, Game
from soterion.cli import app
from soterion.dice.sources import SeededDice
from soterion.forecast.advice import advise
from soterion.forecast.ranking import is_clearly_more
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.state.replay import replay
from tests.support.random_fights import some_scene

ROOT = Path(__file__).parents[2]
EXAMPLE_PACK = ROOT / "src" / "soterion" / "packs" / "example.toml"
# Drops anyone here with any blow that is no fumble.
DEADLY = {"health_pool": 1, "skills": {"axes": 20}, "weapons": ["hand axe"]}
HARMLESS = {"health_pool": 1, "side": "foes", "state": {"conditions": [{"name": "Cowed", "prevents": ["attacking"]}]}}


def started(*cast, **options):
    """They act as they are listed."""
    game = Game(cast, **options)
    game.play({"do": "start-fight", "dice": list(range(8, 8 - len(cast), -1))})
    return game


def by_label(advice):
    return {each.label: each for each in advice.choices}


def test_the_foe_who_would_strike_back_is_the_one_to_attack():
    game = started(DEADLY | {"name": "Ann"}, HARMLESS | {"name": "Pup"}, DEADLY | {"name": "Wolf", "side": "foes"})
    advice = game.advise(seed=1)
    found = by_label(advice)
    assert (advice.actor, advice.side, advice.choices[0].rank) == ("Ann", "party", 1)
    # She loses only by a fumble; after any other first move, she wins only by the Wolf's.
    assert found["Attack Wolf"].rank == 1
    assert found["Attack Wolf"].wins.value == pytest.approx(512 / 513, abs=0.002)
    assert found["Attack Pup"].wins.value == pytest.approx(1 / 513, abs=0.002)
    assert found["Pass"].wins.value == pytest.approx(1 / 513, abs=0.002)
    assert found["Attack Pup"].rank == found["Pass"].rank > 1
    assert max(each.wins.spread for each in advice.choices) <= 0.01
    game.play(found["Attack Wolf"].action.but(dice=(5, 5, 5)))
    assert game.characters["Wolf"].numbers.sheet.state.wounds == 1


def test_twins_share_a_rank():
    twins = {"name": "Twin", "side": "foes", "tier": "average", "count": 2, "initiative": -5}
    game = Game([{"name": "Ann", "tier": "hard", "side": "party"}, twins])
    game.play({"do": "start-fight", "dice": [8, 4, 4]})
    found = by_label(game.advise(seed=1))
    assert found["Attack Twin 1"].rank == found["Attack Twin 2"].rank < found["Pass"].rank


@pytest.mark.parametrize(
    ("ahead", "behind", "clear"), [(10, 0, True), (5, 0, False), (130, 90, True), (120, 100, False)]
)
def test_only_the_fights_in_which_two_choices_differ_count(ahead, behind, clear):
    """By hand: (|a − b| − 1) / √(a + b) is 2.85, 1.79, 2.63 and 1.28, against 1.96."""
    both = (2**5000 - 1) << 1000
    assert is_clearly_more(both | 2**ahead - 1, both | (2**behind - 1) << 500, 1) == clear


def test_a_seed_repeats_advice_on_any_number_of_threads():
    game = Game.open(ROOT / "examples" / "mid-fight.toml")
    for action in game.script:
        game.play(action)
    one, three = (advise(game._table, game._book, seed=5, fights=2_500, threads=each) for each in (1, 3))
    assert one == three != game.advise(seed=6, fights=2_500)


def test_abilities_potions_and_tricks_are_among_the_choices():
    witch = {"name": "Wren", "class": "hedge witch", "level": 4, "gear": ["healing draught"], "state": {"wounds": 9}}
    witch |= {"weapons": ["short bow", {"name": "dirk", "place": "stowed"}], "skills": {"rapid-shot": 5, "bow": 9}}
    toads = [{"name": name, "side": "foes", "creature": "bog toad"} for name in ("Croak", "Belch")]
    found = by_label(started(witch, *toads, packs=[EXAMPLE_PACK]).advise(fights=20, seed=1))
    assert found.keys() >= {
        "Ember Dart on Belch",
        "Cinder Burst on Croak and Belch",
        "Mend",
        "Lay out arrows",
        "Draw Dirk",
    }
    assert found["Mend"].action.written()["item"] == "healing-draught"
    assert not any(label.startswith(("Rapid Shot", "Critical Shot", "First Aid")) for label in found)


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_engine_takes_every_choice_and_plays_the_foes_at_their_best(seed):
    (table, book, _), dice = some_scene(seed, on_a_map=seed % 2), SeededDice(seed)

    def after(action):
        return replay(table, decide(table, action, book, dice))

    table = after(read_action({"do": "start-fight"}, book))
    for _ in range(4):
        try:
            choices = advise(table, book, seed=1, fights=2).choices
        except BadInput as over:
            assert "already over" in str(over) or "nobody can act" in str(over)
            break
        played = [after(each.action) for each in choices]
        assert table not in played
        foes_turn = not table[table.fight.slot.actor].in_party
        table = after(read_action({"do": "play-foes"}, book)) if foes_turn else Random(seed).choice(played)


def test_foes_at_their_best_use_what_they_have():
    toad = {"name": "Toad", "side": "foes", "class": "hedge witch", "level": 4}
    party = [{"name": name, "health_pool": 12, "natural_armor": 30} for name in ("Ann", "Bo")]
    game = started(toad, *party, packs=[EXAMPLE_PACK], seed=1)
    told = [getattr(line, "text", "") for line in game.play({"do": "play-foes"}).lines]
    # Armor stops a blow and a dart, but not a burst.
    assert "Toad uses Cinder Burst on Ann and Bo" in told


def test_an_area_names_whom_it_catches_and_best_spares_a_dying_friend(tmp_path):
    witch = {"name": "Wren", "class": "hedge witch", "level": 4, "skills": {"spellcraft": 12}}
    dying = {"name": "Ansa", "state": {"wounds": 99, "core_wounds": 11}}
    tokens = {"Wren": {"at": [5, 5]}, "Ansa": {"at": [45, 5]}, "Toad": {"at": [50, 5]}}
    cast = [witch, dying, {"name": "Toad", "side": "foes", "health_pool": 10, "natural_armor": 8}]
    scene = {"characters": cast, "map": {"name": "Fen", "width_ft": 99, "height_ft": 20, "tokens": tokens}}
    (tmp_path / "fen.json").write_text(json.dumps(scene))
    game = Game.open(tmp_path / "fen.json", packs=[EXAMPLE_PACK])
    game.play({"do": "start-fight", "dice": [8, 1, 1]})
    assert "Cinder Burst on Toad" in by_label(game.advise(fights=2))
    # She has nine rounds of bleeding left, and a burst would most likely end her.
    assert game.forecast(200, seed=1, tactics="best").party_death.value < 0.1


def test_the_command_gives_each_action_and_its_chance_best_first():
    words = ["advise", str(ROOT / "examples" / "mid-fight.toml"), "--seed", "1", "--fights", "2000", "--json"]
    found = json.loads(CliRunner().invoke(app, words).stdout)
    ranks, (first, *_, last) = [each["rank"] for each in found["choices"]], found["choices"]
    assert ranks == sorted(ranks)
    assert first["wins"] > last["wins"]
    assert first["deaths"] < last["deaths"]
    # Maren has all but felled him.
    assert found["choices"][0]["action"] == {
        "do": "attack",
        "actor": "Isaura",
        "target": "Raider 2",
        "weapon": "crossbow",
    }


@pytest.mark.parametrize(
    ("scene", "words", "cause"), [("ambush", [], "there is no fight"), ("mid-fight", ["--fights", "0"], "from 1 to")]
)
def test_bad_input_is_answered_with_its_cause(scene, words, cause):
    result = CliRunner().invoke(app, ["advise", str(ROOT / "examples" / f"{scene}.toml"), *words])
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_at_the_keep_no_choice_is_far_better_than_the_one_that_best_makes():
    game = Game.open(ROOT / "examples" / "keep.json", packs=[EXAMPLE_PACK])
    found = max(each.wins.value for each in game.advise(fights=500, seed=1).choices)
    assert game.forecast(500, seed=1).wins["party"].value > found - 0.08
