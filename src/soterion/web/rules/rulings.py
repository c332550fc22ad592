"""The Rulings tab."""

from typing import Annotated, Any

from django.http import HttpResponse, QueryDict
from pydantic import TypeAdapter

from soterion.rules.schema.fields import locating
from soterion.rules.schema.ruling_words import WORDINGS, typed
from soterion.rules.schema.rulings import Rulings
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.screens import Screen, live, make_stamp
from soterion.web.replies import report_played
from soterion.web.storage.stale_forms import require


def _draw_screen(visit: Visit) -> Screen:
    table = visit.loaded.table
    return Screen(stamp=make_stamp(table.rulings.written(), table.packs.stored()))


def _read_rulings(form: QueryDict) -> dict[str, Any]:
    """Return the rulings that were sent. Each is checked by itself, so that an error can name its label."""
    sent = {name: form[name] for name in WORDINGS if name in form}
    for name, value in sent.items():
        field = Rulings.model_fields[name]
        kind: Any = Annotated[field.annotation, field]
        with locating(WORDINGS[name].label):
            TypeAdapter(kind).validate_python(value)
    return sent


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    now, usual = visit.loaded.table.rulings, Rulings()
    if visit.request.method == "POST":
        sent = _read_rulings(visit.request.POST)
        for name in sent:
            news = f"{WORDINGS[name].label} changed meanwhile, to “{WORDINGS[name].value(now)}”, so nothing was saved."
            require(visit.request.POST, name, typed(getattr(now, name)), f"{news} Save again to replace it.")
        return report_played(visit.act({"do": "set-rulings", "rulings": sent}))
    packs, _ = visit.loaded.table.packs.lifted(now)
    chapters: dict[str, list[dict[str, Any]]] = {}
    for name, ruling in WORDINGS.items():
        saved, pack = typed(getattr(now, name)), packs.setter(name)
        chapters.setdefault(ruling.chapter, []).append(
            {
                "ruling": ruling,
                "saved": saved,
                "now": ruling.value(now),
                "default": ruling.value(usual),
                "pack": pack and pack.name,
                "stamp": make_stamp(saved, pack and pack.name),
            }
        )
    return visit.render("rules/templates/rulings/page.html", page="rulings", screen=screen, chapters=chapters.items())
