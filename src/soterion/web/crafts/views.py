"""The Crafting dialog: what a character's crafts can make, a job's quote, and the job under way."""

from typing import Any

from django.http import HttpResponse

from soterion.errors import BadInput, Refusal
from soterion.play.actions import read_action
from soterion.play.actions.crafts.jobs import Craft
from soterion.play.engine.job_quotes import quote_craft, quote_job
from soterion.play.views.known_content import filter_book_for_players
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.job import Job
from soterion.rules.checks import kits
from soterion.rules.equipment import crafting
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Size
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.inputs import read_answers


def _find_book(visit: Visit) -> Book:
    loaded = visit.loaded
    return loaded.book if visit.viewer.narrator else filter_book_for_players(loaded.table, loaded.book)


def _find_kit_sellers(visit: Visit, who: Character, skill: Skill) -> dict[str, Any]:
    """Return where the character can buy a better kit for this craft just now."""
    book = _find_book(visit)
    names = kits.name_better_kits(who, skill, book)
    present = (each for each in visit.seen.characters.values() if not each.away and each.id != who.id)
    return {
        "merchants": [each for each in present if any(it.quantity and it.name in names for it in each.shop or ())],
        "first_kit": kits.lacks_kit(who, skill, book),
        "catalogue": visit.viewer.narrator or visit.loaded.table.scenes.has_catalogue,
    }


def _describe_craft(visit: Visit, who: Character, skill: Skill, book: Book) -> dict[str, Any]:
    rules = visit.loaded.rules
    sets: dict[str, list[crafting.Recipe]] = {"": []}
    for recipe in crafting.list_recipes(who, skill, book, rules):
        sets.setdefault(recipe.part_of, []).append(recipe)
    # The chance is the same for all that a craft makes.
    quote = quote_job(who, Job(skill=skill.id, item=Item(name=skill.name)), rules)
    sellers = kits.lacks_kit(who, skill, book) and _find_kit_sellers(visit, who, skill)
    return {"skill": skill, "quote": quote, "sellers": sellers, "recipes": sets.pop(""), "sets": list(sets.items())}


@at_table
def show_crafts(visit: Visit) -> HttpResponse:
    """Show the job under way, or else what the character's crafts can make, or the one craft that is asked for."""
    asked, book, rules = visit.request.GET, _find_book(visit), visit.loaded.rules
    who = visit.own_sheet(asked.get("name"))
    if job := who.job:
        return visit.render(
            "crafts/templates/job.html",
            who=who,
            quote=quote_job(who, job, rules),
            progress=crafting.describe_progress(who, rules.book),
            refund=crafting.price_refund(job, rules),
        )
    every = {key: skill for key, skill in book.skills.items() if skill.effect == "craft" and skill.attribute}
    shown = [every[asked["skill"]]] if asked.get("skill") in every else crafting.list_crafts(who, book)
    return visit.render(
        "crafts/templates/crafts.html",
        who=who,
        crafts=[_describe_craft(visit, who, skill, book) for skill in shown],
        others=[skill for skill in every.values() if skill not in shown],
    )


def _describe_quote(visit: Visit, fields: dict[str, Any]) -> dict[str, Any]:
    try:
        action = read_action(fields | {"do": "craft"}, _find_book(visit))
        assert isinstance(action, Craft)
        quote, why_not = quote_craft(visit.loaded.table, action, visit.loaded.book, visit.viewer.seat)
    except (BadInput, Refusal) as fault:
        return {"why_not": str(fault)}
    who, skill = visit.own_sheet(action.actor), crafting.find_skill(quote.job, visit.loaded.book)
    return {"quote": quote, "why_not": why_not, "sellers": quote.better_kits and _find_kit_sellers(visit, who, skill)}


@at_table
def show_job_form(visit: Visit) -> HttpResponse:
    who, item = visit.own_sheet(visit.request.GET.get("name")), visit.request.GET.get("item", "")
    context = _describe_quote(visit, {"actor": who.id, "item": item})
    if "quote" not in context:
        raise Refusal(context["why_not"])
    return visit.render("crafts/templates/form.html", who=who, item=item, sizes=list(Size), **context)


@at_table
def show_quote(visit: Visit) -> HttpResponse:
    who = visit.own_sheet(visit.request.GET.get("actor"))
    context = _describe_quote(visit, read_answers(visit.request.GET) | {"actor": who.id})
    return visit.render("crafts/templates/quote.html", who=who, **context)
