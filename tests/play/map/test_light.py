"""Light, lights that burn, and what the party sees in the dark (G10, G11). The ladder is 9, 15, 21, 27, 36, 48."""

import math
import random

import pytest

from soterion.errors import Forbidden
from soterion.formats.files.scene import Scene, dump_scenario, read_scene
from soterion.play.views.map import view_map
from tests.support.mapped_table import BOOK, FOG, Field, fight, lines

DARK = {"light": "dark"}
NIGHT = DARK | {"fog": True}
LIT = {"gear": [{"name": "torch", "lit": True}]}
NOWHERE = {"at": None}


def to_hit(field, actor="Ann", target="Ogre", **how):
    roll = field.play("attack", actor=actor, target=target, dice=[2, 2, 3], roll_rest=True, force=True, **how)["rolls"][
        0
    ]
    return roll["target_number"]


def carried(field, name="Ann"):
    return [
        (it["quantity"], it["lit"], it["seconds_left"]) for it in field.seen()["characters"][name].get("lights", [])
    ]


def drawn(field):
    """Return all that Ann's page could draw."""
    seen = view_map(field.table, BOOK, field.id("Ann"))
    return field.seen("Ann"), seen.stamp, seen.sight(), seen.glows()


@pytest.mark.parametrize(("east", "melee", "throw"), [(30.9, 9, 9), (31, 21, 21), (50.9, 21, 21), (51, 36, 36)])
def test_a_torch_is_bright_for_20_ft_and_dim_for_40(east, melee, throw):
    field = Field(LIT, {"at": [east, 10]}, ground=DARK)
    assert to_hit(field) == melee
    assert to_hit(field, thrown=True) == throw


def test_light_adds_to_a_shots_other_steps_and_a_typed_difficulty_replaces_it():
    field = Field({"weapons": ["short bow"]}, ground={"light": "dim"})
    assert to_hit(field, wind="slight") == 27
    assert to_hit(field, difficulty="average") == 15
    field.refuses("another difficulty", "attack", "Ann", Forbidden, actor="Ann", target="Ogre", difficulty="easy")


@pytest.mark.parametrize(("kind", "number"), [("rough", 21), ("deep-mud", 27)])
def test_the_harder_of_footing_and_light_counts(kind, number):
    patch = {"kind": kind, "corners": [[0, 0], [20, 0], [20, 20], [0, 20]]}
    assert to_hit(Field(ground={"light": "dim", "ground": [patch]})) == number


@pytest.mark.parametrize(
    ("ogre", "number"),
    [
        ({"race": "miyka"}, 9),
        ({"race": "miyka", "light_ft": 0}, 36),
        ({"state": {"conditions": [{"name": "Aglow", "light_ft": 5}]}}, 9),
        ({"gear": [{"name": "glow stone", "light_ft": 5, "lit": True}]}, 9),
        ({"gear": ["torch"]}, 36),
        ({"dark_sight_ft": 60}, 36),
    ],
)
def test_what_sheds_light(ogre, number):
    assert to_hit(Field(None, ogre, ground=DARK)) == number


@pytest.mark.parametrize(
    ("do", "fields", "left"),
    [
        ("wait", {"rounds": 75}, [(1, True, 3000)]),
        ("set-clock", {"minute": 20}, [(1, True, 2400)]),
        ("set-clock", {"hour": 7}, [(1, True, 3600)]),
        ("wait", {"hours": 1}, []),
        ("rest", {}, []),
        ("rest", {"actor": "Ann"}, []),
        ("rest", {"actor": "Ogre"}, [(1, True, 3600)]),
    ],
)
def test_a_torch_burns_however_time_passes(do, fields, left):
    field = Field(LIT)
    said = lines(field.play(do, reader="Ann", **fields))
    assert carried(field) == left
    assert ("Ann's torch burns out" in said) == (not left)


def test_a_torch_that_burns_out_in_a_fight_hides_the_foe():
    field = fight({"gear": [{"name": "torch", "lit": True, "rounds_left": 1}]}, ground=NIGHT)
    field.play("pass", actor="Ann")
    assert field.at("Ogre", "Ann") == [40, 10]
    field.play("pass", actor="Ogre")
    assert field.at("Ogre", "Ann") is None


def test_a_torch_keeps_its_time_when_put_out_given_or_stashed():
    field = Field({"gear": ["torch x3"]}, None, {"name": "Bo", "at": [15, 10]})
    field.play("light", "Ann", actor="Ann", item="Torches")
    field.play("wait", rounds=225)
    assert "torch lit, 30 min left" in field.seen("Bo")["characters"]["Ann"]["tags"]
    field.play("light", actor="Ann", lit=False)
    field.play("wait", hours=5)
    field.play("light", actor="Ann")
    assert carried(field) == [(2, False, 3600), (1, True, 1800)]
    field.play("give", actor="Ann", target="Bo", item=field.seen()["characters"]["Ann"]["lights"][1]["id"])
    assert carried(field, "Bo") == [(1, True, 1800)]
    field.play("stash", actor="Bo", item="torch")
    field.play("wait", hours=5)
    field.play("take", actor="Bo", item="torch")
    assert carried(field, "Bo") == [(1, False, 1800)]


def test_a_lantern_burns_one_flask_at_a_time():
    field = Field({"gear": ["lantern", "oil flask", "rope"]})
    field.refuses("rope cannot be lit", "light", actor="Ann", item="rope")
    field.refuses("is not lit", "light", actor="Ann", lit=False)
    field.play("light", actor="Ann")
    field.refuses("already lit", "light", actor="Ann")
    field.play("light", actor="Ann", lit=False)
    field.play("light", actor="Ann")
    field.play("wait", hours=5)
    assert carried(field) == [(1, True, 3600)]
    assert "Ann's lantern runs dry and goes out" in lines(field.play("wait", hours=1))
    field.refuses("no oil flask", "light", actor="Ann")


def test_a_scene_with_no_map_is_dark_until_somebody_who_is_there_has_a_light():
    lurker = {"name": "Lurker", "side": "foes", "hidden": True} | LIT
    field = Field(NOWHERE | {"gear": ["torch"]}, NOWHERE | {"dark_sight_ft": 5}, lurker, map=None, light="dark")
    field.table = read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table
    assert (to_hit(field), to_hit(field, "Ogre", "Ann")) == (36, 9)
    field.play("add-scene", name="Cellar", light="dim")
    field.play("open-scene", scene="Cellar", bring=["Ogre"])
    assert to_hit(field) == 21
    field.play("set-light", light="dark")
    assert (to_hit(field), field.seen("Ann")["light"]) == (36, "dark")
    field.play("light", actor="Ann")
    assert to_hit(field) == 9


def test_a_light_shows_foes_walls_and_doors_and_only_as_far_as_it_reaches():
    field = Field({"gear": ["torch"], "at": [6, 10]}, {"at": [25, 10]}, ground=FOG | DARK)
    before = field.seen("Ann")
    assert (list(before["characters"]), before["map"]["walls"], before["map"]["doors"]) == (["Ann"], (), [])
    assert "Ogre comes into sight" in lines(field.play("light", "Ann", actor="Ann"))
    seen = field.seen("Ann")["map"]
    assert [door["name"] for door in seen["doors"]] == ["Gate"]
    # The wall is 24 ft away, and the light reaches to just under 41 ft.
    assert max(y for wall in seen["walls"] for _, y in wall) == pytest.approx(10 + math.sqrt(41**2 - 24**2), abs=0.05)


def test_making_a_map_bright_shows_it_and_a_huge_neighbour_is_seen_in_the_dark():
    field = Field(None, None, {"name": "Giant", "side": "foes", "size": "huge", "at": [20, 20]}, ground=NIGHT)
    assert (field.at("Giant", "Ann"), "Ogre" in field.seen("Ann")["characters"]) == ([20, 20], False)
    assert "Ogre comes into sight" in lines(field.play("edit-map", reader="Ann", light="bright"))


def test_nothing_in_the_dark_changes_what_a_seat_is_sent():
    more = {
        "walls": [[[60, 0], [60, 30]], [[55, 40], [70, 45]]],
        "doors": [{"from": [60, 5], "to": [60, 10]}],
        "lights": [{"at": [65, 10], "light_ft": 2}],
    }
    assert drawn(Field(LIT, {"at": [80, 50]}, ground=NIGHT)) == drawn(Field(LIT, {"at": [52, 9]}, ground=NIGHT | more))


def test_a_foes_torch_shows_the_ground_beyond_a_door_and_not_the_foe():
    field = Field({"at": [5, 22.5]}, LIT | {"at": [35, 5]}, ground=FOG | DARK)
    assert drawn(field) == drawn(Field({"at": [5, 22.5]}, {"at": [90, 5]}, ground=FOG | DARK))
    field.play("door", door="Gate")
    seen = view_map(field.table, BOOK, field.id("Ann"))
    assert [seen.explored.covers(at) for at in ((40, 22.5), (35, 8), (90, 22.5), (20, 22.5))] == [True] + [False] * 3
    assert (seen.glows(), list(field.seen("Ann")["characters"])) == ([], ["Ann"])


def test_a_wall_that_is_lit_only_from_behind_is_not_seen():
    field = Field(ground=FOG | DARK | {"lights": [{"at": [35, 10]}]})
    assert field.seen("Ann")["map"]["walls"] == ()


@pytest.mark.parametrize(("south", "is_met"), [(17.5, True), (18.5, False)])
def test_a_foe_is_glimpsed_only_if_the_way_passes_within_7_ft(south, is_met):
    field = Field(None, {"at": [93, south]}, ground=NIGHT)
    assert ("Ogre comes into sight" in lines(field.play("move", "Ann", actor="Ann", to=[190, 10]))) == is_met


@pytest.mark.parametrize(("lights", "is_met"), [([{"at": [100, 30], "light_ft": 2}], True), ([], False)])
def test_a_foe_who_crosses_lamplight_is_glimpsed(lights, is_met):
    field = Field(None, {"at": [100, 5]}, ground=NIGHT | {"lights": lights})
    field.play("move", actor="Ogre", to=[100, 55])
    assert ("Ogre" in field.seen("Ann")["characters"]) == is_met


@pytest.mark.parametrize("seed", range(4))
def test_explored_ground_is_in_line_and_lit(seed):
    chance = random.Random(seed)

    def place():
        return round(chance.uniform(1, 79), 2), round(chance.uniform(1, 59), 2)

    eye, lamps = place(), [place() for _ in range(3)]
    walls = [[place(), place()] for _ in range(3)]
    ground = NIGHT | {"width_ft": 80, "walls": walls, "lights": [{"at": at, "light_ft": 10} for at in lamps]}
    played = Field({"at": eye}, NOWHERE, ground=ground).table.map
    blocks = played.barriers.blocks

    def is_visible(at):
        lit = any(math.dist(lamp, at) < 21 and not blocks(lamp, at) for lamp in lamps)
        return not blocks(eye, at) and (lit or math.dist(eye, at) < 8)

    for x, y in (place() for _ in range(200)):
        around = [is_visible((x + east, y + south)) for east in (-0.9, 0, 0.9) for south in (-0.9, 0, 0.9)]
        assert all(around) <= played.seen_ground.covers((x, y)) <= is_visible((x, y))
