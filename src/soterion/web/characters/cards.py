"""Characters' cards: portrait, name, tags and health."""

from collections.abc import Container, Iterable
from functools import lru_cache

from django.utils.text import slugify

from soterion.play.views.figures import Figure
from soterion.rules.schema.enums import Status
from soterion.web.forms.options import is_able
from soterion.web.live.fragments import draw, draw_cached, fill, join_html
from soterion.web.people.cards import summarize_description
from soterion.web.templatetags.formatting import plain, share, words


def _draw_vitals(figure: Figure) -> str:
    if not (numbers := figure.numbers):
        standing = figure.status == "standing"
        return draw_cached("characters/templates/cards/looks.html", looks=figure.looks) if standing else ""
    return fill(
        "characters/templates/cards/vitals.html",
        health=str(numbers.health),
        pool=str(numbers.health_pool),
        percent=share(numbers.health, numbers.health_pool),
        looks=slugify(figure.looks),
        core=plain(numbers.core),
        low_core=numbers.core < numbers.full_core,
        target=plain(numbers.target_number.total),
        pools=join_html(
            fill("characters/templates/cards/pool.html", name=words(name), left=str(left), full=str(full))
            for name, left, full in numbers.pools
        ),
    )


def draw_portrait(figure: Figure) -> str:
    return draw_cached("characters/templates/cards/portrait.html", badge=figure.badge, picture=figure.portrait)


@lru_cache(maxsize=1280)  # An action changes few cards, so it saves a quarter of an action and its six screens.
def _draw_card(template: str, figure: Figure, **flags: bool) -> str:
    has_tags = figure.tags or figure.away or figure.status is not Status.STANDING
    return fill(
        template,
        id=figure.id,
        name=figure.name,
        status=figure.status.value,
        portrait=draw_portrait(figure),
        tags=draw("components/figure_tags.html", figure=figure) if has_tags else "",
        vitals=_draw_vitals(figure),
        shop=figure.shop is not None,
        attitude=figure.attitude or "",
        summary=summarize_description(figure.description) if figure.description else "",
        **flags,
    )


def draw_own_card(figure: Figure) -> str:
    climbing = bool(figure.numbers and figure.numbers.sheet.state.ascent)
    return _draw_card("characters/templates/cards/own_card.html", figure, climbing=climbing and is_able(figure))


def draw_cards(
    figures: Iterable[Figure], *, narrator: bool, in_play: bool = False, fighters: Container[str] = ()
) -> dict[str, str]:
    """Return a card for each figure, by its fragment's key. `fighters` are the names of those in the fight.

    A bystander's card shows health only once that matters. Only a card `in_play` has buttons that roll or speak.
    """

    def draw_one(each: Figure) -> str:
        tested = narrator and in_play and each.disguised
        if each.bystander and each.looks == "unhurt" and each.name not in fighters:
            return _draw_card("people/templates/row.html", each, narrator=narrator, tested=tested, talking=in_play)
        return _draw_card("characters/templates/cards/card.html", each, narrator=narrator, tested=tested)

    return {f"card-{each.id}": draw_one(each) for each in figures}
