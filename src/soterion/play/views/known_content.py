"""The content that players may know of: what is offered to them and what is on sheets they can see, without notes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from soterion.play.state.audience import has_open_numbers
from soterion.play.state.table import Table
from soterion.play.views.chests import view_chest
from soterion.rules.characters.character import GOODS, Character, read_character
from soterion.rules.characters.pools import pools_in
from soterion.rules.equipment import inventory
from soterion.rules.schema.abilities import Ability, CharacterClass, ConditionKind, Gifts, Profession
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import ArmorSet, Creature, Gear, Race, Skill, WeaponKind
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.steps import (
    AttackStep,
    CheckStep,
    ConditionStep,
    DamageStep,
    LiftStep,
    ResistStep,
    every_step,
)

_SECTIONS = (
    *("skills", "armor", "weapons", "gear", "races", "tiers", "creatures"),
    *("conditions", "abilities", "pools", "classes", "professions", "hindrances", "shops"),
)
Mention = tuple[str, str | None]
"""A reference to content: a section of the book, and an entry's id or None."""


def filter_book_for_players(table: Table, book: Book) -> Book:
    """Return the book without the packs' secret entries. Seats are shown this, and their names are looked up in it."""
    if not book.packs:
        return book
    rules = Ruleset(book, table.rulings)
    believed = (who.as_last_seen().seen_afresh() for who in table.characters)
    chests = (view_chest(each, table, rules, narrator=False) for each in table.chests if each.open)
    in_chests = (each.contents for each in chests if each and each.contents)
    sheets = (*filter(has_open_numbers, believed), table.common.holder, *(each.holder for each in in_chests))
    asked = {("skills", each.check.skill) for each in table.asks if table[each.actor].in_party}
    return _build_known_book(rules, frozenset(asked).union(*(_find_on_sheet(who, rules) for who in sheets)))


def _find_on_sheet(who: Character, rules: Ruleset) -> frozenset[Mention]:
    book = rules.book
    owned = [each for field in GOODS for each in getattr(who, field)] + ([who.job.product] if who.job else [])
    goods = (inventory.entry_of(each, book) for each in owned)
    sections = {WeaponKind: "weapons", ArmorSet: "armor", Gear: "gear"}
    conditions = (book.indexes.conditions.get(each.name) for each in who.state.conditions)
    return frozenset(
        (
            *(("races", who.race), ("tiers", who.tier), ("classes", who.class_), ("professions", who.profession)),
            *((sections[type(each)], each.id) for each in goods if each),
            *(("conditions", each.id) for each in conditions if each),
            *_mention_all("skills", (*who.skills, *(each.group for each in who.weapons))),
            *_mention_all("gear", (each.ammunition for each in who.weapons)),
            ("skills", who.job.skill if who.job else None),
            *_mention_all("abilities", who.abilities),
            *_mention_all("pools", who.pools),
        )
    )


def _mention_all(section: str, keys: Iterable[str | None]) -> Iterator[Mention]:
    for key in keys:
        yield section, key
        if section == "skills" and key and "/" in key:
            yield section, key.partition("/")[0]  # a language belongs to its family


def _find_in_entry(entry: Entry, book: Book) -> Iterator[Mention]:
    """Yield the other entries that an entry's description names."""
    if isinstance(entry, Creature):
        yield from _find_on_sheet(read_character({"name": entry.name, "creature": entry.id}, book), Ruleset(book))
        return
    yield from _mention_all("pools", pools_in(entry, book))
    levels = entry.levels.values() if isinstance(entry, CharacterClass) else ()
    for giver in (entry, *levels):
        if isinstance(giver, Gifts):
            yield from _mention_all("abilities", giver.abilities)
        if isinstance(giver, Gifts | Ability | ConditionKind):
            yield from _mention_all("skills", giver.bonuses)
    match entry:
        case Skill():
            yield from (("gear", entry.kit), ("skills", entry.limit.skill if entry.limit else None))
        case WeaponKind():
            yield from (("skills", entry.group), ("gear", entry.ammunition))
        case Gear():
            yield from (("skills", entry.ammunition_for), ("gear", entry.fuel if entry.pack else None))
        case ArmorSet():
            yield "hindrances", entry.hindrance
        case Race() | Profession():
            yield from _mention_all("skills", entry.skills)
        case Ability():
            yield "weapons", entry.weapon
            yield from _find_in_steps(entry)


def _find_in_steps(ability: Ability) -> Iterator[Mention]:
    for step, _ in every_step(ability.steps):
        match step:
            case AttackStep(attack=skill) | CheckStep(check=skill) | ResistStep(resist=skill):
                yield from _mention_all("skills", [skill])
            case DamageStep(halved_by=halved) if halved:
                yield from _mention_all("skills", [halved.resist])
            case ConditionStep(condition=condition) | LiftStep(lift=condition):
                yield "conditions", condition


@lru_cache(maxsize=32)  # Every action and page of a seat needs it, and it seldom changes.
def _build_known_book(rules: Ruleset, held: frozenset[Mention]) -> Book:
    book = rules.book
    entries: dict[Mention, Entry] = {
        (section, key): entry for section in _SECTIONS for key, entry in getattr(book, section).items()
    }
    # The rules call for the book's own skills, whatever a pack says.
    waiting = [key for key, entry in entries.items() if entry.is_offered or (isinstance(entry, Skill) and entry.rule)]
    waiting += held
    known: set[Mention] = set()
    while waiting:
        if (key := waiting.pop()) in entries and key not in known:
            known.add(key)
            waiting += _find_in_entry(entries[key], book)
    sections: dict[str, dict[str, Entry]] = {section: {} for section in _SECTIONS}
    for (section, _), entry in (each for each in entries.items() if each[0] in known):
        sections[section][entry.id] = entry.but(note="") if entry.pack else entry
    # A pack's name would tell that there is more to know.
    packs = tuple(name for name in book.packs if any(entries[key].pack == name for key in known))
    return book.changed(**sections, tables={}, packs=packs)
