"""Looting the fallen, and sharing out their money and goods."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.finding import find_several
from soterion.play.actions.goods.parcels import (
    HowMany,
    describe_goods,
    describe_haul,
    read_count,
    remove_goods,
    share_out,
)
from soterion.play.actions.goods.party_stash import add_to_common
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.equipment import inventory, wares
from soterion.rules.equipment.inventory import Goods
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.fields import Model, Name
from soterion.rules.schema.lookups import Several, Who
from soterion.rules.schema.money import Money


def list_lootable(table: Table, rules: Ruleset) -> list[Character]:
    here = (who for who in table.characters if not (who.in_party or who.unseen or who.state.away))
    return [who for who in here if not is_awake(who, rules) and (who.purse or list_spoils(who))]


def list_spoils(who: Character) -> list[Goods]:
    """Return all the goods that could be looted from a character: its own, and its shop's stock."""
    return [*inventory.possessions(who), *wares.list_on_shelves(who.merchant).values()]


class Share(Model):
    """Where one item of the loot goes."""

    item: Name
    quantity: HowMany = 1
    owner: Name | None = None
    """By default, the first of the fallen who has it."""
    to: Name | None = None
    """With nobody named, the common stash."""


class Loot(Action):
    """Split the money of the fallen among the party, and share out their goods and any shop's stock."""

    do: Literal["loot"] = "loot"
    targets: Annotated[Several, Offered("From", among="the fallen", needed=True)] = ()
    """By default, every fallen foe."""
    shares: tuple[Share, ...] = Field(default=(), max_length=limits.SHARES)
    """Who gets what, item by item: each has an `item` and `to`, and may have a `quantity` and an `owner`."""
    carrier: Annotated[Who | None, Offered(among="the able")] = None
    """Takes the rest of the weapons, armor and gear. With nobody named, they stay."""
    to_pack: Annotated[bool, Offered("Goods to the common stash")] = False
    """The common stash takes the rest, in place of a carrier."""
    to_purse: Annotated[bool, Offered("Money to the common purse")] = False
    """The money goes into the common purse, and is not split."""

    menu = Menu.GOODS

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        able = [who.id for who in table.party if is_awake(who, rules)]
        return {"targets": [who.id for who in list_lootable(table, rules)], "carrier": able[:1]}

    def play(self, draft: Draft) -> None:
        if self.carrier and self.to_pack:
            raise BadInput("The rest goes to a carrier or to the common stash, not to both")
        fallen = find_several(draft, self.targets, "targets") or list_lootable(draft.table, draft.rules)
        standing = [who.name for who in fallen if is_awake(who, draft.rules)]
        draft.require(not standing, f"Only the fallen can be looted, not {listed(standing)}")
        party = [who for who in draft.table.living_party if who not in fallen]
        money = sum((who.purse for who in fallen), Money(0)) if party or self.to_purse else Money(0)
        parcels = self._take_goods(draft, fallen)
        if not (money or parcels):
            if any(list_spoils(who) for who in fallen):
                raise Refusal("The fallen have no money; say who takes their goods")
            raise Refusal("There is nothing to loot")
        haul = describe_haul(money, [goods for parcel in parcels.values() for goods in parcel], draft)
        draft.say(f"The party loots {listed(who.name for who in fallen)}", *fallen, treasure=haul)
        for who in fallen if money else ():
            draft.put(draft.table[who.id].but(purse=Money(0)))
        if money and self.to_purse:
            add_to_common(draft, money, [])
            draft.say(f"{money} goes into the common purse")
        elif money:
            share_out(draft, money, party)
        for taker, parcel in parcels.items():
            if taker:
                who = draft.put(inventory.stow_goods(draft.table[taker], parcel, draft.book, in_hand=False))
                draft.say(f"{who.name} takes {describe_goods(parcel, draft)}", who)
            else:
                add_to_common(draft, Money(0), parcel)
                draft.say(f"Into the common stash: {describe_goods(parcel, draft)}")

    def _take_goods(self, draft: Draft, fallen: list[Character]) -> dict[str | None, list[Goods]]:
        """Remove the goods of the fallen. Return them by the id of their taker, with None for the common stash."""
        parcels: dict[str | None, list[Goods]] = {}
        for share in self.shares:
            taker = _find_taker(draft, share.to, "to")
            parcels.setdefault(taker, []).extend(_take_share(draft, share, fallen, taker))
        carrier = _find_taker(draft, self.carrier, "carrier")
        rest = parcels.setdefault(carrier, [])
        for who in (draft.table[each.id] for each in fallen if self.carrier or self.to_pack):
            rest += [inventory.sized(goods, who, draft.book) for goods in inventory.possessions(who)]
            stock = {key: inventory.how_many(ware) for key, ware in wares.list_on_shelves(who.merchant).items()}
            left, taken = _remove_stock(draft, who, stock, carrier)
            rest += taken
            draft.put(left.but(weapons=tuple(each for each in who.weapons if each.natural), armor=(), gear=()))
        return {taker: parcel for taker, parcel in parcels.items() if parcel}


def _find_taker(draft: Draft, name: str | None, field: str) -> str | None:
    if not name:
        return None
    draft.require_able(who := draft.who(name, field))
    return who.id


def _remove_stock(
    draft: Draft, keeper: Character, numbers: dict[str, int], taker: str | None
) -> tuple[Character, list[Goods]]:
    """Take these numbers of a merchant's wares, by key. New ones come in the taker's size, as for a buyer (T2)."""
    if not (shop := keeper.merchant):
        return keeper, []
    size = (draft.table[taker] if taker else draft.table.common.holder).size
    stock, parcel = wares.list_stock(shop), list[Goods]()
    for key, number in numbers.items():
        parcel += wares.supply(stock[key], number, size, draft.book)
        shop = wares.remove_ware(shop, key, number)
        if len(parcel) > limits.ITEMS:
            raise Refusal(f"{keeper.name}'s stock is more than anyone can hold; share it out item by item")
    return keeper.but(merchant=shop), parcel


def _remove_share(draft: Draft, who: Character, share: Share, taker: str | None) -> tuple[Character, list[Goods]]:
    """Take a share from one of the fallen: out of its shop's stock first, and then out of its own goods."""
    stock, book = wares.list_on_shelves(who.merchant), draft.book
    titles = Index.of("item", [wares.name_ware(ware, book) for ware in stock.values()])
    name, wanted = read_count(
        share.item, share.quantity, lambda name: titles.get(name) or inventory.owned_name(who, name, book)
    )
    entry = book.armor_index.get(name) or book.indexes.weapons.get(name) or book.indexes.gear.get(name)
    title = titles.get(name) or (entry and titles.get(entry.name))
    numbers: dict[str, int] = {}
    for key, ware in stock.items():
        if key == name or wares.name_ware(ware, book) == title:
            numbers[key] = min(inventory.how_many(ware), wanted - sum(numbers.values()))
    if not numbers:
        return remove_goods(draft, who, share.item, share.quantity)[:2]
    left, parcel = _remove_stock(draft, who, {key: number for key, number in numbers.items() if number}, taker)
    if not (missing := wanted - sum(numbers.values())):
        return left, parcel
    try:
        left, own, _ = remove_goods(draft, left, name, missing)
    except Refusal:
        what = inventory.title(parcel[0], book)
        raise Refusal(f"{who.name} has only {wanted - missing} of {what} in stock") from None
    return left, parcel + own


def _take_share(draft: Draft, share: Share, fallen: list[Character], taker: str | None) -> list[Goods]:
    owner = draft.who(share.owner, "owner") if share.owner else None
    if owner and all(who.id != owner.id for who in fallen):
        raise Refusal(f"{owner.name} is not among those who are looted")
    refusals = []
    for who in [owner] if owner else fallen:
        try:
            left, parcel = _remove_share(draft, draft.table[who.id], share, taker)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            draft.put(left)
            return parcel
    raise refusals[0] if refusals else Refusal("There is nothing to loot")
