"""Choosing paid work (T5), and rolling for a job whose days are done."""

from typing import Literal

from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Menu
from soterion.play.actions.crafts.jobs import finish_job
from soterion.play.draft.draft import Draft
from soterion.rules.equipment import crafting, days
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import SkillId, Who
from soterion.rules.schema.spans import format_count


class Work(Action):
    """Take paid work in a craft or profession, for the days in town that are not spent on a job."""

    do: Literal["work"] = "work"
    actor: Who
    skill: SkillId | None = None
    """With none, stop working."""

    label = "Work for wages"
    menu = Menu.GOODS
    for_players = True
    while_down = True

    def play(self, draft: Draft) -> None:
        who, rules = draft.who(self.actor), draft.rules
        if who.state.dead or not who.in_party:
            raise Refusal(f"{who.name} is dead" if who.in_party else "Only the party spends its days at work")
        if not (name := self.skill):
            draft.put(who.having(work=None))
            draft.say(f"{who.name} takes no paid work", who)
            return
        skill = located(lambda: draft.known_book.skill(name), "skill")
        paid = listed(each.name for each, _ in days.list_work(who, rules))
        instead = f"; {who.name} can work at {paid}" if paid else ""
        if not (month := days.price_month(who, skill, rules)):
            raise Refusal(f"{who.name} has no rank in {skill.name}{instead}")
        draft.require(days.is_paid(who, skill, rules), f"Nobody pays {who.name} for {skill.name}{instead}")
        draft.put(who.having(work=skill.id))
        draft.say(f"{who.name} takes work at {skill.name}, for {month} in {days.DAYS_A_MONTH} days", who)


class FinishJob(Action):
    """Roll the Craft check of a job whose days are done, where the Narrator asked its maker to."""

    do: Literal["finish-job"] = "finish-job"
    actor: Who

    label = "Finish the job"
    for_players = True
    while_down = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if not who.job:
            raise Refusal(f"{who.name} is not making anything")
        draft.require(not who.job.days_left, f"{who.name}'s job has {format_count(who.job.days_left, 'day')} to go")
        draft.require(not crafting.is_stalled(who, draft.book), f"{who.name} needs a crafting kit to finish the job")
        finish_job(draft, who)
