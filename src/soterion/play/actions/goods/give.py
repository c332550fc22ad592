"""Giving goods or money to another character."""

from typing import Annotated, Literal

from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action, Offered
from soterion.play.actions.finding import find_other, find_several
from soterion.play.actions.goods.parcels import HowMany, Owned, change_armor, describe_goods, remove_goods, share_out
from soterion.play.actions.requirements import require_handover
from soterion.play.draft.draft import Draft
from soterion.rules.equipment import inventory
from soterion.rules.schema.lookups import Several, Who
from soterion.rules.schema.money import Money


class Give(Action):
    """Hand an item to a target, or money to one or several. The giver may be among the fallen."""

    do: Literal["give"] = "give"
    actor: Who
    target: Annotated[Who | None, Offered(to="nobody")] = None
    targets: Annotated[Several, Offered("To", needed=True)] = ()
    """Money is split evenly among these, with no copper lost."""
    item: Owned | None = None
    quantity: HowMany = 1
    amount: Annotated[Money | None, Offered("Money")] = None

    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        takers = [find_other(draft, who, self.target)] if self.target else find_several(draft, self.targets, "targets")
        if not takers or (self.target and self.targets) or not (self.item or self.amount):
            raise BadInput("give takes an item or an amount, and either a target or targets")
        for taker in takers:
            require_handover(draft, who, taker)
        if self.item:
            if len(takers) > 1:
                raise BadInput("an item goes to one target")
            left, parcel, _ = remove_goods(draft, who, self.item, self.quantity)
            taker = find_other(draft, who, takers[0].id)
            change_armor(draft, who, left)
            who = left
            draft.put(inventory.stow_goods(taker, parcel, draft.book))
            draft.say(f"{who.name} gives {taker.name} {describe_goods(parcel, draft)}", who, taker)
        if self.amount:
            if who.purse < self.amount:
                raise Refusal(f"{who.name} has only {who.purse}, not {self.amount}")
            draft.put(who.but(purse=who.purse - self.amount))
            share_out(draft, self.amount, takers, f" from {who.name}", who)
