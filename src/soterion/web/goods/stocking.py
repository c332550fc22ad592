"""The Narrator's dialog for stocking a person's shop."""

from typing import Any

from django.http import HttpResponse

from soterion.rules.characters.character import Character
from soterion.rules.characters.merchant import Ware
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import decimal
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.screens import make_stamp
from soterion.web.replies import report_played
from soterion.web.storage.stale_forms import require


def _write_line(ware: Ware, book: Book) -> str:
    count, remark = inventory.how_many(ware), wares.describe_ware(ware)
    parts = (
        wares.name_ware(ware, book),
        remark and f"({remark})",
        "" if count == 1 else f"x{count}",
        "" if ware.price is None else f"@ {ware.price}",
    )
    return " ".join(filter(None, parts))


def _list_stock(who: Character) -> list[Ware]:
    return list(wares.list_stock(who.merchant).values()) if who.merchant else []


def _write_fields(who: Character, book: Book) -> dict[str, str]:
    return {
        "stock": "\n".join(_write_line(each, book) for each in _list_stock(who)),
        "markup": decimal(who.merchant.markup) if who.merchant else "1",
        "purse": str(who.purse),
    }


def _stamp(text: str) -> str:
    return make_stamp(text.replace("\r\n", "\n").strip())


def _read_stock(text: str, who: Character, book: Book) -> list[Any]:
    """Read a ware from each line. An unchanged line keeps the details that it does not show, such as its size."""
    held, found = _list_stock(who), list[Any]()
    for line in filter(None, map(str.strip, text.splitlines())):
        if same := next((each for each in held if _write_line(each, book) == line), None):
            held.remove(same)
        found.append(same.stored() if same else line)
    return found


@at_table
def show_form(visit: Visit) -> HttpResponse:
    who, book = visit.own_sheet(visit.request.GET.get("name")), visit.loaded.book
    was = _write_fields(who, book)
    stamps = {field: _stamp(text) for field, text in was.items()}
    return visit.render("goods/templates/trade/stock.html", who=who, was=was, stamps=stamps, kinds=book.shops.values())


@post_at_table
def save(visit: Visit) -> HttpResponse:
    """Save the fields that were changed, unless a trade has changed one of them meanwhile."""
    sent, book = visit.request.POST, visit.loaded.book
    who = visit.own_sheet(sent.get("name"))
    now = _write_fields(who, book)
    changed: dict[str, Any] = {
        field: sent[field]
        for field in now
        if field in sent and _stamp(sent[field]) != sent.get(f"shown.{field}", _stamp(now[field]))
    }
    for field in changed:
        require(
            sent, field, _stamp(now[field]), f"The {field} has changed meanwhile, so nothing was saved. Look again."
        )
    if "stock" in changed:
        changed["stock"] = _read_stock(changed["stock"], who, book)
    emptied = {field: blank for field, blank in (("markup", 1), ("purse", 0)) if not changed.get(field, "x").strip()}
    return report_played(visit.act({"do": "stock-shop", "target": who.id} | changed | emptied))
