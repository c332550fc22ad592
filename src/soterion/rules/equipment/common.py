"""The party's common purse and stash."""

from collections.abc import Iterable

from soterion.rules.characters.belongings import Item, Items, Weapons
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory, lights
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Model
from soterion.rules.schema.money import Money

_HOLDER = Character.model_construct(name="The common stash")


class Common(Model):
    """The party's common purse and stash."""

    purse: Money = Money(0)
    weapons: Weapons = ()
    gear: Items = ()
    """Armor too."""

    @property
    def goods(self) -> list[inventory.Goods]:
        return inventory.possessions(self.holder) if self.weapons or self.gear else []

    @property
    def holder(self) -> Character:
        """The stash as a medium character, so that goods stack and keep their size as they do on a sheet."""
        return _HOLDER.but(weapons=self.weapons, gear=self.gear)

    def as_held_by(self, holder: Character) -> "Common":
        return self.but(weapons=holder.weapons, gear=holder.gear)

    def without_ids(self) -> "Common":
        return self.as_held_by(self.holder.without_ids())

    def adding(self, money: Money, parcel: Iterable[inventory.Goods], book: Book) -> "Common":
        """Add money and goods. A light that is put away goes out."""
        unlit = (lights.put_out(each, book) if isinstance(each, Item) else each for each in parcel)
        holder = inventory.stow_goods(self.holder, unlit, book, in_hand=False)
        return self.as_held_by(holder).but(purse=self.purse + money)
