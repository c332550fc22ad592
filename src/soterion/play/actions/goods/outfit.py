"""Buying and putting on a whole suit at once (A)."""

from typing import ClassVar, Literal

from soterion.errors import Forbidden, Refusal
from soterion.play.actions.base import Action
from soterion.play.actions.goods.armor import dress
from soterion.play.actions.goods.trade import charged, counted, require_for_sale
from soterion.play.draft.draft import Draft
from soterion.rules.armor.donning import refit
from soterion.rules.characters.belongings import Worn
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.lookups import Who
from soterion.rules.schema.money import Money


class Outfit(Action):
    """Change into a suit. Owned pieces are used, the others are bought, and what comes off is carried."""

    do: Literal["outfit"] = "outfit"
    actor: Who
    armor: Worn
    """All that is to be worn."""
    price: Money | None = None
    """The Narrator's own price for all that is bought."""
    for_players: ClassVar[bool] = True

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.price is not None or any(item.bonus for item in self.armor):
            raise Forbidden("Only the Narrator sets a price or a craft bonus")

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        change = refit(who, self.armor, Ruleset(draft.known_book, draft.table.rulings))
        require_for_sale(draft, change.bought, priced=True)
        if change.dressed.armor == who.armor:
            raise Refusal(f"{who.name} is already dressed like that")
        cost = change.cost if self.price is None else self.price
        suit = dress(draft, who, charged(draft, change.dressed, cost))
        if change.bought:
            draft.say(f"{who.name} buys {counted([*change.bought], draft)} for {cost}", who, vague="")
        changed = f"{who.name} changes armor"
        draft.say(
            f"{changed}: rating {suit.rating}", who, vague=changed, price_copper=cost.copper, armor_rating=suit.rating
        )
