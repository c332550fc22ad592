"""Play the foes, advice and the forecast among bad ground, pits, windows, locks and darkness."""

from dataclasses import replace
from math import dist

import pytest

from soterion.forecast.candidates import candidates
from soterion.forecast.encounters import on_reveal
from soterion.forecast.simulation import Simulation
from soterion.play.simulator.codes import BRIGHT, DARK
from soterion.play.simulator.kernel.ground.light import light_on
from soterion.rules.schema.book import Ruleset
from tests.support.mapped_table import BOOK, SPLIT, Field, fight, lines

BOW = {"weapons": ["short bow"], "skills": {"bow": 10}}
FOES_FIRST = (2, 8)
BARS = {"windows": [[[30, 0], [30, 60]]]}


def patch(kind, west, north, east, south, **more):
    return {"kind": kind, "corners": [[west, north], [east, north], [east, south], [west, south]], **more}


def titles(result):
    return [roll["title"] for roll in result["rolls"]]


def in_a_pit(field, name, feet):
    field.table = replace(field.table, map=field.table.map.with_token(field.id(name), climb_ft=feet))
    return field


def test_a_foe_goes_round_a_pit():
    field = fight(None, None, dice=FOES_FIRST, ground={"ground": [patch("pit", 20, 0, 30, 25)]})
    assert not any("falls" in line for line in lines(field.play("play-foes")))
    assert dist(field.at("Ogre"), (10, 10)) < 8


@pytest.mark.parametrize(("bridges", "crosses"), [([], False), ([patch("rough", 20, 30, 30, 35)], True)])
def test_a_chasm_is_crossed_only_by_a_bridge(bridges, crosses):
    field = fight(None, None, dice=FOES_FIRST, ground={"ground": [patch("pit", 20, 0, 30, 60), *bridges]})
    field.play("play-foes")
    assert field.at("Ogre")[0] < 20 if crosses else field.at("Ogre") == [40, 10]


def test_a_foe_goes_round_mud_when_that_lets_it_strike():
    # Straight through, the nearest square is 22.5 ft off, with 15 more for the mud. A walk is 30 ft.
    ground = {"ground": [patch("mud", 20, 10, 35, 15)]}
    field = fight({"at": [12.5, 12.5]}, {"at": [40, 12.5]}, dice=FOES_FIRST, ground=ground)
    assert titles(field.play("play-foes"))[0].startswith("Ogre: Attack")


def test_a_foe_steps_out_of_the_mud_to_strike():
    ground = {"ground": [patch("deep-mud", 15, 0, 40, 60)]}
    field = fight({"at": [12.5, 12.5]}, {"at": [17.5, 12.5]}, dice=FOES_FIRST, ground=ground)
    assert titles(field.play("play-foes"))[0].startswith("Ogre: Attack")
    assert field.at("Ogre")[0] < 15


def test_one_in_a_pit_climbs_unless_it_can_strike():
    ground = {"ground": [patch("pit", 35, 5, 45, 15, depth_ft=20)]}
    field = in_a_pit(fight(None, {"at": [35.05, 10]}, dice=FOES_FIRST, ground=ground), "Ogre", 20)
    assert "Climb out" in [each.label for each in candidates(field.table, Ruleset(BOOK, field.table.rulings))[1]]
    assert titles(field.play("play-foes")) == ["Ogre: Climb"]
    field = in_a_pit(fight({"at": [32.5, 10]}, {"at": [35.05, 10]}, dice=FOES_FIRST, ground=ground), "Ogre", 20)
    assert titles(field.play("play-foes"))[0].startswith("Ogre: Attack")


def test_a_foe_strikes_into_a_pit_from_its_edge():
    ground = {"ground": [patch("pit", 10, 5, 20, 15)]}
    field = in_a_pit(fight({"at": [19.95, 10]}, None, dice=FOES_FIRST, ground=ground), "Ann", 10)
    assert titles(field.play("play-foes"))[0].startswith("Ogre: Attack")
    assert field.at("Ogre")[0] > 20


def test_bars_stop_swords_and_not_arrows():
    ann, ogre = {"at": [27.5, 10], "health_pool": 10}, {"at": [32.5, 10]}
    assert Simulation(Field(ann, ogre, ground=BARS).table, BOOK).run(3, 1).draws.value == 1
    assert Simulation(Field(ann, ogre | BOW, ground=BARS).table, BOOK).run(3, 1).wins["foes"].value == 1


@pytest.mark.parametrize(
    ("ann", "ogre", "comes"), [([], [], False), (["iron key"], [], False), ([], ["Iron Key"], True)]
)
def test_a_locked_door_opens_only_for_its_key(ann, ogre, comes):
    ground = SPLIT | {"doors": [SPLIT["doors"][0] | {"lock": 21, "key": "iron key"}]}
    field = fight({"at": [20, 22], "gear": ann}, {"at": [40, 22], "gear": ogre}, dice=FOES_FIRST, ground=ground)
    assert any("Picking locks" in each for each in Simulation(field.table, BOOK).not_modelled)
    field.play("play-foes")
    assert field.at("Ogre")[0] < 30 if comes else field.at("Ogre") == [40, 22]


def test_a_foe_without_the_key_takes_the_long_way():
    doors = [SPLIT["doors"][0] | {"lock": 21, "key": "iron key"}]
    ground = {"walls": [[[30, 0], [30, 40]]], "doors": doors}
    field = fight({"at": [20, 22], "gear": ["iron key"]}, {"at": [40, 22]}, dice=FOES_FIRST, ground=ground)
    field.play("play-foes")
    assert (field.at("Ogre")[0] < 30, field.table.map.open_doors) == (True, ())


def test_an_archer_shoots_whoever_stands_in_the_light():
    bram = {"name": "Bram", "at": [10, 50], "weapons": ["long sword"], "health_pool": 90}
    for lit, at in {"Ann": [10, 10], "Bram": [10, 50]}.items():
        ground = {"light": "dark", "lights": [{"at": at, "light_ft": 5}]}
        field = fight(None, BOW | {"at": [150, 30]}, bram, dice=(2, 8, 1), ground=ground)
        assert titles(field.play("play-foes"))[0] == f"Ogre: Attack with Short bow against {lit}"


LURKER = {"name": "Lurker", "side": "foes", "hidden": True, "light_ft": 20, "at": [15, 10]}


@pytest.mark.parametrize(
    ("mapped", "when_seen", "ogre_sees"), [(True, False, DARK), (True, True, BRIGHT), (False, False, DARK)]
)
def test_a_hidden_fighter_lights_the_forecast_as_it_does_the_table(mapped, when_seen, ogre_sees):
    """It sees by its own light. Others do so only if it is one that appears when it is seen (G10)."""
    if mapped:
        field = Field(None, None, LURKER, ground={"light": "dark"})
    else:
        field = Field({"at": None}, {"at": None}, LURKER | {"at": None}, light="dark")
    field.play("start-fight", participants=["Ann", "Ogre", "Lurker"], dice=(2, 8, 1))
    table = field.table
    table = replace(table, map=table.map.with_token(field.id("Lurker"), when_seen=True)) if when_seen else table
    arena = Simulation(table, BOOK).built.arena
    ann, ogre, lurker = arena.fighters
    assert (light_on(arena, ogre, ann), light_on(arena, lurker, ann)) == (ogre_sees, BRIGHT)


def test_a_hidden_light_changes_no_choice_of_the_foes():
    def choose(lit):
        bram = {"name": "Bram", "at": [10, 50], "weapons": ["long sword"], "health_pool": 90}
        lurker = LURKER | {"at": lit, "light_ft": 5}
        field = Field(None, BOW | {"at": [150, 30]}, bram, lurker, ground={"light": "dark"})
        field.play("start-fight", participants=["Ann", "Ogre", "Bram", "Lurker"], dice=(2, 8, 1, 1))
        return titles(field.play("play-foes"))[0]

    assert choose([15, 10]) == choose([15, 50])


def test_a_bystanders_lantern_lights_the_forecast_of_an_encounter():
    guide = {"name": "Guide", "side": "town", "bystander": True, "light_ft": 20, "at": [15, 10]}
    field = Field(None, {"hidden": True, "encounter": "Den"}, guide, ground={"light": "dark"})
    arena = Simulation(on_reveal(field.table, "Den", Ruleset(BOOK, field.table.rulings)), BOOK).built.arena
    ann, ogre = arena.fighters
    assert light_on(arena, ogre, ann) == BRIGHT
