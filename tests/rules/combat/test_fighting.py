"""Each move of a fight, outside turn order (F)."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from soterion.errors import BadInput
from tests.support.two_characters import BOW, FUMBLE, SWORD, act, faces, hurt, life, odds, pair, refused, sheet

cases = pytest.mark.parametrize
NIMBLE = {"attributes": {"AG": 16}, "skills": {"defense": 11, "improved-defense": 6}}
ARCHER = {"weapons": [BOW], "skills": {"bow": 12, "critical-shot": 10, "rapid-shot": 9}}


def target(game, do="attack", **fields):
    return odds(game, do, target="Bob", **fields).target.total


@cases(
    "group",
    [
        "One-handed Swords",
        "two-handed-swords",
        "Short Blades",
        "axes",
        "two-handed-axes",
        "one-handed-blunt",
        "two-handed-blunt",
        "pole-weapons",
        "Whips and Segmented Weapons",
        "small-weapons",
        "thrown",
        "Bow Weapons",
    ],
)
def test_f1_a_group_is_a_skill_on_agility(group):
    game = pair({"weapons": [SWORD | {"group": group}], "skills": {group: 4}, "attributes": {"AG": 14, "PS": 20}})
    assert odds(game, "attack", target="Bob").bonus.total == 6


@cases(
    ("armor", "rulings", "aware", "unaware"),
    [
        (["leather"], {}, 9 + 3 + 11 + 3, 9 + 3 + 6),
        (["chain"], {}, 9 + 7 + 5, 9 + 7 + 3),
        (["chain"], {"chain_agility": "half"}, 9 + 7 + 5 + 1, 9 + 7 + 3),
        (["plate"], {"chain_agility": "half"}, 9 + 10 + 2, 9 + 10 + 1),
        (["knights-plate"], {"armor_cuts_improved_defense": False}, 9 + 15 + 2, 9 + 15 + 6),
        (["plate/breastplate"], {}, 9 + 3 + 11 + 3, 9 + 3 + 6),
        (["plate/breastplate"], {"mixed_armor": "any-piece"}, 9 + 3 + 2, 9 + 3 + 1),
        (["plate/breastplate", "chain/pants"], {}, 9 + 4 + 5, 9 + 4 + 3),
        (["plate/breastplate", "plate/greaves"], {}, 9 + 5 + 2, 9 + 5 + 1),
    ],
)
def test_f2_a4_evasion(armor, rulings, aware, unaware):
    game = pair(bob=NIMBLE | {"armor": armor}, **rulings)
    assert (target(game), target(game, aware=False)) == (aware, unaware)


@cases(("in_full", "number"), [(True, 17), (False, 19)])
def test_a4_an_agility_penalty_in_plate(in_full, number):
    assert target(pair(bob={"attributes": {"AG": 6}, "armor": ["plate"]}, agility_penalty_in_full=in_full)) == number


@cases(("unaware", "number"), [(True, 15), (False, 23)])
def test_f2_an_unconscious_target(unaware, number):
    game = pair(bob=NIMBLE, unconscious_are_unaware=unaware)
    hurt(game, 14)
    assert target(game) == number


@cases(
    ("ann", "bob", "bonus"),
    [("medium", "small", 0), ("medium", "tiny", 10), ("huge", "small", 20), ("huge", "tiny", 30), ("tiny", "huge", 0)],
)
def test_f3_size_bonus(ann, bob, bonus):
    assert target(pair({"size": ann}, {"size": bob})) == 9 + bonus


@cases(
    ("weapon", "armor", "rulings", "damage"),
    [
        ("sword", "leather", {}, 6 + 2 + 5 + 2 - 3),
        ("unarmed", "leather", {"weapons_add_strength": False}, 1 + 2 + 5 + 2 - 3),
        ("sword", "leather", {"weapons_add_strength": False}, 6 + 5 + 2 - 3),
        ("sword", "leather", {"margin_per_damage": 2}, 6 + 2 + 2 + 2 - 3),
        ("bow", "leather", {}, 5 + 5 + 2 - 3),
        ("bow", "leather", {"bows_add_strength": True}, 5 + 2 + 5 + 2 - 3),
        ("sword", {"name": "leather", "bonus": 2.5}, {}, 6 + 2 + 5 + 2 - 3 - 2),
        ("sword", {"name": "leather", "bonus": 9}, {}, 6 + 2 + 5 + 2 - 3 - 3),
        ("unarmed", "knights-plate", {}, 0),
        ("unarmed", "knights-plate", {"minimum_damage": 1}, 1),
    ],
)
def test_f4_a1_a6_damage_at_a_margin_of_five(weapon, armor, rulings, damage):
    ann = {"weapons": [SWORD, BOW], "attributes": {"PS": 14}, "skills": {"damage-focus": 5}}
    game = pair(ann, {"armor": [armor]}, **rulings)
    to_ten = 10 - odds(game, "attack", target="Bob", weapon=weapon).needed
    assert act(game, "attack", target="Bob", weapon=weapon, modifier=to_ten, dice=faces(15))["damage"] == damage
    assert life(game)[0] == 14 - damage


@cases(("rank", "armor", "per", "least"), [(0, 0, 1, 0), (20, 0, 3, 0), (6, 15, 1, 0), (14, 15, 2, 1), (0, 15, 4, 2)])
def test_f4_chance_and_expected_damage_equal_an_enumeration(rank, armor, per, least):
    weights = Counter()
    for first in product(range(1, 9), repeat=3):
        earned = sum(face in (1, 8) for face in first)
        for extra in product(range(1, 9), repeat=earned) if list(first) != FUMBLE else ():
            weights[sum(first) + sum(extra) - (9 + armor - rank)] += Fraction(1, 8 ** (3 + earned))
    hits = {margin: weight for margin, weight in weights.items() if margin >= 0}
    ann, bob = {"weapons": [SWORD], "skills": {"one-handed-swords": rank}}, {"armor": ["knights-plate"] * bool(armor)}
    found = odds(pair(ann, bob, margin_per_damage=per, minimum_damage=least), "attack", target="Bob")
    assert found.chance == sum(hits.values())
    assert found.expected_damage == sum(p * max(least, 6 + margin // per - armor) for margin, p in hits.items())


@cases(
    ("motion", "numbers"),
    [("still", [9, 15, 21, 27, 36]), ("walking", [21, 27, 36, 48, 48]), ("running", [36, 48, 48, 48, 48])],
)
def test_f5_the_bow_table(motion, numbers):
    winds = ("none", "slight", "moderate", "strong", "gale")
    assert [target(pair(ARCHER), motion=motion, wind=wind) for wind in winds] == numbers


def test_f5_cells_left_out_can_be_refused():
    game = pair(ARCHER, beyond_bow_table="refused")
    assert target(game, motion="walking", wind="strong") == 48
    refused(game, "Nobody can hit", "attack", target="Bob", motion="walking", wind="gale")


@cases(("made", "most"), [(False, 24), (True, 120)])
def test_f6_a_throw_has_a_range_and_empties_the_hand(made, most):
    game = pair({"weapons": [SWORD | {"made_to_throw": made}], "attributes": {"PS": 12}, "skills": {"thrown": 3}})
    refused(game, "out of range", "attack", target="Bob", thrown=True, distance_ft=most + 1)
    assert act(game, "attack", target="Bob", thrown=True, distance_ft=most)["rolls"][0]["bonus"] == 3
    refused(game, "pick it up", "attack", target="Bob", weapon="sword")


@cases("ann", [{"weapons": [BOW], "gear": ["arrow x1"]}, {"weapons": [{"name": "javelin", "count": 1}]}])
def test_f6_counted_ammunition_runs_out(ann):
    game, lenient = pair(ann), pair(ann, count_ammunition=False)
    for table in (game, lenient, lenient):
        act(table, "attack", target="Bob", dice=FUMBLE)
    refused(game, "0 shots left", "attack", target="Bob")


@cases(("size", "damage"), [("tiny", 4), ("medium", 6), ("huge", 16)])
def test_w_a_listed_weapon_has_its_owners_size_whether_typed_or_bought(size, damage):
    game = pair({"size": size, "weapons": ["crossbow", {"name": "Crossbow", "damage": 2}], "purse": 9000})
    act(game, "buy", item="crossbow")
    assert [weapon.damage for weapon in sheet(game).weapons] == [damage, 2, damage]


@cases(
    ("pool", "rulings", "after"),
    [
        (30, {}, (23, 3, "standing")),
        (5, {}, (0, 3, "unconscious")),
        (5, {"critical_shot_overflow": True}, (0, 1, "unconscious")),
        (30, {"critical_shot_own_rank": False}, (21, 1, "standing")),
    ],
)
def test_f9_critical_shot(pool, rulings, after):
    game = pair(ARCHER, {"health_pool": pool}, **rulings)
    assert act(game, "critical-shot", target="Bob", dice=faces(13))["rolls"][0]["target_number"] == 21
    assert life(game) == after


@cases(("do", "fields"), [("critical-shot", {"target": "Bob"}), ("rapid-shot", {"targets": ["Bob"]})])
def test_f9_f10_need_a_bow_and_a_rank(do, fields):
    refused(pair(ARCHER | {"weapons": [SWORD]}), "needs a bow", do, **fields)
    refused(pair({"weapons": [BOW]}), "no rank", do, **fields)
    assert odds(pair({"weapons": [BOW]}, untrained_moves=True), do, **fields).bonus.total == 0


@cases(("own_rank", "damage"), [(True, 11 + 8 + 5), (False, 14 + 11 + 8 + 5)])
def test_f10_each_shot_is_three_harder(own_rank, damage):
    game = pair(ARCHER | {"gear": ["arrow x9"]}, {"health_pool": 99}, rapid_shot_own_rank=own_rank)
    result = act(game, "rapid-shot", targets=["Bob"] * 8, dice=faces(12) * 8)
    assert [roll["target_number"] for roll in result["rolls"]] == [15, 18, 21, 24, 27, 30, 33, 36]
    assert (result["damage"], sheet(game).gear[0].quantity) == (damage, 1)


def test_f10_steps_count_for_every_shot_and_a_modifier_for_the_first():
    result = act(pair(ARCHER), "rapid-shot", targets=["Bob"] * 2, steps=1, modifier=1, dice=FUMBLE * 2)
    assert [roll["target_number"] for roll in result["rolls"]] == [22, 24]


@cases(("in_turn", "second"), [(True, 18), (False, 20)])
def test_f10_a_shot_lands_before_the_next_is_measured(in_turn, second):
    game = pair(ARCHER, {"health_pool": 5, "skills": {"defense": 2}}, rapid_shots_land_in_turn=in_turn)
    assert act(game, "rapid-shot", targets=["Bob"] * 2, dice=faces(9) * 2)["rolls"][1]["target_number"] == second


@cases(("shots", "rulings"), [(9, {}), (7, {"rapid_shot_fewer": False})])
def test_f10_how_many_shots(shots, rulings):
    refused(pair(ARCHER, **rulings), f"8 shots, not {shots}", "rapid-shot", targets=["Bob"] * shots)


def test_f10_a_forced_volley_of_one_thrown_sword_drops_it_once():
    game = pair({"weapons": [SWORD]})
    act(game, "rapid-shot", targets=["Bob"] * 2, weapon="sword", thrown=True, force=True)
    assert [weapon.place for weapon in sheet(game).weapons] == ["dropped"]


@cases(
    ("dice", "numbers", "facts"),
    [
        ([5, 6, 2, *FUMBLE, 5, 7], [13, 21], {"disarmed": True, "feet": 5, "direction": "west"}),
        ([5, 6, 2, *faces(7)], [13, 21], {"disarmed": False}),
        (FUMBLE, [13], {"disarmed": False}),
    ],
)
def test_f11_disarm(dice, numbers, facts):
    ann = {"skills": {"disarm": 5}, "attributes": {"AG": 14, "PS": 14}}
    bob = {"skills": {"defense": 2}, "attributes": {"AG": 14, "PS": 18}, "weapons": [SWORD], "armor": ["leather"]}
    game = pair(ann, bob)
    result = act(game, "disarm", target="Bob", dice=dice)
    assert [roll["target_number"] for roll in result["rolls"]] == numbers
    assert facts.items() <= result.items()
    assert bool(sheet(game, "Bob").wielded) != facts["disarmed"]
    refused(game, "holds no weapon", "disarm", "Bob", target="Ann")


def gripped(margin, **rulings):
    ann = {"skills": {"wrestling": 6}, "attributes": {"PS": 14}}
    game = pair(ann, {"armor": ["leather"], "health_pool": 30}, **rulings)
    return game, act(game, "wrestle", target="Bob", dice=faces(margin + 3))["grip"]


@cases(("margin", "grip"), [(4, "none"), (5, "hold"), (15, "hold"), (16, "lock")])
def test_f12_holds_and_locks_do_no_damage(margin, grip):
    game, got = gripped(margin)
    assert (got, life(game)[0]) == (grip, 30)


@cases(
    ("margin", "rulings", "number", "escaped", "damage", "nonlethal"),
    [
        (5, {}, 19, True, 0, 0),
        (16, {}, 30, False, 16, 16),
        (16, {"escape_adds_margin": False}, 14, True, 16, 16),
        (16, {"escape_base": 2, "armor_soaks_lock": True, "lock_is_nonlethal": False}, 20, True, 13, 0),
    ],
)
def test_f12_escape(margin, rulings, number, escaped, damage, nonlethal):
    game, _ = gripped(margin, **rulings)
    result = act(game, "escape", "Bob", dice=faces(10))
    assert (result["rolls"][0]["target_number"], result["escaped"], result["damage"]) == (number, escaped, damage)
    state = sheet(game, "Bob").state
    assert (state.grip is None, state.nonlethal) == (escaped, nonlethal)


@cases(
    ("then", "rulings", "held"),
    [
        ({"do": "keep-grip", "actor": "Ann", "target": "bob"}, {}, True),
        ({"do": "check", "actor": "Ann", "skill": "spot"}, {}, False),
        ({"do": "check", "actor": "Ann", "skill": "spot"}, {"grip_needs_keeping": False}, True),
        ({"do": "rest", "actor": "Ann"}, {}, False),
        ({"do": "wear", "actor": "Ann", "item": "cloth", "force": True}, {}, False),
        ({"do": "damage", "target": "Ann", "amount": 14}, {}, False),
        ({"do": "damage", "target": "Bob", "amount": 30}, {}, False),
    ],
)
def test_f12_when_a_grip_ends(then, rulings, held):
    game, _ = gripped(5, **rulings)
    refused(game, "is held", "attack", "Bob", target="Ann")
    game.play(then)
    assert bool(sheet(game, "Bob").state.grip) == held


@cases(("do", "actor"), [("escape", "Bob"), ("keep-grip", "Ann")])
def test_f12_a_named_target_must_be_the_other_one_in_the_grip(do, actor):
    game, _ = gripped(5)
    refused(game, "target: unknown character", do, actor, error=BadInput, target="Zed")
    refused(game, "not", do, actor, target=actor)


def test_f12_tiers_and_sizes_resist():
    assert target(pair(bob={"tier": "hard"}), "wrestle") == 9 + 8
    assert target(pair(bob={"tier": "hard"}, tier_wrestling_share=0), "wrestle") == 9
    refused(pair(bob={"size": "huge"}), "too large", "wrestle", target="Bob")
    assert target(pair(bob={"size": "huge"}, grip_size_gap=3), "wrestle") == 9
