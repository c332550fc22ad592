"""A merchant's prices, and changes to its stock (T2, T3)."""

from collections.abc import Iterable
from fractions import Fraction
from hashlib import sha256

from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.characters.merchant import Merchant, Ware
from soterion.rules.equipment import inventory
from soterion.rules.equipment.inventory import Goods, how_many
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import decimal
from soterion.rules.schema.money import Money
from soterion.rules.schema.rulings import Rulings


def with_count(ware: Ware, count: int) -> Ware:
    return ware.but(quantity=count) if isinstance(ware, Item) else ware.but(count=count)


def make_key(ware: Ware) -> str:
    """Return an id that a ware shares only with its exact like, however many are left."""
    figures = with_count(ware, 1).model_dump_json(exclude_defaults=True)
    return f"i{sha256(figures.encode()).hexdigest()[:12]}"


def name_ware(ware: Ware, book: Book) -> str:
    """Return a ware's name as its entry now has it."""
    return inventory.title(ware.following(book, Size.MEDIUM) if isinstance(ware, Weapon) else ware, book)


def describe_ware(ware: Ware) -> str:
    """Return what sets a ware apart from a new one that is made to fit, or ""."""
    bonus = isinstance(ware, Item) and ware.bonus
    remarks = (
        ware.size and f"second-hand, {ware.size}",
        bonus and f"craft bonus {decimal(bonus)}",
        ware.maker and f"made by {ware.maker}",
    )
    return ", ".join(str(each) for each in remarks if each)


def supply(ware: Ware, quantity: int, size: Size, book: Book) -> list[Goods]:
    """Return the goods that a buyer of this size gets."""
    if isinstance(ware, Item):
        return [ware.but(quantity=quantity)]
    weapon, kind = ware.following(book, size), ware.entry(book)
    weapon = weapon.but(price=inventory.list_price(weapon, size, book))
    is_counted = book.is_counted(kind) if kind else weapon.made_to_throw and not weapon.ammunition
    return [weapon.but(count=quantity)] if is_counted else [weapon.but(count=None)] * quantity


def price_offer(goods: Goods, size: Size, rules: Ruleset) -> Money | None:
    """Return what a merchant pays for one, or None if it has no price."""
    listed = inventory.list_price(goods, size, rules.book)
    return None if listed is None else listed.times(rules.rulings.resale_share)


def _price_offer_in_pieces(ware: Ware, size: Size, rules: Ruleset) -> Money:
    """Return what a set of armor fetches piece by piece. Rounding can make that more than the whole does."""
    whole = rules.book.wearables.get(ware.name) if isinstance(ware, Item) else None
    pieces = (
        ware.but(name=each.id, price=ware.price and ware.price.times(each.share))
        for each in (whole.pieces if whole else ())
    )
    return sum((price_offer(each, size, rules) or Money(0) for each in pieces), Money(0))


def price_ware(shop: Merchant, ware: Ware, size: Size, discount: int, rules: Ruleset) -> Money | None:
    """Return what a customer pays for one. It is never less than the merchant would pay to have it back."""
    listed = inventory.list_price(ware, size, rules.book)
    if listed is None:
        return None
    asked = listed.times(shop.markup * Fraction(100 - discount, 100))
    return max(asked, listed.times(rules.rulings.resale_share), _price_offer_in_pieces(ware, size, rules))


def count_discount(margin: int, rulings: Rulings) -> int:
    """Return the percentage that a successful haggle takes off."""
    steps = 1 + max(0, margin) // rulings.haggle_margin
    return min(steps * rulings.haggle_percent, rulings.haggle_most_percent)


def _stack(wares: Iterable[Ware]) -> dict[str, Ware]:
    stacks: dict[str, Ware] = {}
    for ware in wares:
        had = stacks.get(key := make_key(ware))
        stacks[key] = with_count(had, how_many(had) + how_many(ware)) if had else ware
    return stacks


def list_stock(shop: Merchant) -> dict[str, Ware]:
    """Return the stock by key, with like wares stacked."""
    return _stack(shop.stock)


def list_on_shelves(shop: Merchant | None) -> dict[str, Ware]:
    """Return the wares that are not sold out, by key. With no shop there are none."""
    return {key: ware for key, ware in list_stock(shop).items() if how_many(ware)} if shop else {}


def remove_ware(shop: Merchant, key: str, quantity: int) -> Merchant:
    """Take some of a ware out of stock. One of the usual wares stays listed when it is sold out."""
    stock = list_stock(shop)
    stock[key] = with_count(stock[key], how_many(stock[key]) - quantity)
    if not how_many(stock[key]) and key not in _stack(shop.usual_stock):
        del stock[key]
    return shop.but(stock=tuple(stock.values()), usual=shop.usual_stock)


def add_wares(shop: Merchant, parcel: Iterable[Goods]) -> Merchant:
    shelved = (each.but(id="", lit=False) if isinstance(each, Item) else each.but(id="", place=None) for each in parcel)
    return shop.but(stock=tuple(_stack((*shop.stock, *shelved)).values()), usual=shop.usual_stock)


def restock(shop: Merchant) -> Merchant:
    """Bring each of the usual wares back up to its number. What was bought from customers stays."""
    stock = list_stock(shop)
    for key, usual in _stack(shop.usual_stock).items():
        if key not in stock or how_many(stock[key]) < how_many(usual):
            stock[key] = usual
    return shop if stock == list_stock(shop) else shop.but(stock=tuple(stock.values()))


def replace_stock(shop: Merchant, wares: Iterable[Ware]) -> Merchant:
    """Set the stock by hand. A ware whose number was changed has that as its usual number from now on."""
    before, usual, stock = list_stock(shop), _stack(shop.usual_stock), _stack(wares)
    untouched = {key for key in stock.keys() & before.keys() if how_many(stock[key]) == how_many(before[key])}
    kept = (usual.get(key) if key in untouched else ware for key, ware in stock.items())
    now, usually = tuple(stock.values()), tuple(filter(None, kept))
    return shop.but(stock=now, usual=None if usually == now else usually)
