"""Characters' cards. Health is drawn apart from the rest, since it is all that most actions change."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache

from soterion.play.view import Figure
from soterion.web.auth.access import Visit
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
    )
    return fragment(template, figure=replace(figure, numbers=None, looks=""), **context).replace(slot("vitals"), vitals)


def own_card(figure: Figure) -> str:
    return _card("table/me.html", figure)


def cards(visit: Visit, figures: Iterable[Figure]) -> dict[str, str]:
    """By their fragments' keys."""
    acting, narrator, urls = visit.seen.next and visit.seen.next["actor"], visit.viewer.narrator, visit.urls
    return {
        f"card-{each.id}": _card("table/card.html", each, acting=each.name == acting, narrator=narrator, urls=urls)
        for each in figures
    }
