"""A pack's content as a table stores it, and how the table's state refers to it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from soterion.formats.stored.tables import compact
from soterion.play.state.packs import Packs, UsedPack
from soterion.rules.schema.rulings import Rulings


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def used_pack(fields: dict[str, Any]) -> UsedPack:
    return UsedPack(name=fields["name"], digest=digest_of(compact(fields)), rulings=fields.get("rulings", {}))


def used_packs(contents: Iterable[dict[str, Any]]) -> Packs:
    return Packs(used=tuple(map(used_pack, contents)))


def unlogged_packs(contents: Iterable[dict[str, Any]], start: Rulings) -> Packs:
    """Return the packs of a format 1 table, which kept them outside the log, as if used from the start.

    A starting ruling that differs from a pack's counts as the table's own.
    """
    packs = used_packs(contents)
    return packs.over(packs.lifted(start)[1])[0]
