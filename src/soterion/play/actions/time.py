"""Setting the clock, waiting and resting (H3)."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.requirements import require_resisted
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.play.effects.burning import advance_clock, burn_lights
from soterion.play.effects.round_ends import RoundEnds, end_rounds
from soterion.play.effects.wounds import update_character
from soterion.play.state.clock import Clock, Day, Hour, Sixtieths
from soterion.play.state.table import Table
from soterion.rules.characters.health import HOURS_A_REST, rested, status, vitals
from soterion.rules.characters.state import Rounds
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Status
from soterion.rules.schema.fields import Whole
from soterion.rules.schema.lookups import Who
from soterion.rules.schema.spans import format_count
from soterion.rules.schema.steps import ROUNDS_AN_HOUR

Hours = Annotated[int, Field(ge=0, le=limits.HOURS), Whole]


def wait(draft: Draft, rounds: int, span: str) -> None:
    """End so many rounds with nobody resting. `span` is their length in words."""
    fight = draft.table.fight
    draft.require(not (fight and fight.slot), "In a fight time goes slot by slot; pass, or end the fight first")
    living = [who for who in draft.table.characters if who.in_party and not who.state.dead]
    draft.say(f"Time passes: {span}")
    end_rounds(draft, rounds)
    for who in living:
        cause = listed(each.name for each in who.state.conditions if each.damage) or "an ability"
        cause = "bleeding" if status(who, draft.rules) is Status.DYING else cause
        draft.caution(not draft.table[who.id].state.dead, f"{who.name} would die of {cause} in that time")


class Wait(Action):
    """Let time pass outside a fight: the dying bleed, and conditions run out. Nobody rests."""

    do: Literal["wait"] = "wait"
    rounds: Rounds | None = None
    hours: Hours = 0

    def play(self, draft: Draft) -> None:
        if not (rounds := (self.rounds or 0) + self.hours * ROUNDS_AN_HOUR):
            raise BadInput("wait takes rounds or hours")
        spans = (format_count(n, unit) for n, unit in ((self.hours, "hour"), (self.rounds, "round")) if n)
        wait(draft, rounds, " and ".join(spans))


class SetClock(Action):
    """Set the day and hour in the game. Lights burn in the skipped time; to bleed or heal too, wait or rest."""

    do: Literal["set-clock"] = "set-clock"
    day: Day | None = None
    hour: Hour | None = None
    """From 0 to 23."""
    minute: Sixtieths | None = None

    label = "Set the clock"

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        return {part: [str(getattr(table.clock, part))] for part in ("day", "hour", "minute")}

    def play(self, draft: Draft) -> None:
        now = draft.table.clock
        if not (given := self.model_dump(include={"day", "hour", "minute"}, exclude_none=True)):
            raise BadInput("set-clock takes a day, an hour or a minute")
        clock = Clock(**{"day": now.day, "hour": now.hour, "minute": now.minute if self.hour is None else 0} | given)
        draft.change(clock=clock)
        draft.say(f"The time is now {clock}")
        burn_lights(draft, clock.count_rounds_since(now))


class Rest(Action):
    """Rest for some hours: every 8 mend the Health Pool, and every 24 a point of Core."""

    do: Literal["rest"] = "rest"
    actor: Who | None = None
    """With nobody named the party rests as one, and the time passes for everyone."""
    hours: Hours = 8

    other_spellings: ClassVar[dict[str, str]] = {"target": "actor"}

    def play(self, draft: Draft) -> None:
        rules, rounds = draft.rules, self.hours * ROUNDS_AN_HOUR
        draft.require(not draft.table.fight, "Nobody rests in a fight; end it first")
        resting = [draft.who(self.actor)] if self.actor else draft.table.living_party
        if not resting or resting[0].state.dead:
            raise Refusal(f"{resting[0].name} is dead" if resting else "There is nobody in the party to rest")
        spared = {who.id for who in resting if status(who, rules) is Status.DYING}
        for who in resting:
            able = who.id not in spared or rules.rulings.dying_can_rest
            draft.require(able, f"{who.name} is dying and cannot rest; give First Aid first")
            require_resisted(draft, who)
            grips.let_go(draft, who)
        if not self.actor:
            draft.say(f"The party rests {format_count(self.hours, 'hour')}")
            advance_clock(draft, rounds)
        else:
            burn_lights(draft, rounds, {who.id for who in resting})
        ends = RoundEnds(draft)
        by_stretches = {who.id for who in resting if who.id in ends.owners} - spared
        passing = {who.id for who in (resting if self.actor else draft.table.characters)} - spared
        ends.play(rounds, passing - by_stretches)
        for who in resting:
            self._recover(draft, who.id, ends if who.id in by_stretches else None)
            lives = not draft.table[who.id].state.dead
            draft.require(lives, f"{who.name} would die of a condition while resting; lift it first")

    def _recover(self, draft: Draft, sleeper: str, ends: RoundEnds | None) -> None:
        """Rest and log the gains. With `ends`, the character's rounds have yet to pass.

        They then pass 8 hours at a time while it is hurt, since waking or a refilled pool restarts a round-end ability.
        """
        rules, left, health, core = draft.rules, self.hours, 0, 0
        adding_up = Ruleset(draft.book, rules.rulings.but(rests_add_up=True))
        while True:
            state, hours = draft.table[sleeper].state, left
            if ends:
                if state.wounds or state.core_wounds:
                    hours = min(left, HOURS_A_REST - state.rested_hours % HOURS_A_REST)
                ends.play(hours * ROUNDS_AN_HOUR, {sleeper})
            who, left = draft.table[sleeper], left - hours
            if who.state.dead:
                return
            mended = rested(who.back_on_the_ground(), hours, adding_up if left else rules)
            before, after = vitals(who, rules), vitals(mended, rules)
            health, core = health + after.health - before.health, core + after.core - before.core
            if not left:
                break
            update_character(draft, mended)
        rests = f"{who.name} rests {format_count(self.hours, 'hour')}"
        mends = (("Health Pool", health), ("Core", core))
        idle = "nothing more" if ends else "no change"
        gains = ", ".join(f"{part} +{points}" for part, points in mends if points) or idle
        draft.say(f"{rests}: {gains}", who, vague=rests)
        update_character(draft, mended)
