"""Faults met in real use, beside those in conformance/mishaps.toml."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from soterion import BadInput, Game, Refusal, RuleRefusal
from soterion.dice.sources import SeededDice
from soterion.formats.stored.tables import read_events
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from tests.support.seated_table import BOOK, SeatedTable
from tests.support.two_characters import SWORD, act, odds, pair, sheet


@pytest.mark.parametrize(
    "typed",
    ["3 arrows", "3 Arrow", "arrow x3", "arrows x 3", "arrow×3", "3x arrow", "3 × arrows", "arrows (3)", "arrow, 3"],
)
def test_a_count_is_read_in_any_usual_form(typed):
    game = pair({"gear": [typed], "purse": 50})
    assert [(item.name, item.quantity) for item in sheet(game).gear] == [("arrow", 3)]
    assert act(game, "buy", item=typed)["price_copper"] == 3 * 50
    assert act(game, "sell", item=typed)["price_copper"] == 3 * 25


@pytest.mark.parametrize("name", ["Tarp 10 x 12", "Tarp 10x12", "50 ft of rope", "Letter (2)", "10 x 12 tarp"])
def test_a_number_in_a_name_is_no_count_also_after_a_save(name, tmp_path):
    game = pair({"gear": [name, {"name": "2 arrows"}]})
    game.save(tmp_path / "saved.toml")
    for each in (game, Game.open(tmp_path / "saved.toml")):
        assert [(item.name, item.quantity) for item in sheet(each).gear] == [(name, 1), ("2 arrows", 1)]


def test_weapons_and_ones_own_goods_are_counted_too():
    game = pair({"weapons": ["3 javelins", "club x2"], "gear": [{"name": "Torch", "quantity": 5, "price": 2}]})
    assert [(each.name, each.count) for each in sheet(game).weapons] == [("Javelin", 3), ("Club", None), ("Club", None)]
    assert act(game, "sell", item="2 torches")["price_copper"] == 200
    with pytest.raises(BadInput, match="keep one"):
        act(game, "sell", item="2 torches", quantity=3)


def test_pieces_come_out_of_many_sets_at_once_and_keep_their_share_of_the_price():
    game = pair({"gear": [{"name": "cloth", "quantity": 100_000, "price": 0}]})
    assert act(game, "sell", item="cloth/cap", quantity=99_998)["price_copper"] == 0
    act(game, "sell", item="cloth/cap")
    assert Counter(item.quantity for item in sheet(game).gear) == {
        1: 1,
        99_999: len(BOOK.wearables["cloth"].pieces) - 1,
    }


def test_a_looted_sword_is_stowed_and_has_a_price():
    game = pair(bob={"side": "foes", "tier": "easy"})
    game.play({"do": "damage", "target": "Bob", "amount": 25})
    game.play({"do": "loot", "carrier": "Ann"})
    assert sheet(game).wielded == ()
    assert act(game, "sell", item="sword")["price_copper"] == 9000


@pytest.mark.parametrize(
    "edit", [{"target": "Ann", "set": {"tier": "hard"}}, {"target": "Bob", "reset": ["health_pool", "attributes"]}]
)
def test_a_tiers_pool_is_the_same_live_and_after_a_save(edit, tmp_path):
    game = pair(bob={"tier": "hard", "health_pool": 5})
    game.play({"do": "edit", **edit})
    game.save(tmp_path / "saved.toml")
    for each in (game, Game.open(tmp_path / "saved.toml")):
        numbers = each.characters[edit["target"]].numbers
        assert (numbers.health_pool, numbers.full_core) == (50, 14)


def test_changing_the_third_attacks_delay_in_mid_round_repeats_and_skips_no_action():
    skills = {"one-handed-swords": 12, "second-attack": 9, "third-attack": 6}
    for delay, bobs_count in ((2, 4), (9, 1)):
        game = pair({"skills": skills, "weapons": [SWORD]}, {"health_pool": 99})
        game.play({"do": "start-fight", "dice": [7, bobs_count]})
        act(game, "attack", target="Bob", dice=[2, 2, 2])
        played = []
        while game.next.round == 1:
            if game.next.slot == "third-attack" and "third-attack" not in played:
                game.play({"do": "set-rulings", "rulings": {"third_attack_delay": delay}})
            played.append(game.next.slot if game.next.actor == "Ann" else "Bob")
            act(game, "pass", game.next.actor)
        assert sorted(played) == ["Bob", "second-attack", "third-attack"]


def test_a_long_climb_keeps_its_wall_and_another_wall_starts_from_the_ground():
    game = pair({"skills": {"climb": 9}, "gear": ["climbing-kit"]})
    climb = {"skill": "climb", "dice": [7, 7, 7]}
    act(game, "check", difficulty="sheer", height_ft=50, **climb)
    second = act(game, "check", **climb)
    assert (second["rolls"][0]["target_number"], second["climbed_ft"]) == (27, 24)
    assert act(game, "check", difficulty="easy", height_ft=50, **climb)["climbed_ft"] == 12
    act(game, "stop-climbing")
    assert odds(game, "check", skill="climb").target.total == 15
    assert "climbed_ft" not in act(game, "check", **climb)
    with pytest.raises(Refusal, match="not climbing"):
        act(game, "stop-climbing")


def test_a_veiled_wall_stays_veiled_for_its_later_rolls():
    evening = SeatedTable()
    evening.play(do="check", actor="Ann", skill="climb", difficulty=23, height_ft=90, veiled=True, dice=[7, 7, 7])
    assert "target_number" not in evening.odds({"do": "check", "actor": "Ann", "skill": "climb"})
    assert evening.sheet("Ann")["state"] == {"ascent": {"feet": 12, "height_ft": 90}}


def test_an_opposed_check_has_the_chance_that_counting_every_pair_of_rolls_gives():
    game = pair({"skills": {"stalk": 4}}, {"skills": {"spot": 2}}, extra_dice_min_rank=99)
    rolls = Counter((sum(faces), faces == (2, 2, 2)) for faces in product(range(1, 9), repeat=3))
    won = sum(
        count * other_count
        for ((own, fumble), count), ((other, other_fumble), other_count) in product(rolls.items(), repeat=2)
        if not fumble and own + 4 >= (0 if other_fumble else other + 2) + 1
    )
    found = odds(game, "check", skill="stalk", target="Bob", against="spot", modifier=1)
    assert (found.chance, found.needed, found.opposed_by.total) == (Fraction(won, 512**2), None, 2)


def test_a_disguise_that_needs_no_roll_says_why():
    game = pair({"gear": ["disguise-kit"]})
    act(game, "check", skill="disguise", difficulty="somewhat-known", dice=[5, 6, 7])
    assert act(game, "see-through", "Bob", target="Ann")["lines"][0] == {
        "text": "Ann's disguise falls 3 short for this observer, so it is obvious"
    }


@pytest.mark.parametrize(
    ("action", "warning"),
    [
        ({"do": "wait", "hours": 72}, "Ann would die of Venom"),
        ({"do": "dismiss", "targets": ["Ogre"]}, "still have 500 drachma"),
    ],
)
def test_a_careful_caller_is_told_of_a_loss_and_can_force_it(action, warning):
    evening = SeatedTable()
    evening.play(do="condition", target="Ann", name="Venom", damage=1)
    evening.play(do="damage", target="Ogre", amount=205)

    def played(**options):
        return decide(
            evening.table, read_action(action | options.pop("more", {}), BOOK), BOOK, SeededDice(1), **options
        )

    with pytest.raises(RuleRefusal, match=warning):
        played(careful=True)
    assert played(careful=True, more={"force": True})[1:] == played()[1:]


def test_one_troll_has_no_number_and_a_second_has():
    game, troll = pair(), {"do": "join", "characters": [{"name": "Troll", "count": 1}]}
    assert [game.play(troll).lines[0].text for _ in range(3)] == [f"Troll{n} arrives" for n in ("", " 2", " 3")]


def test_a_players_character_who_joins_twice_is_refused_and_a_foe_is_numbered():
    game = pair()
    with pytest.raises(BadInput, match="two characters are named"):
        game.play({"do": "join", "characters": [{"name": "Ann"}]})
    assert game.play({"do": "join", "characters": [{"name": "Bob", "side": "foes"}]}).lines[0].text == "Bob 2 arrives"


@pytest.mark.parametrize(("asked", "name"), [({}, "Troll 1"), ({"number_namesakes": True}, "Troll")])
def test_a_join_of_format_2_is_played_again_under_the_name_that_it_gave(asked, name):
    request = {"characters": [{"name": "Troll", "side": "foes", "count": 1}]} | asked
    (acted,) = read_events([{"kind": "acted", "do": "join", "request": request}], 2)
    assert pair().play({"do": "join"} | acted.request).lines[0].text == f"{name} arrives"


def test_thrown_weapons_are_gathered_as_the_fight_ends():
    game = pair({"weapons": [SWORD]})
    game.play({"do": "start-fight", "dice": [7, 2]})
    act(game, "attack", target="Bob", thrown=True, dice=[2, 2, 2])
    game.play({"do": "end-fight", "gather": True})
    assert [each.name for each in sheet(game).wielded] == ["sword"]
