"""Converting an `Arena` to the NumPy record that the compiled simulator takes."""

import mmap
from collections.abc import Callable, Container
from dataclasses import fields, is_dataclass
from operator import attrgetter
from typing import Any, cast, get_args

import numpy as np

from soterion.dice.rolls import ExtraDice
from soterion.play.simulator.arena import REMEMBERED, UNCHANGING, Arena, Fighter
from soterion.play.simulator.codes import BEST
from soterion.play.simulator.records import Int8, Int16, Int32

_PLAIN = {int: np.int64, Int8: np.int8, Int16: np.int16, Int32: np.int32, float: np.float64, bool: np.bool_}
_CACHE_LINE, _PAGE = 64, 4096
_COMMON_FIGHT = {"side_count": 2, "enemy_sides": 1, "mapped": False, "adverse": False, "may_be_steady": False}
_COMMON_SETTINGS = {
    "margin_per_damage": 1,
    "minimum_damage": 0,
    "attribute_extra_dice": True,
    "extra_dice_min_rank": 0,
    "extra_dice_chain": False,
    "nonlethal_harms_core": True,
    "negative_core_is_unconscious": True,
    "critical_shot_overflow": False,
    "initiative_each_round": False,
    "extra_slots_need_attack": True,
    "death_is_beyond": False,
    "loses_any_slot": True,
    "grip_needs_keeping": True,
    "grip_size_gap": 2,
    "held_may_pass": True,
    "escape_adds_margin": True,
    "armor_soaks_lock": False,
    "lock_is_nonlethal": True,
    "unconscious_are_unaware": True,
}
COMMON = _COMMON_FIGHT | _COMMON_SETTINGS | {"tactic": BEST, "extra": list(ExtraDice).index(ExtraDice.ONCE)}
"""The common case: two sides that play `best`, no map, and the default rulings. It has a compiled loop of its own."""


def _lay_out_fields(parts: dict[str, np.dtype[Any]], last: Container[str]) -> np.dtype[Any]:
    """Order a record's fields: small ones first with no gaps, then lists on cache lines, then those named in `last`.

    A record is padded to a power of two if that wastes little, which speeds up indexing and copying.
    """
    offsets, end = {}, 0
    for name, part in sorted(parts.items(), key=lambda each: (each[0] in last, bool(each[1].shape), each[1].alignment)):
        offsets[name] = end + -end % (_CACHE_LINE if part.shape else part.alignment)
        end = offsets[name] + part.itemsize
    power = max(8, 1 << (end - 1).bit_length())
    size = power if power <= 1.25 * end and end < _PAGE else end + -end % 8
    places = [offsets[name] for name in parts]
    return np.dtype({"names": [*parts], "formats": [*parts.values()], "offsets": places, "itemsize": size}, align=True)


def _make_dtype(kind: Any) -> np.dtype[Any]:
    if kind in _PLAIN:
        return np.dtype(_PLAIN[kind])
    if is_dataclass(kind):
        parts = {each.name: _make_dtype(each.type) for each in fields(kind)}
        return _lay_out_fields(parts, UNCHANGING if kind is Fighter else ())
    listed, room = get_args(kind)
    return np.dtype((_make_dtype(get_args(listed)[-1]), room))


ARENA = _make_dtype(Arena)


def _make_flattener(kind: Any) -> Callable[[Any], Any]:
    """Return a function that turns a record into nested tuples. `dataclasses.astuple` is ten times as slow."""
    read, parts = attrgetter(*(each.name for each in fields(kind))), [each.type for each in fields(kind)]
    nested = [(at, _make_flattener(part)) for at, part in enumerate(parts) if is_dataclass(part)]

    def flatten(record: Any) -> tuple[Any, ...]:
        values = list(read(record))
        for at, inner in nested:
            values[at] = inner(values[at])
        return tuple(values)

    return flatten if nested else read


def is_common(arena: Arena) -> bool:
    return (
        all(getattr(arena, name) == value for name, value in _COMMON_FIGHT.items())
        and all(getattr(arena.settings, name) == value for name, value in _COMMON_SETTINGS.items())
        and all(side.tactic == BEST for side in arena.sides)
    )


def packed(arena: Arena) -> Arena:
    """Copy an arena into a NumPy record with the same fields. Its caches (`REMEMBERED`) start empty."""
    # Most of its room is never used. NumPy would ask for huge pages, and so make all of it resident.
    block = np.frombuffer(mmap.mmap(-1, ARENA.itemsize), ARENA)
    for name in (each.name for each in fields(Arena) if each.name not in REMEMBERED):
        value = getattr(arena, name)
        if not isinstance(value, list):
            block[name][0] = _make_flattener(type(value))(value) if is_dataclass(value) else value
        elif value:
            flat = list(map(_make_flattener(type(value[0])), value)) if is_dataclass(value[0]) else value
            block[name][0, : len(value)] = flat
    block["common"] = is_common(arena)
    return cast(Arena, block.view(np.recarray)[0])
