"""Seeing through a disguise (S7)."""

from dataclasses import replace
from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Move, other
from soterion.play.draft import Draft
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.checks.skills import disguise_margin, observer_base
from soterion.rules.schema.enums import Attribute, Category, Origin
from soterion.rules.schema.lookups import Who
from soterion.rules.terms import Breakdown, Term


class SeeThrough(Move, Challenge):
    """A suspicious observer tests a disguise. The difficulty is how well the observer knows the face."""

    do: Literal["see-through"] = "see-through"
    target: Who

    def perform(self, draft: Draft, who: Character) -> None:
        rules, target = draft.rules, other(draft, who, self.target)
        base = self.base(Category.AVERAGE, draft.book.skills["disguise"], rules)
        disguise = target.state.disguise
        if not disguise:
            raise Refusal(f"{target.name} has made no Disguise check")
        margin = disguise_margin(disguise, base, rules)
        seen = rules.rulings.failed_disguise_is_obvious and (margin < 0 or disguise.fumble)
        if not seen:
            quality = Term("The disguise's margin", margin * rules.rulings.disguise_adds_margin, Origin.FRAGMENT, "S7")
            number = self.target_number(observer_base(base), rules) + Breakdown.of(quality)
            looking = draft.contest(who, Attribute.COGNIZANCE, number, opponent=target)
            seen = looking.won_by(draft.roll(replace(looking, deed="Seeing through a disguise")))
        verdict = "sees through" if seen else "is taken in by"
        draft.say(f"{who.name} {verdict} {target.name}'s disguise", who, target, seen_through=seen)
