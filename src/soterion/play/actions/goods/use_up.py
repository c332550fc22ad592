"""Eating, using up or throwing away gear."""

from typing import Literal

from soterion.play.actions.base import Action, Menu, require_own_slot
from soterion.play.actions.goods import parcels
from soterion.play.actions.goods.parcels import HowMany, Owned
from soterion.play.draft.draft import Draft
from soterion.rules.characters.belongings import Item
from soterion.rules.equipment.days import is_ration
from soterion.rules.schema.lookups import Who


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
        if draft.seat and draft.fighter(who):
            require_own_slot(draft, who, "use things up")
        left, parcel, _ = parcels.remove_goods(draft, who, self.item, self.quantity)
        parcels.change_armor(draft, who, left)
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
        if draft.seat and draft.fighter(who):
            require_own_slot(draft, who, "throw things away")
        left, parcel, _ = parcels.remove_goods(draft, who, self.item, self.quantity)
        parcels.change_armor(draft, who, left)
        draft.say(f"{who.name} throws away {parcels.describe_goods(parcel, draft)}", who, vague="")
