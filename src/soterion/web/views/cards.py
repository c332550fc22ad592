"""Characters' cards. Health is drawn apart from the rest, since it is all that most actions change."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache

from soterion.play.view import Figure
from soterion.web.auth.access import Visit
from soterion.web.forms.options import is_able
from soterion.web.live.fragments import fragment, slot


@lru_cache(maxsize=1536)
def _card(template: str, figure: Figure, **context: Hashable) -> str:
    numbers = figure.numbers
    if not numbers:
        return fragment(template, figure=figure, **context)
    vitals = fragment(
        "table/vitals.html",
        health=numbers.health,
        pool=numbers.health_pool,
        core=numbers.core,
        low_core=numbers.core < numbers.full_core,
        target=numbers.target_number.total,
        looks=figure.looks,
        pools=numbers.pools,
    )
    return fragment(template, figure=replace(figure, numbers=None, looks=""), **context).replace(slot("vitals"), vitals)


def own_card(figure: Figure) -> str:
    climbing = bool(figure.numbers and figure.numbers.sheet.state.ascent)
    return _card("table/me.html", figure, climbing=climbing and is_able(figure))


def cards(visit: Visit, figures: Iterable[Figure]) -> dict[str, str]:
    """By their fragments' keys."""
    narrator, urls = visit.viewer.narrator, visit.urls
    drawn = {f"card-{each.id}": _card("table/card.html", each, narrator=narrator, urls=urls) for each in figures}
    acting = visit.seen.next and visit.seen.characters.get(visit.seen.next["actor"])
    if acting and (key := f"card-{acting.id}") in drawn:
        drawn[key] = drawn[key].replace('class="card ', 'class="card acting ', 1)
    return drawn
