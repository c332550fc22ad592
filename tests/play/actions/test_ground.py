"""Bad ground, pits and windows in play (G12, G13). The figures are worked by hand."""

import pytest

from soterion.errors import BadInput
from soterion.play.engine.choices import choices
from soterion.play.engine.map_queries import preview_range, preview_route
from tests.support.mapped_table import BOOK, Field, fight, lines


def area(kind, west, north, east, south, **more):
    return {"kind": kind, "corners": [[west, north], [east, north], [east, south], [west, south]], **more}


def way(field, to, player=None):
    return preview_route(field.table, BOOK, field.id(player), field.id("Ann"), to)


def ann(field, player=None):
    return field.seen(player)["characters"]["Ann"]


MIRE = {"ground": [area("mud", 20, 0, 30, 60)]}
PIT = {"ground": [area("pit", 20, 0, 30, 60, depth_ft=25)]}
BARS = {"windows": [[[12, 0], [12, 60]]]}
CLIMB = {"actor": "Ann", "skill": "climb", "dice": [5, 6, 7]}


def test_mud_counts_twice_towards_a_walk_and_a_run():
    field = fight(ground=MIRE)
    field.refuses("That makes 95 ft", "move", actor="Ann", to=[95, 10])
    assert (way(field, (30, 10)).pace, way(field, (35, 10)).pace) == ("walk", "run")
    assert lines(field.play("move", actor="Ann", to=[30, 10])) == ["Ann moves 20 ft, which bad ground makes 30"]
    assert field.play("move", actor="Ann", to=[31, 10])["next"]["actor"] == "Ogre"
    easy = fight(ground=MIRE, rulings={"bad_ground_counts": 1})
    assert easy.play("move", actor="Ann", to=[35, 10])["feet"] == 25


def test_an_approach_goes_round_mud_or_falls_short():
    fight(ground=MIRE).refuses("30 ft away", "attack", actor="Ann", target="Ogre", approach=True)
    field = fight(ground={"ground": [area("mud", 15, 8, 30, 12)]})
    assert field.odds("attack", actor="Ann", target="Ogre", approach=True).walk_ft == 25
    assert field.play("attack", actor="Ann", target="Ogre", approach=True, dice=[3, 3, 3])["rolls"]


def test_a_fall_holds_a_fighter_until_the_depth_is_climbed():
    field = fight({"armor": ["leather"], "height_ft": 6}, ground=PIT)
    fell = field.play("move", "Ann", actor="Ann", to=[50, 10], dice=[3, 4])
    assert (fell["feet"], fell["fell_ft"], fell["damage"], ann(field)["health"]) == (10, 25, 7, 83)
    assert ann(field, "Ann")["climb_ft"] == 25
    assert not preview_range(field.table, BOOK, None, field.id("Ann")).walk
    field.refuses("19 ft away", "attack", actor="Ann", target="Ogre", approach=True)
    assert "Climb out" in [each.label for each in choices(field.table, BOOK, field.id("Ann"))]
    for left in 25, 13, 1:
        field.refuses(f"in a pit, with {left} ft to climb", "move", actor="Ann", to=[10, 10])
        climbed = field.play("check", "Ann", height_ft=1, **CLIMB)
        field.play("pass", actor="Ogre")
    assert climbed["at_top"]
    assert "fell_ft" not in field.play("move", actor="Ann", to=[35, 10])
    assert field.play("move", actor="Ann", to=[28, 10])["fell_ft"] == 25


def test_a_shallow_pit_does_no_harm_and_a_later_patch_covers_one():
    field = Field(ground={"ground": [area("pit", 20, 0, 30, 60, depth_ft=9), area("rough", 20, 0, 30, 15)]})
    assert field.play("move", actor="Ann", to=[35, 10])["feet"] == 35
    field.play("move", actor="Ann", path=[[35, 30], [10, 30], [10, 10]])
    assert (field.at("Ann"), ann(field)["health"], ann(field)["climb_ft"]) == ([29.95, 30], 90, 9)


def test_a_rope_helps_a_kit_is_needed_for_sheer_sides_and_a_secret_roll_shows_nothing():
    field = Field(None, None, {"name": "Bo", "at": [15, 10], "gear": ["rope"]}, ground=PIT)
    field.play("move", actor="Ann", to=[50, 10])
    field.refuses("needs a climbing kit", "check", difficulty="sheer", **CLIMB)
    before = field.seen("Ann")
    field.play("check", secret=True, **CLIMB)
    assert field.seen("Ann") == before
    assert field.play("check", **CLIMB)["rolls"][0]["target_number"] == 9
    field.play("place", target="Bo", at=[5, 10])
    assert field.play("check", **CLIMB)["rolls"][0]["target_number"] == 15


@pytest.mark.parametrize(
    ("do", "fields", "left"),
    [
        ("place", {"target": "Ann", "at": [35, 10]}, None),
        ("place", {"target": "Ann"}, None),
        ("draw-map", {"erase": PIT}, None),
        ("move", {"actor": "Ann", "to": [10, 10], "force": True}, None),
        ("place", {"target": "Ann", "facing": 90}, 25),
        ("edit-map", {"width_ft": 100}, 25),
        ("rest", {"hours": 1}, 25),
    ],
)
def test_what_lifts_somebody_out_of_a_pit(do, fields, left):
    field = Field(ground=PIT)
    field.play("move", actor="Ann", to=[50, 10])
    field.play(do, **fields)
    assert ann(field).get("climb_ft") == left


def test_a_route_goes_round_a_pit_or_says_that_it_falls():
    field = Field(ground={"ground": [area("pit", 20, 0, 30, 20)]})
    found = way(field, (45, 10), "Ann")
    assert found.pace == "free"
    assert field.play("move", "Ann", actor="Ann", path=found.path)["at"] == [45, 10]
    assert way(field, (25, 10)).pace == "fall"
    blocked = way(Field(ground=PIT), (45, 10))
    assert (blocked.path, blocked.feet, blocked.pace) == (((20.05, 10),), 10, "fall")


def test_a_window_stops_feet_and_hands_but_not_a_throw():
    field = Field({"gear": ["rope"]}, {"at": [15, 10]}, ground=BARS)
    field.refuses("A window is in the way", "move", actor="Ann", to=[20, 10])
    for do in "attack", "disarm", "wrestle":
        field.refuses("A window is between", do, actor="Ann", target="Ogre")
    field.refuses("A window is between", "give", actor="Ann", target="Ogre", item="rope")
    field.refuses("is on a window", "place", target="Ann", at=[12, 10])
    assert way(field, (20, 10)) is None
    assert field.play("attack", actor="Ann", target="Ogre", thrown=True, dice=[3, 3, 3])["rolls"]
    field.refuses("behind a window", "pick-up", actor="Ann")
    field.play("place", targets=["Ann", "Ogre"], at=[11, 30])
    assert field.at("Ogre")[0] < 12


def test_an_approach_walks_round_a_window():
    field = Field(None, {"at": [15, 10]}, ground={"windows": [[[12, 0], [12, 12]]]})
    assert field.play("attack", actor="Ann", target="Ogre", approach=True, dice=[3, 3, 3])["rolls"]
    assert field.at("Ann")[1] > 10


CORNER = {"fog": True, "walls": [[[30, 0], [30, 30]]]}
ROUND_THE_CORNER = [[28, 32], [35, 32], [35, 5], [60, 5]]
UNSEEN = {
    "pit": {"ground": [area("pit", 30, 15, 40, 25)]},
    "mud": {"ground": [area("mud", 30, 0, 60, 28)]},
    "window": {"windows": [[[30, 20], [45, 20]]]},
}


@pytest.mark.parametrize(
    ("kind", "ending"), [("pit", "falls 10 ft"), ("mud", "gets no further"), ("window", "finds the way blocked")]
)
def test_a_seat_learns_of_unseen_ground_only_by_walking_into_it(kind, ending):
    def ask(field):
        ways = [way(field, to, "Ann") for to in ((35, 20), (35, 5), (60, 10), (20, 20))]
        return ways, preview_range(field.table, BOOK, field.id("Ann"), field.id("Ann")), field.seen("Ann")["map"]

    plain, field = (fight(None, {"at": [5, 50]}, ground=CORNER | more) for more in ({}, UNSEEN[kind]))
    assert ask(field) == ask(plain)
    moved = field.play("move", "Ann", actor="Ann", path=ROUND_THE_CORNER)
    assert moved["feet"] <= 90
    assert any(ending in line for line in lines(moved))


def test_a_foe_that_crosses_unseen_mud_does_not_tell_of_it():
    field = Field(None, {"at": [25, 40]}, ground=CORNER | UNSEEN["mud"])
    moved = field.play("move", reader="Ann", actor="Ogre", path=[[35, 40], [35, 20], [35, 40]])
    assert lines(moved) == ["Ogre moves 50 ft"]
    assert "feet" not in moved


def test_the_party_remembers_a_window():
    field = Field({"at": [35, 40]}, {"at": [5, 50]}, ground=CORNER | UNSEEN["window"])
    field.play("place", target="Ann", at=[10, 10])
    field.refuses("A window is in the way", "move", "Ann", actor="Ann", path=ROUND_THE_CORNER)


@pytest.mark.parametrize(
    ("corners", "why"),
    [
        ([[5, 5], [10, 10], [20, 20]], r"the shape at \[5, 5\] has no area"),
        ([[5, 5], [5, 5], [5, 5]], r"the shape at \[5, 5\] has no area"),
        ([[5, 5], [20, 20], [20, 5], [5, 20]], r"the edge from \[5, 5\] crosses"),
    ],
)
def test_an_impossible_shape_is_refused_by_its_place(corners, why):
    for given in {"ground": [{"kind": "mud", "corners": corners}]}, {"floors": [corners]}:
        with pytest.raises(BadInput, match=why):
            Field(ground=given)
        Field().refuses(why, "add-map", error=BadInput, **given)
    Field().refuses(why, "draw-map", error=BadInput, ground=[{"kind": "pit", "corners": corners}])


def test_scenery_off_the_map_is_refused():
    with pytest.raises(BadInput, match=r"ground\[1\]: \[30, 61\] is off the map"):
        Field(ground={"ground": [area("mud", 20, 0, 30, 61)]})
    Field().refuses(r"lights\[1\]: \[101, 5\] is off the map", "add-map", error=BadInput, lights=[{"at": [101, 5]}])
