"""Holding a book together: whatever one entry names must exist, and is stored under its id."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations
from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.packs import checking_abilities
from soterion.rules.characters.character import read_character
from soterion.rules.characters.scores import MELEE
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import RankLimit, Skill
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import locating, rekeyed

_FAULTS_SHOWN = 20


def checked(book: Book) -> Book:
    """The book with its cross-references as ids. Raises `BadInput` with every mistake found."""
    faults: list[str] = []
    of_abilities = checking_abilities.finders(book)

    @contextmanager
    def noting(place: str) -> Iterator[None]:
        try:
            with locating(place):
                yield
        except BadInput as fault:
            faults.extend(str(fault).splitlines())

    def renamed(section: str, **finders: Callable[[Any], Any]) -> dict[str, Any]:
        entries: dict[str, Any] = dict(getattr(book, section))
        for key, entry in entries.items():
            for field, find in (finders | of_abilities.get(section, {})).items():
                if entry.pack and (value := getattr(entry, field)):
                    with noting(f"{section}.{key}.{field}"):
                        entries[key] = entries[key].but(**{field: find(value)})
        return entries

    def group(name: str) -> str:
        return book.group_index.find(name).id

    def gear(name: str) -> str:
        return book.gear_index.find(name).id

    def limit(typed: RankLimit) -> RankLimit:
        return typed if typed.skill == MELEE else typed.but(skill=book.skill_index.find(typed.skill).id)

    fields: dict[str, Any] = {field: getattr(book, field) for field in Book.model_fields} | {
        "skills": renamed(
            "skills", situations=Index.of("set of situations", book.situations).find, kit=gear, limit=limit
        ),
        "armor": renamed(
            "armor", cut=Index.of("cut", book.cuts).find, hindrance=Index.of("hindrance", book.hindrances).find
        ),
        "weapons": renamed("weapons", group=group, ammunition=gear),
        "gear": renamed("gear", ammunition_for=group),
        "races": renamed("races", skills=lambda ranks: rekeyed(ranks, lambda name: book.skill(name).id)),
        **{section: renamed(section) for section in ("conditions", "abilities", "classes", "professions")},
    }
    whole = Book.model_construct(**fields)  # a copy would keep the indexes of the unchecked entries
    faults += [
        *_cut_faults(whole),
        *(fault for skill in whole.skills.values() for fault in _skill_faults(skill, whole)),
    ]
    for section in (
        "skills",
        "armor",
        "weapons",
        "gear",
        "races",
        "tiers",
        "creatures",
        "conditions",
        "abilities",
        "classes",
        "professions",
    ):
        faults += _clashes(section, getattr(whole, section))
    if not faults:
        for section, field in (("tiers", "tier"), ("creatures", "creature")):
            for key in getattr(whole, section):
                with noting(f"{section}.{key}"):
                    read_character({"name": key, field: key}, whole)
    if faults:
        raise BadInput("\n".join(faults[:_FAULTS_SHOWN]))
    return whole


def _clashes(section: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    owners: dict[str, str] = {}
    for key, entry in entries.items():
        for name in (key, entry.name, *entry.aliases):
            if owners.setdefault(fold(name), key) != key:
                yield f"{section}.{key}: the name {name!r} is also that of {section}.{owners[fold(name)]}"


def _cut_faults(book: Book) -> Iterator[str]:
    places = Index.of("place", book.places)
    if not all(book.places.values()) or sum(book.places.values()) != 1:
        yield "places: each share must be more than 0, and together they must make 1"
    for cut, pieces in book.cuts.items():
        if not pieces:
            yield f"cuts.{cut}: needs at least one piece"
        for key, piece in pieces.items():
            for place in (place for place in piece.covers if place not in book.places):
                yield f"cuts.{cut}.{key}.covers: unknown place {place!r}{places.hint(place)}"
        for one, other in combinations(pieces.values(), 2):
            if shared := set(one.covers) & set(other.covers):
                yield f"cuts.{cut}: {one.id} and {other.id} both cover the {min(shared)}"


def _skill_faults(skill: Skill, book: Book) -> Iterator[str]:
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
