"""Letting days pass (T6).

Days on which nothing changes but amounts are played together, so a year costs no more than a week.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.actions.crafts.jobs import finish_job
from soterion.play.actions.days.accounts import Account, Keep
from soterion.play.actions.requirements import require_resisted
from soterion.play.actions.time import Rest, wait
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.play.effects.burning import advance_clock
from soterion.play.effects.round_ends import RoundEnds
from soterion.play.effects.wounds import update_character
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import after_rounds, is_awake, status, vitals
from soterion.rules.equipment import crafting, days
from soterion.rules.equipment.days import ROUNDS_A_DAY, Pastime
from soterion.rules.schema.enums import Status
from soterion.rules.schema.fields import Whole
from soterion.rules.schema.money import Money
from soterion.rules.schema.spans import DAY, HOUR, Span, count_seconds, format_count, format_span
from soterion.rules.schema.steps import SECONDS_A_ROUND


class PassDays(Action):
    """Let days pass: each of the party crafts, works or rests, and pays for its keep or eats its rations."""

    do: Literal["pass-days"] = "pass-days"
    days: Annotated[int, Field(ge=1, le=limits.DAYS_AT_ONCE), Whole] = 1
    travel: bool = False
    """The party is on the road, where nobody crafts, works or rests all day, and each eats a ration a day."""
    ask: bool = False
    """When a job's days are done, leave its Craft check for its maker to roll."""

    def play(self, draft: Draft) -> None:
        _Days(draft, travel=self.travel, rest=True, ask=self.ask).play(self.days)


class PassTime(Action):
    """Let any length of time pass: its whole days with their work and upkeep, and the remainder as a rest or a wait."""

    do: Literal["pass-time"] = "pass-time"
    span: Span
    """Such as "90 min", "8 hours", "7 days" or "a week". A month is 30 days."""
    rest: bool = True
    """If false, the hours are only a wait, and a day with no job or work heals no more than a night's sleep."""
    travel: bool = False
    """The days are spent on the road."""
    ask: bool = False
    """When a job's days are done, leave its Craft check for its maker to roll."""

    def play(self, draft: Draft) -> None:
        start, total = draft.table.clock, count_seconds(self.span)
        whole_days, seconds = divmod(total, DAY)
        if whole_days:
            _Days(draft, travel=self.travel, rest=self.rest, ask=self.ask).play(whole_days)
        if self.rest and seconds >= HOUR:
            hours, seconds = divmod(seconds, HOUR)
            Rest(hours=hours).play(draft)
        if seconds:
            wait(draft, seconds // SECONDS_A_ROUND, format_span(seconds))
        draft.change(clock=start.after_seconds(total))  # a minute is not a whole number of rounds


@dataclass(frozen=True, slots=True)
class _Plan:
    """How one party member spends today, and the number of days for which that is sure to stay the same."""

    pastime: Pastime
    keep: Keep
    lasts: int


class _Days:
    """Plays the days that one action lets pass, in stretches during which nobody's plan changes."""

    def __init__(self, draft: Draft, *, travel: bool, rest: bool, ask: bool) -> None:
        self.draft, self.travel, self.rest, self.ask = draft, travel, rest, ask
        self.upkeep = days.price_upkeep(draft.rules)
        self.accounts = {who.id: Account(who, self._price_month(who)) for who in draft.table.living_party}

    def _price_month(self, who: Character) -> Money:
        skill = days.find_work(who, self.draft.rules)
        return days.price_month(who, skill, self.draft.rules) if skill else Money(0)

    def play(self, number: int) -> None:
        draft = self.draft
        self._require_ready(number)
        passes = f"{format_count(number, 'day')} {'passes' if number == 1 else 'pass'}"
        draft.say(f"{passes} {'on the road' if self.travel else 'in town'}", days_passed=number)
        ends = RoundEnds(draft)
        while number:
            plans, stretch = self._plan_stretch(number)
            self._end_rounds(ends, stretch)
            living = [key for key in plans if not draft.table[key].state.dead]
            for key in living:
                self._settle_days(draft.table[key], plans[key], stretch)
            for key in (key for key in living if plans[key].pastime is Pastime.JOB):
                self._advance_job(draft.table[key], stretch)
            number -= stretch
        for account in self.accounts.values():
            account.report(draft)
        draft.say("", hungry=[draft.table[key].name for key, it in self.accounts.items() if it.kept[Keep.HUNGER]])

    def _require_ready(self, number: int) -> None:
        draft = self.draft
        if draft.table.fight:  # cannot be forced, since the fight's slots, aims and rounds would not move on
            raise Refusal("Days cannot pass in a fight; end it first")
        if draft.table.clock.day + number > limits.DAYS:
            raise Refusal(f"The clock ends at day {limits.DAYS:,}; set it back first")
        for who in draft.table.living_party:
            able = status(who, draft.rules) is not Status.DYING or draft.rules.rulings.dying_can_rest
            draft.require(able, f"{who.name} is dying and cannot rest; give First Aid first")
            require_resisted(draft, who)
            grips.let_go(draft, who)

    def _plan_stretch(self, most: int) -> tuple[dict[str, _Plan], int]:
        """Plan today for each of the party in turn. Return the plans, and for how many days all of them hold."""
        table, book = self.draft.table, self.draft.book
        stock = {Keep.COMMON_RATION: days.count_rations(table.common.holder, book), Keep.COMMON_PURSE: 0}
        if self.upkeep and not self.travel and table.rulings.upkeep_from_common_purse:
            stock[Keep.COMMON_PURSE] = table.common.purse.copper // self.upkeep.copper
        left, plans = dict(stock), {}
        for who in table.living_party:
            plans[who.id] = plan = self._plan(who, left, most)
            if plan.keep in left:
                left[plan.keep] -= 1
        shared = (stock[keep] // (stock[keep] - left[keep]) for keep in stock if stock[keep] > left[keep])
        return plans, max(1, min([most, *shared, *(each.lasts for each in plans.values())]))

    def _plan(self, who: Character, common: dict[Keep, int], most: int) -> _Plan:
        rules = self.draft.rules
        pastime = days.choose_pastime(who, rules, travel=self.travel, rest=self.rest)
        keep, lasts = self._find_keep(who, pastime, common, most)
        changes = [lasts, *(each.rounds // ROUNDS_A_DAY for each in who.state.conditions if each.rounds)]
        if who.job and pastime is Pastime.JOB:
            changes.append(who.job.days_left)
        tonight = who if status(who, rules) is Status.DYING else after_rounds(who, ROUNDS_A_DAY, rules)
        if tonight.state.dead or (keep is not Keep.HUNGER and not self.travel and not is_awake(tonight, rules)):
            changes.append(1)  # they may be dead tomorrow, or wake and go to work
        return _Plan(pastime, keep, min(changes))

    def _find_keep(self, who: Character, pastime: Pastime, common: dict[Keep, int], most: int) -> tuple[Keep, int]:
        """Return today's keep, and for how many days it lasts. The caller allows for shared supplies running out."""
        if not (self.draft.table.rulings.road_needs_rations if self.travel else self.upkeep):
            return Keep.FREE, most
        account, working = self.accounts[who.id], pastime is Pastime.WORK
        if not self.travel and who.purse + account.price_work(working) - account.price_work() >= self.upkeep:
            loss = self.upkeep - days.price_days(account.month, working)
            return Keep.PURSE, who.purse.copper // loss.copper if loss.copper > 0 else most
        lasts = 1 if working else most  # by tomorrow, a worker's wages may cover the upkeep
        if common[Keep.COMMON_PURSE]:
            return Keep.COMMON_PURSE, lasts
        if own := days.count_rations(who, self.draft.book):
            return Keep.RATION, min(lasts, own)
        return Keep.COMMON_RATION if common[Keep.COMMON_RATION] else Keep.HUNGER, lasts

    def _end_rounds(self, ends: RoundEnds, stretch: int) -> None:
        """Advance the clock and end the rounds. As in a rest, dying party members who may rest do not bleed."""
        draft, party = self.draft, self.draft.table.living_party
        spared = {who.id for who in party if status(who, draft.rules) is Status.DYING}
        advance_clock(draft, stretch * ROUNDS_A_DAY)
        ends.play(stretch * ROUNDS_A_DAY, {who.id for who in draft.table.characters} - spared)
        for who in party:
            lives = not draft.table[who.id].state.dead
            draft.require(lives, f"{who.name} would die of a condition in that time; lift it first")

    def _settle_days(self, who: Character, plan: _Plan, stretch: int) -> None:
        """Pay a character's wages, charge their keep and heal them by sleep, for `stretch` days."""
        draft, account, book = self.draft, self.accounts[who.id], self.draft.book
        earlier, common, cost = account.price_work(), draft.table.common, self.upkeep.times(stretch)
        account.spent[plan.pastime] += stretch
        account.kept[plan.keep] += stretch
        who = who.but(purse=who.purse + account.price_work() - earlier)
        match plan.keep:
            case Keep.PURSE:
                who = who.but(purse=who.purse - cost)
            case Keep.COMMON_PURSE:
                draft.change(common=common.but(purse=common.purse - cost))
            case Keep.RATION:
                who = days.eat_rations(who, stretch, book)
            case Keep.COMMON_RATION:
                draft.change(common=common.as_held_by(days.eat_rations(common.holder, stretch, book)))
        mended = days.sleep(who.back_on_the_ground(), stretch, plan.pastime, draft.rules, fed=plan.keep != Keep.HUNGER)
        before, after = vitals(who, draft.rules), vitals(mended, draft.rules)
        account.health += after.health - before.health
        account.core += after.core - before.core
        update_character(draft, mended)

    def _advance_job(self, who: Character, stretch: int) -> None:
        assert who.job, "only a character with a job spends days on it"
        job = who.job.but(days_done=who.job.days_done + stretch)
        who = self.draft.put(who.but(job=job))
        if job.days_left:
            return
        if self.ask:
            product = crafting.describe_product(job, self.draft.book)
            self.draft.say(f"{who.name}'s job ends, and {product} depends on a Craft check", who)
        else:
            finish_job(self.draft, who)
