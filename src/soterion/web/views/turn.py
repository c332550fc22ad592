"""What the table's page offers to do now: the moves of the present slot, and the checks that wait."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import starmap

from soterion.errors import BadInput, Refusal
from soterion.play.actions.asking import Answer
from soterion.play.actions.attack import Attack
from soterion.play.choices import Choice, choices
from soterion.play.odds import Odds, odds
from soterion.play.view import Figure, Request, View
from soterion.web.addresses import query_string
from soterion.web.auth.access import Visit
from soterion.web.forms.options import marked
from soterion.web.live.fragments import draw, fragment
from soterion.web.storage import shown
from soterion.web.views.abilities import use_buttons

_NEEDS_NO_FORM = {"pass", "keep-grip", "pick-up", "draw", "lay-out-arrows"}


@dataclass(frozen=True)
class Button:
    """Only what is shown, so that a row of them need not be drawn again each round."""

    label: str
    query: str
    chance: Fraction | None = None
    damage: Fraction | None = None
    looks: str = ""


@lru_cache(maxsize=2048)
def _field(name: str, value: Hashable) -> str:
    return query_string({name: value})


def _action(choice: Choice, seen: View) -> str:
    """Its fields, with ids in place of the characters' names."""
    action = choice.action
    fields = {name: getattr(action, name) for name in ("do", *sorted(action.model_fields_set))}
    fields |= {name: seen.characters[fields[name]].id for name in ("actor", "target") if name in fields}
    if "targets" in fields:
        fields["targets"] = tuple(seen.characters[name].id for name in fields["targets"])
    return "&".join(starmap(_field, fields.items()))


def _attack(choice: Choice, seen: View) -> Button:
    target, known = seen.characters[getattr(choice.action, "target", "")], choice.odds
    if known and known.target:
        return Button(marked(target), _action(choice, seen), known.chance, known.expected_damage)
    return Button(target.name, _action(choice, seen), looks=target.looks)


def is_decided(seen: View) -> bool:
    return len({seen.characters[turn.actor].side for turn in seen.countdown}) == 1


def _why_no_attack(visit: Visit, actor: Figure) -> str:
    """The engine's own refusal, such as that the arrows have run out."""
    fighters = (visit.seen.characters[turn.actor] for turn in visit.seen.countdown)
    if foe := next((each for each in fighters if each.side != actor.side), None):
        try:
            odds(visit.loaded.table, Attack(actor=actor.id, target=foe.id), visit.loaded.book, visit.viewer.seat)
        except Refusal as refusal:
            return str(refusal)
    return ""


def turn_fragment(visit: Visit) -> str:
    seen, viewer, loaded = visit.seen, visit.viewer, visit.loaded
    if not seen.next:
        return ""
    actor = seen.characters.get(seen.next["actor"])
    if not actor:
        return draw("table/nobody.html") if viewer.narrator else ""
    if viewer.seat not in (None, actor.id):
        return ""
    legal = choices(loaded.table, loaded.book, actor.id, viewer.seat, brief=True)
    uses = use_buttons(visit, actor, legal)
    legal = [each for each in legal if each.action.do != "use"]
    attacks = [each for each in legal if each.label == "Attack"]
    moves = [(each.action.do, Button(each.label, _action(each, seen))) for each in legal if each.label != "Attack"]
    return draw(
        "table/turn.html",
        acting=marked(actor),
        next=seen.next,
        drawn_for=query_string({"shown.slot": shown.slot(seen)}),
        decided=is_decided(seen),
        attack_deed=attacks[0].odds.deed if attacks and attacks[0].odds else "",
        attacks=tuple(_attack(each, seen) for each in attacks),
        no_attack="" if attacks else _why_no_attack(visit, actor),
        uses=uses,
        moves=tuple(button for do, button in moves if do not in _NEEDS_NO_FORM),
        one_tap=[button for do, button in moves if do in _NEEDS_NO_FORM],
        narrator=viewer.narrator,
        form=visit.urls.to("form"),
    )


def _answer_odds(visit: Visit, ask: Request) -> Odds | None:
    answer = Answer(actor=visit.seen.characters[ask.actor].id, check=ask.id)
    try:
        return odds(visit.loaded.table, answer, visit.loaded.book, visit.viewer.seat)
    except (Refusal, BadInput):
        return None


def asks_fragment(visit: Visit) -> str:
    """The first check that waits for each character."""
    first: dict[str, Request] = {}
    for each in visit.seen.asks:
        if visit.player in (None, each.actor):
            first.setdefault(each.actor, each)
    asks = [(each, visit.seen.characters[name].id, _answer_odds(visit, each)) for name, each in first.items()]
    if not asks:
        return ""
    narrator = visit.viewer.narrator
    withdrawable = narrator and any(not each.resisting for each in visit.loaded.table.asks)
    resisting = {each.id for each in visit.loaded.table.asks if each.resisting}
    return draw(
        "table/asks.html", asks=asks, resisting=resisting, narrator=narrator, withdrawable=withdrawable, urls=visit.urls
    )


def call_fragment(visit: Visit) -> str:
    """What the table is waiting for from a player, in a few words."""
    seen = visit.seen
    if visit.player and seen.next and seen.next["actor"] == visit.player:
        return fragment("table/call.html", call="Your turn")
    asked = next((each for each in seen.asks if each.actor == visit.player), None)
    return fragment("table/call.html", call=f"Roll {asked.check}!") if asked else ""
