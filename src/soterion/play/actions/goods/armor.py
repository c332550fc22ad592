"""Putting armor on and taking it off (A3, A5)."""

from typing import Annotated, ClassVar, Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action, held
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.rules.characters.belongings import Item, Items
from soterion.rules.characters.character import Character
from soterion.rules.equipment.inventory import stowed, take_armor, take_each
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Armor
from soterion.rules.schema.fields import Name, located
from soterion.rules.schema.lookups import Names, Who


def _picked(draft: Draft, who: Character, items: Items, typed: str) -> tuple[Armor, Items, list[Item]]:
    """The armor that an id or a name means, what is left of the items without it, and its pieces among them."""
    chosen = held(who, items, typed)
    wanted = located(lambda: draft.known_book.armor_index.find(chosen.name if chosen else typed), "item")
    if chosen:
        return wanted, *take_each(items, [items.index(chosen)])
    return wanted, *take_armor(items, wanted, draft.book)


def dress(draft: Draft, who: Character, dressed: Character) -> Suit:
    """Change a suit, unless that brings a fault that it did not have."""
    before, after = (Suit.of(each.armor, each.size, draft.rules) for each in (who, dressed))
    faults = [fault for fault in after.problems if fault not in before.problems]
    draft.require(not faults, "; ".join(faults))
    fighting = draft.fighter(who)
    draft.require(not fighting or who.armor == dressed.armor, "Changing armor takes too long in a fight; end it first")
    draft.put(dressed)
    return after


class Wear(Action):
    """Put on armor that is carried: a set, or one piece."""

    do: Literal["wear"] = "wear"
    actor: Who
    item: Annotated[Name, Names("carried armor")]

    for_players: ClassVar[bool] = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        wanted, gear, pieces = _picked(draft, who, who.gear, self.item)
        draft.require(pieces, f"{who.name} carries no {wanted.name.lower()}; buy it first")
        grips.let_go(draft, who)
        pieces = pieces or [Item(name=wanted.id)]
        seconds = Suit.of(pieces, who.size, draft.rules).seconds_to_don
        draft.require(not draft.table.fight, f"That takes {seconds} seconds, too long in a fight; end the fight first")
        suit = dress(draft, who, who.but(gear=gear, armor=(*who.armor, *pieces)))
        donned = f"{who.name} puts on {wanted.name.lower()}"
        draft.say(
            f"{donned} in {seconds} seconds: armor rating {suit.rating}",
            who,
            vague=f"{who.name} puts on armor",
            seconds_to_don=seconds,
            armor_rating=suit.rating,
        )


class Remove(Action):
    """Take off a set of armor, or one piece, and carry it."""

    do: Literal["remove"] = "remove"
    actor: Who
    item: Annotated[Name, Names("worn armor")]

    for_players: ClassVar[bool] = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        wanted, armor, pieces = _picked(draft, who, who.armor, self.item)
        if not pieces:
            raise Refusal(f"{who.name} wears no {wanted.name.lower()}")
        draft.require(not draft.table.fight, "That takes too long in a fight; end the fight first")
        rating = dress(draft, who, stowed(who.but(armor=armor), pieces, draft.book)).rating
        doffed = f"{who.name} takes off {wanted.name.lower()}: armor rating {rating}"
        draft.say(doffed, who, vague=f"{who.name} takes off armor", armor_rating=rating)
