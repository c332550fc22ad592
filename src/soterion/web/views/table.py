"""The table's page, and the parts of it that follow play."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse

from soterion.errors import BadInput, Refusal
from soterion.play.actions.asking import Answer
from soterion.play.choices import Choice, choices
from soterion.play.log import headline
from soterion.play.odds import Odds, odds
from soterion.play.view import Figure
from soterion.rules.schema.enums import Status
from soterion.web.auth.access import Visit, at_table
from soterion.web.forms.options import encounters
from soterion.web.live.fragments import own_sheet
from soterion.web.storage import campaigns, shown
from soterion.web.storage.log import legible, read_log
from soterion.web.storage.numbering import last_number

_LOG_PAGE = 40
_NEEDS_NO_FORM = {"pass", "keep-grip", "pick-up", "draw", "lay-out-arrows"}


@dataclass(frozen=True)
class Button:
    choice: Choice
    target: Figure | None

    @property
    def one_tap(self) -> bool:
        return self.choice.action.do in _NEEDS_NO_FORM

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self.choice.fields()["action"])


def _number(visit: Visit, name: str, default: int = 0) -> int:
    text = visit.request.GET.get(name, str(default))
    if not text.isdecimal() or len(text) > 9:
        raise BadInput(f"{name}: should be a whole number")
    return int(text)


def _log(visit: Visit) -> dict[str, Any]:
    after, last = _number(visit, "after"), last_number(visit.loaded.campaign, visit.viewer)
    up_to = min(last, _number(visit, "up_to", last))
    start = max(after, up_to - _LOG_PAGE)
    entries = read_log(visit.loaded.campaign, visit.viewer, after=start, up_to=up_to)[::-1]
    return {"log": entries, "earlier": {"after": after, "up_to": start} if start > after else None, "last": last}


def _moves(visit: Visit, actor: str) -> dict[str, Any]:
    loaded, figures = visit.loaded, visit.seen.characters
    legal = choices(loaded.table, loaded.book, figures[actor].id, visit.viewer.seat, brief=True)
    buttons = [Button(each, figures.get(getattr(each.action, "target", ""))) for each in legal]
    attacks = [each for each in buttons if each.choice.label == "Attack"]
    first = attacks[0].choice.odds if attacks else None
    return {
        "attacks": attacks,
        "attack_deed": first.deed if first else "",
        "moves": [each for each in buttons if each.choice.label != "Attack"],
    }


def _answer_odds(visit: Visit, actor: str) -> Odds | None:
    try:
        return odds(visit.loaded.table, Answer(actor=actor), visit.loaded.book, visit.viewer.seat)
    except (Refusal, BadInput):
        return None


def _board(visit: Visit) -> dict[str, Any]:
    seen, player = visit.seen, visit.player
    acting = seen.next and seen.next["actor"]
    on_stage = [each for each in seen.characters.values() if not (each.numbers and each.numbers.sheet.hidden)]
    fighting = {turn.actor for turn in seen.countdown}
    lurking = [each for each in seen.characters.values() if each not in on_stage]
    waiting = {each.actor: each for each in reversed(seen.asks) if player in (None, each.actor)}
    board: dict[str, Any] = {
        "seen": seen,
        "acting": acting,
        "slot_shown": shown.slot(seen),
        "fighting": bool(seen.next),
        "decided": len({seen.characters[name].side for name in fighting}) == 1,
        "party": [each for each in on_stage if each.side == "party" and each.name != player],
        "others": [each for each in on_stage if each.side != "party" and not each.away]
        + [each for each in lurking if each.name in fighting],
        "gone": [each for each in on_stage if each.side != "party" and each.away],
        "asks": [(each, _answer_odds(visit, name)) for name, each in reversed(waiting.items())],
    }
    if acting and player in (None, acting):
        board |= _moves(visit, acting)
    if player:
        return (
            board | {"me": seen.characters[player]} | own_sheet(visit.own_sheet(None), visit.loaded.rules, visit.urls)
        )
    undoable = campaigns.last_standing(visit.loaded.campaign)
    return board | {
        "undo_number": undoable and undoable.number,
        "undo": undoable and (headline(legible(undoable)) or "the last action"),
        "fallen": not seen.next and [each.name for each in board["others"] if each.status is not Status.STANDING],
        "encounters": encounters(seen),
        "lurking": [each for each in lurking if each.numbers and not each.numbers.sheet.encounter],
    }


@at_table
def page(visit: Visit) -> HttpResponse:
    return visit.render("table/page.html", page="table", **_board(visit), **_log(visit))


@at_table
def live(visit: Visit) -> HttpResponse:
    return visit.render("table/live.html", **_board(visit), **_log(visit))


@at_table
def log(visit: Visit) -> HttpResponse:
    return visit.render("table/log.html", **_log(visit))
