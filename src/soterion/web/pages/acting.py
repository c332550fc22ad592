"""Any action's form, its odds as the form is filled in, and taking it."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from soterion.dice.sources import DiceWanted
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import ACTIONS, read_action
from soterion.play.actions.base import Action
from soterion.play.odds import odds
from soterion.play.trial import SKILL_FIELDS
from soterion.rules.attacks import BARE_HANDS, weapon_skill
from soterion.web import store
from soterion.web.forms import Input, answers, inputs
from soterion.web.options import Offer
from soterion.web.pages.access import Visit, at_table

_TUCKED_AWAY = {"steps", "modifier", "aware", "thrown", "motion", "wind", "distance_ft", "purpose", "weapon"}
_SKILL_OF = {"see-through": "disguise", "disarm": "disarm", "wrestle": "wrestling"}
_FIRST = ("actor", "skill", "attribute", "target", "targets[]", "device", "item", "name", "difficulty")
_FREE_TEXT = {"goods"}


def _offer(visit: Visit, do: str, given: QueryDict) -> Offer:
    book, figure = visit.sitting.book, visit.seen.characters.get(given.get("actor", ""))
    actor = figure.numbers.sheet if figure and figure.numbers else None
    skill = book.known_skill(given.get("skill") or _SKILL_OF.get(do, ""))
    if actor and "weapon" in ACTIONS[do].model_fields:
        chosen = given.get("weapon")
        weapon = next((each for each in actor.wielded if each.name == chosen or not chosen), BARE_HANDS)
        skill = weapon_skill(weapon, visit.sitting.rules)
    return Offer(visit.seen, book, actor, skill)


def _inputs(visit: Visit, do: str, given: QueryDict) -> list[Input]:
    offer = _offer(visit, do, given)
    effect = offer.skill.effect if offer.skill else None
    unwanted = set(Action.model_fields)
    if "skill" in ACTIONS[do].model_fields:
        unwanted |= {name for name, owner in SKILL_FIELDS.items() if owner != effect}
        unwanted |= {"attribute"} if given.get("skill") else {"skill"} if given.get("attribute") else set()
    shown = [each for each in inputs(ACTIONS[do], given) if each.name.removesuffix("[]") not in unwanted]
    shown.sort(key=lambda each: _FIRST.index(each.name) if each.name in _FIRST else len(_FIRST))
    for each in shown:
        if each.names:
            each.options = offer.of(each.names)
            each.widget = "suggest" if each.names in _FREE_TEXT else each.widget
    return shown


def _odds(visit: Visit, given: QueryDict) -> dict[str, Any]:
    """While a form is incomplete there are no odds to show, and nothing to complain of yet."""
    sitting = visit.sitting
    try:
        action = read_action({key: value for key, value in answers(given).items() if key != "dice"}, sitting.book)
        return {"odds": odds(sitting.table, action, sitting.book, visit.viewer.player)}
    except (Refusal, Forbidden) as refusal:
        return {"warning": str(refusal)}
    except BadInput:
        return {}


@at_table
def form(visit: Visit) -> HttpResponse:
    given = visit.request.GET
    do = given.get("do", "")
    if do not in ACTIONS:
        raise Http404
    shown = _inputs(visit, do, given)
    return visit.render(
        "dialogs/action.html",
        do=do,
        heading=do.replace("-", " ").capitalize(),
        help=ACTIONS[do].__doc__,
        inputs=[each for each in shown if each.name not in _TUCKED_AWAY],
        tucked=[each for each in shown if each.name in _TUCKED_AWAY],
        rolls="difficulty" in ACTIONS[do].model_fields,
        **_odds(visit, given),
    )


@at_table
def form_odds(visit: Visit) -> HttpResponse:
    return visit.render("parts/odds.html", **_odds(visit, visit.request.GET))


@require_POST
@at_table
def act(visit: Visit) -> HttpResponse:
    try:
        store.act(visit.viewer, answers(visit.request.POST))
    except DiceWanted as wanted:
        return visit.render("parts/die_wanted.html", wanted=wanted)
    return played()


def played() -> HttpResponse:
    """Tells the page to close its dialog and catch up."""
    return HttpResponse(status=204, headers={"HX-Trigger": "played"})
