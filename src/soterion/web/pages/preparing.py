"""The Narrator's pages beside the table: what is prepared, and the rulings."""

from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.play.view import Figure
from soterion.rules.rulings import Rulings
from soterion.web.forms import inputs
from soterion.web.pages.access import Visit, at_table

_CHAPTERS = {"D": "Dice", "C": "Characters", "S": "Skills", "F": "Fighting", "H": "Health", "M": "Money", "A": "Armor"}
_YES_OR_NO = [("true", "Yes"), ("false", "No")]


@at_table
def prepare(visit: Visit) -> HttpResponse:
    groups: dict[str, list[Figure]] = {}
    for figure in visit.seen.characters.values():
        if figure.numbers and figure.numbers.sheet.hidden:
            groups.setdefault(figure.numbers.sheet.encounter, []).append(figure)
    book, devices = visit.sitting.book, visit.sitting.table.devices
    kinds = [*book.tiers.values(), *book.creatures.values()]
    return visit.render("prepare.html", page="prepare", encounters=groups.items(), devices=devices, kinds=kinds)


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{score}={modifier}" for score, modifier in value.items())
    return str(value).lower()


@at_table
def rulings(visit: Visit) -> HttpResponse:
    now, usual = (each.model_dump(mode="json") for each in (visit.sitting.table.rulings, Rulings()))
    chapters: dict[str, list[dict[str, Any]]] = {}
    for name, field in zip(Rulings.model_fields, inputs(Rulings, QueryDict(), "rulings."), strict=True):
        rule, _, field.help = field.help.partition(": ")
        field.values, field.required = [_typed(now[name])], name != "modifier_table"
        field.has_default = True
        if field.widget == "check":
            field.widget, field.options = "select", _YES_OR_NO
        default = dict(field.options).get(_typed(usual[name]), _typed(usual[name]) or "the formula")
        row = {"name": name, "input": field, "rule": rule, "default": default, "changed": now[name] != usual[name]}
        chapters.setdefault(_CHAPTERS[rule[0]], []).append(row)
    return visit.render("rulings.html", page="rulings", chapters=chapters.items())
