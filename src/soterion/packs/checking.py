"""Checking a merged book's cross-references, and replacing the names in them with ids."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.packs import checking_abilities
from soterion.packs.checking_tables import check_tables
from soterion.packs.merging import SECTIONS
from soterion.packs.mistakes import Mistakes
from soterion.rules.characters.character import read_character
from soterion.rules.characters.merchant import Merchant
from soterion.rules.characters.scores import MELEE
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import RankLimit, Skill
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import locating, normalize_keys


def check_book(book: Book, mistakes: Mistakes) -> Book:
    """Return the book with ids in its cross-references. It is usable only if no mistakes were recorded."""
    of_abilities = checking_abilities.make_resolvers(book)

    def renamed(section: str, **finders: Callable[[Any], Any]) -> dict[str, Any]:
        entries: dict[str, Any] = dict(getattr(book, section))
        for key, entry in entries.items():
            for field, find in (finders | of_abilities.get(section, {})).items():
                if entry.pack and (value := getattr(entry, field)):
                    with mistakes.noting(f"{section}.{key}.{field}"):
                        entries[key] = entries[key].but(**{field: find(value)})
        return entries

    def group(name: str) -> str:
        return book.indexes.groups.find(name).id

    def gear(name: str) -> str:
        return book.indexes.gear.find(name).id

    def craft(name: str) -> str:
        if (skill := book.indexes.skills.find(name)).effect != "craft":
            raise BadInput(f"{skill.name} is not a craft")
        return skill.id

    def limit(typed: RankLimit) -> RankLimit:
        return typed if typed.skill == MELEE else typed.but(skill=book.indexes.skills.find(typed.skill).id)

    sets, cuts = Index.of("set of situations", book.situations), Index.of("cut", book.cuts)
    whole = book.changed(
        skills=renamed("skills", situations=sets.find, kit=gear, limit=limit),
        armor=renamed("armor", cut=cuts.find, hindrance=Index.of("hindrance", book.hindrances).find, craft=craft),
        weapons=renamed("weapons", group=group, ammunition=gear, craft=craft),
        gear=renamed("gear", ammunition_for=group, fuel=gear, craft=craft, kit_for=craft),
        races=renamed("races", skills=lambda ranks: normalize_keys(ranks, lambda name: book.skill(name).id)),
        **{section: renamed(section) for section in ("conditions", "abilities", "classes", "professions")},
    )
    # A value that was refused may be all that is wrong with the rest of its entry.
    if not mistakes.within("places") and (not all(whole.places.values()) or sum(whole.places.values()) != 1):
        mistakes.add("places: each share must be more than 0, and together they must make 1")
    for cut in whole.cuts:
        if not mistakes.within(f"cuts.{cut}"):
            mistakes.add(*_find_cut_faults(cut, whole))
    for skill in whole.skills.values():
        if not mistakes.within(f"skills.{skill.id}"):
            mistakes.add(*_find_skill_faults(skill, whole))
    for section in SECTIONS:
        mistakes.add(*_find_name_clashes(section, getattr(whole, section)))
    usable = _add_placeholders(whole) if mistakes.lines else whole
    for section, field in (("tiers", "tier"), ("creatures", "creature")):
        for key in getattr(whole, section):
            with mistakes.noting(f"{section}.{key}"):
                read_character({"name": key, field: key}, usable)
    for key, shop in whole.shops.items():
        if shop.pack:
            with mistakes.noting(f"shops.{key}"), locating():
                Merchant.model_validate({"stock": shop.stock}, context=usable)
    return whole.changed(tables=check_tables(usable, mistakes))


def _add_placeholders(book: Book) -> Book:
    """Return the book with placeholders for unknown cuts, places and groups, so creatures can still be checked."""
    cut, group = next(iter(book.cuts)), next((key for key, skill in book.skills.items() if skill.reach), "")
    covered = (place for pieces in book.cuts.values() for piece in pieces.values() for place in piece.covers)
    armor = {key: it if it.cut in book.cuts else it.but(cut=cut) for key, it in book.armor.items()}
    weapons = {
        key: it if book.indexes.groups.get(it.group) else it.but(group=group) for key, it in book.weapons.items()
    }
    places = dict.fromkeys(covered, Fraction(0)) | book.places
    return book.changed(places=places, armor=armor, weapons=weapons if group else {})


def _find_name_clashes(section: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    owners: dict[str, str] = {}
    for key, entry in entries.items():
        for name in (entry.name, *entry.aliases):
            # An exact id is found before any name.
            owner = name if name in entries and name != key else owners.setdefault(fold(name), key)
            if owner != key:
                yield f"{section}.{key}: the name {name!r} is also that of {section}.{owner}"


def _find_cut_faults(cut: str, book: Book) -> Iterator[str]:
    places, pieces = Index.of("place", book.places), book.cuts[cut]
    if not pieces:
        yield f"cuts.{cut}: needs at least one piece"
    for key, piece in pieces.items():
        for place in (place for place in piece.covers if place not in book.places):
            yield f"cuts.{cut}.{key}.covers: unknown place {place!r}{places.hint(place)}"
    for one, other in combinations(pieces.values(), 2):
        if shared := set(one.covers) & set(other.covers):
            yield f"cuts.{cut}: {one.id} and {other.id} both cover the {min(shared)}"


def _find_skill_faults(skill: Skill, book: Book) -> Iterator[str]:
    place = f"skills.{skill.id}"
    if not skill.attribute and (not skill.bonus or skill.reach or skill.effect or skill.rule not in ("", "F2", "F4")):
        yield f"{place}: needs an attribute to roll with, or a bonus to be a passive skill"
    rows = book.situations.get(skill.situations or "", {}).values()
    if skill.effect == "concentration" and not any(row.up_to_damage for row in rows):
        yield f"{place}: needs situations with up_to_damage"
    above, chain = skill, {skill.id}
    while above.limit and above.limit.skill in book.skills:
        if above.limit.skill in chain:
            yield f"{place}.limit: leads in a circle through {above.limit.skill}"
            return
        above = book.skills[above.limit.skill]
        chain.add(above.id)
