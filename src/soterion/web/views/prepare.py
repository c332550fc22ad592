"""The Prepare tab: encounters and traps that players know nothing of."""

from django.http import HttpResponse

from soterion.play.view import Figure
from soterion.web.auth.access import Visit, at_table


@at_table
def page(visit: Visit) -> HttpResponse:
    groups: dict[str, list[Figure]] = {}
    for figure in visit.seen.characters.values():
        if figure.numbers and figure.numbers.sheet.hidden:
            groups.setdefault(figure.numbers.sheet.encounter, []).append(figure)
    book, devices = visit.loaded.book, visit.loaded.table.devices
    kinds = [*book.tiers.values(), *book.creatures.values()]
    return visit.render("prepare/page.html", page="prepare", encounters=groups.items(), devices=devices, kinds=kinds)
