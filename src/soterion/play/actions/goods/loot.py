"""Looting the fallen, and sharing out their money and goods."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Menu, Offered, find_several
from soterion.play.actions.goods.parcels import HowMany, describe_goods, describe_haul, remove_goods, share_out
from soterion.play.actions.goods.party_stash import add_to_common
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.equipment import inventory
from soterion.rules.equipment.inventory import Goods
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.fields import Model, Name
from soterion.rules.schema.lookups import Several, Who
from soterion.rules.schema.money import Money


def list_lootable(table: Table, rules: Ruleset) -> list[Character]:
    here = (who for who in table.characters if not (who.in_party or who.unseen or who.state.away))
    return [who for who in here if not is_awake(who, rules) and (who.purse or inventory.possessions(who))]


class Share(Model):
    """Where one item of the loot goes."""

    item: Name
    quantity: HowMany = 1
    owner: Name | None = None
    """By default, the first of the fallen who has it."""
    to: Name | None = None
    """With nobody named, the common stash."""


class Loot(Action):
    """Split the money of the fallen among the party, and share out their goods."""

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
            if any(inventory.possessions(who) for who in fallen):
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
            parcels.setdefault(_find_taker(draft, share.to, "to"), []).extend(_take_share(draft, share, fallen))
        rest = parcels.setdefault(_find_taker(draft, self.carrier, "carrier"), [])
        for who in (draft.table[each.id] for each in fallen if self.carrier or self.to_pack):
            rest += [inventory.sized(goods, who, draft.book) for goods in inventory.possessions(who)]
            draft.put(who.but(weapons=tuple(each for each in who.weapons if each.natural), armor=(), gear=()))
        return {taker: parcel for taker, parcel in parcels.items() if parcel}


def _find_taker(draft: Draft, name: str | None, field: str) -> str | None:
    if not name:
        return None
    draft.require_able(who := draft.who(name, field))
    return who.id


def _take_share(draft: Draft, share: Share, fallen: list[Character]) -> list[Goods]:
    owner = draft.who(share.owner, "owner") if share.owner else None
    if owner and all(who.id != owner.id for who in fallen):
        raise Refusal(f"{owner.name} is not among those who are looted")
    refusals = []
    for who in [owner] if owner else fallen:
        try:
            left, parcel, _ = remove_goods(draft, draft.table[who.id], share.item, share.quantity)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            draft.put(left)
            return parcel
    raise refusals[0] if refusals else Refusal("There is nothing to loot")
