"""What happens between fights, action by action. Every figure is worked by hand."""

import pytest

from soterion import BadInput, Game, Refusal, RuleRefusal

LOW, MIDDLE, HIGH = [2, 3, 4], [4, 5, 6], [7, 7, 7]  # 9, 15 and 21
TRAP = {"name": "Dart", "disable": 15, "find": 15, "damage": 4, "poison": {"name": "Venom", "damage": 1, "rounds": 2}}


class Evening:
    """Ana, Bo and Cy have a Health Pool of 14 and 10 Core; the Thug has 20 and 8, a sword and cloth."""

    def __init__(self, **ana):
        thug = {"name": "Thug", "side": "gang", "tier": "easy", "purse": 1}
        self.game = Game([{"name": "Ana", "purse": 10} | ana, {"name": "Bo"}, {"name": "Cy"}, thug], seed=1)

    def __call__(self, do, **fields):
        return self.game.play({"do": do} | fields).fields()

    def __getitem__(self, name):
        return self.game.characters[name].fields()

    def each(self, field):
        return [self[name][field] for name in self.game.characters]

    def vitals(self, name):
        return self[name]["health"], self[name]["core"], self[name]["status"]


@pytest.mark.parametrize(
    ("sheet", "sale", "copper"),
    [
        ({"armor": ["leather"]}, {"item": " LEATHER "}, 15526),  # half of 310.51 is 155.255, and halves round up
        ({"armor": ["leather"], "size": "large"}, {"item": "leather"}, 31051),
        ({"gear": ["plate"]}, {"item": "plate/helm"}, 9000),  # 5% of 3,600, halved
        ({"gear": ["plate/helm", "plate/gorget"]}, {"item": "plate"}, 12600),
        ({"gear": ["cloth x3"]}, {"item": "cloth", "quantity": 2}, 7650),
        ({"gear": ["bolt x9"]}, {"item": "Bolts", "quantity": 3}, 113),  # half of 2.25
        ({"weapons": ["long sword"]}, {"item": "long-sword"}, 15000),
        ({"gear": ["idol x2"]}, {"item": "Idol", "quantity": 2, "price": 7}, 1400),
    ],
)
def test_m3_goods_sell_for_half_their_price(sheet, sale, copper):
    do = Evening(**sheet)
    assert do("sell", actor="Ana", **sale)["price_copper"] == copper
    assert do["Ana"]["purse_copper"] == 1000 + copper


def test_m3_a_changed_ruling_holds_until_it_is_undone():
    do = Evening(gear=["climbing kit"])
    do("set-rulings", rulings={"Resale Share": "1/4"})
    assert do("sell", actor="Ana", item="climbing kit")["price_copper"] == 1000
    do("undo")
    do("undo")
    assert do("sell", actor="Ana", item="climbing kit")["price_copper"] == 2000


def test_a5_a_piece_comes_off_a_set_and_goes_back_on():
    do = Evening(armor=["doublet", "plate"])
    assert do("remove", actor="Ana", item="plate/breastplate")["armor_rating"] == 7
    assert do("wear", actor="Ana", item="plate/breastplate")["armor_rating"] == 10
    assert do("remove", actor="Ana", item="plate")["armor_rating"] == 1
    assert do("wear", actor="Ana", item="plate")["armor_rating"] == 10


@pytest.mark.parametrize(("way", "fields"), [("remove", {}), ("sell", {}), ("give", {"target": "Bo"})])
def test_a3_the_doublet_stays_under_chain_unless_forced(way, fields):
    do = Evening(armor=["doublet", "chain"])
    with pytest.raises(RuleRefusal, match="doublet"):
        do(way, actor="Ana", item="doublet", **fields)
    assert do(way, actor="Ana", item="doublet", force=True, **fields)["marks"] == ["forced"]
    assert do["Ana"]["sheet"]["armor"] == ["chain"]


def test_a5_given_armor_keeps_its_size():
    do = Evening(size="small", armor=["leather"])
    do("give", actor="Ana", target="Bo", item="leather")
    with pytest.raises(RuleRefusal):
        do("wear", actor="Bo", item="leather")
    assert do("sell", actor="Bo", item="leather")["price_copper"] == 7763  # 155.26 at that size, halved


def test_m1_a_split_loses_no_copper():
    do = Evening(gear=["arrow x5"])
    do("give", actor="Ana", targets=["ana", "Bo", "Cy"], amount=10)
    assert do.each("purse_copper") == [334, 333, 333, 100]
    do("earn", amount="2 copper")
    assert do.each("purse_copper") == [335, 334, 333, 100]
    do("give", actor="Ana", target="Bo", item="arrows", quantity=2, amount="35 copper")
    assert [do[name]["sheet"]["gear"][0]["quantity"] for name in ("Ana", "Bo")] == [3, 2]
    assert do.each("purse_copper") == [300, 369, 333, 100]


def test_loot_shares_the_money_once_and_hands_the_goods_to_one_who_can_carry():
    do = Evening()
    do("damage", target="Thug", amount=20)
    do("loot")
    assert do.each("purse_copper") == [1034, 33, 33, 0]
    do("leave", actor="Cy")
    with pytest.raises(RuleRefusal, match="Cy has left"):
        do("loot", carrier="Cy")
    do("loot", carrier="Bo")
    assert ([each["name"] for each in do["Bo"]["sheet"]["weapons"]], do["Bo"]["sheet"]["gear"]) == (
        ["sword"],
        ["cloth"],
    )
    assert do["Thug"]["armor_rating"] == 0
    with pytest.raises(Refusal, match="nothing to loot"):
        do("loot", carrier="Bo")


def test_h3_healing_stops_at_the_full_pool_and_wakes_only_with_core():
    do = Evening()
    do("damage", target="Ana", amount=17)
    assert do("heal", target="Ana", amount=99)["healed"] == 14
    assert do.vitals("Ana") == (14, 7, "standing")
    do("damage", target="Ana", amount=23)
    do("heal", target="Ana", amount=5)
    assert do.vitals("Ana") == (5, -2, "dying")
    do("heal", target="Ana", core=2)
    assert do.vitals("Ana") == (5, 0, "standing")


def test_h2_the_dying_bleed_while_time_passes_and_cannot_rest():
    do = Evening()
    do("damage", target="Ana", amount=14 + 11)
    do("wait", rounds=8)
    assert do.vitals("Ana") == (0, -9, "dying")
    with pytest.raises(RuleRefusal, match="First Aid"):
        do("rest")
    do("wait", hours=10_000)
    assert do.vitals("Ana") == (0, -10, "dead")
    with pytest.raises(RuleRefusal, match="dead"):
        do("heal", target="Ana", amount=1)
    do("edit", target="Ana", health=3, core=0)
    assert do.vitals("Ana") == (3, 0, "standing")


def test_h3_the_party_rests_as_one_and_foes_do_not_mend():
    do = Evening(attributes={"health": 14})  # a pool of 18, and +2
    for name, amount in (("Ana", 20), ("Bo", 5), ("Thug", 5)):
        do("damage", target=name, amount=amount)
    do("rest", hours=20)
    assert do.each("health") == [4, 11, 14, 15]
    do("rest", hours=4)
    assert (do.each("health"), do["Ana"]["core"]) == ([6, 12, 14, 15], 13)


def test_a_condition_hinders_hurts_and_runs_out():
    do = Evening()
    do("condition", target="Ana", name="Venom", modifier="−2", damage=3, rounds=4)
    assert do("check", actor="Ana", skill="jump", dice=MIDDLE)["rolls"][0]["margin"] == -2
    do("wait", hours=1)
    assert (do["Ana"]["health"], do["Ana"]["tags"]) == (14 - 4 * 3, [])
    assert not do("condition", target="Ana", name="Fever", resist="difficult", dice=MIDDLE)["afflicted"]
    assert do("condition", target="Ana", name="Fever", damage=1, resist="difficult", dice=LOW)["afflicted"]
    with pytest.raises(RuleRefusal, match="would die"):
        do("rest")
    do("condition", target="Ana", name="fever", lift=True)
    do("rest")
    assert do["Ana"]["health"] == 3


def test_s6_a_trap_is_found_goes_off_until_disabled_and_then_never():
    do = Evening(armor=["leather"])
    do("place-device", **TRAP, resist="hard")
    assert "found" not in do("check", actor="Ana", skill="search", device="dart", dice=LOW)
    assert do("check", actor="Ana", skill="search", device="dart", dice=MIDDLE)["found"] == "Dart"
    assert not do("spring", device="Dart", target="Ana", dice=HIGH)["poisoned"]  # 27 − 10 needs 17
    assert do("disable", actor="Ana", device="Dart", dice=LOW + MIDDLE)["poisoned"]
    do("wait", rounds=5)
    assert do["Ana"]["health"] == 14 - 4 - 4 - 2
    assert not do("disable", actor="Ana", device="Dart", dice=MIDDLE)["triggered"]
    with pytest.raises(RuleRefusal, match="disabled"):
        do("spring", device="Dart", target="Bo")


@pytest.mark.parametrize(("ties", "success"), [("actor", True), ("opponent", False)])
def test_d5_an_opposed_check_must_reach_the_others_total(ties, success):
    do = Evening(skills={"stalk": 5})
    if ties != "actor":
        do("set-rulings", rulings={"opposed_ties": ties})
    spot, stalk = do("check", actor="Ana", skill="stalk", target="Thug", against="Spot", dice=MIDDLE * 2)["rolls"]
    assert (spot["bonus"], stalk["target_number"], stalk["success"]) == (5, 20 + (not success), success)


def test_the_standing_party_is_checked_at_once_openly_or_in_secret():
    do = Evening()
    open_roll = do("ask", skill="spot", now=True, dice=LOW + MIDDLE + HIGH)
    assert (open_roll["successes"], open_roll["marks"]) == (2, [])
    do("damage", target="Cy", amount=14)
    secret = do("ask", skill="spot", secret=True, dice=LOW + MIDDLE)
    assert (secret["successes"], secret["marks"]) == (1, ["secret"])
    assert do("check", actor="Ana", skill="listen", secret=True)["marks"] == ["secret"]
    assert do("note", text="A spy listens", secret=True)["marks"] == ["secret"]
    assert do("note", text="Hush", actor="bo")["lines"] == [{"text": "Bo: Hush"}]


def test_asked_checks_are_answered_oldest_first_and_follow_a_new_name():
    do = Evening()
    do("ask", actors=["Ana", "Bo"], skill="spot", difficulty="hard")
    do("ask", actors=["Ana"], attribute="strength")
    do("edit", target="Ana", set={"name": "Anna"})
    assert [do("answer", actor="Anna", dice=LOW)["rolls"][0]["needed"] for _ in range(2)] == [27, 15 - 10]
    assert do("answer", actor="Bo", decline=True)["rolls"] == []
    with pytest.raises(Refusal, match="No check"):
        do("answer", actor="Bo")


def test_s3_a_long_climb_counts_its_feet_and_never_slips_below_the_ground():
    do = Evening(height_ft=5)
    do("set-rulings", rulings={"failed_climb_slips": 4})
    tries = [do("check", actor="Ana", skill="climb", height_ft=25, dice=d) for d in (LOW, HIGH, LOW, HIGH, HIGH, HIGH)]
    assert [each["climbed_ft"] for each in tries] == [0, 10, 6, 16, 25, 10]


def test_c6_an_edit_goes_key_by_key_keeps_wounds_and_can_be_reset():
    do = Evening(skills={"bluff": 2, "climb": 3, "swim": 1}, modifiers={"agility": 4}, health_pool=30)
    do("damage", target="Ana", amount=5)
    do("edit", target="Ana", set={"Level": 2, "skills": {"Bluff": 4, "swim": 0}})
    assert (do["Ana"]["sheet"]["skills"], do["Ana"]["health"]) == ({"bluff": 4, "climb": 3}, 25)
    do("edit", target="Ana", reset=["Health Pool", "modifiers.Agility", "skills.Climb"])
    assert (do["Ana"]["sheet"]["skills"], do["Ana"]["health"], do["Ana"]["target_number"]) == ({"bluff": 4}, 13, 9)
    assert do("edit", target="Ana", health=99)["lines"] == [{"text": "Ana: Health 13 → 18"}]


def test_an_edit_spells_sides_and_names_as_the_table_does():
    do = Evening()
    do("edit", target="Bo", set={"side": "GANG", "state": {"grip": {"by": "ana", "kind": "hold", "margin": 5}}})
    assert (do["Bo"]["side"], do["Bo"]["sheet"]["state"]["grip"]["by"]) == ("gang", "Ana")


def test_a_renamed_fighter_keeps_the_slot():
    do = Evening()
    do("start-fight", dice=[7, 5, 3, 2])
    assert do("edit", target="Ana", set={"name": "Anna"})["next"]["actor"] == "Anna"
    do("undo")
    assert do.game.next.actor == "Ana"


@pytest.mark.parametrize(
    ("word", "fields", "error", "cause"),
    [
        ("sell", {"actor": "Ana", "item": "arrow", "quantity": 4}, Refusal, "only 3"),
        ("sell", {"actor": "Ana", "item": "idol"}, Refusal, "no listed price"),
        ("sell", {"actor": "Ana", "item": "arrow", "quantity": 0}, BadInput, "quantity"),
        ("buy", {"actor": "Ana", "item": "chain"}, RuleRefusal, "has only"),
        ("buy", {"actor": "Ana", "item": "club", "quantity": 201}, BadInput, "at most 200"),
        ("buy", {"actor": "Ana", "item": "arrow", "quantity": 100_000, "price": 0}, Refusal, "limit"),
        ("earn", {"actor": "Ana", "amount": 10**12}, Refusal, "limit|most"),
        ("remove", {"actor": "Ana", "item": "chain"}, Refusal, "wears no"),
        ("give", {"actor": "Ana", "target": "Ana", "amount": 1}, Refusal, "themselves"),
        ("give", {"actor": "Ana", "target": "Bo", "item": "idol", "amount": 11, "force": True}, Refusal, "only"),
        ("give", {"actor": "Ana", "targets": ["Bo", "bo"], "amount": 1}, BadInput, "twice"),
        ("give", {"actor": "Ana", "target": "Bo", "amount": -1}, BadInput, "amount"),
        ("loot", {"targets": ["Thug"]}, RuleRefusal, "fallen"),
        ("heal", {"target": "Ana"}, BadInput, "amount"),
        ("wait", {}, BadInput, "rounds or hours"),
        ("wait", {"hours": 10_001}, BadInput, "hours"),
        ("condition", {"target": "Ana", "name": "Venom", "lift": True}, Refusal, "not under"),
        ("condition", {"target": "Ana", "name": "Venom", "resist": "hrad"}, BadInput, "hard"),
        ("place-device", TRAP | {"resist": "hrad"}, BadInput, "resist"),
        ("spring", {"device": "Dart", "target": "Ana"}, Refusal, "no device"),
        ("check", {"actor": "Ana", "skill": "stalk", "against": "spot"}, BadInput, "target"),
        ("check", {"actor": "Ana", "skill": "swim", "height_ft": 9}, BadInput, "Climb"),
        ("ask", {"skill": "spot", "now": True, "dice": LOW}, Refusal, "Bo"),
        ("edit", {"target": "Ana", "set": {"name": "BO"}}, Refusal, "taken"),
        ("edit", {"target": "Ana", "set": {"levle": 2}}, BadInput, "level"),
        ("edit", {"target": "Ana", "set": {"level": 1}}, Refusal, "nothing"),
        (
            "edit",
            {"target": "Ana", "set": {"state": {"grip": {"by": "X", "kind": "hold", "margin": 5}}}},
            BadInput,
            "X",
        ),
        ("edit", {"target": "Ana", "reset": ["name"]}, BadInput, "cannot be reset"),
        ("edit", {"target": "Ana", "reset": [""]}, BadInput, "field"),
        ("set-rulings", {"rulings": {"resale_share": 2}}, BadInput, "0 to 1"),
        ("set-rulings", {"rulings": {}}, Refusal, "already"),
        ("note", {"text": "\x1b[2J"}, BadInput, "control"),
        ("note", {"text": "  "}, BadInput, "text"),
    ],
)
def test_what_is_refused_names_its_cause_and_changes_nothing(word, fields, error, cause):
    do = Evening(gear=["arrow x3", "idol"])
    before = do.game.characters
    with pytest.raises(error, match=cause):
        do(word, **fields)
    assert do.game.characters == before


def test_conditions_stop_at_their_limit_and_one_laid_again_replaces_itself():
    do = Evening()
    for number in (*range(20), 0):
        do("condition", target="Ana", name=f"Curse {number}")
    with pytest.raises(Refusal, match="limit"):
        do("condition", target="Ana", name="One more")
