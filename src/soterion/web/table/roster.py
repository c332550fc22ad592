"""The roster on the table's page: a row for each character, in the order of the count-down.

A row is three fragments (its count, its card and the button that attacks it), so that an action sends little.
"""

from functools import lru_cache

from soterion.play.views.table import Turn
from soterion.rules.characters.character import PARTY
from soterion.rules.schema.enums import Status
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_cards
from soterion.web.forms.options import is_hidden
from soterion.web.live.fragments import draw_cached
from soterion.web.storage.tables import ViewKey, build_view


def _draw_count(turns: list[Turn]) -> str:
    """Draw the count of the slot that a fighter is in or has next, or else of its last."""
    left = [each for each in turns if each.when != "done"]
    turn, more = left[0] if left else turns[-1], len(left) > 1
    return draw_cached("table/templates/count.html", count=turn.count, kind=turn.slot, when=turn.when, more=more)


def draw_roster(visit: Visit) -> dict[str, str]:
    """Return the roster's fragments. A seat's are what an onlooker sees."""
    return _draw_rows(visit.loaded.make_view_key(narrator=visit.viewer.narrator), not visit.viewer.onlooker)


@lru_cache(maxsize=8)  # All seats get the same rows, so it saves 2% of an action and its six screens.
def _draw_rows(viewed: ViewKey, in_play: bool) -> dict[str, str]:
    seen, narrator = build_view(viewed), viewed.narrator
    turns: dict[str, list[Turn]] = {}
    for turn in seen.countdown:
        turns.setdefault(turn.actor, []).append(turn)
    fighters = [seen.characters[name] for name in turns]
    rest = [each for name, each in seen.characters.items() if name not in turns and not is_hidden(each)]
    party = [each for each in rest if each.side == PARTY]
    others = [each for each in rest if each.side != PARTY and not each.away]
    fragments = draw_cards(fighters + party + others, narrator=narrator, in_play=in_play, fighters=turns)
    fragments |= {f"count-{each.id}": _draw_count(turns[each.name]) for each in fighters}
    if seen.next:
        fragments["round"] = draw_cached("table/templates/round.html", round=seen.next["round"])
        ids = {"fighters": tuple([each.id for each in fighters]), "out": tuple([each.id for each in party + others])}
        return fragments | {"roster": draw_cached("table/templates/countdown.html", **ids)}
    fragments["roster"] = draw_cached(
        "table/templates/roster.html",
        party=tuple(each.id for each in party),
        others=tuple(each.id for each in others),
        fallen=tuple(each.id for each in others if narrator and each.status is not Status.STANDING),
    )
    return fragments
