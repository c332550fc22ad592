"""Actions as results of the search box: generated forms, dialogs made by hand, and rolls of a skill."""

from soterion.play.actions.base import Action, Menu
from soterion.play.actions.checks.check import Check
from soterion.play.views.figures import Figure
from soterion.rules.characters.character import PARTY
from soterion.web.actions.offered import list_allowed, list_done_by, list_done_to
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import Offer, mark_if_hidden
from soterion.web.links import IN_A_SCENE, query_string
from soterion.web.search.results import Query, Result

ACTION = "Action"
_MOST_NAMED = 3
# The dialogs that are made by hand: a section of the list of all actions, a label, a route and a description.
_FOR_EVERYONE = (
    (Menu.GOODS, "Trade", "trade", "Buy, sell, haggle, pay or give money and goods."),
    (Menu.STASH, "Purse and stash", "common", "See the money and goods that the party holds in common."),
)
_FOR_NARRATOR = (
    (Menu.CHECKS, "Ask for a check", "ask", "Have the players roll, or roll for them in secret."),
    (Menu.GOODS, "Share out the loot", "loot", "Say who gets each thing that the fallen carried."),
    (Menu.SCENE, "Add foes", "foes", "Put somebody to fight on the table."),
    (Menu.SCENE, "Add a person", "person", "An innkeeper, a merchant or anybody else who is no foe."),
    (Menu.SCENE, "Add a hero", "new-character", "Make a character for the party, or import a sheet."),
    (Menu.SCENE, "Balance an encounter", "balance-dialog", "Find how many foes make a fair fight."),
    (Menu.SCENE, "Add a chest", "chest-form", "A container, with its lock, trap and contents."),
    (Menu.SCENE, "Open a scene", "open-scene", "Go on to the next scene, or to any other."),
    (Menu.SCENE, "Improvise", "improvise", "Make up a place, with a person or a shop in it."),
    (Menu.SCENE, "Pass time", "time", "Rest, wait, travel or spend days in town, or set the clock."),
    (Menu.SCENE, "End the evening", "end-evening", "Close this session's chapter of the log."),
)


def _describe(action: type[Action]) -> str:
    return (action.__doc__ or "").partition("\n")[0].replace("`", "")


def _offer_form(visit: Visit, label: str, action: type[Action], fields: dict[str, object]) -> Result:
    address = visit.urls.to("form", **fields)
    return Result(label, ACTION, address, _describe(action), at_table=True, keywords=action.word)


def _offer_dialog(visit: Visit, label: str, route: str, hint: str, **fields: object) -> Result:
    """On a prepared scene's page, whatever can be added to that scene is added there."""
    scene = visit.loaded.table.scenes.find(visit.request.GET.get("scene")) if visit.viewer.narrator else None
    if scene and route in IN_A_SCENE:
        address = visit.urls._replace(scene=scene.id).to(route, **fields)
        return Result(label, ACTION, address, f"In {scene.name}", keywords=hint)
    return Result(label, ACTION, visit.urls.to(route, **fields), hint, at_table=True)


def group_actions(visit: Visit) -> dict[Menu, list[Result]]:
    """Return all that the viewer may do now, by section."""
    groups: dict[Menu, list[Result]] = {section: [] for section in Menu}
    for section, *dialog in _FOR_EVERYONE + (_FOR_NARRATOR if visit.viewer.narrator else ()):
        groups[section].append(_offer_dialog(visit, *dialog))
    if visit.viewer.narrator:
        hint = "Add foes who stay hidden until you reveal them."
        groups[Menu.SCENE].append(_offer_dialog(visit, "Prepare an encounter", "foes", hint, encounter=""))
        if not visit.seen.map:
            hint = "Put an empty map on the table, with everybody on it."
            grid = Result("Blank grid", ACTION, query_string({"do": "add-map"}), hint, "action", at_table=True)
            groups[Menu.SCENE].append(grid)
    for action in list_allowed(visit):
        if action.menu:
            groups[action.menu].append(_offer_form(visit, action.label, action, {"do": action.word}))
    return groups


def list_actions(visit: Visit) -> list[Result]:
    return [each for group in group_actions(visit).values() for each in group]


def suggest_actions(visit: Visit) -> list[Result]:
    """Return a few actions that fit the moment, and have no button of their own in sight."""
    seen = visit.seen
    if not visit.viewer.narrator:
        wanted = ["Draw", "Delay", "First aid"] if seen.next else ["Trade", "Make something", "Light or put out"]
        wanted = ["Check", "Roll dice", *wanted]
    elif seen.next:
        wanted = ["Damage", "Heal", "Condition", "Add foes", "Set initiative", "Blank grid"]
    elif any(each.side == PARTY for each in seen.characters.values()):
        wanted = ["Pass time", "Award experience", "Improvise", "Trade", "Blank grid", "Roll dice"]
    else:
        wanted = ["Add a hero", "Add foes", "Add a person", "Roll dice"]
    allowed = {each.label: each for each in list_actions(visit)}
    return [allowed[label] for label in wanted if label in allowed]


def list_rolls(visit: Visit, actor: Figure | None = None) -> list[Result]:
    """List a check of each skill, for `actor` if one is given."""
    if Check not in list_allowed(visit):
        return []
    who, form = f"{mark_if_hidden(actor)}: " if actor else "", visit.urls.to("form", do=Check.word)
    return [
        Result(f"{who}Roll {name}", ACTION, f"{form}&{fields}", at_table=True, keywords="check")
        for key, name in Offer(visit.seen, visit.loaded.book).of("skill")
        for fields in [query_string({"skill": key, "actor": actor and actor.id})]
    ]


def list_for_named(visit: Visit, query: Query) -> list[Result]:
    """List actions filled in for the characters whom the query names, so that "damage orc" finds one."""
    found: list[Result] = []
    for figure in [each for each in visit.seen.characters.values() if query.mentions(each.name)][:_MOST_NAMED]:
        name = mark_if_hidden(figure)
        to = [_offer_form(visit, f"{it.label} → {name}", it, fields) for it, fields in list_done_to(visit, figure)]
        by = [_offer_form(visit, f"{name}: {it.label}", it, fields) for it, fields in list_done_by(visit, figure)]
        by = list_rolls(visit, figure) + by if by else []
        found += by + to if query.starts_with(figure.name) else to + by
    return found
