"""Play on a map. Expected values are worked by hand from the rules G."""

import pytest

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.scene import Scene, dump_scenario, read_scene
from soterion.play.engine import map_queries
from soterion.play.engine.choices import list_targets
from soterion.play.engine.in_memory import Playthrough
from soterion.play.simulator.building.build import taking_part
from soterion.play.state.ids import convert_to_names
from soterion.play.views.table import view
from tests.support.mapped_table import BOOK, FOG, OGRE, SPLIT, Field, fight, lines
from tests.support.two_characters import BOW, SWORD


def test_splitting_a_move_gains_nothing():
    field = fight()
    for step in range(1, 22):  # 21 diagonals of 1.414 ft make 29.7, and the next makes 31.1
        assert field.play("move", actor="Ann", to=[10 + step, 10 + step])["next"]["actor"] == "Ann"
    assert field.play("move", actor="Ann", to=[32, 32])["next"]["actor"] == "Ogre"


def test_a_speed_on_the_sheet_a_bonus_and_a_ruling_set_the_walk_and_the_run():
    slow = fight({"speed": {"walk": 4, "run": 12}})
    slow.refuses("makes 13 ft in this round, and Ann runs 12", "move", actor="Ann", to=[23, 10])
    assert slow.play("move", actor="Ann", to=[15, 10])["next"]["actor"] == "Ogre"
    ruled = fight(rulings={"walk_ft": 50})
    assert ruled.play("move", actor="Ann", to=[10, 60])["next"]["actor"] == "Ann"
    hasted = fight({"state": {"conditions": [{"name": "Haste", "bonuses": {"speed": 10}}]}})
    assert hasted.play("move", actor="Ann", to=[10, 50])["next"]["actor"] == "Ann"


def test_who_has_walked_cannot_begin_what_takes_the_round_and_the_held_cannot_move():
    field = fight({"skills": {"wrestling": 20}}, {"at": [21, 10]})
    field.play("move", actor="Ann", to=[16, 10])
    field.refuses("moved too far", "wrestle", actor="Ann", target="Ogre")
    field.play("undo")
    field.play("move", actor="Ann", to=[15, 10])
    assert field.play("wrestle", actor="Ann", target="Ogre", dice=[4, 4, 4])["grip"] == "lock"
    field.refuses("held", "move", actor="Ogre", to=[30, 10])
    field.play("end-fight")
    field.refuses("held", "move", actor="Ogre", to=[30, 10])


def test_motion_lasts_into_the_next_round_until_the_slot_begins_and_a_typed_one_wins():
    field = fight({"weapons": [BOW]})
    field.play("pass", actor="Ann")
    field.play("move", actor="Ogre", to=[100, 10], facing="west")
    assert field.odds("attack", actor="Ann", target="Ogre").target.total == 36
    assert field.odds("attack", actor="Ann", target="Ogre", motion="still").target.total == 9
    field.play("pass", actor="Ann")
    assert field.odds("attack", actor="Ann", target="Ogre", force=True).target.total == 9


def test_behind_is_a_term_and_a_move_turns_along_its_last_leg():
    field = Field({"at": [35, 10]}, {"facing": "E", "skills": {"defense": 8}})
    terms = field.odds("attack", actor="Ann", target="Ogre").target
    assert (terms.total, terms.terms[1].label) == (9, "From behind, so unaware")
    field.play("move", actor="Ogre", path="[[40, 15], [40, 10]]")
    assert field.seen()["characters"]["Ogre"]["facing"] == 0
    assert field.odds("attack", actor="Ann", target="Ogre").target.total == 17


@pytest.mark.parametrize(
    ("weapon", "reaches"),
    [(SWORD | {"reach_ft": 30}, True), (SWORD | {"reach_ft": 29}, False), (BOW | {"range_ft": 29}, False)],
)
def test_a_weapon_may_have_its_own_reach_and_a_typed_distance_wins(weapon, reaches):
    field = Field({"weapons": [weapon]})
    if not reaches:
        field.refuses("Ogre is 30 ft away, and .* reaches 29 ft", "attack", actor="Ann", target="Ogre")
    assert field.play("attack", actor="Ann", target="Ogre", distance_ft=None if reaches else 20)["rolls"]


def test_one_with_no_place_is_outside_the_rules_of_the_map():
    field = Field(None, {"at": None}, ground=SPLIT)
    assert field.play("attack", actor="Ann", target="Ogre")["rolls"]
    field.refuses("not on the map", "move", actor="Ogre", to=[1, 1])


def test_an_attack_walks_into_reach_round_a_wall_or_says_how_far_it_is():
    field = fight(None, {"at": [20, 10]}, ground={"walls": [[[15, 0], [15, 15]]]})
    assert 7 < field.odds("attack", "Ann", actor="Ann", target="Ogre", approach=True).walk_ft < 16
    assert field.play("attack", "Ann", actor="Ann", target="Ogre", approach=True, dice=[4, 4, 4])["rolls"]
    assert field.at("Ann") in ([20, 15], [25, 15])
    just, far = fight(None, {"at": [47, 10]}), fight(None, {"at": [49, 10]})
    assert just.odds("attack", actor="Ann", target="Ogre", approach=True).walk_ft == 29
    (ogre,) = list_targets(far.table, BOOK, far.id("Ann"))
    assert (ogre.choice, ogre.feet, ogre.why_not) == (None, 39, "Ogre is 39 ft away, and sword reaches 7 ft")


def test_a_thrown_weapon_lies_at_its_target_and_a_wall_stops_one_knocked_away():
    field = Field(None, {"at": [25, 10]})
    field.play("attack", actor="Ann", target="Ogre", thrown=True)
    assert [each["at"] for each in field.seen()["map"]["dropped"]] == [(25, 10)]
    field.refuses("lies 15 ft away", "pick-up", actor="Ann")
    field.play("move", actor="Ann", to=[18, 10])
    field.play("pick-up", actor="Ann")
    assert field.seen()["map"]["dropped"] == []
    field = Field({"at": [22, 10], "skills": {"disarm": 10}}, {"at": [27, 10]}, ground=SPLIT)
    assert field.play("disarm", actor="Ann", target="Ogre", dice=[4, 4, 4, 3, 3, 3, 8, 3])["direction"] == "east"
    ((x, y),) = [each["at"] for each in field.seen()["map"]["dropped"]]
    assert 29.5 < x < 30 and y == 10


def test_a_trap_ends_a_move_at_its_edge_and_can_be_stepped_off():
    pit = {"name": "Pit", "disable": 20, "damage": 4, "hidden": True, "at": [10, 30]}
    field = Field(devices=[pit])
    assert field.seen("Ann")["devices"] == {}
    result = field.play("move", "Ann", actor="Ann", to=[10, 50])
    assert (result["at"], result["feet"], result["damage"]) == ([10, 27.5], 17, 4)
    assert field.seen("Ann")["devices"]["Pit"]["at"] == [10, 30]
    assert field.play("move", "Ann", actor="Ann", to=[10, 50])["at"] == [10, 50]
    way = map_queries.preview_route(field.table, BOOK, field.id("Ann"), "Ann", (10, 10))
    assert field.play("move", "Ann", actor="Ann", path=way.path)["at"] == [10, 10]


@pytest.mark.parametrize("dice", [[], [4], [9, 9, 9]])
def test_dice_that_do_not_fit_cannot_find_a_trap(dice):
    def answer(devices):
        with pytest.raises(Refusal) as refusal:
            Field(devices=devices).play("attack", "Ann", actor="Ann", target="Ogre", approach=True, dice=dice)
        return str(refusal.value)

    assert answer([{"name": "Pit", "disable": 20, "hidden": True, "at": [20, 10]}]) == answer([])


def test_a_trap_on_the_way_ends_the_attack_and_leaves_the_slot():
    field = fight(devices=[{"name": "Pit", "disable": 20, "damage": 4, "hidden": True, "at": [20, 10]}])
    result = field.play("attack", "Ann", actor="Ann", target="Ogre", approach=True, dice=[4, 4, 4])
    assert (result["rolls"], result["at"], result["next"]["actor"]) == ([], [17.5, 10], "Ann")


def test_under_fog_a_foe_is_hidden_until_seen_and_then_listed_without_its_place():
    field = Field(
        {"at": [25, 22]}, {"at": [40, 22]}, {"name": "Spy", "side": "foes", "hidden": True, "at": [40, 23]}, ground=FOG
    )
    before = field.seen("Ann")
    assert list(before["characters"]) == ["Ann"]
    assert {x for wall in before["map"]["walls"] for x, _ in wall} == {30}
    assert lines(field.play("door", "Ann", actor="Ann", door="gate")) == ["Ann opens Gate", "Ogre comes into sight"]
    assert (field.at("Ogre", "Ann"), "Spy" in field.seen("Ann")["characters"]) == ([40, 22], False)
    away = field.play("move", reader="Ann", actor="Ogre", to=[32, 50])
    assert (lines(away), "at" in away, field.at("Ogre", "Ann")) == (["Ogre moves out of sight"], False, None)
    field.refuses("^Ogre is out of sight$", "attack", "Ann", actor="Ann", target="Ogre")
    for _ in range(2):
        field.play("undo")
    assert field.seen("Ann") == before


def test_a_foe_found_in_a_fight_joins_it_under_the_lowest_number():
    guards = [{"name": f"Guard {n}", "side": "foes", "at": at} for n, at in ((1, [32, 55]), (2, [40, 22]))]
    field = Field({"at": [25, 22]}, {"at": [5, 5]}, *guards, ground=FOG)
    field.play("start-fight", dice=[8, 2])
    field.play("door", "Ann", actor="Ann", door="Gate")
    assert field.at("Guard 1", "Ann") == [40, 22]
    assert {turn["actor"] for turn in field.seen("Ann")["countdown"]} == {"Ann", "Ogre", "Guard 1"}


def test_players_remember_a_door_as_they_saw_it_and_stop_at_a_wall_that_they_had_not_seen():
    walls = [*SPLIT["walls"], [[31, 40], [60, 40]], [[0, 35], [25, 35]]]
    field = Field({"at": [25, 22]}, ground=FOG | {"walls": walls})
    field.play("place", target="Ann", at=[5, 40])
    assert field.play("door", reader="Ann", door="Gate")["lines"] == []
    assert field.seen("Ann")["map"]["doors"][0]["open"] is False
    field.play("place", target="Ann", at=[5, 22.5])
    field.refuses("wall or door is in the way", "move", "Ann", actor="Ann", to=[40, 5])
    result = field.play("move", "Ann", actor="Ann", path=[[35, 22.5], [35, 55]])
    assert 39.5 < result["at"][1] < 40 and "Ann finds the way blocked" in lines(result)


def test_the_unconscious_see_nothing_and_the_narrator_reveals_and_hides_ground():
    field = Field(None, {"at": [20, 10]}, ground=FOG)
    field.play("damage", target="Ann", amount=90)
    assert field.at("Ogre", "Ann") is None
    for reveal in (True, False):
        field.play("fog", **{"from": "60, 10", "to": [40, 30], "reveal": reveal})
        assert view(field.table, BOOK, field.id("Ann")).map.explored.covers((50, 20)) is reveal
    field.refuses("Only the Narrator", "fog", "Ann", Forbidden, **{"from": [0, 0], "to": [99, 59]})


def test_an_area_takes_in_the_hidden_without_telling_of_them():
    caster = {"abilities": ["cinder burst"], "pools": {"mana": 20}}
    spy = {"name": "Spy", "side": "foes", "hidden": True, "at": [42, 12], "health_pool": 90}
    field = Field(caster, None, spy)
    assert map_queries.preview_area(field.table, BOOK, field.id("Ann"), "Ann", "cinder burst", (40, 10)).ids == (
        field.id("Ogre"),
    )
    result = field.play("use", "Ann", actor="Ann", ability="cinder burst", at=[40, 10])
    assert result["affected"] == ["Ogre"] and "Spy" not in str(result)
    assert field.seen()["characters"]["Spy"]["health"] < 90


def test_the_foes_close_and_attack_up_to_a_player_and_one_undo_takes_it_back():
    far = OGRE | {"name": "Far", "at": [150, 10]}
    field = fight(None, None, far, {"name": "Bo", "at": [10, 50]}, dice=[2, 8, 7, 1])
    before = field.seen()
    result = field.play("play-foes")
    assert [roll["title"] for roll in result["rolls"]] == ["Ogre: Attack with sword against Ann"]
    assert (field.at("Ogre"), result["next"]["actor"]) == ([17.5, 7.5], "Ann")
    assert field.at("Far")[0] == 62.5  # the last square within a run of 90 ft
    field.refuses("not the slot of a foe", "play-foes")
    field.play("undo")
    assert field.seen() == before


def test_foes_who_run_the_same_way_stop_on_squares_of_their_own():
    far = [OGRE | {"name": name, "at": [150, 10]} for name in ("Far", "Farther")]
    field = fight(None, None, *far, dice=[2, 8, 7, 6])
    field.play("play-foes")
    (x, y), (other_x, other_y) = field.at("Far"), field.at("Farther")
    assert (x, other_x, abs(y - other_y)) == (62.5, 62.5, 5)


def test_a_blank_grid_places_both_sides_apart_and_other_maps_keep_their_places():
    field = Field(None, None, {"name": "Rat", "side": "foes", "count": 11}, {"name": "Bo"})
    field.play("add-map")
    places = [tuple(who["at"]) for who in field.seen()["characters"].values()]
    assert len(set(places)) == 14 and all(x % 5 == y % 5 == 2.5 for x, y in places)
    assert field.at("Ann")[0] < 50 < field.at("Ogre")[0]
    field.play("show-map", map="map")
    assert (field.at("Ann"), field.at("Ogre"), field.at("Rat 1")) == ([10, 10], [40, 10], None)
    assert [who.name for who in taking_part(field.table)] == ["Ann", "Ogre", "Bo"]
    field.play("show-map")
    assert (field.seen()["map"], field.at("Ann")) == (None, None)


def test_ends_snap_together_and_scaling_moves_everything():
    field = Field(ground={"walls": [[[20, 0], [20, 10]]]})
    field.play("draw-walls", walls=[[[20.3, 10.4], [20, 60]]])
    assert field.seen()["map"]["walls"] == (((20, 0), (20, 10)), ((20, 10), (20, 60)))
    field.refuses("no longer there", "draw-walls", erase=[[[1, 1], [2, 2]]])
    field.play("draw-walls", erase=[[[20, 10], [20, 0]]])
    field.play("edit-map", width_ft=100)
    seen = field.seen()["map"]
    assert (seen["height_ft"], seen["walls"], field.at("Ogre")) == (30, (((10, 5), (10, 30)),), [20, 5])


def test_a_saved_scene_keeps_what_was_seen_and_who_is_still_to_be_found():
    field = Field({"at": [25, 22]}, {"at": [40, 22]}, {"name": "Rat", "side": "foes", "at": [32, 55]}, ground=FOG)
    for is_open in (True, False):
        field.play("door", door="Gate", open=is_open)
    again = read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table
    assert convert_to_names(again) == convert_to_names(field.table)
    assert [who.hidden for who in again.characters] == [False, False, True]


@pytest.mark.parametrize(
    ("ann", "ground", "message"),
    [
        ({"at": [201, 5]}, {}, r"Ann: \[201, 5\] is off the map, which is 200 by 60 ft"),
        ({"at": [1, 2, 3]}, {}, r"characters\[1\].at: should be a place"),
        ({"at": [float("nan"), 2]}, {}, r"characters\[1\].at\[1\]"),
        ({"facing": "nort"}, {}, "did you mean 'north'"),
        ({}, {"width_ft": 5000}, "map.width_ft: should be at most 2,000"),
        ({}, {"walls": [[[1, 1]]]}, r"map.walls\[1\]: needs at least 2"),
        ({}, {"walls": [[[0, n % 2] for n in range(6000)]] * 2}, "limit of 10,000 walls"),
        ({}, {"doors": SPLIT["doors"] * 2}, "a place of its own"),
        ({}, {"explored": "x"}, "explored: is damaged"),
    ],
)
def test_a_faulty_map_is_named(ann, ground, message):
    with pytest.raises(BadInput, match=message):
        Field(ann, ground=ground)


@pytest.mark.parametrize("facing", ["northeast", "North-East", " NE ", "45°", 405, "−315"])
def test_a_facing_is_read_as_people_type_it(facing):
    seen = Field({"facing": facing, "at": "(12.5, 7)"}).seen()["characters"]["Ann"]
    assert (seen["at"], seen["facing"]) == ([12.5, 7], 45)


@pytest.mark.parametrize(("ability", "taken_in"), [("marsh breath", ["Ogre", "Wide"]), ("hail lance", ["Ogre", "Far"])])
def test_a_cone_and_a_line_start_at_their_user_and_leave_it_out(ability, taken_in):
    """Eastwards from [10, 10]: a cone of 15 ft and 22.5° each way, and a line of 40 ft and 2.5 ft each way."""
    places = {"Wide": [22, 14], "Wider": [20, 15], "Far": [49, 12], "Further": [51, 10], "Behind": [5, 10]}
    others = ({"name": name, "side": "foes", "at": at} for name, at in places.items())
    field = Field({"abilities": [ability], "pools": {"mana": 9}}, {"at": [20, 10]}, *others)
    assert field.play("use", actor="Ann", ability=ability, at=[15, 10])["affected"] == taken_in


def test_a_door_stays_open_for_whoever_is_within_a_foot_of_it_and_gives_away_nobody_hidden():
    field = Field({"at": [25, 22]}, {"at": [31, 22]}, ground=SPLIT)
    field.play("door", door="Gate")
    field.refuses("with Ogre in the doorway", "door", "Ann", actor="Ann", door="Gate", open=False)
    field.play("edit", target="Ogre", set={"hidden": True})
    tried = field.play("door", "Ann", actor="Ann", door="Gate", open=False)
    assert (lines(tried), field.seen()["map"]["doors"][0]["open"]) == (["Something keeps Gate from closing"], True)
    field.play("place", target="Ogre", at=[31.01, 22])
    assert lines(field.play("door", "Ann", actor="Ann", door="Gate", open=False)) == ["Ann closes Gate"]


def test_nobody_is_left_on_a_wall():
    field = Field({"at": [30, 10]}, {"at": [40, 10]}, ground=SPLIT)
    assert field.at("Ann") in ([28.75, 10], [31.25, 10])
    for at in ([30, 5], [30, 22]):
        field.refuses("is on a wall or a closed door", "place", target="Ogre", at=at)
    field.play("draw-walls", walls=[[[35, 10], [45, 10]]])
    assert field.at("Ogre") in ([40, 8.75], [40, 11.25])
    field.play("join", characters=[{"name": "Rat", "side": "foes", "count": 3, "at": [30, 40]}])
    places = {tuple(field.at(f"Rat {number}")) for number in (1, 2, 3)}
    assert len(places) == 3 and all(x != 30 for x, _ in places)


def test_drawn_walls_are_joined_to_sides_and_edges_and_a_door_cuts_its_gap():
    field = Field()
    field.play("draw-walls", walls=[[[30, 0.5], [30, 59]]])
    field.play("draw-walls", walls=[[[0, 40], [29.2, 40]]], doors=[{"from": [30, 8], "to": [30, 12], "open": True}])
    assert set(field.seen()["map"]["walls"]) == {((30, 0), (30, 8)), ((30, 12), (30, 60)), ((0, 40), (30, 40))}
    assert field.play("move", actor="Ann", to=[35, 10])["feet"] == 25


def test_a_foe_is_seen_through_a_slit_from_the_middle_of_a_long_move():
    slit = {"fog": True, "walls": [[[0, 30], [101, 30]], [[102.1, 30], [200, 30]]]}
    field = Field({"at": [10, 31]}, {"at": [101.5, 5]}, ground=slit)
    assert lines(field.play("move", "Ann", actor="Ann", to=[190, 31]))[1:] == ["Ogre comes into sight"]


def test_a_large_body_sets_off_a_trap_sooner_is_led_round_it_and_is_safe_behind_a_wall():
    pit = {"name": "Pit", "disable": 20, "damage": 4, "at": [33, 40]}
    field = Field({"at": [27, 10], "size": "huge"}, devices=[pit], ground=SPLIT)
    assert field.play("move", actor="Ann", to=[27, 55])["at"] == [27, 55]
    field.play("place", target="Ann", at=[60, 40])
    way = map_queries.preview_route(field.table, BOOK, None, "Ann", (33, 55))
    assert field.play("move", actor="Ann", path=way.path)["at"] == [33, 55]
    assert field.play("move", actor="Ann", to=[33, 30])["at"] == [33, 47.5]  # 5 ft of body and 2.5 of trap


def test_a_game_saved_with_fog_on_and_the_party_down_keeps_the_foes_that_it_knows():
    field = Field(None, {"at": [20, 10]})
    field.play("damage", target="Ann", amount=90)
    field.play("edit-map", fog=True)
    opened = read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table
    assert convert_to_names(opened) == convert_to_names(field.table) and not opened.characters[1].hidden


def test_a_foe_out_of_sight_is_listed_as_last_seen_until_it_is_seen_again():
    field = Field({"at": [25, 22]}, {"at": [40, 22], "open": True, "tier": "easy"}, ground=FOG)
    field.play("door", door="Gate")
    field.play("damage", target="Ogre", amount=10)
    field.play("door", door="Gate", open=False)
    before = field.seen("Ann")
    for do, fields in (("damage", {"amount": 50}), ("condition", {"name": "Rot", "damage": 1}), ("leave", {})):
        assert lines(field.play(do, reader="Ann", target="Ogre", **fields)) == []
    assert field.seen("Ann") == before and before["characters"]["Ogre"]["health"] == 80
    saved = read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table
    assert convert_to_names(saved) == convert_to_names(field.table)
    field.play("door", door="Gate")
    ogre = field.seen("Ann")["characters"]["Ogre"]
    assert (ogre["health"], ogre["conditions"], ogre["away"]) == (30, ["Rot"], True)


def test_a_foe_that_crosses_a_doorway_is_seen_as_it_then_is():
    pit = {"name": "Pit", "disable": 20, "damage": 4, "hidden": True, "at": [35, 5]}
    field = Field({"at": [10, 22]}, {"at": [35, 10], "open": True}, ground=FOG, devices=[pit])
    field.play("door", door="Gate")
    assert lines(field.play("move", reader="Ann", actor="Ogre", to=[35, 40])) == ["Ogre comes into sight"]
    field.play("damage", target="Ogre", amount=10)
    assert lines(field.play("move", reader="Ann", actor="Ogre", to=[35, 2])) == ["Ogre is seen for a moment"]
    assert [field.seen(reader)["characters"]["Ogre"]["health"] for reader in ("Ann", None)] == [80, 76]


def test_a_fight_does_not_wait_for_a_foe_out_of_sight_who_keeps_its_slot_and_its_feet():
    field = fight(None, {"at": [25, 22]}, ground=FOG)
    field.play("door", door="Gate")
    field.play("pass", actor="Ann")
    field.play("move", actor="Ogre", path=[[35, 22], [35, 10]])
    assert [field.seen(reader)["next"]["actor"] for reader in ("Ann", None)] == ["Ann", "Ogre"]
    before = field.seen("Ann")
    assert lines(field.play("move", actor="Ogre", to=[35, 0])) == ["Ogre runs 10 ft"]  # 32 ft in all
    assert (field.seen("Ann"), field.seen()["next"]["actor"]) == (before, "Ann")


def test_foes_that_are_played_out_of_sight_leave_no_line():
    field = fight({"at": [25, 22]}, {"at": [40, 22]}, ground=FOG | {"doors": [SPLIT["doors"][0] | {"open": True}]})
    field.play("door", door="Gate", open=False)
    field.play("place", target="Ogre", at=[190, 22])  # too far to open the door in this slot
    field.play("pass", actor="Ann")
    assert lines(field.play("play-foes", reader="Ann")) == []
    assert field.seen()["next"] == {"round": 2, "actor": "Ann", "slot": "action"}


def test_a_sleeper_who_wakes_as_a_round_ends_sees_at_once():
    field = fight(None, {"at": [20, 10]}, {"name": "Thief", "side": "foes", "at": [40, 22]}, ground=FOG)
    field.play("place", target="Ann", at=[25, 22])
    field.play("condition", target="Ann", name="asleep", rounds=1)
    field.play("door", door="Gate")
    assert "Thief comes into sight" in lines(field.play("pass", reader="Ann", actor="Ogre"))


@pytest.mark.parametrize(("do", "fields"), [("reveal", {"target": "Orc 3"}), ("door", {"door": "Gate"})])
def test_the_third_orc_is_orc_1_to_the_players_whoever_brings_it_out(do, fields):
    orcs = [{"name": f"Orc {n}", "side": "foes", "at": at} for n, at in enumerate(([32, 55], [32, 2], [40, 22]), 1)]
    field = Field({"at": [25, 22]}, {"at": [5, 5]}, *orcs, ground=FOG)
    script = Playthrough(field.table, BOOK)
    assert field.play(do, **fields).get("revealed") == (["Orc 1"] if do == "reveal" else None)
    assert (list(field.seen("Ann")["characters"]), field.at("Orc 1")) == (["Ann", "Ogre", "Orc 1"], [40, 22])
    script.play({"do": do, **fields})
    assert [who.name for who in script.table.characters if who.hidden] == ["Orc 1", "Orc 2"]


def test_a_secret_search_tells_only_the_narrator_what_it_finds():
    field = Field(devices=[{"name": "Pit", "disable": 20, "find": 5, "hidden": True}])
    before, search = field.seen("Ann"), {"skill": "search", "device": "Pit", "secret": True}
    assert field.play("check", actor="Ann", dice=[7, 7, 7], **search)["found"] == "Pit"
    assert lines(field.play("ask", reader="Ann", dice=[7, 7, 7], **search)) == []
    assert field.seen("Ann") == before


def ogre_behind_the_gate(**scene):
    field = Field({"at": [25, 22]}, {"at": [40, 22], "open": True, "tier": "easy"}, ground=FOG, **scene)
    field.play("door", door="Gate")
    field.play("door", door="Gate", open=False)
    return field


def test_a_foe_edited_out_of_sight_keeps_its_old_name_and_scores_for_the_players():
    field = ogre_behind_the_gate()
    before, changes = field.seen("Ann"), {"name": "Aaron", "attributes": {"agility": 17}, "size": "large"}
    assert lines(field.play("edit", reader="Ann", target="Ogre", set=changes)) == []
    assert field.seen("Ann") == before
    field.refuses("Ogre is out of sight", "attack", "Ann", actor="Ann", target="Ogre")
    assert convert_to_names(read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table) == convert_to_names(
        field.table
    )
    field.play("door", door="Gate")
    assert list(field.seen("Ann")["characters"]) == ["Ann", "Aaron"]


@pytest.mark.parametrize(("do", "fields"), [("door", {"door": "Gate"}), ("dismiss", {"targets": ["Ogre"]})])
def test_a_foe_dismissed_out_of_sight_is_listed_until_its_place_is_seen_or_it_is_dismissed_again(do, fields):
    field = ogre_behind_the_gate()
    before = field.seen("Ann")
    assert lines(field.play("dismiss", reader="Ann", targets=["Ogre"])) == []
    assert field.seen("Ann") == before
    field.play(do, **fields)
    assert [who.name for who in field.table.characters] == ["Ann"]


def test_a_device_disabled_out_of_sight_seems_live_until_its_place_is_seen():
    field = ogre_behind_the_gate(devices=[{"name": "Pit", "disable": 2, "open": True, "at": [45, 22]}])
    before = field.seen("Ann")
    assert lines(field.play("disable", reader="Ann", actor="Ogre", device="Pit", dice=[7, 7, 7])) == []
    assert field.seen("Ann") == before and field.seen()["devices"]["Pit"]["disabled"]
    field.play("door", door="Gate")
    assert field.seen("Ann")["devices"]["Pit"]["disabled"]


def test_a_trap_that_was_disabled_unseen_is_still_walked_round_by_the_party():
    pit = {"name": "Pit", "disable": 5, "damage": 4, "at": [45, 50]}
    ground = {"walls": [[[30, 0], [30, 45]]], "fog": True}
    field = Field(None, {"at": [45, 45], "skills": {"disable-device": 9}}, devices=[pit], ground=ground)
    before = map_queries.preview_route(field.table, BOOK, None, "Ann", (60, 55)).path
    assert field.play("disable", actor="Ogre", device="Pit", dice=[7, 7, 7])["rolls"][0]["success"]
    assert len(before) > 2  # round the end of the wall, and then round the trap
    assert map_queries.preview_route(field.table, BOOK, None, "Ann", (60, 55)).path == before
