"""Whole fights, worked by hand. Unless a test says otherwise every score is 10, the pool 14, and an attack needs 9."""

import pytest

from soterion.game import Game
from tests.support.two_characters import BOW, FUMBLE, SWORD, act, faces, hurt, life, odds, refused, sheet

KNIFE = {"name": "knife", "group": "short-blades", "damage": 1}
FENCER = {
    "weapons": [SWORD, KNIFE],
    "skills": {"one-handed-swords": 9, "short-blades": 8, "two-weapons": 4, "second-attack": 6, "third-attack": 3},
}
ARCHER = {"weapons": [BOW], "skills": {"bow": 9, "critical-shot": 7, "rapid-shot": 6}}
WRESTLER = {"skills": {"wrestling": 10}, "attributes": {"strength": 14}}
STOUT = {"health_pool": 90}


def table(ann=None, bob=None, cat=None, **rulings):
    cast = [{"name": "Ann", **(ann or {})}, {"name": "Bob", "side": "foes", **(bob or {})}]
    return Game([*cast, {"name": "Cat", "side": "foes", **(cat or {})}], rulings=rulings, seed=1)


def tell(game, do, **fields):
    return game.play({"do": do, **fields}).fields()


def fight(ann=None, bob=None, cat=None, dice=(8, 5, 1), **rulings):
    game = table(ann, bob, cat, **rulings)
    tell(game, "start-fight", dice=dice)
    return game


def now(game):
    return game.next.round, game.next.actor, game.next.slot


def passes(game, count=None):
    """Pass some slots, or the rest of the round, and name them."""
    seen, start = [], game.next.round
    while len(seen) < count if count else game.next.round == start:
        _, actor, slot = now(game)
        seen.append(actor if slot == "action" else f"{actor} {slot}")
        act(game, "pass", actor)
    return ", ".join(seen)


def miss(game, actor="Ann", target="Bob", do="attack", **fields):
    return act(game, do, actor, target=target, dice=FUMBLE, **fields)


def poison(game, target="Cat", rounds=3):
    tell(game, "condition", target=target, name="venom", damage=1, rounds=rounds)


def newcomer(game, die, **fields):
    tell(game, "join", characters=[{"name": "Dan", **fields}], dice=[die])


@pytest.mark.parametrize(("ties", "order"), [("agility", "Cat, Ann, Bob"), ("listed", "Ann, Bob, Cat")])
def test_f7_ties_go_to_agility_then_to_the_list(ties, order):
    assert passes(fight(cat={"attributes": {"agility": 12}}, dice=[5, 5, 4], initiative_ties=ties)) == order


def test_f7_a_sheets_bonus_replaces_agility_and_the_dice_are_a_ruling():
    game = fight({"attributes": {"agility": 20}, "initiative": -3}, dice=[12, 10, 8], initiative_dice="1d12")
    assert passes(game) == passes(game) == "Bob, Ann, Cat"


def test_f7_initiative_rolled_each_round_gives_way_to_the_narrators_count():
    game = fight(initiative_each_round=True)
    tell(game, "set-initiative", actor="Bob", count=20)
    passes(game, 2)
    act(game, "pass", "Cat", dice=[2, 7])
    assert passes(game) == "Bob, Cat, Ann"


@pytest.mark.parametrize("dice", [(8, 5, 1), (5, 5, 5)])
@pytest.mark.parametrize(("lasts", "later"), [(True, "Bob, Ann, Cat"), (False, "Ann, Bob, Cat")])
def test_f7_a_delay_lasts_or_not_by_ruling_also_among_the_tied(dice, lasts, later):
    game = fight(dice=dice, delay_lasts=lasts)
    act(game, "delay")
    assert [passes(game), passes(game)] == ["Bob, Ann, Cat", later]


def test_f7_one_waits_only_for_a_fighter_still_to_come():
    game = fight()
    refused(game, "own action slot", "delay", "Bob")
    act(game, "delay", target="Cat")
    refused(game, "themselves", "delay", "Bob", target="Bob")
    assert passes(game, 2) == "Bob, Cat"
    refused(game, "still to act", "delay", target="Bob")


@pytest.mark.parametrize(("die", "order"), [(2, "Bob, Ann, Cat, Dan"), (4, "Bob, Dan, Ann, Cat")])
def test_f7_a_newcomers_tie_goes_by_agility_after_a_delay(die, order):
    game = fight(None, {"attributes": {"agility": 18}}, {"attributes": {"agility": 14}}, dice=[8, 1, 1])
    act(game, "delay")
    newcomer(game, die, attributes={"agility": 12})
    assert passes(game) == order


@pytest.mark.parametrize(
    ("rulings", "order"),
    [
        ({}, "Ann off-hand, Ann second-attack, Bob, Ann third-attack, Cat"),
        ({"third_attack_delay": 9}, "Ann off-hand, Ann second-attack, Bob, Cat, Ann third-attack"),
    ],
)
def test_f8_an_attack_earns_the_later_slots(rulings, order):
    game = fight(FENCER, **rulings)
    miss(game)
    assert passes(game) == order


def test_f8_each_slot_rolls_its_own_skill_and_weapon():
    game = fight(FENCER, STOUT, dice=[8, 1, 1])
    hits = [act(game, "attack", target="Bob", dice=faces(9)) for _ in range(4)]
    assert [(each["rolls"][0]["bonus"], each["damage"]) for each in hits] == [(9, 15), (4, 5), (6, 12), (3, 9)]


def test_f8_a_disarm_earns_all_but_the_off_hand_and_a_pass_earns_nothing():
    game = fight(FENCER, {"weapons": [SWORD]})
    miss(game, do="disarm")
    assert [passes(game), passes(game)] == ["Ann second-attack, Bob, Ann third-attack, Cat", "Ann, Bob, Cat"]
    assert passes(fight(FENCER, extra_slots_need_attack=False)) == "Ann, Ann second-attack, Bob, Ann third-attack, Cat"


def test_f8_later_slots_allow_only_an_attack_or_a_pass():
    strict, loose = fight(FENCER), fight(FENCER, extra_slots_attack_only=False)
    for game in (strict, loose):
        miss(game)
    refused(strict, "off-hand slot; attack or pass", "draw", weapon="knife")
    refused(strict, "attack with knife or pass", "attack", target="Bob", weapon="sword")
    assert act(loose, "draw", weapon="knife")["next"]["slot"] == "second-attack"


@pytest.mark.parametrize(("agile", "bonus"), [(True, 3), (False, 5)])
def test_f8_a_brawlers_off_hand_rolls_with_agility(agile, bonus):
    boxer = {"skills": {"brawling": 6, "two-weapons": 3}, "attributes": {"strength": 14}}
    game = fight(boxer, extra_attacks_use_agility=agile)
    assert [miss(game)["rolls"][0]["bonus"] for _ in range(2)] == [8, bonus]


def test_f8_the_second_shot_comes_four_counts_later_even_below_1():
    game = fight(ARCHER, dice=[4, 3, 1])
    miss(game)
    assert passes(game) == "Bob, Cat, Ann second-shot"


def test_f8_the_held_skip_their_later_slots():
    game = fight(ARCHER, WRESTLER)
    miss(game)
    act(game, "wrestle", "Bob", target="Ann", dice=faces(9))
    assert passes(game) == "Cat"


def test_f8_each_natural_weapon_strikes_once_and_cannot_be_knocked_away():
    jaws = [{"name": name, "group": "natural", "damage": damage} for name, damage in (("bite", 4), ("claw", 2))]
    game = fight({"weapons": jaws})
    assert [act(game, "attack", target="Bob", dice=faces(9))["damage"] for _ in jaws] == [4, 2]
    refused(game, "no weapon; attack or wrestle", "disarm", "Bob", target="Ann")


def test_f8_a_spin_is_one_roll_against_each_and_takes_the_round():
    spinner = FENCER | {"skills": FENCER["skills"] | {"spin-attack": 4}}
    game = fight(spinner, cat={"armor": ["leather"]})
    result = act(game, "spin-attack", targets=["Bob", "Cat"], dice=faces(10))
    assert ([roll["margin"] for roll in result["rolls"]], result["damage"]) == ([5, 2], 11 + 5)
    assert passes(game) == "Bob, Cat"
    refused(fight(spinner, spin_attack_targets=1), "at most 1", "spin-attack", targets=["Bob", "Cat"])
    refused(fight(FENCER), "no rank.*plain attack", "spin-attack", targets=["Bob"])
    assert odds(fight(FENCER, untrained_moves=True), "spin-attack", targets=["Bob"]).needed == 9


@pytest.mark.parametrize(
    ("rulings", "after"),
    [({}, (0, 3)), ({"critical_shot_overflow": True}, (0, 1)), ({"critical_shot_own_rank": False}, (0, 1))],
)
def test_f9_a_critical_shot_comes_last_and_wounds_core(rulings, after):
    game = fight(ARCHER, {"health_pool": 5}, **rulings)
    act(game, "critical-shot", target="Bob")
    assert passes(game, 2) == "Bob, Cat"
    refused(game, "loose or pass", "attack", target="Bob")
    act(game, "loose", dice=faces(16))  # 16 + 7 against 21: 5 + 2 damage
    assert (life(game)[:2], now(game)) == (after, (2, "Ann", "action"))


@pytest.mark.parametrize(
    ("damage", "total", "number", "rest"), [(10, 21, 27, ", Ann loose"), (10, 20, 27, ""), (11, 21, 36, "")]
)
def test_f9_damage_while_aiming_calls_for_concentration(damage, total, number, rest):
    game = fight(ARCHER | {"skills": ARCHER["skills"] | {"concentration": 6}})
    act(game, "critical-shot", target="Bob")
    assert tell(game, "damage", target="Ann", amount=damage, dice=faces(total))["rolls"][0]["target_number"] == number
    assert passes(game) == "Bob, Cat" + rest


def test_f9_the_shot_is_loosed_as_declared_or_lost_with_its_target():
    game = fight(ARCHER)
    act(game, "critical-shot", target="Bob", wind="slight")
    passes(game, 2)
    assert odds(game, "loose").target.total == 27
    act(game, "leave", "Bob")
    assert now(game) == (2, "Ann", "action")


@pytest.mark.parametrize(("own", "bonus"), [(True, 6), (False, 9)])
def test_f10_arrows_are_laid_out_then_each_shot_is_3_harder(own, bonus):
    game = fight(ARCHER, rapid_shot_own_rank=own)
    refused(game, "lay out arrows first", "rapid-shot", targets=["Bob"])
    act(game, "lay-out-arrows")
    assert passes(game) == "Bob, Cat"
    refused(game, "at most 8 shots", "rapid-shot", targets=["Bob"] * 9)
    rolls = act(game, "rapid-shot", targets=["Bob", "Cat"] * 4, dice=FUMBLE * 8)["rolls"]
    assert [(roll["target_number"], roll["bonus"]) for roll in rolls] == [(n, bonus) for n in range(15, 37, 3)]
    assert passes(game) == "Bob, Cat"
    refused(game, "lay out arrows first", "rapid-shot", targets=["Bob"])
    refused(table(ARCHER, rapid_shot_fewer=False), "is 8 shots, not 1", "rapid-shot", targets=["Bob"])


@pytest.mark.parametrize(("in_turn", "second"), [(True, 18), (False, 22)])
def test_f10_each_shot_lands_before_the_next_is_measured(in_turn, second):
    game = table(ARCHER, {"health_pool": 5, "skills": {"defense": 4}}, rapid_shots_land_in_turn=in_turn)
    assert act(game, "rapid-shot", targets=["Bob"] * 2, dice=faces(13) + FUMBLE)["rolls"][1]["target_number"] == second


def test_f11_a_disarmed_foe_loses_an_attack_and_must_pick_up_or_draw():
    game = fight({"attributes": {"strength": 14}}, {"weapons": [SWORD], "armor": ["leather"]})
    result = act(game, "disarm", target="Bob", dice=[*faces(16), *faces(10), 3, 7])
    assert [roll["target_number"] for roll in result["rolls"]] == [9, 12 + 7 + 2]
    assert (result["disarmed"], result["feet"], result["direction"]) == (True, 3, "west")
    refused(game, "lost this attack.*pass", "attack", "Bob", target="Ann")
    passes(game, 3)
    refused(game, "pick it up first, or attack with unarmed", "attack", "Bob", target="Ann", weapon="sword")
    assert act(game, "pick-up", "Bob")["next"]["actor"] == "Cat"
    assert sheet(game, "Bob").wielded[0].name == "sword"


@pytest.mark.parametrize(("lost", "may_shoot"), [("next-slot", [False, True]), ("next-action", [True, False])])
def test_f11_which_attack_is_lost_is_a_ruling(lost, may_shoot):
    game = fight(ARCHER, lost_attack=lost)
    miss(game)
    assert act(game, "disarm", "Bob", target="Ann", dice=faces(9) + faces(9))["disarmed"] is False
    for slots, allowed in zip((2, 1), may_shoot, strict=True):
        assert ("Attack" in [each.label for each in game.choices("Ann")]) is allowed
        passes(game, slots)


@pytest.mark.parametrize(("total", "grip"), [(13, "none"), (14, "hold"), (14 + 10, "hold"), (15 + 10, "lock")])
def test_f12_margin_5_holds_and_16_locks(total, grip):
    game = fight({"skills": {"wrestling": total - 10}}, {"armor": ["leather"]})
    assert act(game, "wrestle", target="Bob", dice=faces(10))["grip"] == grip


@pytest.mark.parametrize(
    ("rulings", "number", "damage", "bruises"),
    [
        ({}, 30, 16, 16),
        ({"escape_adds_margin": False, "escape_base": 20, "armor_soaks_lock": True}, 22, 13, 13),
        ({"lock_is_nonlethal": False}, 30, 16, 0),
    ],
)
@pytest.mark.parametrize("total", [10, 20])
def test_f12_each_try_from_a_lock_hurts_won_or_lost(rulings, number, damage, bruises, total):
    game = fight(WRESTLER, STOUT | {"armor": ["leather"]}, **rulings)
    act(game, "wrestle", target="Bob", dice=faces(15))
    refused(game, "can only escape or pass", "attack", "Bob", target="Ann")
    result = act(game, "escape", "Bob", dice=faces(total))
    assert (result["rolls"][0]["target_number"], result["damage"], result["escaped"]) == (number, damage, total == 20)
    assert sheet(game, "Bob").state.nonlethal == bruises


@pytest.mark.parametrize(
    ("do", "needs_keeping", "held"), [("keep-grip", True, True), ("pass", True, False), ("pass", False, True)]
)
def test_f12_a_grip_lasts_while_it_is_kept_and_both_stand(do, needs_keeping, held):
    game = fight(WRESTLER, grip_needs_keeping=needs_keeping)
    act(game, "wrestle", target="Bob", dice=faces(9))
    passes(game)
    act(game, do)
    assert bool(sheet(game, "Bob").state.grip) is held
    hurt(game, 14, "Ann")
    assert not sheet(game, "Bob").state.grip


def test_f12_size_tier_and_giving_up_are_rulings():
    refused(fight(bob={"size": "huge"}), "too large.*attack instead", "wrestle", target="Bob")
    assert odds(fight(bob={"size": "huge"}, grip_size_gap=3), "wrestle", target="Bob").needed == 9
    games = [fight(bob={"tier": "average"}, tier_wrestling_share=share) for share in (0.5, 0)]
    assert [odds(game, "wrestle", target="Bob").needed for game in games] == [13, 9]
    game = fight(WRESTLER, held_may_pass=False)
    act(game, "wrestle", target="Bob", dice=faces(9))
    refused(game, "must try to escape", "pass", "Bob")


def test_f13_the_surprised_are_unaware_and_slow_for_one_round_but_act():
    game = table(bob={"attributes": {"agility": 14}, "skills": {"defense": 3}, "weapons": [SWORD]})
    result = tell(game, "start-fight", at_risk=["Bob", "Cat"], dice=[8, 3, 1, *faces(14), *faces(15)])
    assert [(roll["target_number"], roll["success"]) for roll in result["rolls"]] == [(25, False), (25, True)]
    for number, bonus in ((9, 0), (14, 2)):
        assert miss(game)["rolls"][0]["target_number"] == number
        assert miss(game, "Bob", "Ann")["rolls"][0]["bonus"] == bonus
        passes(game)


@pytest.mark.parametrize(("death_at", "rounds"), [("reaching", 2), ("beyond", 3)])
def test_h2_the_dying_lose_their_slots_and_1_core_a_round(death_at, rounds):
    game = fight(death_at=death_at)
    hurt(game, 14 + 18)
    for _ in range(rounds):
        assert (life(game)[2], passes(game)) == ("dying", "Ann, Cat")
    assert life(game) == (0, -10, "dead")


@pytest.mark.parametrize(("category", "total"), [("average", 15), ("easy", 9)])
def test_h2_first_aid_takes_the_slot_and_holds_until_fresh_damage(category, total):
    game = fight(first_aid_difficulty=category)
    hurt(game, 14 + 11)
    act(game, "first-aid", target="Bob", dice=faces(total))
    assert (passes(game), life(game)) == ("Cat", (0, -1, "unconscious"))
    hurt(game, 1)
    passes(game)
    assert life(game) == (0, -3, "dying")


def test_f6_counted_arrows_run_out_and_take_the_second_shot_with_them():
    game = fight(ARCHER | {"gear": ["arrow x1"]})
    miss(game)
    assert passes(game) == "Bob, Cat"
    refused(game, "0 shots left.*get more", "attack", target="Bob", weapon="bow")
    game = fight(ARCHER | {"gear": ["arrow x1"]}, count_ammunition=False)
    miss(game)
    assert passes(game) == "Bob, Ann second-shot, Cat"


def test_f6_a_thrown_sword_has_a_range_and_leaves_the_hand():
    game = fight({"weapons": [SWORD]})
    refused(game, "20 ft; move closer", "attack", target="Bob", thrown=True, distance_ft=21)
    miss(game, thrown=True, distance_ft=20)
    assert (sheet(game).wielded, passes(game)) == ((), "Bob, Cat")


def test_f6_counted_darts_run_out():
    darts = {"name": "darts", "group": "thrown", "damage": 2, "made_to_throw": True, "count": 2}
    game = table({"weapons": [darts]})
    for _ in range(2):
        miss(game, distance_ft=100)
    refused(game, "0 shots left", "attack", target="Bob", weapon="darts")


@pytest.mark.parametrize(
    ("die", "this", "later"),
    [(5, "Bob, Cat, Dan", "Ann, Bob, Cat, Dan"), (8, "Bob, Cat", "Dan, Ann, Bob, Cat")],
)
def test_a_newcomer_never_reorders_the_tied(die, this, later):
    game = fight(dice=[5, 5, 5])
    passes(game, 1)
    newcomer(game, die)
    assert [passes(game), passes(game)] == [this, later]


@pytest.mark.parametrize("how", ["leave", "dismiss", "damage"])
@pytest.mark.parametrize(
    ("before", "gone", "then"), [(1, "Bob", (1, "Cat")), (2, "Cat", (2, "Ann")), (3, "Ann", (2, "Bob"))]
)
def test_removing_the_fighter_whose_slot_it_is_skips_nobody_and_ticks_once(how, before, gone, then):
    game, stays = fight(), "Ann" if gone == "Bob" else "Bob"
    poison(game, stays)
    passes(game, before)
    fields = {"leave": {"actor": gone}, "dismiss": {"targets": [gone]}, "damage": {"target": gone, "amount": 14}}
    tell(game, how, **fields[how])
    assert (now(game)[:2], life(game, stays)[0]) == (then, 14 - (then[0] - 1))


def test_the_hidden_join_when_revealed_and_a_runaway_can_return():
    game = fight(cat={"hidden": True}, dice=[8, 5])
    refused(game, "not in this fight; join", "pass", "Cat")
    tell(game, "reveal", target="Cat", dice=[6])
    act(game, "leave", "Bob")
    assert passes(game) == "Ann, Cat"
    refused(game, "has left the scene", "attack", target="Bob")
    act(game, "join", "Bob", dice=[7])
    assert passes(game) == "Ann, Bob, Cat"


def test_undo_restores_core_condition_grip_and_turn():
    game = fight(WRESTLER)
    poison(game, rounds=1)
    act(game, "wrestle", target="Bob", dice=faces(9))
    passes(game, 1)
    before = game.characters
    act(game, "attack", "Cat", target="Ann", difficulty=1, dice=faces(21))
    assert (life(game, "Ann")[1], now(game)[0]) == (10 - (21 - 14), 2)
    assert not sheet(game, "Bob").state.grip
    assert not sheet(game, "Cat").state.conditions
    tell(game, "undo")
    assert (game.characters, now(game)) == (before, (1, "Cat", "action"))


def test_wounds_outlast_a_fight_and_lost_attacks_do_not():
    game = fight(bob={"weapons": [SWORD]})
    hurt(game, 5)
    act(game, "disarm", target="Bob", dice=faces(9) + faces(9))
    tell(game, "end-fight")
    tell(game, "start-fight", dice=[1, 8, 1])
    miss(game, "Bob", "Ann")
    assert life(game) == (9, 10, "standing")


def test_a_fight_in_which_nobody_can_act_waits():
    game = fight()
    for name in ("Cat", "Bob", "Ann"):
        hurt(game, 14, name)
    assert (game.next.actor, game.choices()) == (None, [])
    tell(game, "heal", target="Bob", amount=1)
    assert now(game) == (2, "Bob", "action")


@pytest.mark.parametrize(
    ("why", "actor", "fields"),
    [
        ("not Bob's slot; wait for Ann", "Bob", {"target": "Ann"}),
        ("Cat is unconscious and cannot act; healing or rest", "Cat", {}),
        ("themselves; name another", "Ann", {"target": "Ann"}),
        ("no axe; attack with sword or unarmed", "Ann", {"weapon": "axe"}),
        ("8", "Ann", {"dice": [9, 3, 3]}),
        ("Ann's Attack", "Ann", {"dice": [8, 3, 3]}),
        ("3", "Ann", {"dice": [3, 3, 3, 3]}),
    ],
)
def test_a_bad_attack_is_refused_with_the_reason(why, actor, fields):
    game = fight({"weapons": [SWORD]})
    hurt(game, 14, "Cat")
    refused(game, why, "attack", actor, **{"target": "Bob"} | fields)
    assert now(game) == (1, "Ann", "action")


def test_an_action_that_stops_for_want_of_a_die_changes_nothing():
    game = fight(bob={"weapons": [SWORD]})
    refused(game, "which way the sword flies", "disarm", target="Bob", dice=[*faces(21), *FUMBLE, 3])
    passes(game, 1)
    assert miss(game, "Bob", "Ann")["rolls"][0]["title"] == "Bob: Attack with sword against Ann"
    game = table(ARCHER | {"gear": ["arrow x9"]})
    refused(game, "Rapid Shot 2", "rapid-shot", targets=["Bob", "Cat"], dice=faces(21))


def test_a_move_forced_out_of_turn_uses_nobodys_slot():
    game = fight()
    assert miss(game, "Cat", "Ann", force=True)["marks"] == ["forced"]
    assert passes(game) == "Ann, Bob, Cat"
