"""Characters' cards. Health is drawn apart from the rest, since it is all that most actions change."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.utils.text import slugify

from soterion.play.view import Figure
from soterion.web.addresses import RELATIVE
from soterion.web.forms.options import is_able
from soterion.web.live.fragments import fill, fragment, joined, slot
from soterion.web.templatetags.formatting import plain, share, words

_VITALS = slot("vitals")
_slug = lru_cache(maxsize=16)(slugify)


def _vitals(figure: Figure) -> str:
    numbers, looks = figure.numbers, _slug(figure.looks)
    if not numbers:
        return fragment("table/looks.html", looks=figure.looks) if figure.status == "standing" else ""
    return fill(
        "table/vitals.html",
        health=str(numbers.health),
        pool=str(numbers.health_pool),
        percent=share(numbers.health, numbers.health_pool),
        looks=looks,
        core=plain(numbers.core),
        low_core=numbers.core < numbers.full_core,
        target=plain(numbers.target_number.total),
        pools=joined(
            fill("table/pool.html", name=words(name), left=str(left), full=str(full))
            for name, left, full in numbers.pools
        ),
    )


@lru_cache(maxsize=1280)
def _card(template: str, figure: Figure, **context: Hashable) -> str:
    bare = Figure(
        figure.name, figure.side, figure.status, "", figure.tags, figure.away, None, figure.id, figure.portrait
    )
    return fragment(template, figure=bare, urls=RELATIVE, **context).replace(_VITALS, _vitals(figure))


def own_card(figure: Figure) -> str:
    climbing = bool(figure.numbers and figure.numbers.sheet.state.ascent)
    return _card("table/me.html", figure, climbing=climbing and is_able(figure))


def cards(figures: Iterable[Figure], *, narrator: bool) -> dict[str, str]:
    """By their fragments' keys."""
    return {f"card-{each.id}": _card("table/card.html", each, narrator=narrator) for each in figures}
