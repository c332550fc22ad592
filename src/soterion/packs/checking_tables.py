"""Checking the names in random tables, and that their rolls come to an end."""

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index
from soterion.packs.mistakes import Mistakes
from soterion.rules.characters.roster import find_foe_kind
from soterion.rules.schema.book import Book
from soterion.rules.schema.random_tables import RandomTable, RolledGoods, TableEntry


def check_tables(book: Book, mistakes: Mistakes) -> dict[str, RandomTable]:
    """Return the book's random tables with ids in place of names."""
    tables = dict(book.tables)
    for key, table in tables.items():
        if table.pack and not mistakes.within(f"tables.{key}"):
            rows = enumerate(table.entries, 1)
            entries = (_resolve(each, f"tables.{key}.entries[{number}]", book, mistakes) for number, each in rows)
            tables[key] = table.but(entries=tuple(entries))
    depths: dict[str, int] = {}
    for key in sorted(tables, key=lambda key: not tables[key].pack):
        try:
            _measure_depth((key,), tables, depths)
        except BadInput as fault:
            mistakes.add(str(fault))
            break  # every table on the way would report the same
    return tables


def _resolve(entry: TableEntry, place: str, book: Book, mistakes: Mistakes) -> TableEntry:
    found: dict[str, object] = {}
    with mistakes.noting(f"{place}.goods"):
        found["goods"] = tuple(_resolve_goods(each, book) for each in entry.goods)
    with mistakes.noting(f"{place}.creature"):
        found["creature"] = entry.creature and find_foe_kind(entry.creature, book)
    with mistakes.noting(f"{place}.table"):
        found["table"] = entry.table and book.indexes.tables.find(entry.table).id
    return entry.but(**found)


def _resolve_goods(typed: str, book: Book) -> str:
    goods = RolledGoods.read(typed, book.lists)
    indexes = (book.armor_index, book.indexes.weapons, book.indexes.gear)
    kind = next(filter(None, (each.get(goods.name) for each in indexes)), None)
    if not kind and goods.price is None:
        hint = Index.of("item", [*book.wearables, *book.weapons, *book.gear]).hint(goods.name)
        raise BadInput(f"{goods.name!r} is not listed, so it needs a price, as in '{goods.name} @ 5'{hint}")
    weapon = book.weapons.get(kind.id) if kind else None
    if weapon and not book.is_counted(weapon) and goods.count.highest > limits.ITEMS:
        raise BadInput(f"{weapon.name}: at most {limits.ITEMS} weapons can be kept in one place")
    return goods.write(kind.id if kind else goods.name)


def _measure_depth(path: tuple[str, ...], tables: dict[str, RandomTable], depths: dict[str, int]) -> int:
    """Return the most tables that a roll on the last of `path` goes through. Refuse a circle, or too long a chain."""
    key, depth = path[-1], 1
    for number, entry in enumerate(tables[key].entries, 1):
        if not entry.table or entry.table not in tables:
            continue
        place, onward = f"tables.{key}.entries[{number}].table", (*path, entry.table)
        chain = " → ".join(tables[each].name for each in onward)
        if entry.table in path:
            raise BadInput(f"{place}: leads in a circle, {chain}")
        if len(path) + depths.get(entry.table, 1) > limits.TABLE_DEPTH:
            raise BadInput(f"{place}: a roll may go through at most {limits.TABLE_DEPTH} tables, unlike {chain}…")
        depth = max(depth, 1 + (depths.get(entry.table) or _measure_depth(onward, tables, depths)))
    depths[key] = depth
    return depth
