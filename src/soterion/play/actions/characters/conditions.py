"""Putting a condition on characters, or lifting it (E2)."""

from typing import Annotated, ClassVar, Literal

from soterion.errors import Refusal
from soterion.names import Index
from soterion.play.actions.base import Action, Menu
from soterion.play.actions.finding import find_targets
from soterion.play.actions.time import Hours
from soterion.play.draft.draft import Draft
from soterion.play.effects.abilities import lay_condition
from soterion.rules.abilities.conditions import TypedCondition, find_condition, remove_condition
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import PlainCondition
from soterion.rules.checks.difficulty import Difficulty, climb_ladder, read_base
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import Names, Several, Who
from soterion.rules.schema.steps import Span


class SetCondition(Action, PlainCondition):
    """Lay a condition on one character or several; or lift it. With no figures, it is the book's of that name."""

    do: Literal["condition"] = "condition"
    name: Annotated[Name, Names("condition")]
    """One of the book's, such as Dazed, or any other."""
    target: Who | None = None
    targets: Several = ()
    hours: Hours = 0
    """Added to the rounds."""
    turns: Span | None = None
    """How many of the bearer's turns it lasts."""
    resist: Difficulty | None = None
    """The difficulty of a Health check that shakes it off."""
    lift: bool = False

    menu = Menu.HEALTH
    ticks_targets = True
    preparable = True
    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}

    def play(self, draft: Draft) -> None:
        for who in find_targets(draft, self.target, self.targets):
            if self.lift:
                self._lift(draft, who)
            else:
                self._lay(draft, who)

    def _lay(self, draft: Draft, who: Character) -> None:
        if self.resist is not None:
            number = climb_ladder(read_base(self.resist, {}), (), draft.rules)
            resisting = draft.contest(who, Attribute.HEALTH, number)
            if resisting.won_by(draft.roll(resisting)):
                draft.say(f"{who.name} shakes off {self.name}", who, afflicted=False)
                return
        figures = self.model_dump(include={"modifier", "damage", "rounds", "turns"})
        condition = TypedCondition(condition=self.name, hours=self.hours or None, **figures)
        lay_condition(draft, who, condition, replace=True)
        draft.say("", who, afflicted=True)

    def _lift(self, draft: Draft, who: Character) -> None:
        if not (old := find_condition(who, self.name, draft.book)):
            conditions = Index.of("condition", (each.name for each in who.state.conditions))
            raise Refusal(f"{who.name} is not under {self.name}{conditions.hint(self.name)}")
        draft.put(remove_condition(who, old))
        draft.say(f"{who.name} is free of {old.name}", who)
