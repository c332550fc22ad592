"""Putting armor on (A3, A5)."""

from typing import Annotated, ClassVar, Literal

from soterion.errors import BadInput
from soterion.play import grips
from soterion.play.actions.base import Action, Who
from soterion.play.draft import Draft
from soterion.rules.armor import Suit
from soterion.rules.belongings import Item
from soterion.rules.book import Armor
from soterion.rules.character import Character
from soterion.rules.fields import Name
from soterion.rules.inventory import broken_up, take_armor
from soterion.rules.lookups import Names


def wearable(draft: Draft, name: str) -> Armor:
    try:
        return draft.book.armor_index.find(name)
    except BadInput as fault:
        raise fault.at("item") from None


def dress(draft: Draft, who: Character, dressed: Character) -> Suit:
    """Change a suit, unless that brings a fault that it did not have."""
    before, after = (Suit.of(each.armor, each.size, draft.rules) for each in (who, dressed))
    faults = [fault for fault in after.problems if fault not in before.problems]
    draft.require(not faults, "; ".join(faults))
    draft.put(dressed)
    return after


class Wear(Action):
    """Put on armor that is carried: a set, or one piece."""

    do: Literal["wear"] = "wear"
    actor: Who
    item: Annotated[Name, Names("carried armor")]

    for_players: ClassVar[bool] = True

    def play(self, draft: Draft) -> None:
        who, wanted = draft.who(self.actor), wearable(draft, self.item)
        gear, pieces = take_armor(broken_up(who.gear, wanted, draft.book), wanted)
        draft.require(pieces, f"{who.name} carries no {wanted.name.lower()}; buy it first")
        grips.let_go(draft, who.name)
        pieces = pieces or [Item(name=wanted.id)]
        seconds = Suit.of(pieces, who.size, draft.rules).seconds_to_don
        suit = dress(draft, who, who.but(gear=gear, armor=(*who.armor, *pieces)))
        donned = f"{who.name} puts on {wanted.name.lower()}"
        draft.say(
            f"{donned} in {seconds} seconds: armor rating {suit.rating}",
            who,
            vague=f"{who.name} puts on armor",
            seconds_to_don=seconds,
            armor_rating=suit.rating,
        )
