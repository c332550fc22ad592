"""Goods and money that change hands for nothing."""

from typing import Annotated, ClassVar, Literal

from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Offered, other, several
from soterion.play.actions.dress import dress
from soterion.play.actions.trade import HowMany, Owned, counted, handed_over, share_out
from soterion.play.draft import Draft
from soterion.play.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Ruleset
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

    for_players: ClassVar[bool] = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        takers = [other(draft, who, self.target)] if self.target else several(draft, self.targets, "targets")
        if not takers or (self.target and self.targets) or not (self.item or self.amount):
            raise BadInput("give takes an item or an amount, and either a target or targets")
        if self.item:
            if len(takers) > 1:
                raise BadInput("an item goes to one target")
            left, parcel, _ = handed_over(draft, who, self.item, self.quantity)
            taker = other(draft, who, takers[0].id)
            dress(draft, who, left)
            who = left
            draft.put(inventory.stowed(taker, parcel, draft.book))
            draft.say(f"{who.name} gives {taker.name} {counted(parcel, draft)}", who, taker)
        if self.amount:
            if who.purse < self.amount:
                raise Refusal(f"{who.name} has only {who.purse}, not {self.amount}")
            draft.put(who.but(purse=who.purse - self.amount))
            share_out(draft, self.amount, takers, f" from {who.name}", who)


def _worth_looting(table: Table, rules: Ruleset) -> list[Character]:
    here = (who for who in table.characters if not (who.in_party or who.hidden or who.state.away))
    return [who for who in here if not is_awake(who, rules) and (who.purse or inventory.possessions(who))]


class Loot(Action):
    """Split the money of the fallen among the party, and have one character carry off their goods."""

    do: Literal["loot"] = "loot"
    targets: Annotated[Several, Offered("From", among="the fallen", needed=True)] = ()
    """By default, every fallen foe."""
    carrier: Annotated[Who | None, Offered(among="the able")] = None
    """Takes the weapons, armor and gear. With nobody named, they stay."""

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        able = [who.id for who in table.party if is_awake(who, rules) and not who.state.away]
        return {"targets": [who.id for who in _worth_looting(table, rules)], "carrier": able[:1]}

    def play(self, draft: Draft) -> None:
        fallen = several(draft, self.targets, "targets") or _worth_looting(draft.table, draft.rules)
        if self.carrier:
            draft.require_able(draft.who(self.carrier, "carrier"))
        standing = [who.name for who in fallen if is_awake(who, draft.rules)]
        draft.require(not standing, f"Only the fallen can be looted, not {listed(standing)}")
        party = [who for who in draft.table.party if not who.state.dead and who not in fallen]
        money = sum((who.purse for who in fallen), Money(0)) if party else Money(0)
        haul = [inventory.sized(goods, who, draft.book) for who in fallen for goods in inventory.possessions(who)]
        if not money and not (haul and self.carrier):
            raise Refusal(
                "The fallen have no money; name a carrier to take their goods" if haul else "There is nothing to loot"
            )
        for who in fallen:
            who = who.but(purse=Money(0)) if money else who
            natural = tuple(each for each in who.weapons if each.natural)
            draft.put(who.but(weapons=natural, armor=(), gear=()) if self.carrier else who)
        draft.say(f"The party loots {listed(who.name for who in fallen)}", *fallen)
        if money:
            share_out(draft, money, party)
        if self.carrier and haul:
            carrier = draft.put(inventory.stowed(draft.who(self.carrier, "carrier"), haul, draft.book, in_hand=False))
            draft.say(f"{carrier.name} takes {counted(haul, draft)}", carrier)
