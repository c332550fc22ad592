"""Changing one entry of a pack, and finding what uses an entry."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index, fold, slug
from soterion.packs.loading import Pack, read_pack
from soterion.packs.merging import SECTIONS, Rows
from soterion.rules.characters import gifts
from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character, read_character
from soterion.rules.schema.book import Book, Ruleset, index
from soterion.rules.schema.content import Creature
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.enums import Origin, Size


def entries(book: Book, section: str) -> dict[str, Entry]:
    found: dict[str, Entry] = getattr(book, section)
    return found


def named(book: Book, section: str, name: str) -> Entry | None:
    """Return the entry that a pack's key with this name would override."""
    found: Index[Entry] = getattr(book.indexes, section, None) or index("entry", entries(book, section))
    return found.get(name)


def dump_entry(entry: Entry, book: Book) -> Rows:
    """Return all of an entry's fields as a pack would write them."""
    fields = {name: value for name, value in entry.stored().items() if name not in ("id", "pack", "origin", "sheet")}
    if not isinstance(entry, Creature):
        return fields
    sheet = read_character({"name": entry.name, "creature": entry.id}, book).written()
    # What its tier supplies is left to the tier.
    given = {fold(name) for name in entry.sheet}
    return {name: value for name, value in sheet.items() if fold(name) in given or "creature" in given} | fields


def read_former_entry(book: Book, section: str, key: str, row: Rows) -> Entry | None:
    """Return an entry as another version of its pack defined it. Raises `ValueError` if the row is invalid."""
    now, model = named(book, section, key), SECTIONS[section]
    if not now:
        return None
    given = model.tidy({field: value for field, value in row.items() if slug(field) not in ("like", "replace")})
    beneath = {"name": now.name} if row.get("replace") else now.stored()
    return model.model_validate(beneath | given | {"id": now.id})


def put_entry(pack: Pack, section: str, fields: Rows, book: Book, old: Entry | None = None) -> Pack:
    """Return the pack with a new entry, or with all the fields of `old` replaced and its id kept."""
    name = fields["name"]
    key = old.id if old else make_entry_id(book, section, name)
    if (old and name != old.name) or (not old and key != slug(name)):
        pack = _refer_by_id(pack, book)
    rows = dict(pack.sections.get(section, {}))
    other = named(book, section, name)
    if other and _has_name(other, name) and not (old and other.id == old.id):
        raise BadInput(f"The name {name!r} is taken by {other.name}. Choose another, or edit that entry.")
    if old:
        key = _find_key(pack, section, old, book) or key
    elif key in rows:
        raise BadInput(f"Two entries are named {name!r}")
    if section == "creatures" and fields.get("weapons"):
        size = Size(fields.get("size", Size.MEDIUM))
        fields = fields | {"weapons": [_link_to_entry(row, size, book) for row in fields["weapons"]]}
    return _replace_section(pack, section, rows | {key: fields | {"replace": True}})


def _link_to_entry(weapon: Rows, owners_size: Size, book: Book) -> Rows:
    """Record which of a weapon's figures come from its entry, so that they follow changes to it."""
    with suppress(ValueError):  # checking the pack reports it
        if listed := Weapon.model_validate(weapon).following(book, owners_size).listed:
            return weapon | {"listed": listed.stored()}
    return weapon


def make_entry_id(book: Book, section: str, name: str) -> str:
    """Return an unused id for a name. Ids never change, so a renamed entry may hold the obvious one."""
    stem = slug(name)
    if not stem:
        raise BadInput(f"{name}: a name needs a letter or a digit")
    numbered = (f"{stem[: limits.NAME_LENGTH - 5]}-{number}" for number in count(2))
    return next(key for key in chain([stem], numbered) if not named(book, section, key))


def _has_name(entry: Entry, name: str) -> bool:
    """Return whether a name belongs to an entry now, and does not just resemble its id."""
    return name == entry.id or fold(name) in map(fold, (entry.name, *entry.aliases)) or fold(name) != fold(entry.id)


def _refer_by_id(pack: Pack, book: Book) -> Pack:
    """Return the pack with its entries referring to others by id, so that any of them can be renamed."""
    sections = dict(pack.sections)
    for section in sections.keys() & SECTIONS.keys():
        rows = sections[section] = dict(sections[section])
        for key in rows:
            if (entry := named(book, section, key)) and entry.pack == pack.name:
                origin = {} if entry.origin is Origin.TABLE else {"origin": entry.origin.value}
                rows[key] = dump_entry(entry, book) | origin | {"replace": True}
    return replace(pack, sections=sections)


def remove_entry(pack: Pack, section: str, old: Entry, book: Book) -> Pack:
    key = _find_key(pack, section, old, book)
    if key is None:
        raise BadInput(f"{old.name} is not this table's own, so it cannot be deleted")
    return _replace_section(pack, section, {each: row for each, row in pack.sections[section].items() if each != key})


def _find_key(pack: Pack, section: str, entry: Entry, book: Book) -> str | None:
    rows = pack.sections.get(section, {})
    if entry.id in rows:
        return entry.id
    return next((key for key in rows if (found := named(book, section, key)) and found.id == entry.id), None)


def _replace_section(pack: Pack, section: str, rows: Rows) -> Pack:
    sections = {name: each for name, each in (pack.sections | {section: rows}).items() if each}
    return read_pack(replace(pack, sections=sections).fields(), pack.source)


def list_bearers(section: str, entry: Entry, characters: Iterable[Character], rules: Ruleset) -> list[str]:
    """Return the names of those who have an entry on their sheet, or get it from their class or goods."""
    return [who.name for who in characters if entry.id in _list_used_ids(who, section, rules)]


def creatures(book: Book) -> list[Character]:
    return [read_character({"name": each.name, "creature": key}, book) for key, each in book.creatures.items()]


def _list_used_ids(who: Character, section: str, rules: Ruleset) -> Iterator[Any]:
    book, goods = rules.book, [item.name for item in (*who.gear, *who.armor)]
    names: dict[str, Iterable[str | None]] = {
        "skills": (*who.skills, *(key.partition("/")[0] for key in who.skills), *(each.group for each in who.weapons)),
        "weapons": (*goods, *(each.listed.id if each.listed else each.name for each in who.weapons)),
        "armor": (book.wearables[name].set.id for name in goods if name in book.wearables),
        "gear": (*goods, *(each.ammunition for each in who.weapons)),
        "races": (who.race,),
        "classes": (who.class_,),
        "professions": (who.profession,),
        "conditions": (each.name for each in who.state.conditions),
        "abilities": (each.ability.id for each in gifts.abilities(who, rules)),
        "pools": gifts.full_pools(who, book),
    }
    found = book.indexes.skills if section == "skills" else index("entry", entries(book, section))
    return (entry.id for name in names.get(section, ()) if name and (entry := found.get(name)))
