"""What Play the foes does in the places where a person would know at once what to do."""

from math import dist

import pytest

from tests.support.mapped_table import ANN, OGRE, SPLIT, fight, lines
from tests.support.two_characters import SWORD

BOW = {"weapons": ["short bow"], "skills": {"bow": 10}}
FOES_FIRST = (2, 8)


def titles(result):
    return [roll["title"] for roll in result["rolls"]]


def test_a_disarmed_foe_goes_for_its_sword_and_not_for_the_party():
    sword = OGRE["weapons"][0] | {"place": "dropped"}
    lying = {"dropped": [{"owner": "Ogre", "weapon": sword["name"], "at": [60, 10]}]}
    field = fight(None, {"weapons": [sword], "skills": {sword["group"]: 10}}, dice=FOES_FIRST, ground=lying)
    assert f"Ogre picks up the {sword['name']}" in lines(field.play("play-foes"))
    assert dist(field.at("Ogre"), (60, 10)) < 8


def test_an_archer_without_arrows_draws():
    arms = {"weapons": ["short bow", {"name": "dirk", "place": "stowed"}], "gear": ["arrow x1"]}
    field = fight(None, arms | {"skills": {"bow": 10, "short-blades": 8}}, dice=FOES_FIRST)
    field.play("play-foes")
    field.play("pass", actor="Ann")
    assert "Ogre draws the Dirk" in lines(field.play("play-foes"))


def test_the_frightened_keep_away():
    cowed = {"at": [25, 30], "state": {"conditions": [{"name": "Cowed", "prevents": ["attacking"]}]}}
    field = fight({"at": [10, 30]}, cowed, dice=FOES_FIRST)
    field.play("play-foes")
    assert dist(field.at("Ogre"), (10, 30)) > 38


def test_an_archer_steps_back_and_shoots_but_does_not_move_when_safe():
    field = fight({"at": [10, 30]}, BOW | {"at": [25, 30]}, dice=FOES_FIRST)
    assert titles(field.play("play-foes"))[0] == "Ogre: Attack with Short bow against Ann"
    assert dist(field.at("Ogre"), (10, 30)) > 38
    field = fight(None, BOW | {"at": [150, 10]}, dice=FOES_FIRST)
    assert (bool(field.play("play-foes")["rolls"]), field.at("Ogre")) == (True, [150, 10])


def test_an_archer_goes_only_as_far_as_it_must_to_see():
    wall = {"walls": [[[100, 0], [100, 20]]]}
    field = fight(None, BOW | {"at": [110, 10]}, dice=FOES_FIRST, ground=wall)
    assert field.play("play-foes")["rolls"]
    assert field.at("Ogre")[0] > 85


def test_a_foe_opens_a_door_and_strikes_in_one_slot():
    field = fight({"at": [22.5, 22.5]}, {"at": [42.5, 22.5]}, dice=FOES_FIRST, ground=SPLIT)
    result = field.play("play-foes")
    assert "Ogre opens Gate" in lines(result)
    assert (len(result["rolls"]), field.at("Ogre")) == (1, [27.5, 22.5])


def test_a_run_stops_at_a_door_and_the_next_slot_opens_it():
    field = fight({"at": [22.5, 22.5]}, {"at": [102.5, 22.5]}, dice=FOES_FIRST, ground=SPLIT)
    assert "Ogre opens Gate" not in lines(field.play("play-foes"))
    assert field.at("Ogre") == [32.5, 22.5]
    field.play("pass", actor="Ann")
    assert "Ogre opens Gate" in lines(field.play("play-foes"))


def test_a_foe_who_is_sealed_off_stays_where_it_is():
    field = fight(dice=FOES_FIRST, ground={"walls": [[[30, 0], [30, 60]]]})
    assert "Ogre passes" in lines(field.play("play-foes"))
    assert field.at("Ogre") == [40, 10]


def test_a_foe_walks_round_a_trap():
    field = fight({"at": [12.5, 12.5]}, {"at": [37.5, 12.5]}, dice=FOES_FIRST)
    field.play("place-device", name="Spikes", disable=20, damage=5)
    field.play("place", device="Spikes", at=[27.5, 12.5])
    result = field.play("play-foes")
    assert ("sets off" in " ".join(lines(result)), len(result["rolls"])) == (False, 1)


def test_one_does_not_run_alone_into_eight_but_runs_at_one():
    crowd = [ANN | {"name": f"Guard {at}", "at": [12.5, 12.5 + 5 * at]} for at in range(1, 8)]
    field = fight(None, {"at": [100, 30]}, *crowd, dice=(1, 8, *[1] * 7))
    field.play("play-foes")
    assert field.at("Ogre")[0] > 12.5 + 37
    field = fight(None, {"at": [100, 10]}, dice=FOES_FIRST)
    field.play("play-foes")
    assert dist(field.at("Ogre"), (10, 10)) < 8


def test_a_burst_is_aimed_so_that_it_spares_friends():
    witch = {"class": "hedge witch", "level": 4, "at": [60, 30], "weapons": []}
    friends = [OGRE | {"name": f"Imp {at}", "at": [25, 25 + 10 * at]} for at in range(2)]
    field = fight({"at": [20, 30], "natural_armor": 30}, witch, *friends, dice=(2, 8, 1, 1))
    assert "Ogre uses Cinder Burst on Ann" in lines(field.play("play-foes"))


@pytest.mark.parametrize(("core_wounds", "tends"), [(19, True), (11, False)])
def test_the_winning_side_tends_a_friend_who_is_about_to_die(core_wounds, tends):
    """With Core 10, a wound of 19 leaves one round to live, and one of 11 leaves nine."""
    dying = OGRE | {"name": "Imp", "at": [45, 10], "state": {"wounds": 90, "core_wounds": core_wounds}}
    field = fight({"health_pool": 10}, {"skills": {"first-aid": 8}}, dying, dice=(2, 8, 1))
    assert ("First Aid" in titles(field.play("play-foes"))[0]) == tends


@pytest.mark.parametrize("ann_health", [90, 900], ids=["level", "far behind"])
@pytest.mark.parametrize(("core_wounds", "tends"), [(19, True), (15, False)])
def test_a_side_that_is_not_ahead_still_takes_a_friends_last_chance(ann_health, core_wounds, tends):
    dying = OGRE | {"name": "Imp", "at": [45, 10], "state": {"wounds": 90, "core_wounds": core_wounds}}
    field = fight({"health_pool": ann_health}, {"skills": {"first-aid": 8}}, dying, dice=(2, 8, 1))
    assert ("First Aid" in titles(field.play("play-foes"))[0]) == tends


@pytest.mark.parametrize(("core_wounds", "rouses"), [(0, True), (9, False)])
def test_a_fallen_friend_is_not_roused_to_be_killed_by_the_next_blow(core_wounds, rouses):
    """A draught heals 10 on average. With Core 10 that leaves 20 to lose, or 11, and Ann's hits do about 13."""
    fallen = OGRE | {"name": "Imp", "at": [45, 10], "state": {"wounds": 90, "core_wounds": core_wounds}}
    field = fight(None, {"weapons": [], "gear": ["healing draught"]}, fallen, dice=(2, 8, 1))
    assert ("Imp is back on their feet" in lines(field.play("play-foes"))) == rouses


def test_a_foe_who_can_walk_round_to_a_back_is_feared_before_an_archer():
    """Both do the same damage, and the Ogre evades nearly all that it sees coming."""
    archer = ANN | BOW | {"name": "Archer", "at": [10, 30]}
    nimble = BOW | {"at": [150, 20], "skills": {"bow": 10, "defense": 20}, "attributes": {"agility": 20}}
    field = fight({"skills": {SWORD["group"]: 4}}, nimble, archer, dice=(2, 8, 1))
    assert titles(field.play("play-foes"))[0].endswith("against Ann")


def test_a_foe_with_two_attacks_stands_where_the_second_has_a_target_too():
    """Only the square between them is within 7 ft of both."""
    bram = ANN | {"name": "Bram", "at": [12.5, 22.5]}
    ogre = {"at": [32.5, 12.5], "skills": {SWORD["group"]: 20, "second-attack": 10}}
    field = fight({"at": [12.5, 12.5], "health_pool": 3}, ogre, bram, dice=(1, 8, 1))
    assert [title.split()[-1] for title in titles(field.play("play-foes"))] == ["Ann", "Bram"]


WOLF = OGRE | {"name": "Wolf", "side": "wolves", "at": [45, 10]}


def test_the_weakest_of_three_sides_strikes_at_the_strongest_and_not_at_the_easiest():
    field = fight({"at": [35, 10], "health_pool": 200}, {"health_pool": 30}, WOLF | {"health_pool": 60}, dice=(2, 8, 1))
    assert titles(field.play("play-foes"))[0].endswith("against Ann")


def test_a_side_in_armor_counts_as_stronger_than_one_with_a_little_more_health():
    ann = {"at": [35, 10], "health_pool": 80, "natural_armor": 5}
    assert titles(fight(ann, {"health_pool": 30}, WOLF, dice=(2, 8, 1)).play("play-foes"))[0].endswith("against Ann")


@pytest.mark.parametrize(("side", "grapples"), [("party", True), ("wolves", False)])
def test_nobody_grapples_while_a_third_side_looks_on(side, grapples):
    field = fight({"at": [35, 10]}, {"skills": {"disarm": 10}}, WOLF | {"side": side}, dice=(2, 8, 1))
    assert ("Disarm" in titles(field.play("play-foes"))[0]) == grapples


def test_a_foe_with_no_place_is_put_on_the_map_before_it_acts():
    friend = OGRE | {"name": "Far", "at": [180, 10]}
    field = fight(None, None, friend, dice=(2, 8, 1))
    field.play("place", target="Ogre", off=True)
    assert field.play("play-foes")["rolls"] == []
    assert field.at("Ogre")[0] > 60
