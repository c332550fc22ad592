"""The Prepare tab: encounters and traps that players know nothing of."""

from django.http import HttpResponse

from soterion.play.view import Figure
from soterion.web.auth.access import Visit, at_table
from soterion.web.forms.options import is_hidden
from soterion.web.live.fragments import draw, fragment
from soterion.web.live.screens import Screen, live, table_stamp
from soterion.web.views.cards import cards
from soterion.web.views.log import entries
from soterion.web.views.turn import asks_fragment

_LATEST = 3  # entries of the log


def _encounters(visit: Visit) -> dict[str, str]:
    groups: dict[tuple[str, str], list[Figure]] = {}
    for figure in visit.seen.characters.values():
        if figure.numbers and is_hidden(figure):
            groups.setdefault((figure.numbers.sheet.encounter_id, figure.numbers.sheet.encounter), []).append(figure)
    panels: dict[str, str] = {}
    held: dict[str, str] = {}
    for (key, name), figures in groups.items():
        held |= (own := cards(figures, narrator=True))
        panels[f"encounter-{key}"] = fragment(
            "prepare/encounter.html", encounter=key, name=name, cards=tuple(own), urls=visit.urls
        )
    return held | panels | {"encounters": fragment("prepare/encounters.html", panels=tuple(panels)) if panels else ""}


def _screen(visit: Visit) -> Screen:
    devices, last = visit.loaded.table.devices, visit.loaded.campaign.played
    fragments = {
        "devices": fragment("prepare/devices.html", devices=devices, urls=visit.urls) if devices else "",
        "asks": asks_fragment(visit),
        "latest": draw("prepare/latest.html", log=entries(visit, max(0, last - _LATEST), last)) if last else "",
    }
    return Screen(fragments | _encounters(visit), table_stamp(visit))


@at_table
@live(_screen)
def page(visit: Visit, screen: Screen) -> HttpResponse:
    book = visit.loaded.book
    kinds = [*book.tiers.values(), *book.creatures.values()]
    return visit.render("prepare/page.html", page="prepare", screen=screen, kinds=kinds)
