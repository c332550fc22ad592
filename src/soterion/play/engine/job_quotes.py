"""What a job would cost, how long it would take, and its exact chances (T4)."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from soterion.errors import Forbidden, Refusal
from soterion.play.actions.crafts.jobs import Craft
from soterion.play.draft.draft import Draft
from soterion.play.engine.odds import odds
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.job import Job
from soterion.rules.checks import kits
from soterion.rules.checks.contests import Contest
from soterion.rules.equipment import crafting
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.money import Money


@dataclass(frozen=True, slots=True)
class Quote:
    job: Job
    product: str
    kit: str
    """The name of the best kit carried."""
    check: Contest
    better_kits: list[tuple[str, Fraction]]
    """The chance with each kit that is better."""
    bonuses: list[tuple[Fraction, Fraction]]
    """For armor, the chance of each craft bonus."""
    salvage: Money
    """What comes back on a failure."""


def quote_job(who: Character, job: Job, rules: Ruleset) -> Quote:
    book, check = rules.book, crafting.build_check(who, job, rules)
    skill = crafting.find_skill(job, book)
    kit, better = kits.find_best_kit(who, skill, book), kits.list_better_kits(who, skill, book)
    return Quote(
        job,
        crafting.describe_product(job, book),
        kit.name if kit else "",
        check,
        [(row.name, crafting.build_check(who, job, rules, row).chance) for row in better],
        list(crafting.list_bonus_chances(job, check, rules).items()),
        crafting.price_salvage(job, rules),
    )


def quote_craft(table: Table, action: Craft, book: Book, seat: str | None) -> tuple[Quote, str]:
    """Return the quote for a `craft` action, and why it would be refused just now, if it would."""
    draft = Draft(table, book, None, seat=seat, force=False)
    if seat:
        with suppress(Refusal):  # One who is down may still look.
            action.permit(draft)
    who = draft.who(action.actor)
    quote = quote_job(who, action.plan(draft, who), draft.rules)
    try:
        odds(table, action, book, seat)
    except (Refusal, Forbidden) as refusal:
        return quote, str(refusal)
    return quote, ""
