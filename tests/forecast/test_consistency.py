"""What must hold between one forecast and another, and endings that can be worked out by hand."""

from math import hypot, sqrt
from statistics import fmean, stdev

import pytest

from soterion import Game
from soterion.forecast.advice import advise
from soterion.forecast.simulation import Simulation
from soterion.formats.files.scene import read_scene
from soterion.play.engine.in_memory import Playthrough
from tests.support.mapped_table import BOOK, SPLIT, Field

FIGHTS, PLAYS = 600, 20
FIGHTER = {"tier": "hard", "health_pool": 20, "weapons": ["long sword"]}
GROUNDS = {"no map": None, "open ground": {}, "a door": SPLIT}


def forecast(table, fights=FIGHTS, seed=1):
    return Simulation(table, BOOK).run(fights, seed)


def skirmish(ground, *, allies=2, foe_health=20):
    party = [FIGHTER | {"name": f"Ally {at}", "at": [12.5, 12.5 + 5 * at]} for at in range(allies)]
    foe = FIGHTER | {"side": "foes", "health_pool": foe_health}
    foes = [foe | {"name": f"Foe {at}", "at": [47.5, 22.5 + 5 * at]} for at in range(2)]
    if ground is None:
        return read_scene({"characters": [who | {"at": None} for who in (*party, *foes)]}, BOOK).table
    return read_scene({"characters": [*party, *foes], "map": {"width_ft": 60, "height_ft": 60} | ground}, BOOK).table


@pytest.mark.parametrize("ground", GROUNDS.values(), ids=GROUNDS)
def test_another_ally_or_a_weaker_foe_never_lowers_the_chance(ground):
    usual = forecast(skirmish(ground)).wins["party"]
    assert 0.1 < usual.value < 0.9
    for easier in ({"allies": 3}, {"foe_health": 15}):
        found = forecast(skirmish(ground, **easier)).wins["party"]
        assert found.value > usual.value - hypot(found.spread, usual.spread)


def test_two_fighters_who_are_sealed_apart_draw():
    found = forecast(Field(ground={"walls": [[[30, 0], [30, 60]]]}).table, 20)
    assert (found.draws.value, found.party_death.value) == (1, 0)


@pytest.mark.parametrize("ground", GROUNDS.values(), ids=GROUNDS)
def test_a_choices_figure_is_the_forecast_after_playing_it(ground):
    game = Playthrough(skirmish(ground), BOOK)
    game.play({"do": "start-fight", "dice": [8, 2, 5, 4]})
    best, *_, worst = advise(game.table, BOOK, seed=1, fights=FIGHTS).choices
    for choice in (best, worst):
        shares = []
        for seed in range(PLAYS):
            after = Playthrough(game.table, BOOK, seed)
            after.play(choice.action)
            shares.append(forecast(after.table, FIGHTS // PLAYS, seed).wins["party"].value)
        # Three standard errors, since there are six comparisons.
        error = 3 * hypot(stdev(shares) / sqrt(PLAYS), choice.wins.spread / 2)
        assert fmean(shares) == pytest.approx(choice.wins.value, abs=error), choice.label


@pytest.mark.parametrize(
    ("core_wounds", "helpers", "foe_is_down", "tries"),
    [(19, 1, False, 0), (17, 1, False, 2), (17, 2, False, 4), (18, 1, True, 2)],
)
def test_a_death_includes_bleeding_after_the_fight(core_wounds, helpers, foe_is_down, tries):
    """Cy has Core 10, so dies at wound 20, and takes one more as each round ends. Ann's first blow ends the fight.

    Each helper then tries First Aid once a round. It needs 15 on three dice, and 304 of their 512 falls are lower.
    """
    ann = {"name": "Ann", "initiative": 20, "skills": {"axes": 20}, "weapons": ["hand axe"]}
    cy = {"name": "Cy", "health_pool": 10, "state": {"wounds": 10, "core_wounds": core_wounds}}
    imp = {"name": "Imp", "side": "foes", "health_pool": 1, "state": {"wounds": int(foe_is_down)}}
    game = Game([ann, cy, imp, *[{"name": "Bo"}] * (helpers - 1)], rulings={"extra_dice_min_rank": 6})
    found = game.forecast(2_000, seed=1, tactics="first-standing")
    assert found.party_death.value == pytest.approx((304 / 512) ** tries, abs=0.03)
    assert found.characters["Cy"].dies == found.party_death


@pytest.mark.parametrize(
    "later",
    [
        {"Bo": {"state": {"wounds": 20, "core_wounds": 20, "dead": True}}},
        {"Imp": {"weapons": [{"name": "short bow", "place": "stowed"}, {"name": "dirk", "place": "hand"}]}},
    ],
    ids=["a death", "a change of weapons"],
)
def test_threats_are_weighed_later_as_they_were_at_the_start(later):
    """Otherwise Play the foes would choose by other weights than the forecast that was made before."""

    def weigh(changes):
        armed = {"side": "foes", "weapons": ["short bow", {"name": "dirk", "place": "stowed"}]}
        sheets = {"Ann": {"armor": ["doublet", "chain"]}, "Bo": {"armor": []}, "Imp": armed}
        characters = [FIGHTER | sheet | {"name": name} | changes.get(name, {}) for name, sheet in sheets.items()]
        table = read_scene({"characters": characters}, BOOK).table
        return [who.threat for who in Simulation(table, BOOK).built.arena.fighters]

    assert weigh(later) == pytest.approx(weigh({}))
