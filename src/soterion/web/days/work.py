"""The dialog for choosing how a character spends their days, and the prompt to roll a job's Craft check."""

from fractions import Fraction
from typing import NamedTuple

from django.http import HttpResponse

from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.equipment import crafting, days
from soterion.rules.schema.book import Book, Ruleset
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw


class DueJob(NamedTuple):
    """A job whose days are done, and the odds of its check."""

    who: Character
    product: str
    needed: int
    chance: Fraction


def list_due_jobs(table: Table, book: Book) -> list[DueJob]:
    found = []
    for who in table.living_party:
        if who.job and not who.job.days_left:
            check = crafting.build_check(who, who.job, Ruleset(book, table.rulings))
            found.append(DueJob(who, crafting.describe_product(who.job, book), check.needed, check.chance))
    return found


def draw_due_jobs(visit: Visit) -> str:
    """Draw the prompt to roll for each job that waits: for the Narrator all of them, and for a player their own."""
    seat = visit.viewer.seat
    jobs = [each for each in list_due_jobs(visit.loaded.table, visit.loaded.book) if seat in (None, each.who.id)]
    return draw("days/templates/due_jobs.html", jobs=jobs, narrator=not seat, urls=visit.urls) if jobs else ""


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    who, rules = visit.own_sheet(visit.request.GET.get("name")), visit.loaded.rules
    return visit.render(
        "days/templates/work.html",
        who=who,
        product=who.job and crafting.describe_product(who.job, rules.book),
        offers=days.list_work(who, rules),
        working=days.find_work(who, rules),
        upkeep=days.price_upkeep(rules),
        rations=days.count_rations(who, rules.book),
    )
