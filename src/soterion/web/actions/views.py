"""Views that show an action's generated form, preview its odds, and take the action."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict

from soterion.dice.sources import DiceWanted
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action, Move
from soterion.play.actions.combat.use_ability import Use
from soterion.play.actions.time import SetClock
from soterion.play.state.checks import SKILL_FIELDS
from soterion.rules.checks.skills import is_swayed_by_attitude
from soterion.rules.combat.archery import RAPID_SHOTS
from soterion.rules.combat.attacks import BARE_HANDS, Circumstances, weapon_skill
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.receipts import NOT_YET
from soterion.web.auth.visit import Visit
from soterion.web.forms.ability import fit_to_ability
from soterion.web.forms.inputs import NEEDS_A_TICK, Input, expand_picks, inputs, read_answers
from soterion.web.forms.options import Offer, find_option, is_hidden
from soterion.web.forms.preview import Preview, is_a_roll, preview
from soterion.web.replies import report_played
from soterion.web.storage.stale_forms import slot

_ADJUSTMENTS = {"steps", "modifier", "aware", "thrown", "motion", "wind", "distance_ft", "weapon", "roll_others"}
_NARRATORS_OWN = {"secret", "veiled", "roll_others"}
_FIRST = ("actor", "actors[]", "skill", "attribute", "target", "targets[]", "device", "item", "name", "difficulty")
_CHARACTERS = {"character", "characters", "shots"}
_FROM_THE_MAP = ("approach", "at", "door", "chest")  # A form carries these as hidden inputs.


def build_offer(visit: Visit, action: type[Action], given: QueryDict) -> Offer:
    book = visit.loaded.book
    actor_id = find_option(given.get("actor", ""), Offer(visit.seen, book).of("character"))
    figure = next((each for each in visit.seen.characters.values() if each.id == actor_id), None)
    actor = figure.numbers.sheet if figure and figure.numbers else None
    skill = book.known_skill(given.get("skill") or action.situations_from)
    if actor and "weapon" in action.model_fields:
        named = given.get("weapon")
        weapon = next((each for each in actor.wielded if named in (each.id, each.name) or not named), BARE_HANDS)
        skill = weapon_skill(weapon, visit.loaded.rules)
    return Offer(visit.seen, book, actor, skill, action)


def _select_inputs(visit: Visit, offer: Offer, given: QueryDict) -> list[Input]:
    action, narrator = offer.action, visit.viewer.narrator
    others_roll = is_a_roll(action) and "target" in action.model_fields
    unwanted = set(Action.model_fields) - ({"roll_others"} if others_roll else set())
    if seat := visit.viewer.seat:
        unwanted |= _NARRATORS_OWN | action.list_narrators_fields(visit.loaded.table, visit.loaded.table[seat])
        unwanted |= {"difficulty"} if any(map(given.get, ("door", "chest", "device"))) else set()  # it has its own
    unwanted.add("makes")  # On screen, things are made by a job.
    unwanted |= {"target"} if action.ticks_targets else set()
    if offer.actor:
        unwanted |= action.needless_fields(offer.actor)
    if not narrator and any(each.resisting and each.id == given.get("check") for each in visit.loaded.table.asks):
        unwanted.add("decline")
    if "skill" in action.model_fields:
        unwanted |= {name for name, owner in SKILL_FIELDS.items() if owner != (offer.skill and offer.skill.effect)}
        unwanted |= {"attribute"} if given.get("skill") else {"skill"} if given.get("attribute") else set()
    viewer = ("everyone", "the Narrator") if narrator else ("everyone",)
    passed_on = [name for name in _FROM_THE_MAP if issubclass(action, Move) and given.get(name)]
    offered = (each for each in inputs(action, given) if each.offered.to in viewer or each.name in passed_on)
    shown = (each for each in offered if each.name.removesuffix("[]") not in unwanted)
    return sorted(shown, key=lambda each: _FIRST.index(each.name) if each.name in _FIRST else len(_FIRST))


def build_inputs(visit: Visit, offer: Offer, given: QueryDict) -> list[Input]:
    shown = _select_inputs(visit, offer, given)
    for each in (each for each in shown if each.names):
        each.options = offer.characters(each.offered.among) if each.names in _CHARACTERS else offer.of(each.names)
        each.widget = {"goods": "suggest", "condition": "suggest", "shots": "shots"}.get(each.names, each.widget)
        if each.name == "targets[]" and offer.action.ticks_targets:
            each.required, each.label = True, "Who"
        elif each.name in ("target", "targets[]") and offer.actor:
            each.options = [option for option in each.options if option[0] != offer.actor.id]
        if each.names == "shots":
            each.values = (given.getlist(each.name) + [""] * RAPID_SHOTS)[:RAPID_SHOTS]
        if each.widget != "suggest":
            each.values = [value and find_option(value, each.options) for value in each.values]
        if each.names == "waiting check":  # never left to be whichever is the oldest by then
            waiting = [key for key, _ in each.options]
            each.values, each.required = [each.value] if each.value in waiting else waiting[:1], True
        if each.name == "actor" and visit.player:
            each.widget = "hidden"
    for each in (each for each in shown if each.name in _FROM_THE_MAP and each.offered.to == "nobody"):
        each.widget = "hidden"
    return shown


def _read_initial_values(visit: Visit, action: type[Action]) -> QueryDict:
    given = expand_picks(visit.request.GET)
    if visit.viewer.seat and "actor" in action.model_fields:
        given["actor"] = visit.viewer.seat
    if action.ticks_targets and (target := given.get("target")):
        given.appendlist("targets[]", target)
    if visit.viewer.narrator and NEEDS_A_TICK not in given:  # a form that is drawn again keeps its ticks
        suggested = action.suggested(visit.loaded.table, visit.loaded.rules)
        for each in inputs(action, given):
            given.setlistdefault(each.name, suggested.get(each.name.removesuffix("[]"), []))
    skill = visit.loaded.book.known_skill(given.get("skill", ""))
    if "target" in action.model_fields and "target" not in given and is_swayed_by_attitude(skill):
        # A Bluff on nobody would be easier than one on the only person who is there to hear it.
        people = [each for each in visit.seen.characters.values() if each.bystander and not each.away]
        if len(people) == 1 and not is_hidden(people[0]):
            given["target"] = people[0].id
    return given


def _submit_untouched(do: str, shown: list[Input]) -> QueryDict:
    """Return what the form would send if nothing were changed, so that the first odds match it."""
    sent = QueryDict(mutable=True)
    sent["do"] = do
    for each in shown:
        sent.setlist(each.name, each.sent)
        if each.needs_a_tick:
            sent.appendlist(NEEDS_A_TICK, each.name)
    return sent


def _build_preview(visit: Visit, sent: QueryDict) -> Preview:
    usually_rolls = is_a_roll(ACTIONS.get(sent.get("do", ""), Action))
    return preview(visit.loaded.table, visit.loaded.book, visit.viewer.seat, sent, usually_rolls=usually_rolls)


def _describe_climb(offer: Offer) -> dict[str, Any]:
    """Return the template's context for the climb that a Climb check would continue, if there is one."""
    ascent = offer.actor and offer.skill and offer.skill.effect == "climb" and offer.actor.state.ascent
    if not ascent:
        return {}
    called = ascent.wall and ascent.wall.difficulty
    return {"climber": offer.actor, "ascent": ascent, "wall": dict(offer.of("difficulty")).get(str(called), called)}


@at_table
def form(visit: Visit) -> HttpResponse:
    do = visit.request.GET.get("do", "")
    if do not in ACTIONS or not ACTIONS[do].has_form:
        raise Http404
    action = ACTIONS[do]
    given = _read_initial_values(visit, action)
    offer = build_offer(visit, action, given)
    shown = build_inputs(visit, offer, given)
    shown, sentence, title = fit_to_ability(shown, offer) if action is Use else (shown, "", "")
    coming = _build_preview(visit, _submit_untouched(do, shown))
    tucked = {*action.tucked, *(_ADJUSTMENTS if "difficulty" in action.model_fields else ())}
    usual = {each.name: each.values for each in inputs(action, QueryDict())}
    aimed = action is Use or issubclass(action, Circumstances)
    doubted = is_swayed_by_attitude(offer.skill) and offer.skill and offer.skill.opposed_by and given.get("target")
    steps = next((each for each in shown if each.name == "steps"), None)
    return visit.render(
        "actions/templates/form.html",
        do=do,
        heading=action.label,
        title_at_first=title,
        aimed=aimed,
        cover=steps if aimed or doubted else None,
        help=action.__doc__,
        sentence=sentence,
        inputs=[each for each in shown if each.name not in tucked],
        tucked=[each for each in shown if each.name in tucked],
        unfolded=any(it.name in tucked and it.values != usual[it.name] for it in shown if it.name != "weapon"),
        slot_shown=slot(visit.seen) if action.tied_to_slot else None,
        clock_shown=str(visit.seen.clock) if action is SetClock else None,
        beside=is_a_roll(action) or coming.odds,
        preview=coming,
        **_describe_climb(offer),
    )


@at_table
def form_odds(visit: Visit) -> HttpResponse:
    return visit.render("actions/templates/odds.html", preview=_build_preview(visit, visit.request.GET))


@post_at_table
def act(visit: Visit) -> HttpResponse:
    """Take an action. If the request has `keypad` and the action rolls dice, ask for a die instead."""
    sent = visit.request.POST
    try:
        return report_played(visit.act(read_answers(sent) | ({"dice": ()} if "keypad" in sent else {})))
    except DiceWanted as wanted:
        return visit.render("actions/templates/die_wanted.html", status=NOT_YET, wanted=wanted)
