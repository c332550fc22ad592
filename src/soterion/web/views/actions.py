"""Any action's form, its odds as the form is filled in, and taking it."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from soterion.dice.sources import DiceWanted, TypedDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.forecast.analysis import roll_chart
from soterion.play.actions import ACTIONS, read_action
from soterion.play.actions.base import Action, Move
from soterion.play.actions.fighting import Delay, StartFight
from soterion.play.decide import decide
from soterion.play.odds import odds
from soterion.play.trial import SKILL_FIELDS
from soterion.rules.characters.character import PARTY
from soterion.rules.combat.archery import RAPID_SHOTS
from soterion.rules.combat.attacks import BARE_HANDS, weapon_skill
from soterion.rules.schema.enums import Status
from soterion.web.auth.access import Visit, at_table, played
from soterion.web.auth.receipts import NOT_YET
from soterion.web.forms.inputs import Input, action_label, answers, inputs
from soterion.web.forms.options import Offer, chosen
from soterion.web.storage.shown import slot

_TUCKED_AWAY = {"steps", "modifier", "aware", "thrown", "motion", "wind", "distance_ft", "weapon", "roll_others"}
_TUCKED_IN_A_CHECK = {"against", "device", "purpose", "veiled", "secret", "free"}
_NARRATORS_OWN = {"secret", "veiled", "roll_others"}
_FIRST = ("actor", "skill", "attribute", "target", "targets[]", "device", "item", "name", "difficulty")
_SKILL_OF = {"see-through": "disguise", "disarm": "disarm", "wrestle": "wrestling"}
_ROLL_WITHOUT_A_DIFFICULTY = {"answer", "start-fight", "spring"}
_ROLL_INITIATIVE = {"join", "reveal"}
_BY_ID = {"character", "characters", "shots", "device", "encounter", "wielded", "weapon", "owned"}
_OWN_PAGES = {"edit", "outfit", "set-rulings"}


def _offer(visit: Visit, do: str, given: QueryDict) -> Offer:
    book = visit.loaded.book
    actor_id = chosen(given.get("actor", ""), Offer(visit.seen, book).of("character"))
    figure = next((each for each in visit.seen.characters.values() if each.id == actor_id), None)
    actor = figure.numbers.sheet if figure and figure.numbers else None
    skill = book.known_skill(given.get("skill") or _SKILL_OF.get(do, ""))
    if actor and "weapon" in ACTIONS[do].model_fields:
        named = given.get("weapon")
        weapon = next((each for each in actor.wielded if named in (each.id, each.name) or not named), BARE_HANDS)
        skill = weapon_skill(weapon, visit.loaded.rules)
    return Offer(visit.seen, book, actor, skill)


def _rolls(visit: Visit, do: str) -> bool:
    if do == "critical-shot" and visit.seen.next:
        return False  # in a fight it only takes aim
    if do in _ROLL_INITIATIVE:
        return bool(visit.seen.next)
    return do != "ask" and ("difficulty" in ACTIONS[do].model_fields or do in _ROLL_WITHOUT_A_DIFFICULTY)


def _inputs(visit: Visit, do: str, given: QueryDict) -> list[Input]:
    offer = _offer(visit, do, given)
    effect = offer.skill.effect if offer.skill else None
    others_roll = {"target", "difficulty"} <= ACTIONS[do].model_fields.keys() and _rolls(visit, do)
    unwanted = set(Action.model_fields) - ({"roll_others"} if others_roll else set())
    unwanted |= set() if visit.viewer.narrator else _NARRATORS_OWN | ({"price"} if do == "sell" else set())
    unwanted |= {"disabled"} if do == "place-device" else set()
    if "skill" in ACTIONS[do].model_fields:
        unwanted |= {name for name, owner in SKILL_FIELDS.items() if owner != effect}
        unwanted |= {"attribute"} if given.get("skill") else {"skill"} if given.get("attribute") else set()
    shown = [each for each in inputs(ACTIONS[do], given) if each.name.removesuffix("[]") not in unwanted]
    shown.sort(key=lambda each: _FIRST.index(each.name) if each.name in _FIRST else len(_FIRST))
    for each in shown:
        if each.names:
            each.options = offer.of(each.names)
            each.widget = {"goods": "suggest", "shots": "shots"}.get(each.names, each.widget)
        if do == "loot" and each.name == "targets[]":
            fallen = (who for who in visit.seen.characters.values() if who.status is not Status.STANDING)
            each.options = [(who.id, who.name) for who in fallen]
        if each.names == "shots":
            each.values = (given.getlist(each.name) + [""] * RAPID_SHOTS)[:RAPID_SHOTS]
        if each.names in _BY_ID:
            each.values = [value and chosen(value, each.options) for value in each.values]
        if each.names == "waiting check":  # never left to be whichever is the oldest by then
            waiting = [key for key, _ in each.options]
            each.values, each.required = [each.value] if each.value in waiting else waiting[:1], True
        if each.name == "actor" and visit.player:
            each.widget = "hidden"
    return shown


def _before_the_dice(visit: Visit, action: Action) -> dict[str, Any]:
    """For an action with no odds: whose die comes first, and whether a fight would have anyone to fight."""
    table, said = visit.loaded.table, {}
    if (
        isinstance(action, StartFight)
        and len({who.side for who in table.characters if {who.id, who.name} & {*action.participants}}) == 1
    ):
        said["warning"] = "These are all on one side. Reveal an encounter or add foes, now or once the fight is on."
    try:
        decide(table, action.but(dice=()), visit.loaded.book, TypedDice(()))
    except DiceWanted as wanted:
        said["first_die"] = wanted.purpose
    return said


def _odds(visit: Visit, given: QueryDict) -> dict[str, Any]:
    """While a form is incomplete there are no odds to show, and nothing to complain of yet."""
    loaded = visit.loaded
    try:
        action = read_action({key: value for key, value in answers(given).items() if key != "dice"}, loaded.book)
        found = odds(loaded.table, action, loaded.book, visit.viewer.seat)
        if not found and visit.viewer.narrator:
            return _before_the_dice(visit, action)
        return {"odds": found, "chart": found and found.needed is not None and roll_chart(found.needed, found.extra)}
    except (Refusal, Forbidden) as refusal:
        return {"warning": str(refusal)}
    except BadInput:
        return {}


@at_table
def form(visit: Visit) -> HttpResponse:
    given = visit.request.GET.copy()
    do = given.get("do", "")
    if do not in ACTIONS or do in _OWN_PAGES:
        raise Http404
    if visit.viewer.seat and "actor" in ACTIONS[do].model_fields:
        given["actor"] = visit.viewer.seat
    if do == "start-fight":
        present = [each.id for each in visit.seen.characters.values() if not (each.away or "hidden" in each.tags)]
        given.setlistdefault("participants[]", present)
    if do == "loot":
        party = (each for each in visit.seen.characters.values() if each.side == PARTY)
        given.setdefault("carrier", next((each.id for each in party if each.status is Status.STANDING), ""))
    shown, rolls = _inputs(visit, do, given), _rolls(visit, do)
    for each in shown:
        if each.names == "waiting check":
            given.setlist(each.name, each.values)  # so that the odds are for that check
    tucked = _TUCKED_AWAY if "difficulty" in ACTIONS[do].model_fields else set()
    tucked = tucked | _TUCKED_IN_A_CHECK if "skill" in ACTIONS[do].model_fields else tucked
    return visit.render(
        "actions/form.html",
        do=do,
        heading=action_label(do),
        help=ACTIONS[do].__doc__,
        inputs=[each for each in shown if each.name not in tucked],
        tucked=[each for each in shown if each.name in tucked],
        unfolded=any(each.name in tucked and given.get(each.name) for each in shown if each.name != "weapon"),
        slot_shown=slot(visit.seen) if issubclass(ACTIONS[do], Move | Delay) else None,
        rolls=rolls,
        beside=rolls and do not in ("start-fight", "spring", *_ROLL_INITIATIVE),
        **_odds(visit, given),
    )


@at_table
def form_odds(visit: Visit) -> HttpResponse:
    return visit.render("actions/odds.html", **_odds(visit, visit.request.GET))


@require_POST
@at_table
def act(visit: Visit) -> HttpResponse:
    try:
        return played(visit.act(answers(visit.request.POST)))
    except DiceWanted as wanted:
        return visit.render("actions/die_wanted.html", status=NOT_YET, wanted=wanted)
