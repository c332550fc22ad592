"""The form of a random table, and the list of its entries' chances."""

from typing import Any

from soterion.errors import BadInput
from soterion.rules.characters.roster import describe_foe_kind
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import locating
from soterion.rules.schema.random_tables import RandomTable, RolledGoods, TableEntry
from soterion.rules.schema.table_lines import read_lines, write_line
from soterion.web.content.form_parts import Offers, Record, Single


class GoodsLine(Single):
    """A list of goods in one field."""

    def draft(self, value: Any, offers: Offers) -> str:
        names = {**offers.get("goods", {}), **offers.get("weapons", {})}
        read = (RolledGoods.read(each, names.get) for each in value or ())
        # A name with a separator in it would not be read back, so its id stays.
        names = {key: name for key, name in names.items() if not {*name} & {*",;@"}}
        return "; ".join(each.write(names.get(each.name, each.name)) for each in read)


class TableForm(Record):
    """Has `entries` as rows, followed by more in `lines`. Any last entries that are only text become lines."""

    def draft(self, value: Any, offers: Offers) -> dict[str, Any]:
        rows = [TableEntry.tidy(each) for each in (value or {}).get("entries", ())]
        lines: list[str] = []
        while rows and rows[-1].keys() <= {"text", "weight"}:
            last = rows.pop()
            lines.insert(0, write_line(last["text"], last.get("weight", 1)))
        return super().draft((value or {}) | {"entries": rows, "lines": "\n".join(lines)}, offers)

    def value(self, draft: dict[str, Any]) -> dict[str, Any]:
        fields = super().value(draft)
        with locating(self.members["lines"].label):
            entries = [*filter(None, fields.get("entries", ())), *read_lines(fields.pop("lines", ""))]
        if not entries:
            raise BadInput("A table needs at least one entry. Type or paste some, one on each line.")
        return fields | {"entries": entries}


def list_chances(table: RandomTable, book: Book) -> list[dict[str, Any]]:
    """Return each entry's faces, chance, text and whatever else it gives."""
    return [
        {
            "faces": f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else faces[0],
            "chance": table.chance_of(entry),
            "text": entry.text,
            "gives": ", ".join(_list_gifts(entry, book)),
        }
        for faces, entry in table.list_faces()
    ]


def _list_gifts(entry: TableEntry, book: Book) -> list[str]:
    gifts = [entry.money] if entry.money else []
    for typed in entry.goods:
        goods = RolledGoods.read(typed, book.lists)
        kind = book.wearables.get(goods.name) or book.weapons.get(goods.name) or book.gear.get(goods.name)
        gifts.append(goods.write(kind.name if kind else goods.name))
    if entry.brings_someone:
        name = entry.name or describe_foe_kind(entry.creature or "", book)["name"]
        gifts.append(name + ("" if entry.count == "1" else f" x{entry.count}"))
    return gifts + ([f"a roll on {book.tables[entry.table].name}"] if entry.table else [])
