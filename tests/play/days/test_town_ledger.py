"""Trade, haggling, crafting and days make and lose nothing but what the rules say, and no loop of trade gains.

The prices are copied by hand from the book's pack, and the ledger is kept apart from the engine.
"""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from soterion.errors import Refusal
from soterion.game import Game
from soterion.packs.loading import built_in

PRICES = {"sling stone": 5, "bolt": 75, "ration": 100, "dirk": 7_000, "cloth": 7_650}
CRAFTED = ("bolt", "dirk", "cloth")
SKILLS = {"haggle": 14, "craft/bowyer": 8, "craft/weaponsmith": 8, "craft/armorer": 8}
PARTY, MERCHANTS, KIT = ("Ann", "Bob"), ("Dear", "Cheap"), "good crafting kit"
MONTH, UPKEEP = 4_000, 50


def open_town(markups=(1.2, 0.55), purse=300, seed=0, **rulings):
    stock = [f"{name} x9" for name in PRICES]
    party = [{"name": name, "purse": purse, "skills": SKILLS, "gear": [KIT]} for name in PARTY]
    merchants = [
        {"name": name, "bystander": True, "purse": purse, "merchant": {"stock": stock, "markup": markup}}
        for name, markup in zip(MERCHANTS, markups, strict=True)
    ]
    return Game(party + merchants, seed=seed, rulings=rulings)


def sheets(game, names=PARTY + MERCHANTS):
    return [game.characters[name].numbers.sheet for name in names]


def count_money(game, names=PARTY + MERCHANTS):
    return sum(who.purse.copper for who in sheets(game, names))


def count_goods(game, names=PARTY + MERCHANTS):
    found = Counter()
    for who in sheets(game, names):
        for each in (*who.gear, *who.weapons, *who.armor, *(who.merchant.stock if who.merchant else ())):
            number = getattr(each, "quantity", None) if hasattr(each, "quantity") else each.count
            found[each.name.lower().replace("-", " ")] += 1 if number is None else number
    return +found


def half(copper):
    return (copper + 1) // 2


class Ledger:
    """What the rules say that there is in all, after each action that was not refused."""

    def __init__(self, game):
        self.game, self.money, self.goods = game, count_money(game), count_goods(game)
        self.jobs, self.working = {}, set()

    def play(self, action):
        purses = {who.name: who.purse.copper for who in sheets(self.game, PARTY)}
        food = {name: count_goods(self.game, [name])["ration"] for name in PARTY}
        result, do = self.game.play(action).fields(), action["do"]
        item, number = action.get("item"), action.get("quantity")
        if do == "buy" and "from" not in action:
            self.money -= PRICES[item] * number
            self.goods[item] += number
        elif do == "sell" and "to" not in action:
            self.money += half(PRICES[item] * number)
            self.goods[item] -= number
        elif do == "craft":
            price = PRICES[item] * number
            self.money -= half(price)
            self.jobs[action["actor"]] = (-(-price // 5_000), item, number)
        elif do == "work":
            self.working.add(action["actor"])
        elif do == "pass-days":
            self.pass_days(action["days"], action["travel"], purses, food, result)

    def pass_days(self, days, travel, purses, food, result):
        rolls, worked = iter(result["rolls"]), Counter()
        self.money -= sum(purses.values())
        for _, name in product(range(days), PARTY):
            job = None if travel else self.jobs.pop(name, None)
            if not (travel or job) and name in self.working:
                worked[name] += 1
                purses[name] += MONTH * worked[name] // 30 - MONTH * (worked[name] - 1) // 30
            if not travel and purses[name] >= UPKEEP:
                purses[name] -= UPKEEP
            elif food[name]:
                food[name] -= 1
                self.goods["ration"] -= 1
            if job and job[0] > 1:
                self.jobs[name] = (job[0] - 1, *job[1:])
            elif job and (roll := next(rolls))["success"]:
                self.goods[job[1]] += job[2]
            elif job and not roll["fumble"]:
                purses[name] += half(half(PRICES[job[1]] * job[2]))
        self.money += sum(purses.values())
        assert next(rolls, None) is None


def pick_trade(pick):
    actor, merchant = pick.choice(PARTY), pick.choice([*MERCHANTS, None])
    goods = {"actor": actor, "item": pick.choice(list(PRICES)), "quantity": pick.choice([1, 1, 2, 3])}
    buy = {"do": "buy", **goods} | ({"from": merchant} if merchant else {})
    sell = {"do": "sell", **goods} | ({"to": merchant} if merchant else {})
    return pick.choice([buy, buy, sell, sell, sell, {"do": "haggle", "actor": actor, "target": merchant or "Cheap"}])


def pick_days(pick):
    actor = pick.choice(PARTY)
    craft = {"do": "craft", "actor": actor, "item": pick.choice(CRAFTED), "quantity": pick.choice([1, 3])}
    days = {"do": "pass-days", "days": pick.choice([1, 2, 9, 45]), "travel": pick.random() < 0.25}
    return pick.choice([craft, craft, days, days, {"do": "work", "actor": actor, "skill": "craft/bowyer"}])


@pytest.mark.parametrize("seed", range(4))
def test_money_and_goods_change_only_as_the_rules_say(seed):
    pick, ledger, played = random.Random(seed), Ledger(open_town(seed=seed)), set()
    for _ in range(120):
        action = pick_trade(pick) if pick.random() < 0.7 else pick_days(pick)
        with suppress(Refusal):
            ledger.play(action)
            played.add(action["do"])
        assert (count_money(ledger.game), count_goods(ledger.game)) == (ledger.money, +ledger.goods), action
    assert played == {"buy", "sell", "haggle", "craft", "work", "pass-days"}


@pytest.mark.parametrize("seed", range(3))
def test_looting_fallen_merchants_moves_all_that_they_had_and_makes_nothing(seed):
    pick, ledger = random.Random(seed), Ledger(game := open_town(seed=seed))
    for _ in range(15):
        with suppress(Refusal):
            ledger.play(pick_trade(pick))
    for name in MERCHANTS:
        game.play({"do": "damage", "target": name, "amount": 500})
    shares = [
        {"item": pick.choice(list(PRICES)), "quantity": pick.choice([1, 4, 9, 30]), "to": pick.choice(PARTY)}
        for _ in range(12)
    ]
    for loot in (*({"shares": [each]} for each in shares), {"carrier": "Ann"}):
        with suppress(Refusal):
            game.play({"do": "loot", "targets": MERCHANTS, **loot})
        assert (count_money(game), count_goods(game)) == (ledger.money, +ledger.goods), loot
    assert (count_money(game, MERCHANTS), count_goods(game, MERCHANTS)) == (0, {})


def sell_in_lots(game, lots, outlet):
    """Return what the lots fetch at a merchant or, with None, in the catalogue. The sales are then undone."""
    where = {"to": outlet} if outlet else {}
    sales = [game.play({"do": "sell", "actor": "Ann", "item": item, "quantity": n, **where}) for item, n in lots]
    for _ in sales:
        game.play({"do": "undo"})
    return sum(each.fields()["price_copper"] for each in sales)


@pytest.mark.parametrize(("markup", "share"), [(0.55, 0.5), (0.1, 0.5), (1, 0.9)])
def test_nothing_that_is_bought_sells_for_more_anywhere(markup, share):
    game = open_town((1.2, markup), purse=5_000, resale_share=share)
    assert game.play({"do": "haggle", "actor": "Ann", "target": "Cheap", "dice": [7, 7, 7]}).fields()["discount"] == 25
    pieces = [(each.id, 3) for each in built_in().wearables["cloth"].pieces]
    for item, source in product(PRICES, ({"from": "Cheap"}, {})):
        paid = game.play({"do": "buy", "actor": "Ann", "item": item, "quantity": 3, **source}).fields()["price_copper"]
        ways = [[(item, 3)], [(item, 1)] * 3, *[pieces] * (item == "cloth")]
        for lots, outlet in product(ways, ("Dear", None)):
            assert sell_in_lots(game, lots, outlet) <= paid, (lots, source, outlet)
        game.play({"do": "undo"})


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_trades_leaves_the_party_richer(seed):
    pick, game = random.Random(seed), open_town(purse=5_000, seed=seed)
    start = count_money(game, PARTY)
    for _ in range(80):
        with suppress(Refusal):
            game.play(pick_trade(pick))
        # Each thing is counted at the most that it can fetch, which is when it is sold alone.
        held = count_goods(game, PARTY)
        assert count_money(game, PARTY) + sum(half(price) * held[item] for item, price in PRICES.items()) <= start
    assert count_money(game, PARTY) < start
