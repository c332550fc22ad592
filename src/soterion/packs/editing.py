"""Changing one entry of a pack, and finding what uses an entry."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold, slug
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
    """The entry that a pack's key of this name would change."""
    return book.skill_index.get(name) if section == "skills" else index("entry", entries(book, section)).get(name)


def fields_of(entry: Entry, book: Book) -> Rows:
    """An entry as a pack would give it in full, in plain spelling."""
    fields = {name: value for name, value in entry.stored().items() if name not in ("id", "pack", "origin", "sheet")}
    if not isinstance(entry, Creature):
        return fields
    sheet = read_character({"name": entry.name, "creature": entry.id}, book).written()
    # What its tier supplies is left to the tier.
    given = {fold(name) for name in entry.sheet}
    return {name: value for name, value in sheet.items() if fold(name) in given or "creature" in given} | fields


def former_entry(book: Book, section: str, key: str, row: Rows) -> Entry | None:
    """One of the book's entries as a row of another version of a pack had it. Raises `ValueError` if it cannot tell."""
    now, model = named(book, section, key), SECTIONS[section]
    if not now:
        return None
    given = model.tidy({field: value for field, value in row.items() if slug(field) not in ("like", "replace")})
    beneath = {"name": now.name} if row.get("replace") else now.stored()
    return model.model_validate(beneath | given | {"id": now.id})


def with_entry(pack: Pack, section: str, fields: Rows, book: Book, old: Entry | None = None) -> Pack:
    """With a new entry, or with these fields in place of all those of an old one, whose id stays."""
    name = fields["name"]
    key = old.id if old else new_id(book, section, name)
    if (old and name != old.name) or (not old and key != slug(name)):
        pack = _with_ids(pack, book)
    rows = dict(pack.sections.get(section, {}))
    other = named(book, section, name)
    if other and _answers_to(other, name) and not (old and other.id == old.id):
        raise BadInput(f"The name {name!r} is taken by {other.name}. Choose another, or edit that entry.")
    if old:
        key = _key_of(pack, section, old, book) or key
    elif key in rows:
        raise BadInput(f"Two entries are named {name!r}")
    if section == "creatures" and fields.get("weapons"):
        size = Size(fields.get("size", Size.MEDIUM))
        fields = fields | {"weapons": [_with_its_entry(row, size, book) for row in fields["weapons"]]}
    return _changed(pack, section, rows | {key: fields | {"replace": True}})


def _with_its_entry(weapon: Rows, owners_size: Size, book: Book) -> Rows:
    """A form gives a listed weapon's figures in full. This notes which of them are its entry's, so that they follow."""
    with suppress(ValueError):  # checking the pack reports it
        if listed := Weapon.model_validate(weapon).following(book, owners_size).listed:
            return weapon | {"listed": listed.stored()}
    return weapon


def new_id(book: Book, section: str, name: str) -> str:
    """An id is for life, so a renamed entry may still have the one that this name would give."""
    stem = slug(name)
    if not stem:
        raise BadInput(f"{name}: a name needs a letter or a digit")
    numbered = (f"{stem[: limits.NAME_LENGTH - 5]}-{number}" for number in count(2))
    return next(key for key in chain([stem], numbered) if not named(book, section, key))


def _answers_to(entry: Entry, name: str) -> bool:
    """False if the name is only like its id, which is how it was once called."""
    return name == entry.id or fold(name) in map(fold, (entry.name, *entry.aliases)) or fold(name) != fold(entry.id)


def _with_ids(pack: Pack, book: Book) -> Pack:
    """With its entries mentioning others by id, so that any name can change hands."""
    sections = dict(pack.sections)
    for section in sections.keys() & SECTIONS.keys():
        rows = sections[section] = dict(sections[section])
        for key in rows:
            if (entry := named(book, section, key)) and entry.pack == pack.name:
                origin = {} if entry.origin is Origin.TABLE else {"origin": entry.origin.value}
                rows[key] = fields_of(entry, book) | origin | {"replace": True}
    return replace(pack, sections=sections)


def without_entry(pack: Pack, section: str, old: Entry, book: Book) -> Pack:
    key = _key_of(pack, section, old, book)
    if key is None:
        raise BadInput(f"{old.name} is not this table's own, so it cannot be deleted")
    return _changed(pack, section, {each: row for each, row in pack.sections[section].items() if each != key})


def _key_of(pack: Pack, section: str, entry: Entry, book: Book) -> str | None:
    rows = pack.sections.get(section, {})
    if entry.id in rows:
        return entry.id
    return next((key for key in rows if (found := named(book, section, key)) and found.id == entry.id), None)


def _changed(pack: Pack, section: str, rows: Rows) -> Pack:
    sections = {name: each for name, each in (pack.sections | {section: rows}).items() if each}
    return read_pack(replace(pack, sections=sections).fields(), pack.source)


def bearers(section: str, entry: Entry, characters: Iterable[Character], rules: Ruleset) -> list[str]:
    """The names of those who have an entry on their sheet, or get it from their class or goods."""
    return [who.name for who in characters if entry.id in _drawn_on(who, section, rules)]


def creatures(book: Book) -> list[Character]:
    return [read_character({"name": each.name, "creature": key}, book) for key, each in book.creatures.items()]


def _drawn_on(who: Character, section: str, rules: Ruleset) -> Iterator[Any]:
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
    found = book.skill_index if section == "skills" else index("entry", entries(book, section))
    return (entry.id for name in names.get(section, ()) if name and (entry := found.get(name)))
