"""Keeping a shop, trading with its merchant, and haggling (T2, T3)."""

from typing import Literal

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import Index
from soterion.play.actions.base import Action, Move
from soterion.play.actions.finding import find_other
from soterion.play.actions.goods import parcels
from soterion.play.draft.draft import Draft, Readers
from soterion.play.map.reach import require_reach
from soterion.play.state.audience import has_open_numbers
from soterion.play.state.ids import is_id
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.characters.merchant import Haggled, Merchant, Ware, Wares
from soterion.rules.checks.contests import Challenge
from soterion.rules.checks.skills import find_attitude_base
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.content import Markup
from soterion.rules.schema.enums import Category, Origin
from soterion.rules.schema.lookups import ShopId, Who
from soterion.rules.schema.money import Money
from soterion.rules.terms import Breakdown, Term


def _get_shop(who: Character) -> Merchant:
    if not who.merchant:
        raise Refusal(f"{who.name} keeps no shop")
    return who.merchant


def _find_merchant(draft: Draft, customer: Character, name: str, field: str) -> tuple[Character, Merchant]:
    """Find a merchant who can serve this customer now."""
    keeper = find_other(draft, customer, name, field)
    shop = _get_shop(keeper)
    draft.require(not customer.state.away, f"{customer.name} has left the scene, and must join it again")
    draft.require(is_awake(keeper, draft.rules) and not draft.fighter(keeper), f"{keeper.name} cannot trade just now")
    require_reach(draft, customer, keeper, None, "trade")
    return keeper, shop


def _log_trade(draft: Draft, text: str, who: Character, keeper: Character, price: Money, *, bought: bool) -> None:
    vague, topic = None if has_open_numbers(who) else "", parcels.choose_trade_topic(who, bought=bought)
    draft.say(text, who, keeper, vague=vague, topic=topic, price_copper=price.copper)


def _find_wares(draft: Draft, who: Character, keeper: Character, typed: str) -> dict[str, Ware]:
    """Return the wares that an id or a name means, with those that fit the buyer first."""
    stock, book = wares.list_stock(_get_shop(keeper)), draft.book
    if typed in stock:
        return {typed: stock[typed]}
    if is_id(typed):
        raise Refusal(f"{keeper.name} no longer has that, so nothing was bought")
    titles = Index.of("item", [wares.name_ware(each, book) for each in stock.values()])
    known = draft.known_book
    listed = known.armor_index.get(typed) or known.indexes.weapons.get(typed) or known.indexes.gear.get(typed)
    if not (title := titles.get(typed) or (listed and titles.get(listed.name))):
        raise Refusal(f"{keeper.name} does not sell {typed!r}{titles.hint(typed)}")
    found = [(key, each) for key, each in stock.items() if wares.name_ware(each, book) == title]
    return dict(sorted(found, key=lambda pair: pair[1].size not in (None, who.size)))


def buy_from(draft: Draft, who: Character, seller: str, item: str, quantity: int, price: Money | None) -> None:
    """Buy out of a merchant's stock. `price` is the Narrator's own, for one."""
    keeper, shop = _find_merchant(draft, who, seller, "from")
    if draft.seat and price is not None:
        raise Forbidden("Only the Narrator sets another price for a merchant's wares")
    titles = Index.of("item", [wares.name_ware(each, draft.book) for each in shop.stock])
    name, quantity = parcels.read_count(item, quantity, lambda name: titles.get(name) or draft.known_book.lists(name))
    found = _find_wares(draft, who, keeper, name)
    title, left = wares.name_ware(next(iter(found.values())), draft.book), sum(map(inventory.how_many, found.values()))
    if left < quantity:
        has = f"has only {left} of {title} left" if left else f"has sold out of {title}"
        raise Refusal(f"{keeper.name} {has}, so nothing was bought")
    haggled, cost = shop.get_haggle(who.id, draft.table.clock.day), Money(0)
    parcel: list[inventory.Goods] = []
    for key, ware in found.items():
        if not (number := min(quantity, inventory.how_many(ware))):
            continue
        asked = wares.price_ware(shop, ware, who.size, haggled.discount if haggled else 0, draft.rules)
        if (each := asked if price is None else price) is None:
            raise Refusal(f"{title} has no price; the Narrator must name one")
        parcel += wares.supply(ware, number, who.size, draft.book)
        shop, cost, quantity = wares.remove_ware(shop, key, number), cost + each.times(number), quantity - number
    if len(parcel) > limits.ITEMS:
        raise BadInput(f"quantity: a character holds at most {limits.ITEMS} weapons")
    paid = min(cost, who.purse)  # the Narrator may overrule a purse that is short
    draft.put(inventory.stow_goods(parcels.charge(draft, who, cost), parcel, draft.book))
    draft.put(keeper.but(merchant=shop, purse=keeper.purse + paid))
    text = f"{who.name} buys {parcels.describe_goods(parcel, draft)} from {keeper.name} for {paid}"
    _log_trade(draft, text, who, keeper, paid, bought=True)


def sell_to(draft: Draft, who: Character, buyer: str, item: str, quantity: int, price: Money | None) -> None:
    """Sell into a merchant's stock, for money from its purse. `price` is the Narrator's own, for one."""
    keeper, shop = _find_merchant(draft, who, buyer, "to")
    left, parcel, quantity = parcels.remove_goods(draft, who, item, quantity)
    offers = [(goods, wares.price_offer(goods, who.size, draft.rules)) for goods in parcel]
    if price is None and any(each is None for _, each in offers):
        raise Refusal(f"{inventory.title(parcel[0], draft.book)} has no listed price; the Narrator must name one")
    offered = sum((each.times(inventory.how_many(goods)) for goods, each in offers if each), Money(0))
    worth = offered if price is None else price.times(quantity)
    draft.require(keeper.purse >= worth, f"{keeper.name} cannot afford {worth}, so nothing was sold")
    shop = wares.add_wares(shop, (goods.but(price=price) if each is None else goods for goods, each in offers))
    if len(shop.stock) > limits.ITEMS or max(map(inventory.how_many, shop.stock)) > limits.QUANTITY:
        raise Refusal(f"{keeper.name} has no room for that, so nothing was sold")
    paid = min(worth, keeper.purse)
    parcels.change_armor(draft, who, left.but(purse=left.purse + paid))
    draft.put(keeper.but(merchant=shop, purse=keeper.purse - paid))
    text = f"{who.name} sells {parcels.describe_goods(parcel, draft)} to {keeper.name} for {paid}"
    _log_trade(draft, text, who, keeper, paid, bought=False)


class Haggle(Move, Challenge):
    """Try, once a day, to bring down a merchant's prices for the rest of that day."""

    do: Literal["haggle"] = "haggle"
    target: Who

    situations_from = "haggle"

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        return {"difficulty"}

    def perform(self, draft: Draft, who: Character) -> None:
        self.roll(draft, who)

    def roll(self, draft: Draft, who: Character, *, veiled: bool = False) -> bool:
        """Roll the check, set the day's discount, and return whether it succeeded."""
        parcels.forbid_trade_in_fight(draft, who)
        keeper, shop = _find_merchant(draft, who, self.target, "target")
        day, rules, skill = draft.table.clock.day, draft.rules, draft.book.skills["haggle"]
        tried = shop.get_haggle(who.id, day)
        draft.require(not tried, f"{who.name} has already haggled with {keeper.name} today; try again tomorrow")
        own = draft.contest(keeper, skill, Breakdown(), opponent=who).bonus.total
        usual = find_attitude_base(skill, keeper, rules) or Category.AVERAGE
        number = self.target_number(self.base(usual, skill, rules), rules)
        number += Breakdown.of(Term(f"{keeper.name}'s Haggle", own, Origin.RULING, "T3"))
        trying = draft.contest(who, skill, number, opponent=keeper)
        if rules.rulings.bargaining_is_public:
            trying = draft.disclose_total(trying, f"{keeper.name}'s bargaining", "T3")
        roll = draft.roll(trying, veiled=veiled)
        discount = wares.count_discount(trying.margin(roll), rules.rulings) if trying.won_by(roll) else 0
        today = {key: each for key, each in shop.haggles.items() if each.day == day and draft.table.find(key)}
        draft.put(keeper.but(merchant=shop.but(haggles=today | {who.id: Haggled(day=day, discount=discount)})))
        outcome = f"takes {discount}% off" if discount else "takes nothing off"
        draft.say(f"{keeper.name} {outcome} for {who.name} today", who, keeper, discount=discount)
        return trying.won_by(roll)


def _fill_purse(draft: Draft, keeper: Character) -> Character:
    """Top up a merchant's purse to the starting money of their kind of shop."""
    kind = draft.book.shops.get(_get_shop(keeper).kind or "")
    return keeper.but(purse=max(keeper.purse, kind.purse)) if kind else keeper


class StockShop(Action):
    """Give a person a shop, change its wares or markup, or close it."""

    do: Literal["stock-shop"] = "stock-shop"
    target: Who
    kind: ShopId | None = None
    """A ready-made shop, whose wares and markup replace the present ones. It also tops up the purse."""
    stock: Wares | None = None
    """All the wares."""
    markup: Markup | None = None
    purse: Money | None = None
    """The merchant's money."""
    close: bool = False
    """The person keeps a shop no longer."""

    has_form = False
    preparable = True

    def play(self, draft: Draft) -> None:
        old = draft.who(self.target, "target")
        if self.close:
            _get_shop(old)
            draft.put(old.but(merchant=None))
            draft.say(f"{old.name} closes the shop", old)
            return
        shop, new = old.merchant or Merchant(), old
        if self.kind:
            shop = Merchant.model_validate({"kind": self.kind}, context=draft.book).but(haggles=shop.haggles)
            new = _fill_purse(draft, old.but(merchant=shop))
        shop = shop if self.stock is None else wares.replace_stock(shop, self.stock)
        new = new.but(merchant=shop.but(markup=self.markup or shop.markup))
        new = new if self.purse is None else new.but(purse=self.purse)
        if new == old:
            raise Refusal(f"That would change nothing about {old.name}'s shop")
        draft.put(new)
        if old.merchant:
            draft.say(f"{old.name}'s shop is changed", audience=Readers.NARRATOR)
        else:
            draft.say(f"{old.name} opens a shop", old)


class Restock(Action):
    """Bring a merchant's usual wares back up to their numbers, and a ready-made shop's purse too."""

    do: Literal["restock"] = "restock"
    target: Who

    has_form = False
    preparable = True

    def play(self, draft: Draft) -> None:
        old = draft.who(self.target, "target")
        new = _fill_purse(draft, old.but(merchant=wares.restock(_get_shop(old))))
        if new == old:
            raise Refusal(f"{old.name}'s shop is fully stocked")
        draft.put(new)
        shown = new.merchant != old.merchant  # players are not told if only the purse changed
        draft.say(f"{old.name} restocks", old, audience=Readers.PLAYERS if shown else Readers.NARRATOR)
