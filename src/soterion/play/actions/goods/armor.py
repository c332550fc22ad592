"""Putting armor on, taking it off, and changing into a whole suit (A3, A5)."""

from typing import Annotated, Literal

from soterion.errors import Forbidden, Refusal
from soterion.play.actions.base import Action, Menu
from soterion.play.actions.finding import find_goods_by_id
from soterion.play.actions.goods.parcels import (
    change_armor,
    charge,
    choose_trade_topic,
    describe_goods,
    require_catalogue,
    require_for_sale,
)
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.rules.armor.donning import refit
from soterion.rules.characters.belongings import Item, Items, Worn
from soterion.rules.characters.character import Character
from soterion.rules.equipment.inventory import stow_goods, take_armor, take_each
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Armor, Ruleset
from soterion.rules.schema.fields import Name, located
from soterion.rules.schema.lookups import Names, Who
from soterion.rules.schema.money import Money


def _find_armor(draft: Draft, who: Character, items: Items, typed: str) -> tuple[Armor, Items, list[Item]]:
    """Find armor among the items by id or name. Return its kind, the other items, and its pieces."""
    chosen = find_goods_by_id(who, items, typed)
    wanted = located(lambda: draft.known_book.armor_index.find(chosen.name if chosen else typed), "item")
    if chosen:
        return wanted, *take_each(items, [items.index(chosen)])
    return wanted, *take_armor(items, wanted, draft.book)


class Wear(Action):
    """Put on armor that is carried: a set, or one piece."""

    do: Literal["wear"] = "wear"
    actor: Who
    item: Annotated[Name, Names("carried armor")]

    menu = Menu.GOODS
    preparable = True
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        wanted, gear, pieces = _find_armor(draft, who, who.gear, self.item)
        draft.require(pieces, f"{who.name} carries no {wanted.name.lower()}; buy it first")
        grips.let_go(draft, who)
        pieces = pieces or [Item(name=wanted.id)]
        seconds = Suit.of(pieces, who.size, draft.rules).seconds_to_don
        draft.require(not draft.table.fight, f"That takes {seconds} seconds, too long in a fight; end the fight first")
        suit = change_armor(draft, who, who.but(gear=gear, armor=(*who.armor, *pieces)))
        donned = f"{who.name} puts on {wanted.name.lower()} in {seconds} seconds: armor rating {suit.rating}"
        draft.say(donned, who, vague=f"{who.name} puts on armor", seconds_to_don=seconds, armor_rating=suit.rating)


class Remove(Action):
    """Take off a set of armor, or one piece, and carry it."""

    do: Literal["remove"] = "remove"
    actor: Who
    item: Annotated[Name, Names("worn armor")]

    menu = Menu.GOODS
    preparable = True
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        wanted, armor, pieces = _find_armor(draft, who, who.armor, self.item)
        if not pieces:
            raise Refusal(f"{who.name} wears no {wanted.name.lower()}")
        draft.require(not draft.table.fight, "That takes too long in a fight; end the fight first")
        rating = change_armor(draft, who, stow_goods(who.but(armor=armor), pieces, draft.book)).rating
        doffed = f"{who.name} takes off {wanted.name.lower()}: armor rating {rating}"
        draft.say(doffed, who, vague=f"{who.name} takes off armor", armor_rating=rating)


class Outfit(Action):
    """Change into a suit. Owned pieces are used, the others are bought, and what comes off is carried."""

    do: Literal["outfit"] = "outfit"
    actor: Who
    armor: Worn
    """All that is to be worn."""
    price: Money | None = None
    """The Narrator's own price for all that is bought."""

    has_form = False
    preparable = True
    for_players = True

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.price is not None or any(item.bonus for item in self.armor):
            raise Forbidden("Only the Narrator sets a price or a craft bonus")

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        change = refit(who, self.armor, Ruleset(draft.known_book, draft.table.rulings))
        if change.bought:
            require_catalogue(draft)
        require_for_sale(draft, change.bought, priced=True)
        if change.dressed.armor == who.armor:
            raise Refusal(f"{who.name} is already dressed like that")
        cost = change.cost if self.price is None else self.price
        suit = change_armor(draft, who, charge(draft, change.dressed, cost))
        if change.bought:
            bought = f"{who.name} buys {describe_goods([*change.bought], draft)} for {cost}"
            draft.say(bought, who, vague="", topic=choose_trade_topic(who, bought=True))
        changed, rating = f"{who.name} changes armor", suit.rating
        draft.say(f"{changed}: rating {rating}", who, vague=changed, price_copper=cost.copper, armor_rating=rating)
