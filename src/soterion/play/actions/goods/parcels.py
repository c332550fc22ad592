"""Helpers for actions on money and goods: charging, sharing, handing over and describing them."""

from collections.abc import Callable, Iterable
from typing import Annotated

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions.finding import find_goods_by_id
from soterion.play.draft.draft import Draft
from soterion.play.state.events import Topic
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema import counts
from soterion.rules.schema.fields import Name, Whole
from soterion.rules.schema.lookups import Names
from soterion.rules.schema.money import Money

HowMany = Annotated[int, Field(ge=1, le=limits.QUANTITY), Whole]
Owned = Annotated[Name, Names("owned")]


def share_out(draft: Draft, money: Money, takers: list[Character], source: str = "", *givers: Character) -> None:
    for taker, share in zip(takers, money.split(len(takers)), strict=True):
        now = draft.table[taker.id]
        draft.put(now.but(purse=now.purse + share))
        witnessed = any(who.in_party for who in givers)
        draft.say(f"{now.name} gets {share}{source}", now, *givers, vague=None if witnessed or now.in_party else "")


def charge(draft: Draft, who: Character, cost: Money) -> Character:
    """Return the character after paying. If the Narrator forces a price that is too high, the purse is emptied."""
    draft.require(who.purse >= cost, f"That is {cost}, and {who.name} has only {who.purse}")
    return who.but(purse=who.purse - min(cost, who.purse))


def read_count(item: str, quantity: int, known: Callable[[str], object]) -> tuple[str, int]:
    """Return the name and quantity of an item, which may be typed with its count, as in "3 arrows"."""
    name, count = counts.counted(item, known)
    if count is not None and quantity not in (1, count):
        raise BadInput(f"item: {item!r} says how many, and quantity says {quantity}; keep one")
    if count is not None and not 1 <= count <= limits.QUANTITY:
        raise BadInput(f"item: the count should be from 1 to {limits.QUANTITY:,}")
    return name, count or quantity


def remove_goods(
    draft: Draft, who: Character, item: str, quantity: int
) -> tuple[Character, list[inventory.Goods], int]:
    """Take goods from a character. Return the character without them, the goods, and their number."""
    find_goods_by_id(who, inventory.possessions(who), item)
    book = draft.known_book
    name, quantity = read_count(item, quantity, lambda name: inventory.owned_name(who, name, book))
    return *inventory.take_goods(who, name, quantity, book), quantity


def describe_goods(parcel: list[inventory.Goods], draft: Draft) -> str:
    totals: dict[str, int] = {}
    for goods in parcel:
        name = inventory.title(goods, draft.book)
        totals[name] = totals.get(name, 0) + inventory.how_many(goods)
    return ", ".join(name if number == 1 else f"{name} ×{number}" for name, number in totals.items())


def describe_haul(money: Money, parcel: list[inventory.Goods], draft: Draft) -> str:
    return ", ".join(filter(None, [str(money) if money else "", describe_goods(parcel, draft)]))


def choose_trade_topic(customer: Character, *, bought: bool) -> Topic | None:
    """Return the recap's heading for a purchase or a sale, or None if the customer is not in the party."""
    return ("purchase" if bought else "sale") if customer.in_party else None


def forbid_trade_in_fight(draft: Draft, who: Character) -> None:
    if draft.seat and draft.fighter(who):
        raise Forbidden("In a fight, only the Narrator can buy or sell")


def require_catalogue(draft: Draft) -> None:
    """Refuse a player's use of the general catalogue in a scene where it is closed."""
    if draft.seat and not draft.table.scenes.has_catalogue:
        raise Refusal("The catalogue is closed in this scene; trade with a merchant, or ask the Narrator to open it")


def require_for_sale(draft: Draft, parcel: Iterable[inventory.Goods], *, priced: bool) -> None:
    """Refuse listed goods that have no price (unless the Narrator named one), or are not on sale to players."""
    for kind in filter(None, (inventory.entry_of(goods, draft.known_book) for goods in parcel)):
        if draft.seat and not inventory.is_for_sale(kind):
            raise Refusal(f"{kind.name} is not for sale")
        if kind.price is None and not priced:
            raise Refusal(f"{kind.name} has no price, so it is not for sale; name a price for this once")


def avoid_hidden_id(draft: Draft, goods: inventory.Goods) -> inventory.Goods:
    """Respell a typed name that is the id of an entry hidden from players, so that it does not become that entry."""
    if not inventory.entry_of(goods, draft.book) or inventory.entry_of(goods, draft.known_book):
        return goods
    name = goods.name.capitalize()  # an id has no capitals
    return goods.but(name=name if name != goods.name else f"{name}.")


def change_armor(draft: Draft, who: Character, dressed: Character) -> Suit:
    """Store `dressed` and return its suit. Refuse a change of armor in a fight, or one that breaks an armor rule."""
    before, after = (Suit.of(each.armor, each.size, draft.rules) for each in (who, dressed))
    faults = [fault for fault in after.problems if fault not in before.problems]
    draft.require(not faults, "; ".join(faults))
    fighting = draft.fighter(who)
    draft.require(not fighting or who.armor == dressed.armor, "Changing armor takes too long in a fight; end it first")
    draft.put(dressed)
    return after
