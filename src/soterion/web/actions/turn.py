"""The turn panel with the moves of the present slot, and the checks that wait to be rolled."""

from soterion.dice.odds import percent
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.actions.checks.ask import Answer
from soterion.play.actions.combat.use_ability import Use
from soterion.play.engine.choices import Choice, Target, choices, list_targets
from soterion.play.engine.odds import Odds, odds
from soterion.play.views.figures import Figure
from soterion.play.views.table import Request, View
from soterion.rules.characters.character import PARTY
from soterion.web.actions.abilities import build_use_buttons
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_portrait
from soterion.web.forms.options import is_hidden, mark_if_hidden
from soterion.web.links import RELATIVE, query_string
from soterion.web.live.fragments import draw, draw_cached, fill, join_html
from soterion.web.live.screens import make_table_stamp
from soterion.web.storage import stale_forms
from soterion.web.templatetags.formatting import slot_words, tenths


def encode_action(action: Action, seen: View, without: str = "") -> str:
    """Return the action's fields as a query string, with ids in place of characters' names."""
    fields = {name: getattr(action, name) for name in ("do", *sorted(action.model_fields_set - {without}))}
    fields |= {name: seen.characters[fields[name]].id for name in ("actor", "target") if name in fields}
    if "targets" in fields:
        fields["targets"] = tuple(seen.characters[name].id for name in fields["targets"])
    return query_string(fields)


def _render_target(target: Figure, choice: Choice, seen: View) -> str:
    known = choice.odds if choice.odds and choice.odds.target else None
    return fill(
        "actions/templates/turn/target.html",
        id=target.id,
        name=mark_if_hidden(target),
        query=encode_action(choice.action, seen),
        walk=str(choice.odds.walk_ft or "") if choice.odds else "",
        chance=percent(known.chance) if known and known.chance is not None else "",
        damage=tenths(known.expected_damage) if known and known.expected_damage is not None else "",
    )


def _render_move(choice: Choice, seen: View, drawn_for: str) -> str:
    one_tap, query = choice.action.one_tap, encode_action(choice.action, seen)
    query = f"{query}&{drawn_for}" if one_tap else query
    return fill("actions/templates/turn/move.html", label=choice.label, one_tap=one_tap, query=query)


def is_decided(seen: View) -> bool:
    return len({seen.characters[turn.actor].side for turn in seen.countdown}) == 1


def _render_out_of_reach(target: Target, seen: View) -> str:
    brief = "out of reach" if target.feet is None else f"{target.feet} ft away"
    name = mark_if_hidden(seen.figure(target.id))
    return fill("actions/templates/turn/target.html", id=target.id, name=name, why=target.why_not, brief=brief)


def _explain_no_attack(refused: list[Target]) -> str:
    """Return the engine's reason why no attack is possible, such as that the arrows have run out."""
    reasons = {each.why_not for each in refused}
    return "No foe is within reach" if len(reasons) > 1 else next(iter(reasons), "")


def render_turn(visit: Visit) -> dict[str, str]:
    """Render the turn panel, and the attack button in the row of each possible target."""
    seen, viewer, loaded = visit.seen, visit.viewer, visit.loaded
    if not seen.next:
        return {}
    actor = seen.characters.get(seen.next["actor"])
    if not actor:
        return {"turn": draw_cached("actions/templates/turn/nobody.html")} if viewer.narrator else {}
    if viewer.seat not in (None, actor.id):
        return {}
    legal = choices(loaded.table, loaded.book, actor.id, viewer.seat, brief=True)
    uses = build_use_buttons(visit, actor, legal)
    attacks = [each for each in legal if each.action.is_plain_attack]
    moves = [each for each in legal if not (each.action.is_plain_attack or isinstance(each.action, Use))]
    moves.sort(key=lambda each: each.action.one_tap)
    tried = list_targets(loaded.table, loaded.book, actor.id, viewer.seat) if seen.map or not attacks else []
    refused = [each for each in tried if not each.choice]
    drawn_for, decided = f"shown.slot={stale_forms.slot(seen)}", is_decided(seen)
    panel = fill(
        "actions/templates/turn/turn.html",
        narrator=viewer.narrator,
        portrait=draw_portrait(actor),
        acting=mark_if_hidden(actor),
        slot=slot_words(seen.next["slot"]),
        deed=attacks[0].odds.deed.lower() if attacks and attacks[0].odds else "",
        foes=f"do=play-foes&{drawn_for}" if actor.side != PARTY and not (decided or is_hidden(actor)) else "",
        decided=decided,
        in_the_party=actor.side == PARTY,
        no_attack="" if attacks else _explain_no_attack(refused),
        uses=draw("actions/templates/turn/uses.html", uses=uses, urls=RELATIVE) if uses else "",
        moves=join_html([_render_move(each, seen, drawn_for) for each in moves]),
    )
    aimed = ((seen.characters[getattr(each.action, "target", "")], each) for each in attacks)
    buttons = {f"target-{foe.id}": _render_target(foe, each, seen) for foe, each in aimed}
    buttons |= {f"target-{each.id}": _render_out_of_reach(each, seen) for each in refused if seen.map}
    if viewer.narrator and not decided:
        buttons["advice"] = fill("forecast/templates/advice/holder.html", stamp=make_table_stamp(visit))
    return {"turn": panel} | buttons


def _find_answer_odds(visit: Visit, ask: Request) -> Odds | None:
    answer = Answer(actor=visit.seen.characters[ask.actor].id, check=ask.id)
    try:
        return odds(visit.loaded.table, answer, visit.loaded.book, visit.viewer.seat)
    except (Refusal, BadInput):
        return None


def render_asks(visit: Visit) -> str:
    """Render the first waiting check of each character."""
    first: dict[str, Request] = {}
    for each in visit.seen.asks:
        if visit.player in (None, each.actor):
            first.setdefault(each.actor, each)
    asks = [(each, visit.seen.characters[name].id, _find_answer_odds(visit, each)) for name, each in first.items()]
    if not asks:
        return ""
    narrator, waiting = visit.viewer.narrator, visit.loaded.table.asks
    context = {"narrator": narrator, "withdrawable": narrator and any(not each.resisting for each in waiting)}
    resisting = {each.id for each in waiting if each.resisting}
    return draw("actions/templates/turn/asks.html", asks=asks, resisting=resisting, urls=visit.urls, **context)


def render_call(visit: Visit) -> str:
    """Render a short prompt if the table is waiting for this player."""
    seen = visit.seen
    if visit.player and seen.next and seen.next["actor"] == visit.player:
        return draw_cached("actions/templates/turn/call.html", call="Your turn")
    asked = next((each for each in seen.asks if each.actor == visit.player), None)
    if not asked and visit.player and (job := visit.own_sheet(None).job) and not job.days_left:
        return draw_cached("actions/templates/turn/call.html", call="Roll to finish your job!")
    return draw_cached("actions/templates/turn/call.html", call=f"Roll {asked.check}!") if asked else ""
