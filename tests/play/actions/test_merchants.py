"""Merchants and haggling (T2, T3). Prices are worked by hand from the book's lists."""

import pytest

from soterion.dice.odds import chance
from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Refusal
from soterion.formats.stored.tables import dump_events, read_events
from soterion.game import Game
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import odds
from soterion.play.views.log import entry
from soterion.play.views.recap import draft_recap_lines
from tests.support.two_characters import act, faces, pair, refused, sheet

FROM_BOB = {"from": "Bob"}


def market(*stock, ann=None, purse=1000, markup=1, **rulings):
    bob = {"bystander": True, "side": "town", "purse": purse, "merchant": {"stock": list(stock), "markup": markup}}
    return pair({"purse": 1000, **(ann or {})}, bob, **rulings)


def buy(game, item, **fields):
    return act(game, "buy", item=item, **FROM_BOB, **fields)["price_copper"]


def list_wares(game):
    return [(each.name, each.remark, each.quantity) for each in game.characters["Bob"].shop]


def test_a_price_is_rounded_for_one_and_the_money_changes_hands():
    game = market("sling stone x10", markup="1.1")
    assert buy(game, "10 Sling Stones") == 60  # 5.5 copper rounds to 6
    assert (sheet(game).purse.copper, sheet(game, "Bob").purse.copper) == (99_940, 100_060)
    refused(game, "sold out of Sling stone", "buy", item="sling stone", **FROM_BOB)
    refused(game, "does not sell 'rope'", "buy", item="rope", **FROM_BOB)


def test_new_goods_are_made_to_fit_and_second_hand_ones_keep_their_size():
    game = market("leather", "crossbow", ann={"size": "small"})
    assert (buy(game, "leather"), buy(game, "crossbow")) == (15_526, 32_900)
    assert sheet(game).weapons[0].damage == 5
    act(game, "wear", item="leather")
    assert act(game, "sell", item="leather", to="Bob")["price_copper"] == 7_763
    assert list_wares(game) == [("Leather", "", 0), ("Crossbow", "", 0), ("Leather", "second-hand, small", 1)]
    assert game.characters["Bob"].shop[2].price.copper == 15_526


@pytest.mark.parametrize(("total", "discount"), [(14, 0), (15, 5), (19, 5), (20, 10)])
def test_a_haggle_takes_off_more_for_each_five_of_margin_and_is_tried_once(total, discount):
    game = market("long sword")
    assert act(game, "haggle", target="Bob", dice=faces(total))["discount"] == discount
    refused(game, "already haggled", "haggle", target="Bob")
    assert buy(game, "long sword") == 300 * (100 - discount)


def test_a_haggle_check_against_a_merchant_is_the_days_haggle():
    game = market("long sword")
    assert act(game, "check", skill="haggle", target="Bob", dice=faces(20))["discount"] == 10
    refused(game, "already haggled", "haggle", target="Bob")


@pytest.mark.parametrize("named", [{"target": "Bob"}, {}])
def test_a_haggle_that_the_narrator_asks_for_moves_the_price(named):
    answered, rolled, secret = (market("long sword") for _ in range(3))
    ask = {"do": "ask", "actors": ["Ann"], "skill": "haggle", **named}
    answered.play(ask)
    act(answered, "answer", dice=faces(20))
    rolled.play(ask | {"now": True, "dice": faces(20)})
    secret.play(ask | {"secret": True, "dice": faces(20)})
    assert [buy(game, "long sword") for game in (answered, rolled, secret)] == [27_000, 27_000, 30_000]


def decide_for_ann(game, do, **fields):
    return decide(game._table, read_action({"do": do, "actor": "Ann", **fields}, built_in()), built_in(), SeededDice(0))


def list_terms(breakdown):
    return breakdown and [(term.label, term.value) for term in breakdown.terms]


def test_players_read_a_closed_merchants_bargaining_as_one_term_and_the_narrator_its_parts():
    game = market("rope")
    game.play({"do": "edit", "target": "Bob", "set": {"attitude": "friendly", "skills": {"haggle": 9}}})
    ann, haggle = sheet(game).id, read_action({"do": "haggle", "actor": "Ann", "target": "Bob"}, built_in())
    events = read_events(dump_events(decide_for_ann(game, "haggle", target="Bob")))
    for seat, terms in (
        (ann, [("Bob's bargaining", 18)]),
        (None, [("Bob is friendly: Easy", 9), ("Bob's Haggle", 9)]),
    ):
        before, after = odds(game._table, haggle, built_in(), seat), entry(events, seat).rolls[0]
        assert list_terms(before.target) == list_terms(after.target) == terms
        assert before.chance == after.chance == chance(18, before.extra)


@pytest.mark.parametrize(
    ("hidden", "veiled", "public"), [(True, False, True), (False, True, True), (False, False, False)]
)
def test_a_hidden_merchant_a_veiled_check_and_the_ruling_each_keep_the_bargaining_secret(hidden, veiled, public):
    game = market("rope", bargaining_is_public=public)
    if hidden:
        game.play({"do": "edit", "target": "Bob", "set": {"hidden": True}})
    events = decide_for_ann(game, "check", skill="haggle", target="Bob", veiled=veiled, force=True)
    seen = entry(events, sheet(game).id)
    assert [(each.target, each.chance, each.margin) for each in seen.rolls] == [(None, None, None)]
    assert ("Bob" in str(seen.fields())) != hidden


def test_the_recap_tells_what_was_bought_and_sold():
    game = market("rope", ann={"gear": ["rope"]})
    trades = (("buy", FROM_BOB), ("sell", {"to": "Bob"}), ("sell", {}))
    assert draft_recap_lines(decide_for_ann(game, do, item="rope", **where) for do, where in trades) == {
        "Bought": ["Ann buys Rope from Bob for 5 drachma"],
        "Sold": ["Ann sells Rope to Bob for 2.50 drachma", "Ann sells Rope for 2.50 drachma"],
    }


def test_a_fallen_merchants_stock_is_looted_before_its_own_goods_and_fits_the_taker():
    game = market("crossbow", "rope x3", "Pie x2 @ 0.30", ann={"size": "small"}, purse=0)
    game.play({"do": "edit", "target": "Bob", "set": {"gear": ["rope"]}})
    game.play({"do": "damage", "target": "Bob", "amount": 500})
    with pytest.raises(Refusal, match="only 3 of Rope in stock"):
        game.play({"do": "loot", "shares": [{"item": "5 ropes", "to": "Ann"}]})
    assert game.play({"do": "loot", "shares": [{"item": "4 Ropes", "to": "Ann"}]}).facts["treasure"] == "Rope ×4"
    assert game.play({"do": "loot", "carrier": "Ann"}).facts["treasure"] == "Crossbow, Pie ×2"
    assert (sheet(game).weapons[0].damage, sheet(game).gear[1].price.copper) == (5, 30)
    assert list_wares(game) == [("Crossbow", "", 0), ("Rope", "", 0), ("Pie", "", 0)]
    with pytest.raises(Refusal, match="nothing to loot"):
        game.play({"do": "loot", "carrier": "Ann"})


def test_a_stock_too_large_to_hold_is_not_looted_whole():
    game = market("long sword x9000")
    game.play({"do": "damage", "target": "Bob", "amount": 500})
    with pytest.raises(Refusal, match="more than anyone can hold"):
        game.play({"do": "loot", "to_pack": True})


def test_no_price_falls_below_what_the_merchant_pays():
    game = market("long sword", ann={"skills": {"haggle": 30}}, markup="0.6")
    assert act(game, "haggle", target="Bob", dice=faces(21))["discount"] == 25
    assert buy(game, "long sword") == act(game, "sell", item="long sword", to="Bob")["price_copper"] == 15_000


def test_restocking_brings_back_the_usual_wares_and_keeps_what_was_sold_there():
    game = market("dirk x2", "Pie x3 @ 0.30", ann={"gear": ["rope"]})
    assert (buy(game, "dirk", quantity=2), buy(game, "pie")) == (14_000, 30)
    act(game, "sell", item="rope", to="Bob")
    game.play({"do": "restock", "target": "Bob"})
    assert list_wares(game) == [("Dirk", "", 2), ("Pie", "", 3), ("Rope", "", 1)]
    with pytest.raises(Refusal, match="fully stocked"):
        game.play({"do": "restock", "target": "Bob"})
    game.play({"do": "undo"})
    assert list_wares(game)[0] == ("Dirk", "", 0)


@pytest.mark.parametrize("kind", ["smith", "bowyer", "armorer", "General Store", "inn"])
def test_a_ready_made_shop_has_wares_and_money_to_buy_with(kind):
    written, stocked = pair(bob={"merchant": kind}), pair()
    stocked.play({"do": "stock-shop", "target": "Bob", "kind": kind})
    assert list_wares(written) == list_wares(stocked) != []
    assert sheet(written, "Bob").purse == sheet(stocked, "Bob").purse
    assert sheet(written, "Bob").purse


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"stock": ["lnog sword"]}, "no listed price"),
        ({"stock": ["Pie @ -1"]}, "negative"),
        ({"markup": 0}, "more than 0"),
        ({"kind": "smiht"}, "smith"),
    ],
)
def test_a_mistake_in_a_shop_is_named(fields, message):
    with pytest.raises(BadInput, match=message):
        pair().play({"do": "stock-shop", "target": "Bob", **fields})


def test_a_saved_game_keeps_the_stock_and_the_days_haggle(tmp_path):
    game = market("long sword x2", "Pie @ 1", ann={"weapons": ["dirk"]})
    act(game, "haggle", target="Bob", dice=faces(20))
    act(game, "sell", item="dirk", to="Bob")
    buy(game, "pie")
    game.play({"do": "add-scene", "name": "Road"})
    game.save(tmp_path / "town.toml")
    again = Game.open(tmp_path / "town.toml")
    assert list_wares(again) == [("Long sword", "", 2), ("Pie", "", 0), ("Dirk", "second-hand, medium", 1)]
    assert buy(again, "long sword") == 27_000
    assert "catalogue = false" in (tmp_path / "town.toml").read_text()
