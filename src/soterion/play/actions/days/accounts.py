"""Totals of how one party member spent the days that passed, and the log line that reports them."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from soterion.names import listed
from soterion.play.draft.draft import Draft
from soterion.rules.characters.character import Character
from soterion.rules.equipment import crafting, days
from soterion.rules.equipment.days import Pastime
from soterion.rules.schema.enums import Origin
from soterion.rules.schema.money import Money
from soterion.rules.schema.spans import format_count
from soterion.rules.terms import Breakdown, Term


class Keep(Enum):
    """How a character's food and lodging are met for a day."""

    FREE = auto()
    PURSE = auto()
    COMMON_PURSE = auto()
    RATION = auto()
    COMMON_RATION = auto()
    HUNGER = auto()


@dataclass
class Account:
    """A character's days, counted by pastime and by kind of keep, and the Health and Core that they regained."""

    start: Character
    month: Money
    """The character's wages for 30 days."""
    spent: Counter[Pastime] = field(default_factory=Counter)
    kept: Counter[Keep] = field(default_factory=Counter)
    health: int = 0
    core: int = 0

    def price_work(self, more_days: int = 0) -> Money:
        """Return the wages for the days worked and `more_days`. They are priced together, to round only once (T5)."""
        return days.price_days(self.month, self.spent[Pastime.WORK] + more_days)

    def _describe_pastime(self, pastime: Pastime, draft: Draft) -> str:
        span, skill = format_count(self.spent[pastime], "day"), days.find_work(self.start, draft.rules)
        if pastime is Pastime.JOB and (job := self.start.job):
            left = job.days_left - self.spent[pastime]
            making = f"spends {span} making {crafting.describe_product(job, draft.book)}"
            return f"{making} ({left} to go)" if left else making
        if pastime is Pastime.WORK and skill:
            return f"earns {self.price_work()} in {span} at {skill.name}"
        return {Pastime.REST: "rests", Pastime.TRAVEL: "travels"}.get(pastime, "is up and about for") + f" {span}"

    def _describe_keep(self, keep: Keep, draft: Draft) -> str:
        number = self.kept[keep]
        cost, rations = days.price_upkeep(draft.rules).times(number), format_count(number, "ration")
        return {
            Keep.FREE: "",
            Keep.PURSE: f"pays {cost} of upkeep",
            Keep.COMMON_PURSE: f"takes {cost} from the common purse",
            Keep.RATION: f"eats {rations}",
            Keep.COMMON_RATION: f"eats {rations} from the common stash",
            Keep.HUNGER: f"goes hungry for {format_count(number, 'day')}",
        }[keep]

    def _explain_money(self, draft: Draft) -> Breakdown | None:
        upkeep, worked, paid = days.price_upkeep(draft.rules), self.spent[Pastime.WORK], self.kept[Keep.PURSE]
        wages = f"{format_count(worked, 'day')} of work, at {self.month} for {days.DAYS_A_MONTH} days"
        keep = f"{format_count(paid, 'day')} of upkeep, at {upkeep} each"
        terms = Breakdown.of(
            Term(wages, self.price_work().copper, Origin.RULING, "T5", is_money=True),
            Term(keep, -upkeep.copper * paid, Origin.RULING, "T6", is_money=True),
        )
        return terms if terms.terms else None

    def report(self, draft: Draft) -> None:
        who = draft.table[self.start.id]
        if not self.spent:
            return
        deeds = [self._describe_pastime(each, draft) for each in self.spent]
        deeds += filter(None, (self._describe_keep(each, draft) for each in self.kept))
        mends = (("Health Pool", self.health), ("Core", self.core))
        gains = ", ".join(f"{part} +{points}" for part, points in mends if points)
        text = f"{who.name} {listed(deeds)}"
        draft.say(f"{text}: {gains}" if gains else text, who, terms=self._explain_money(draft))
        if crafting.is_stalled(who, draft.book):
            draft.say(f"{who.name}'s job waits for a crafting kit", who)
