"""Eating, using up or throwing away gear."""

from typing import Literal

from soterion.play.actions.base import Action, Menu
from soterion.play.actions.goods import parcels
from soterion.play.actions.goods.parcels import HowMany, Owned
from soterion.play.actions.requirements import require_own_slot
from soterion.play.draft.draft import Draft
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.equipment.days import is_ration
from soterion.rules.equipment.inventory import Goods
from soterion.rules.schema.lookups import Who


def _part_with(draft: Draft, who: Character, item: Owned, quantity: int, deed: str) -> list[Goods]:
    """Take goods from a character for good, and return them. In a fight a player can do so only in their own slot."""
    if draft.seat and draft.fighter(who):
        require_own_slot(draft, who, deed)
    left, parcel, _ = parcels.remove_goods(draft, who, item, quantity)
    parcels.change_armor(draft, who, left)
    return parcel


class UseUp(Action):
    """Eat or use up something that is carried. It is gone, and has no other effect."""

    do: Literal["use-up"] = "use-up"
    actor: Who
    item: Owned
    quantity: HowMany = 1

    menu = Menu.GOODS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        parcel = _part_with(draft, who, self.item, self.quantity, "use things up")
        verb = "eats" if all(isinstance(it, Item) and is_ration(it, draft.book) for it in parcel) else "uses up"
        draft.say(f"{who.name} {verb} {parcels.describe_goods(parcel, draft)}", who, vague="")


class Discard(Action):
    """Throw away something that is carried, such as a burning torch. It is gone, and it uses no slot."""

    do: Literal["discard"] = "discard"
    actor: Who
    item: Owned
    quantity: HowMany = 1

    label = "Drop or throw away"
    menu = Menu.GOODS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        parcel = _part_with(draft, who, self.item, self.quantity, "throw things away")
        draft.say(f"{who.name} throws away {parcels.describe_goods(parcel, draft)}", who, vague="")
