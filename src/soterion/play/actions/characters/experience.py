"""Awarding experience."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.finding import find_several
from soterion.play.draft.draft import Draft, players_if
from soterion.play.state.audience import has_open_numbers
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.experience import experience, level_is_due, points_for
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Origin
from soterion.rules.schema.fields import Line, Whole
from soterion.rules.schema.lookups import Several
from soterion.rules.terms import Breakdown, Term


class Award(Action):
    """Give points of experience to each of some characters."""

    do: Literal["award"] = "award"
    targets: Annotated[Several, Offered("To", among="the party", needed=True)] = ()
    """By default, all of the party who are alive."""
    points: Annotated[int, Field(ge=1, le=limits.EXPERIENCE), Whole]
    reason: Annotated[Line, Offered("For")] = ""

    label = "Award experience"
    menu = Menu.HEALTH

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        return {"targets": [who.id for who in table.living_party]}

    def play(self, draft: Draft) -> None:
        earners = find_several(draft, self.targets, "targets") or draft.table.living_party
        if not earners:
            raise Refusal("There is nobody in the party to earn it")
        for shown in (True, False):
            if group := [who for who in earners if has_open_numbers(who) is shown]:
                gains = f"{listed(who.name for who in group)} {'each gain' if group[1:] else 'gains'} {self.points:,}"
                reason = f": {self.reason}" if self.reason else ""
                draft.say(f"{gains} experience{reason}", audience=players_if(shown), experience=self.points)
        for who in earners:
            self._add(draft, who)

    def _add(self, draft: Draft, who: Character) -> None:
        rulings, level = draft.table.rulings, who.level + 1
        now = draft.put(who.but(experience=experience(who, rulings) + self.points))
        if level_is_due(now, rulings) and not level_is_due(who, rulings):
            needed = Breakdown((Term(f"Points for level {level}", points_for(level, rulings), Origin.RULING, "C6"),))
            draft.say(f"{who.name} is due level {level}", who, vague="", terms=needed)
