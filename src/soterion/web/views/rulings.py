"""The Rulings tab."""

from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.rules.schema.rulings import Rulings
from soterion.web.auth.access import Visit, at_table
from soterion.web.forms.inputs import inputs

_CHAPTERS = {"D": "Dice", "C": "Characters", "S": "Skills", "F": "Fighting", "H": "Health", "M": "Money", "A": "Armor"}
_YES_OR_NO = [("true", "Yes"), ("false", "No")]


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{score}={modifier}" for score, modifier in value.items())
    return str(value).lower()


@at_table
def page(visit: Visit) -> HttpResponse:
    now, usual = (each.model_dump(mode="json") for each in (visit.loaded.table.rulings, Rulings()))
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
    return visit.render("rulings/page.html", page="rulings", chapters=chapters.items())
