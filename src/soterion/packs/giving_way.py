"""Everyday gear gives way to a pack's own entry of the same name.

Torches, rope and the crafts' wares became built in after tables had written their own. Merged field by field, such an
entry would gain a price, a weight or a light that its author never gave it, and a secret one would go on sale.
"""

from typing import Any

from soterion.names import fold

Rows = dict[str, Any]
_ALWAYS_BUILT_IN = (
    *("arrow", "bolt", "sling-stone", "climbing-kit", "disguise-kit"),
    *(f"{quality}-crafting-kit" for quality in ("poor", "average", "good", "exceptional", "master")),
)


def _list_names(key: str, row: Any) -> set[str]:
    """Return the folded names that a pack's row claims. One that is `like` its own key amends, and claims none."""
    fields = {fold(str(field)): value for field, value in row.items()} if isinstance(row, dict) else {}
    if fold(str(fields.get("like", ""))) == fold(key):
        return set()
    aliases = fields.get("aliases")
    names = (key, fields.get("name"), *(aliases if isinstance(aliases, list | tuple) else [aliases]))
    return {fold(name) for name in names if isinstance(name, str)}


def give_way(gear: Rows, pack: Rows) -> Rows:
    """Return the gear without the everyday entries, and their aliases, whose names the pack's gear or armor takes."""
    rows = (*pack.get("gear", {}).items(), *pack.get("armor", {}).items())
    taken = {name for key, row in rows for name in _list_names(key, row)}
    kept: Rows = {}
    for key, row in gear.items():
        if row["pack"] or key in _ALWAYS_BUILT_IN:
            kept[key] = row
        elif not taken & {fold(key), fold(row["name"])}:
            aliases = [name for name in row.get("aliases", ()) if fold(name) not in taken]
            kept[key] = row if aliases == row.get("aliases", []) else row | {"aliases": aliases}
    return kept


def relink_fuel(gear: Rows) -> Rows:
    """Return the gear with each built-in light burning whatever took its fuel's name, or itself if no gear did."""
    lost = {key: row for key, row in gear.items() if not row["pack"] and (row.get("fuel") or key) not in gear}
    names = {fold(name): key for key, row in gear.items() for name in _list_names(key, row)} if lost else {}
    return gear | {key: row | {"fuel": names.get(fold(row["fuel"]))} for key, row in lost.items()}
