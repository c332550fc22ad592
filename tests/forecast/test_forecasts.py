import json
import signal
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from typer.testing import CliRunner

from soterion import BadInput, Game
from soterion.cli import app
from soterion.dice.rolls import ExtraDice
from soterion.forecast.results import Estimate
from soterion.forecast.simulation import Simulation
from soterion.play.simulator.kernel.dice import FUMBLED, check_total, plain_total
from tests.support.random_fights import some_scene

AMBUSH = Path(__file__).parents[2] / "examples" / "ambush.toml"
EXAMPLE_PACK = Path(__file__).parents[2] / "src" / "soterion" / "packs" / "example.toml"
# Each drops the other with any blow that is no fumble.
DUELLIST = {"health_pool": 1, "skills": {"axes": 20}, "weapons": ["hand axe"]}
DUEL = [DUELLIST | {"name": "Ann"}, DUELLIST | {"name": "Bob", "side": "foes"}]


def soterion(*words):
    return CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


def scene(tmp_path, characters, *actions):
    (tmp_path / "scene.json").write_text(json.dumps({"characters": characters, "actions": actions}))
    return tmp_path / "scene.json"


def test_the_ambush_comes_out_as_an_independent_program_found():
    words = ("simulate", AMBUSH, "--fights", 200_000, "--seed", 1, "--tactic", "first-standing", "--json")
    found = json.loads(soterion(*words).stdout)
    assert (found["fights"], found["draws"]) == (200_000, 0)
    assert found["wins"] == pytest.approx({"party": 0.644, "raiders": 0.356}, abs=0.004)
    assert found["mean_rounds"] == pytest.approx(3.86, abs=0.015)


def test_best_is_the_default_everywhere():
    game, both = Game(DUEL), {"party": "best", "foes": "best"}
    assert game.forecast(2).tactics == both
    assert json.loads(soterion("simulate", AMBUSH, "--fights", 2, "--json").stdout)["tactics"]["raiders"] == "best"
    assert Game([{"name": "Child"}]).balance("heroic").trials[1].tactics == both
    assert "Tactics: party best, foes best" in soterion("balance", AMBUSH, "--tier", "impossible").stdout


def test_a_duel_goes_to_whoever_is_first_and_ties_to_whoever_is_listed_first():
    miss, first = Fraction(1, 512), Fraction(36, 64)
    wins = Game(DUEL).forecast(seed=1).wins["party"]
    assert wins.low < (first + (1 - first) * miss) / (1 + miss) < wins.high
    assert wins.high - wins.low == pytest.approx(2 * 1.96 * (0.5625 * 0.4375 / 100_000) ** 0.5, rel=0.01)


def test_a_fight_under_way_is_forecast_from_its_present_slot():
    game = Game(DUEL)
    game.play({"do": "start-fight", "dice": [1, 8]})
    assert game.forecast(seed=1).wins["foes"].value == pytest.approx(512 / 513, abs=0.001)
    game.play({"do": "pass", "actor": "Bob"})
    assert game.forecast(seed=1).wins["party"].value == pytest.approx(512 / 513, abs=0.001)


def test_a_seed_repeats_a_run_on_any_number_of_threads():
    game = Game.open(AMBUSH)
    simulation = Simulation(game._table, game._book, tactics="random")
    assert simulation.run(110_000, 7, threads=1) == simulation.run(110_000, 7, threads=3)
    assert simulation.run(2_000, 7).wins != simulation.run(2_000, 8).wins


@pytest.mark.parametrize(("extra", "depth"), [(ExtraDice.NONE, 0), (ExtraDice.ONCE, 1), (ExtraDice.CHAIN, 9)])
def test_the_drawn_totals_follow_the_dice(extra, depth):
    game, count, exact = Game(DUEL), 200_000, 3 @ icepool.d8.explode([1, 8], depth=depth)
    arena = Simulation(game._table, game._book).built.arena
    way = list(ExtraDice).index(extra)
    drawn = Counter(check_total(arena, arena.fighters[0], way) for _ in range(count))
    assert drawn[FUMBLED] / count == pytest.approx(1 / 512, rel=0.15)
    drawn[6] += drawn[FUMBLED]
    for total in range(1, 70):
        share = float(exact.probability(total))
        assert abs(drawn[total] / count - share) <= 4.5 * (share / count) ** 0.5 + 1 / count


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("1d8", icepool.d8),
        ("3d4kl2 + 1", icepool.d4.lowest(3, 2) + 1),
        ("d4 - 2d6kh1", icepool.d4 - icepool.d6.highest(2, 1)),
    ],
    ids=["one", "lowest", "highest"],
)
def test_plain_dice_follow_their_odds(typed, exact):
    game = Game(DUEL, rulings={"initiative_dice": typed})
    arena = Simulation(game._table, game._book).built.arena
    drawn = Counter(plain_total(arena, arena.fighters[0], arena.settings.initiative) for _ in range(20_000))
    shares = {total: count / 20_000 for total, count in drawn.items()}
    assert shares == pytest.approx({total: float(exact.probability(total)) for total in exact}, abs=0.012)


@pytest.mark.parametrize(("count", "fights"), [(81, 263), (0, 20)])
def test_an_intervals_ends_lie_1_96_of_their_own_deviations_from_the_share(count, fights):
    found = Estimate.share(count, fights)
    assert found.low < found.high
    for end in (found.low, found.high):
        assert abs(count / fights - end) == pytest.approx(1.96 * (end * (1 - end) / fights) ** 0.5, abs=0.00001)


def test_what_is_left_out_is_named():
    game = Game([DUEL[0] | {"skills": {"wrestling": 5}}, DUEL[1], {"name": "Lurker", "side": "foes", "hidden": True}])
    said = "\n".join(game.forecast(100, tactics="first-standing").not_modelled)
    assert "Any Wrestling by Ann" in said
    assert "not in the fight: Lurker" in said


@pytest.mark.parametrize(("place", "named"), [({}, ["Cy"]), ({"at": [5, 40]}, [])])
def test_those_who_fight_from_off_the_map_are_named(tmp_path, place, named):
    cast = [DUEL[0] | {"at": [5, 5]}, DUEL[1] | {"at": [40, 5]}, DUELLIST | {"name": "Cy"} | place]
    file = tmp_path / "field.json"
    file.write_text(json.dumps({"characters": cast, "map": {"width_ft": 50, "height_ft": 50}}))
    said = Game.open(file).forecast(10).not_modelled
    assert [each.split(": ")[-1] for each in said if "not on the map" in each] == named


def test_a_scene_that_ends_on_a_start_fight_says_who_takes_part(tmp_path):
    cast = [*DUEL, DUELLIST | {"name": "Cy", "side": "watch"}]
    file = scene(tmp_path, cast, {"do": "start-fight", "participants": ["ann", "bob"]})
    found = json.loads(soterion("simulate", file, "--seed", 1, "--json").stdout)
    assert found["wins"] == pytest.approx({"party": 0.5625, "foes": 0.4375}, abs=0.006)


def test_where_nobody_can_hurt_anybody_every_fight_is_a_draw():
    turtles = [{"name": side, "side": side, "natural_armor": 60} for side in ("party", "foes")]
    found = Game(turtles).forecast(100_000_000)
    assert (found.draws.value, found.rounds.value) == (1, 100)
    assert "Nobody can hurt anybody" in found.note


@pytest.mark.parametrize(
    ("cast", "words", "cause"),
    [
        (DUEL[:1], [], "needs two sides"),
        (DUEL, ["--fights", 10**9], "from 1 to 100,000,000"),
        (DUEL, ["--fights", 0], "from 1 to"),
        (DUEL, ["--tactic", "weekest first"], "did you mean 'weakest-first'"),
        (DUEL, ["--tactic", "wolves=random"], "unknown side"),
        (DUEL, ["--surprised", "Bobb"], "did you mean 'Bob'"),
    ],
)
def test_bad_input_is_answered_with_its_cause(tmp_path, cast, words, cause):
    result = soterion("simulate", scene(tmp_path, cast), *words)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_gives_the_figures_so_far():
    # The signal is sent from the first batch's report, so that the test waits on no clock.
    # A job that a shell starts in the background would ignore it.
    program = f"""
import os, signal, rich.progress, soterion.cli
signal.signal(signal.SIGINT, signal.default_int_handler)
rich.progress.Progress.update = lambda *_, **__: os.kill(os.getpid(), {signal.SIGINT:d})
soterion.cli.main()"""
    command = [sys.executable, "-c", program, "simulate", AMBUSH, "--fights", "100000000", "--json"]
    stopped = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (130, False)
    assert f"Stopped after {json.loads(stopped.stdout)['fights']:,} of 100,000,000" in stopped.stderr


def test_the_balance_is_the_last_count_that_keeps_the_chance():
    party = [who.numbers.sheet.written() for who in Game.open(AMBUSH).characters.values() if who.side == "party"]

    def wins(count):
        foes = {"name": "Foe", "side": "foes", "tier": "difficult", "count": count}
        return Game([*party, foes]).forecast(20_000, seed=2).wins["party"].value

    count = json.loads(soterion("balance", AMBUSH, "--tier", "Difficult", "--seed", 1, "--json").stdout)["count"]
    assert wins(count) > 0.9 > wins(count + 1)
    assert Game([{"name": "Child"}]).balance("heroic").count == 0
    with pytest.raises(BadInput, match="did you mean 'heroic'"):
        Game(party).balance("heroik")


def test_what_a_missing_pack_gave_is_named_as_left_out(tmp_path):
    cast = [DUEL[0] | {"armor": ["woven-reed"]}, DUEL[1]]
    (tmp_path / "a.json").write_text(json.dumps({"packs": ["The Fens"], "characters": cast}))
    assert "on Ann's sheet: the armor woven-reed" in Game.open(tmp_path / "a.json").forecast(10).not_modelled[-1]


def test_a_party_that_fills_the_table_has_no_balance():
    with pytest.raises(BadInput, match="no room for a foe"):
        Game([{"name": "P", "count": 200}]).balance("easy")


def with_a_pack(tmp_path, abilities, cast):
    (tmp_path / "pack.json").write_text(json.dumps({"abilities": abilities}))
    return Game(cast, packs=[tmp_path / "pack.json"])


def test_thorns_take_the_victor_with_them(tmp_path):
    thorns = {"thorns": {"when": "struck", "steps": [{"damage": 5}]}}
    found = with_a_pack(tmp_path, thorns, [DUEL[0], DUEL[1] | {"abilities": ["thorns"]}]).forecast(seed=1)
    # Ann strikes first 36 times in 64, and then both drop.
    assert found.wins["party"].value == 0
    assert found.draws.value == pytest.approx(36 / 64, abs=0.006)


def test_best_spends_a_pool_that_a_plain_tactic_leaves(tmp_path):
    bolt = {"bolt": {"cost": {"mana": 2}, "steps": [{"damage": 5}]}}
    mage = {"name": "Ann", "abilities": ["bolt"], "pools": {"mana": 5}, "natural_armor": 99}
    turtle = {"name": "Bob", "side": "foes", "health_pool": 12, "natural_armor": 99}
    game = with_a_pack(tmp_path, bolt, [mage, turtle])
    left = [game.forecast(5, tactics=each).characters["Bob"].health_left.value for each in ("first-standing", "best")]
    assert left == [12, 2]


def test_sparing_a_fighter_its_choice_changes_no_result(monkeypatch):
    def forecasts():
        hedge = Game.open(AMBUSH.with_name("hedge-fight.toml"), packs=[EXAMPLE_PACK])
        scenes = [(hedge._table, hedge._book), *(some_scene(seed)[:2] for seed in range(1, 13))]
        return [Simulation(table, book, tactics="best").run(50, seed=1) for table, book in scenes]

    spared = forecasts()
    monkeypatch.setattr("soterion.play.simulator.building.threat._has_one_choice", lambda *_: False)
    assert spared == forecasts()


@pytest.mark.parametrize(
    ("feet", "walls", "rounds"), [(30, [], 1), (120, [], 2), (300, [], 4), (90, [[[40, 0], [40, 9]]], 2)]
)
def test_closing_costs_rounds(tmp_path, feet, walls, rounds):
    """Ann runs 90 ft in a round, or walks 30 and strikes at 7. The way round the wall is under 100 ft."""
    asleep = {"conditions": [{"name": "Asleep", "prevents": ["acting"]}]}
    tokens = {"Ann": {"at": [5, 5]}, "Bob": {"at": [5 + feet, 5]}}
    ground = {"name": "Road", "width_ft": 400, "height_ft": 20, "tokens": tokens, "walls": walls}
    (tmp_path / "a.json").write_text(json.dumps({"characters": [DUEL[0], DUEL[1] | {"state": asleep}], "map": ground}))
    found = Game.open(tmp_path / "a.json").forecast(2_000, seed=1)
    assert found.rounds.value == pytest.approx(rounds, abs=0.01)


def test_a_full_table_of_fighters_who_all_differ_is_forecast():
    cast = [{"name": f"F{at}", "side": "foes", "natural_armor": at} for at in range(199)]
    found = Game([{"name": "Ann", "health_pool": 1}, *cast]).forecast(20, seed=1, tactics="best")
    assert (found.wins["foes"].value, len(found.characters)) == (1, 200)
