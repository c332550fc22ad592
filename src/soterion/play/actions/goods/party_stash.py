"""The party's common purse and stash."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions.base import Action, Approach, Menu, Offered
from soterion.play.actions.goods import parcels
from soterion.play.actions.goods.parcels import HowMany, Owned
from soterion.play.actions.locks.contents import put_into_chest, take_from_chest, use_open_chest
from soterion.play.actions.requirements import require_own_slot
from soterion.play.draft.draft import Draft
from soterion.play.state.chests import Chest, make_goods
from soterion.rules.characters.belongings import Item, Items
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.equipment.inventory import Goods
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import ChestName, Names, Who
from soterion.rules.schema.money import Money

Amount = Annotated[Money | None, Offered("Money")]


def add_to_common(draft: Draft, money: Money, parcel: list[Goods]) -> None:
    draft.change(common=draft.table.common.adding(money, parcel, draft.book))


def _name_store(money: Money, parcel: list[Goods]) -> str:
    return f"the common {'purse and stash' if money and parcel else 'stash' if parcel else 'purse'}"


def _find_stash_user(draft: Draft, name: str) -> Character:
    who = draft.who(name)
    if who.hidden:
        raise Refusal(f"{who.name} is hidden, and everyone sees the common purse and stash")
    draft.require(not who.state.away, f"{who.name} has left the scene, and must join it again")
    return who


def _require_item_or_money(item: str | None, amount: Money | None) -> Money:
    if not (item or amount):
        raise BadInput("Name an item, or an amount of money")
    return amount or Money(0)


def _withdraw(draft: Draft, money: Money) -> None:
    common = draft.table.common
    if common.purse < money:
        raise Refusal(f"The common purse has only {common.purse}, not {money}")
    draft.change(common=common.but(purse=common.purse - money))


class Treasure(Action):
    """The party finds money or goods, which go into its common purse and stash."""

    do: Literal["treasure"] = "treasure"
    amount: Amount = None
    item: Annotated[Name | None, Names("goods")] = None
    quantity: HowMany = 1
    price: Money | None = None
    """What one is worth, for goods that the book does not list."""
    items: Items = ()
    """Several at once, as a sheet lists its gear. They may name listed weapons."""

    label = "Add treasure"
    menu = Menu.STASH

    def play(self, draft: Draft) -> None:
        items, money = list(self.items), self.amount or Money(0)
        if self.item:
            name, quantity = parcels.read_count(self.item, self.quantity, draft.book.lists)
            items.append(Item(name=name, quantity=quantity, price=self.price))
        parcel = [goods for item in items for goods in make_goods(item, draft.book)]
        if not (haul := parcels.describe_haul(money, parcel, draft)):
            raise BadInput("Name an item, or an amount of money")
        add_to_common(draft, money, parcel)
        draft.say(f"The party finds {haul}, for {_name_store(money, parcel)}", treasure=haul)


class Stash(Action):
    """Put money into the common purse, or an item into the common stash, or either into an open chest."""

    do: Literal["stash"] = "stash"
    actor: Who
    item: Owned | None = None
    quantity: HowMany = 1
    amount: Amount = None
    into: Annotated[ChestName | None, Offered(to="nobody")] = None
    """An open chest."""
    approach: Approach = False
    """On a map, walk to the chest first."""

    label = "Put in"
    menu = Menu.STASH
    for_players = True

    def play(self, draft: Draft) -> None:
        money = _require_item_or_money(self.item, self.amount)
        if self.into:
            owner = draft.who(self.actor)

            def store(chest: Chest) -> None:
                put_into_chest(draft, owner, chest, money, self._part_with(draft, draft.table[owner.id], money))

            use_open_chest(draft, owner, self.into, store, approach=self.approach)
            return
        who = _find_stash_user(draft, self.actor)
        if draft.seat and draft.fighter(who):  # otherwise the stash would hand things across any distance
            raise Forbidden("In a fight, only the Narrator can put things into the common purse and stash")
        parcel = self._part_with(draft, who, money)
        add_to_common(draft, money, parcel)
        draft.say(f"{who.name} puts {parcels.describe_haul(money, parcel, draft)} into {_name_store(money, parcel)}")

    def _part_with(self, draft: Draft, who: Character, money: Money) -> list[Goods]:
        if who.purse < money:
            raise Refusal(f"{who.name} has only {who.purse}, not {money}")
        left, parcel, _ = parcels.remove_goods(draft, who, self.item, self.quantity) if self.item else (who, [], 0)
        parcels.change_armor(draft, who, left.but(purse=who.purse - money))
        return parcel


class Take(Action):
    """Take money from the common purse, or an item from the common stash, or either from an open chest."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)
    other_spellings: ClassVar[dict[str, str]] = {"from": "chest"}

    do: Literal["take"] = "take"
    actor: Who | None = None
    """With nobody named, it is spent or lost."""
    item: Annotated[Name | None, Names("common")] = None
    quantity: HowMany = 1
    amount: Amount = None
    chest: Annotated[ChestName | None, Offered(to="nobody")] = Field(
        None, validation_alias="from", serialization_alias="from"
    )
    """An open chest."""
    everything: Annotated[bool, Offered(to="nobody")] = False
    """Take all that the chest holds."""
    approach: Approach = False
    """On a map, walk to the chest first."""

    label = "Take out"
    menu = Menu.STASH
    for_players = True

    def request(self, draft: Draft) -> dict[str, Any]:
        return super().request(draft) | ({"from": draft.resolved["chest", self.chest]} if self.chest else {})

    def _take_from_chest(self, draft: Draft, name: str) -> None:
        money = Money(0) if self.everything else _require_item_or_money(self.item, self.amount)
        who = draft.who(self.actor) if self.actor else None

        def take(chest: Chest) -> None:
            take_from_chest(draft, who and draft.table[who.id], chest, money, self.item, self.quantity)

        use_open_chest(draft, who, name, take, approach=self.approach)

    def play(self, draft: Draft) -> None:
        if self.everything and (self.item or self.amount or not self.chest):
            raise BadInput("everything: needs a chest to take from, and no item or amount")
        if self.chest:
            self._take_from_chest(draft, self.chest)
            return
        who, money = self.actor and _find_stash_user(draft, self.actor), _require_item_or_money(self.item, self.amount)
        if draft.seat and who and draft.fighter(who):
            require_own_slot(draft, who, "take from the common purse and stash")
        _withdraw(draft, money)
        parcel: list[Goods] = []
        if self.item:
            left, parcel, _ = parcels.remove_goods(draft, draft.table.common.holder, self.item, self.quantity)
            draft.change(common=draft.table.common.as_held_by(left))
        if who:
            draft.put(inventory.stow_goods(who.but(purse=who.purse + money), parcel, draft.book, in_hand=False))
        taker = f"{who.name} takes" if who else "The party parts with"
        draft.say(f"{taker} {parcels.describe_haul(money, parcel, draft)} from {_name_store(money, parcel)}")


class SplitPurse(Action):
    """Split money from the common purse evenly among the party, with no copper lost."""

    do: Literal["split-purse"] = "split-purse"
    amount: Amount = None
    """By default, all of it."""

    label = "Split the purse"
    menu = Menu.STASH

    def play(self, draft: Draft) -> None:
        money, party = draft.table.common.purse if self.amount is None else self.amount, draft.table.living_party
        if not (money and party):
            raise Refusal("There is nothing to split" if party else "There is nobody in the party to share it")
        _withdraw(draft, money)
        draft.say(f"The party splits {money} from the common purse")
        parcels.share_out(draft, money, party)
