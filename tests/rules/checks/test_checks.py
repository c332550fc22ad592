"""Dice, characters and skills (D, C, S)."""

import pytest

from soterion.errors import BadInput
from soterion.game import Game
from soterion.packs.loading import built_in
from soterion.rules.schema.book import Ruleset
from soterion.rules.validation import problems
from tests.support.two_characters import BOW, FUMBLE, act, faces, life, odds, pair, refused, sheet

cases = pytest.mark.parametrize
KITS = {"gear": ["climbing-kit", "disguise-kit"]}
LADDER = [9, 15, 21, 27, 36, 48]


def target(game, **fields):
    return odds(game, "check", **fields).target.total


@cases(
    ("rulings", "using", "dice", "total"),
    [
        ({}, {"skill": "swim"}, [5, 8, 1, 8, 6], 28),
        ({"extra_dice_chain": True}, {"skill": "swim"}, [5, 8, 1, 8, 6, 2], 30),
        ({"extra_dice_min_rank": 4}, {"skill": "swim"}, [5, 8, 1, 8, 6], 28),
        ({"extra_dice_min_rank": 5}, {"skill": "swim"}, [5, 8, 1], 14),
        ({"extra_dice_min_rank": 5}, {"attribute": "PS"}, [5, 8, 1, 8, 6], 28),
        ({"attribute_extra_dice": False}, {"attribute": "PS"}, [5, 8, 1], 14),
    ],
)
def test_d2_extra_dice(rulings, using, dice, total):
    assert act(pair({"skills": {"swim": 4}}, **rulings), "check", dice=dice, **using)["rolls"][0]["total"] == total


@cases(
    ("difficulty", "dice", "margin", "success"),
    [(0, FUMBLE, 6, False), (15, faces(15), 0, True), (15, faces(14), -1, False)],
)
def test_d3_d5_success_is_a_margin_of_zero_and_no_fumble(difficulty, dice, margin, success):
    (roll,) = act(pair(), "check", skill="swim", difficulty=difficulty, dice=dice)["rolls"]
    assert (roll["margin"], roll["success"]) == (margin, success)


@cases(
    ("fields", "rulings", "number"),
    [
        ({}, {}, 15),
        ({"difficulty": " HARD ", "steps": 1, "modifier": " − 2"}, {}, 34),
        ({"difficulty": "easy", "steps": -3}, {}, 9),
        ({"difficulty": 20, "steps": 2}, {}, 20),
        ({"difficulty": "ice", "bad_weather": True, "steps": -1}, {}, 48),
        ({"difficulty": "ice", "bad_weather": True, "steps": -1}, {"steps_add_first": False}, 36),
    ],
)
def test_d4_the_ladder(fields, rulings, number):
    assert target(pair(KITS, **rulings), skill="climb", **fields) == number


@cases(
    ("ann", "rulings", "bonus"),
    [
        ({"skills": {"swim": 4}, "attributes": {"Physical Strength": 15}}, {}, 6),
        ({"attributes": {"strength": 9}}, {}, -1),
        ({}, {"untrained_rank": -3}, -3),
        ({}, {"default_score": 14}, 2),
        ({"attributes": {"strength": 15}}, {"modifier_table": "8=-1, 14=5, 16=6"}, 5),
        ({"attributes": {"strength": 3}}, {"modifier_table": {8: -1, 14: 5}}, -1),
        ({"modifiers": {"PS": 0}}, {"modifier_table": {8: 7}}, 0),
        ({"tier": "hard"}, {}, 17),
        ({"tier": "hard", "skills": {"swim": 2}}, {}, 2),
        ({"tier": "hard"}, {"tier_rank_everywhere": False}, 0),
    ],
)
def test_d6_c2_c7_skill_bonus(ann, rulings, bonus):
    assert odds(pair(ann, **rulings), "check", skill="swim").bonus.total == bonus


@cases("short", ["PS", "AG", "MaDx", "H", "KNG", "LNG", "CG", "PL", "PB"])
def test_d7_c1_an_attribute_check_adds_the_whole_score(short):
    assert odds(pair({"attributes": {short: 17}}), "check", attribute=short).needed == -2


@cases(
    ("base", "move", "most", "rulings"),
    [
        ({"bow": 8}, "critical-shot", 6, {}),
        ({"bow": 8}, "rapid-shot", 5, {}),
        ({"bow": 1}, "rapid-shot", 0, {}),
        ({"axes": 2, "brawling": 8, "bow": 20}, "two-weapons", 5, {}),
        ({"axes": 8}, "second-attack", 6, {}),
        ({"axes": 8, "second-attack": 5}, "third-attack", 3, {}),
        ({"axes": 8, "second-attack": 5}, "third-attack", 5, {"third_attack_gap": 0}),
        ({"axes": 8}, "spin-attack", 5, {}),
        ({"axes": 8}, "spin-attack", 7, {"spin_attack_gap": 1}),
        ({"defense": 10}, "improved-defense", 10, {}),
        ({"defense": 9}, "improved-defense", 0, {}),
    ],
)
def test_c4_rank_limits(base, move, most, rulings):
    rules = Ruleset(built_in(), built_in().rulings.changed(rulings))
    found = [problems(sheet(pair({"skills": base | {move: rank}})), rules) for rank in (most, most + 1)]
    assert list(map(len, found)) == [0, 1]


@cases(("bow", "rulings", "bonus"), [(5, {}, 3), (1, {}, 0), (5, {"cap_by_weapon": False}, 9)])
def test_c4_a_rank_is_capped_in_play(bow, rulings, bonus):
    game = pair({"weapons": [BOW], "skills": {"bow": bow, "critical-shot": 9}}, **rulings)
    assert odds(game, "critical-shot", target="Bob").bonus.total == bonus


@cases(
    ("tier", "rank", "pool", "core", "damage", "armor"),
    [
        ("easy", 5, 20, 8, 6, 1),
        ("average", 9, 30, 10, 8, 3),
        ("difficult", 13, 40, 12, 10, 4),
        ("hard", 17, 50, 14, 12, 5),
        ("heroic", 21, 60, 16, 14, 7),
        ("impossible", 25, 70, 18, 16, 10),
    ],
)
def test_c7_instant_characters(tier, rank, pool, core, damage, armor):
    game = pair({"tier": tier})
    assert life(game, "Ann") == (pool, core, "standing")
    assert game.characters["Ann"].numbers.target_number.total == 9 + armor
    assert act(game, "attack", target="Bob", dice=faces(9))["damage"] == damage + rank


def test_c7_a_count_numbers_them_and_tables_override_key_by_key():
    game = Game([{"name": "Guard", "tier": "easy", "count": 2, "attributes": {"AG": 14}}])
    assert list(game.characters) == ["Guard 1", "Guard 2"]
    assert sheet(game, "Guard 2").attributes == {"health": 8, "agility": 14}


@cases(
    ("skill", "situations"),
    [
        ("bluff", "friendly neutral fearful agitated hostile combative"),
        ("intimidate", "friendly neutral fearful agitated hostile combative"),
        ("brawling", "even-footing uneven-footing blurred-vision disoriented blind blind-in-storm"),
        ("climb", "tree rocky steep sheer smooth ice"),
        ("concentration", "slight minimal moderate major heroic impossible"),
        ("Craft: Bower/Fletcher", "master exceptional good average poor impossible"),
        ("disguise", "different-look other-gender somewhat-known familiar well-known intimately-known"),
    ],
)
def test_s_situations_stand_in_ladder_order(skill, situations):
    assert [target(pair(KITS), skill=skill, difficulty=word) for word in situations.split()] == LADDER


@cases(("skill", "number"), [("bluff", 21 + 2), ("intimidate", 21 + 2 + 4)])
def test_s1_s2_the_target_opposes(skill, number):
    game = pair(bob={"level": 4, "attributes": {"CG": 14}})
    assert target(game, skill=skill, target="bob", difficulty="neutral", steps=1) == number


@cases(("total", "rulings", "feet"), [(15, {}, 11), (14, {}, 0), (14, {"failed_climb_slips": 3}, -3)])
def test_s3_feet_climbed(total, rulings, feet):
    assert act(pair({"height_ft": 5.75}, **rulings), "check", skill="climb", dice=faces(total))["feet"] == feet


@cases(("rulings", "number"), [({}, 27), ({"steep_takes_weather": False}, 21)])
def test_s3_steep_rock_in_bad_weather(rulings, number):
    assert target(pair(**rulings), skill="climb", difficulty="steep", bad_weather=True) == number


@cases(
    ("fields", "rulings", "why"),
    [
        *(({"skill": "climb", "difficulty": rock}, {}, "climbing kit") for rock in ("sheer", "smooth", "ice")),
        ({"skill": "climb", "difficulty": "steep"}, {"steep_needs_kit": True}, "climbing kit"),
        ({"skill": "disguise"}, {}, "disguise kit"),
        ({"skill": "baker", "difficulty": "none"}, {}, "no tools"),
    ],
)
def test_s3_s5_s7_kits_are_needed_unless_forced(fields, rulings, why):
    game = pair(**rulings)
    refused(game, why, "check", **fields)
    assert act(game, "check", force=True, **fields)["marks"] == ["forced"]


@cases(("damage", "number"), [(1, 27), (10, 27), (11, 36), (20, 36), (21, 48), (10_000, 48)])
def test_s4_concentration_by_damage(damage, number):
    assert target(pair(), skill="concentration", damage=damage) == number


def test_s5_each_of_the_28_crafts_is_its_own_skill():
    game = pair({"skills": {"Silversmith": 7}, "attributes": {"KNG": 12}})
    crafts = [skill for skill in built_in().skills if skill.startswith("craft/")]
    assert sorted(odds(game, "check", skill=craft, no_tools=True).bonus.total for craft in crafts) == [1] * 27 + [8]
    assert target(game, skill="baker", difficulty="none", no_tools=True) == 48


@cases(("difficulty", "number"), [("hard", 48), ("easy", 18)])
def test_s6_a_device_takes_its_makers_margin_up_to_double(difficulty, number):
    game = pair({"skills": {"mechanic": 20}})
    made = act(game, "check", skill="mechanic", difficulty=difficulty, makes="Trap", dice=[5, 8, 1, 8, 6])
    assert made["device_target"] == odds(game, "disable", "Bob", device="trap").target.total == number


def test_s6_a_failed_craft_makes_nothing_and_a_device_is_disabled_once():
    game = pair()
    act(game, "check", skill="mechanic", difficulty=15, makes="trap", dice=faces(14))
    refused(game, "no device", "disable", device="trap")
    act(game, "check", skill="mechanic", difficulty=15, makes="trap", dice=faces(16))
    assert not act(game, "disable", device="trap", dice=faces(16))["triggered"]
    refused(game, "already disabled", "disable", device="trap")


@cases(("on", "dice", "triggered"), [("any-failure", faces(14), 1), ("fumble", faces(14), 0), ("fumble", FUMBLE, 1)])
def test_s6_what_sets_a_device_off(on, dice, triggered):
    assert act(pair(device_triggers_on=on), "disable", dice=dice)["triggered"] == triggered


@cases(
    ("dice", "observer", "rulings", "number"),
    [
        (faces(20), "familiar", {}, 21 + 3),
        (faces(20), "different-look", {}, 48 + 21),
        (faces(20), "familiar", {"disguise_adds_margin": False}, 21),
        (faces(20), "well-known", {}, None),
        (FUMBLE, "different-look", {}, None),
        (faces(20), "well-known", {"failed_disguise_is_obvious": False}, 15 - 6),
    ],
)
def test_s7_seeing_through_a_disguise(dice, observer, rulings, number):
    game = pair(KITS | {"skills": {"disguise": 10}}, **rulings)
    act(game, "check", skill="disguise", dice=dice)
    result = act(game, "see-through", "Bob", target="Ann", difficulty=observer)
    assert [roll["target_number"] for roll in result["rolls"]] == ([number] if number else [])
    assert result["seen_through"] == (result["rolls"][0]["success"] if number else True)


@cases(
    ("attribute", "skills"),
    [
        ("KNG", "Search,Hunting,Enigmas,Appraise,First Aid,Fishing"),
        ("LNG", "Memory Recall,Speak Latin,read/greek"),
        ("CG", "Listen,Spot,Sense Motive,Concentration"),
        ("PL", "Animal Handling,Gather Information,Haggle,Bluff,Intimidate"),
        ("AG", "Balance,Flying,Hide,Ride,Running Speed,Stalk,Tumble,Climb"),
        ("PS", "Jump,Swim,Brawling"),
        ("H", "Running Distance"),
        ("MaDx", "Sleight of Hand,Disable Device"),
    ],
)
def test_s8_related_attributes(attribute, skills):
    game = pair({"attributes": {attribute: 16}, "skills": dict.fromkeys(skills.split(","), 2)})
    assert {odds(game, "check", skill=skill).bonus.total for skill in skills.split(",")} == {5}


def test_s_a_skills_own_field_is_not_silently_ignored_elsewhere():
    refused(pair(), "bad_weather: belongs to a Climb", "check", error=BadInput, skill="swim", bad_weather=True)
