"""Merging a pack's entries into those of earlier packs, field by field."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from pydantic import Field, create_model

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index, slug
from soterion.packs.giving_way import give_way, relink_fuel
from soterion.packs.mistakes import Mistakes
from soterion.rules.characters.belongings import NATURAL
from soterion.rules.characters.character import Character
from soterion.rules.schema import abilities, content
from soterion.rules.schema.book import Book
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import Line, Model, Name, locating, normalize_keys
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.schema.random_tables import RandomTable
from soterion.rules.schema.rulings import Rulings

Rows = dict[str, Any]
SECTIONS: dict[str, type[Entry]] = {
    "skills": content.Skill,
    "hindrances": content.Hindrance,
    "armor": content.ArmorSet,
    "weapons": content.WeaponKind,
    "gear": content.Gear,
    "races": content.Race,
    "tiers": content.Tier,
    "creatures": content.Creature,
    "conditions": abilities.ConditionKind,
    "abilities": abilities.Ability,
    "pools": abilities.Pool,
    "classes": abilities.CharacterClass,
    "professions": abilities.Profession,
    "shops": content.Shop,
    "tables": RandomTable,
}
SETS: dict[str, type[Entry]] = {"situations": content.Situation, "cuts": content.Piece}
_NUMBERS = ("ladder", "sizes", "places")
_NOT_INHERITED = ("id", "name", "aliases", "note", "origin", "rule", "offered")
_Section: Any = Field(default={}, max_length=limits.PACK_ENTRIES)


class _Outline(Model):
    """A pack's outline. Its entries are checked once they are laid over the book, since each may give only part."""

    other_spellings: ClassVar[dict[str, str]] = {"armour": "armor"}

    name: Name
    table: Line = ""
    """Written by Soterion: the table whose own content this is."""
    rulings: Rows = _Section
    ladder: Rows = _Section
    sizes: Rows = _Section
    places: Rows = _Section
    situations: dict[str, Rows] = _Section
    cuts: dict[str, Rows] = _Section


_ENTRY_FIELDS: dict[str, Any] = dict.fromkeys(SECTIONS, (Rows, _Section)) | {"misprints": (tuple[Any, ...], ())}
PackFile = create_model("PackFile", __base__=_Outline, __doc__=_Outline.__doc__, **_ENTRY_FIELDS)


def keep_readable(rows: Rows, read: Callable[[Rows], object], mistakes: Mistakes, place: str = "") -> Rows:
    """Return the rows that `read` accepts, and record a mistake for each of the others."""
    with suppress(ValueError):
        read(rows)
        return rows
    kept: Rows = {}
    for key, value in rows.items():
        with mistakes.noting(place):
            read({key: value})
            kept[key] = value
    with mistakes.noting(place):
        read(kept)
        return kept
    return {}


def merge_pack(base: Rows, pack: Rows, book: Book | None, pack_name: str, mistakes: Mistakes) -> Rows:
    """Merge a pack into the book's data. `book` is None for the built-in pack, whose keys are already ids."""

    def keyed(rows: Rows, key_for: Callable[[str], str], place: str) -> Rows:
        normalize = partial(normalize_keys, key_for=key_for)
        return dict(normalize(keep_readable(rows, normalize, mistakes, place)))

    def entries(place: str, model: type[Entry], beneath: Rows, rows: Rows) -> Rows:
        found, id_for = dict(beneath), _make_id_finder(place, beneath, book)
        typed = {id_for(key): key for key in rows}
        for key, row in keyed(rows, id_for, place).items():
            fields = _read_fields(model, row, mistakes, f"{place}.{key}")
            earlier = None if fields.pop("replace", False) is True else found.get(key)
            start = earlier or {"name": _derive_name(typed[key], place)}
            if book and key in found and not found[key]["pack"]:
                start = start | {"offered": True}  # players know the built-in content
            if like := fields.pop("like", None):
                with mistakes.noting(f"{place}.{key}.like"):
                    pattern = Index("entry to be like", found).find(id_for(str(like)))
                    start = start | {field: value for field, value in pattern.items() if field not in _NOT_INHERITED}
            # What a pack has touched is no longer the book's, unless the pack says that it is.
            found[key] = _merge_rows(start | {"origin": "table"}, fields) | {"id": key, "pack": pack_name}
        return found

    base = base | {"gear": give_way(base.get("gear", {}), pack)}
    merged = dict(base)
    rulings = keep_readable(pack.get("rulings", {}), Rulings.tidy, mistakes, "rulings")
    merged["rulings"] = base.get("rulings", {}) | Rulings.tidy(rulings)
    merged["misprints"] = (*base.get("misprints", ()), *pack.get("misprints", ()))
    for section in _NUMBERS:
        merged[section] = base.get(section, {}) | keyed(pack.get(section, {}), slug, section)
    for section, model in SECTIONS.items():
        merged[section] = entries(section, model, base.get(section, {}), pack.get(section, {}))
    merged["gear"] = relink_fuel(merged["gear"])
    for section, model in SETS.items():
        sets = merged[section] = dict(base.get(section, {}))
        for key, rows in keyed(pack.get(section, {}), slug, section).items():
            sets[key] = entries(f"{section}.{key}", model, sets.get(key, {}), rows)
    return merged


def _make_id_finder(place: str, entries: Rows, book: Book | None) -> Callable[[str], str]:
    """Return a function from a pack's key to an id. Any name of an earlier entry gives that entry's id."""
    if book is None:
        return lambda key: key
    names = [(name, key) for key, row in entries.items() for name in (row["name"], *row.get("aliases", ()))]
    earlier = Index("entry", {key: key for key in entries}, names, by_id=True)

    def id_for(key: str) -> str:
        skill = book.indexes.skills.get(key) if place == "skills" else None
        return skill.id if skill else earlier.get(key) or slug(key)

    return id_for


def _derive_name(key: str, place: str) -> str:
    if key != slug(key):
        return key
    words = key.replace("-", " ").replace("/", ": ")
    return words.title() if place in ("skills", "races") else words.capitalize()


def _read_fields(model: type[Entry], row: Any, mistakes: Mistakes, place: str) -> Rows:
    if model is content.Situation and isinstance(row, str):
        return {"category": row}
    if not isinstance(row, dict):
        mistakes.add(f"{place}: should be a table of fields")
        row = {}
    return _tidy_row(model, keep_readable(row, partial(_tidy_row, model), mistakes, place))


def _tidy_row(model: type[Entry], row: Rows) -> Rows:
    like = {slug(key): value for key, value in row.items() if slug(key) in ("like", "replace")}
    rest = {key: value for key, value in row.items() if slug(key) not in like}
    fields: Rows = _read_creature(rest) if model is content.Creature else dict(model.tidy(rest))
    for field in fields.keys() & ("attributes", "dice"):
        with locating(field):
            fields[field] = normalize_keys(fields[field], ATTRIBUTES.find)
    return fields | like


def _read_creature(row: Rows) -> Rows:
    """Read a creature, which is written like a sheet, with `attacks` as short for its natural weapons."""
    own = {slug(key): value for key, value in row.items() if slug(key) in (*Entry.model_fields, "attacks")}
    sheet = Character.tidy({key: value for key, value in row.items() if slug(key) not in own})
    attacks = own.pop("attacks", [])
    if not isinstance(attacks, list) or not all(isinstance(each, dict) for each in attacks):
        raise BadInput('attacks: should be a list such as [{ name = "bite", damage = 4 }]')
    if attacks and isinstance(weapons := sheet.get("weapons", []), list):
        sheet = sheet | {"weapons": [*weapons, *({"group": NATURAL} | each for each in attacks)]}
    return own | {"sheet": sheet}


def _merge_rows(base: Rows, top: Rows) -> Rows:
    both = {key for key in top if isinstance(top[key], dict) and isinstance(base.get(key), dict)}
    return base | top | {key: _merge_rows(base[key], top[key]) for key in both}
