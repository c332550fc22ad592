"""A pack's content as a table stores it, and how the table's state refers to it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from soterion.formats.stored.tables import dump_compact_json
from soterion.play.state.packs import Packs, UsedPack
from soterion.rules.schema.rulings import Rulings


def hash_text(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def make_used_pack(fields: dict[str, Any]) -> UsedPack:
    return UsedPack(name=fields["name"], digest=hash_text(dump_compact_json(fields)), rulings=fields.get("rulings", {}))


def make_used_packs(contents: Iterable[dict[str, Any]]) -> Packs:
    return Packs(used=tuple(map(make_used_pack, contents)))


def upgrade_packs(contents: Iterable[dict[str, Any]], start: Rulings) -> Packs:
    """Return the packs of a format 1 table, which kept them outside the log, as if used from the start.

    A starting ruling that differs from a pack's counts as the table's own.
    """
    packs = make_used_packs(contents)
    return packs.over(packs.lifted(start)[1])[0]
