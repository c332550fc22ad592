"""Chests and other containers, with the money and goods in them (G16)."""

from typing import Annotated, Self

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.play.state.locks import Lock
from soterion.rules.characters.belongings import Item, Items, Weapon, Weapons
from soterion.rules.equipment import inventory
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import Id, Name
from soterion.rules.schema.money import Money
from soterion.rules.schema.places import AsList, Spot


def make_goods(item: Item, book: Book) -> list[inventory.Goods]:
    """Turn a treasure's item into goods. One that names a listed weapon becomes that weapon."""
    size = item.size or Size.MEDIUM
    parcel = inventory.make_shop_goods(item.name, item.quantity, size, book) if item.quantity else []
    if len(parcel) > limits.ITEMS:
        raise BadInput(f"{item.name}: at most {limits.ITEMS} weapons can be kept in one place")
    return [
        each.but(size=size, price=each.price if item.price is None else item.price)
        if isinstance(each, Weapon)
        else item.but(name=each.name, id="")
        for each in parcel
    ]


class ChestFields(Lock):
    """What the Narrator says of a chest."""

    name: Name
    money: Money = Money(0)
    goods: Items = ()
    """As a sheet lists its gear. They may name listed weapons."""
    weapons: Weapons = ()
    """For weapons with figures of their own."""
    open: bool = False


class Chest(ChestFields):
    """A chest, or any other container. Its place, if it has one, is in a map's `chests`."""

    id: Id = ""
    map: Name | None = None
    """The map that it belongs to, whichever scene is open. With none, it belongs to its scene."""
    seen_open: bool | None = None
    """Whether it was open when the party last saw it under fog, as saving writes it."""

    @property
    def contents(self) -> Common:
        return Common.model_construct(purse=self.money, weapons=self.weapons, gear=self.goods)

    def holding(self, contents: Common) -> Self:
        return self.but(money=contents.purse, weapons=contents.weapons, goods=contents.gear)

    def tidied(self, book: Book) -> Self:
        """Return a typed chest as it is kept, with the weapons that its goods name among its weapons."""
        parcel = [goods for item in self.goods for goods in make_goods(item, book)]
        contents = self.contents.but(gear=()).adding(Money(0), [*parcel], book)
        if len(contents.weapons) > limits.ITEMS:
            raise BadInput(f"goods: a chest holds at most {limits.ITEMS} weapons")
        return self.holding(contents).but(unlocked=self.unlocked or (self.open and self.lock is not None))


class TypedChest(Chest):
    at: Spot | None = None
    """Its place on the map."""

    def chest(self, book: Book) -> Chest:
        return Chest.model_construct(**{field: getattr(self, field) for field in Chest.model_fields}).tidied(book)


TypedChests = Annotated[tuple[TypedChest, ...], Field(max_length=limits.CHESTS), AsList]
