"""The reference: the book's entries, rulings and topics as records that can be looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import Any

from soterion.documents import parse_document
from soterion.formats.reports.bonuses import describe_calling, describe_gifts
from soterion.formats.reports.sheet import summary
from soterion.names import fold, listed
from soterion.rules.abilities import wording
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import read_character
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.abilities import Ability, CharacterClass, ConditionKind, Gifts, Profession
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.content import Creature, Skill
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.enums import Origin, Size
from soterion.rules.schema.fields import decimal
from soterion.rules.schema.ruling_words import WORDINGS
from soterion.rules.schema.rulings import Rulings

TOPIC = "topic"
_GOODS = ("armor", "armor piece", "weapon", "gear")
KINDS = (TOPIC, "skill", *_GOODS, "race", "class", "profession", "ability", "condition", "tier", "creature", "ruling")
_LIGHT_LABELS = {"light_ft": "light in feet", "burns_hours": "hours of burning"}
# By the fields that hold an id.
_SECTIONS_NAMED = {"group": "skills", "ammunition_for": "skills", "ammunition": "gear", "fuel": "gear"}
_SECTIONS_NAMED |= {"craft": "skills", "kit_for": "skills"}


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str
    origin: Origin | None = None
    """Given where the fact has an origin of its own."""


@dataclass(frozen=True, slots=True)
class Record:
    kind: str
    id: str
    name: str
    origin: Origin
    rule: str
    facts: tuple[Fact, ...]
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    """The rules that a topic covers."""

    def fields(self) -> dict[str, Any]:
        facts = [{"label": f.label, "value": f.value, "origin": (f.origin or self.origin).value} for f in self.facts]
        head = {"kind": self.kind, "id": self.id, "name": self.name, "origin": self.origin.value, "rule": self.rule}
        return head | {"facts": facts}


@dataclass(frozen=True)
class _BookKey:
    """A cache key that compares whole books, which have no hash."""

    book: Book

    def __hash__(self) -> int:
        return hash(self.book.packs)


def records(book: Book) -> list[Record]:
    return list(_list_records(_BookKey(book)))


@lru_cache(maxsize=4)  # The search box asks as each letter is typed, and a search takes 4 ms with this and 52 without.
def _list_records(key: _BookKey) -> list[Record]:
    book = key.book
    found = [_make_record("skill", skill, *_list_skill_facts(skill, book)) for skill in book.skills.values()]
    found += [_describe_armor(armor, book) for armor in book.wearables.values()]
    for kind, rows in (("weapon", book.weapons), ("gear", book.gear), ("race", book.races), ("tier", book.tiers)):
        found += [_make_record(kind, each, *_list_own_facts(each, book)) for each in rows.values()]
    found += [_make_record("class", each, *_list_calling_facts(each, book)) for each in book.classes.values()]
    found += [_make_record("profession", each, *_list_calling_facts(each, book)) for each in book.professions.values()]
    found += [_make_record("ability", each, *_list_ability_facts(each, book)) for each in book.abilities.values()]
    found += [_make_record("condition", each, *_list_condition_facts(each, book)) for each in book.conditions.values()]
    found += [_make_record("creature", each, *_list_creature_facts(each, book)) for each in book.creatures.values()]
    found += [_describe_ruling(name, book.rulings) for name in Rulings.model_fields]
    topics = parse_document((files(__package__) / "topics.toml").read_bytes())
    return found + [_describe_topic(name, row, book) for name, row in topics.items()]


def _describe_topic(key: str, row: dict[str, Any], book: Book) -> Record:
    values = {name: each.value(book.rulings) for name, each in WORDINGS.items()}
    values["ladder"] = ", ".join(f"{category.label} {number}" for category, number in book.ladder.items())
    changed = [f"{{{name}}}" for name, value in book.rulings if value != Rulings.model_fields[name].default]
    facts = tuple(
        Fact(label, text.format_map(values), Origin.TABLE if any(name in text for name in changed) else Origin(origin))
        for label, origin, text in row["facts"]
    )
    origin, rules = Origin(row["facts"][0][1]), tuple(row["rules"])
    return Record(TOPIC, key, row["name"], origin, rules[0], facts, tuple(row["words"]), rules)


def _format_value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_format_value(each)}" for key, each in value.items()) or "empty"
    if isinstance(value, tuple):
        return "; ".join(value)
    return decimal(value) if isinstance(value, Fraction) else str(value)


def _make_record(kind: str, entry: Entry, *facts: Fact) -> Record:
    note = tuple(Fact(label, text) for label, text in (("Note", entry.note), ("Pack", entry.pack)) if text)
    return Record(kind, entry.id, entry.name, entry.origin, entry.rule, facts + note, entry.aliases)


def _list_own_facts(entry: Entry, book: Book) -> Iterator[Fact]:
    for field, value in entry:
        if value and field not in (*Entry.model_fields, *Gifts.model_fields):
            section = _SECTIONS_NAMED.get(field)
            if section and value not in getattr(book, section):
                continue  # a pack's secret
            text = getattr(book, section)[value].name if section else _format_value(value)
            label = _LIGHT_LABELS.get(field, field)
            yield Fact(label.replace("_lb", " in pounds").replace("_", " ").capitalize(), text)
    if isinstance(entry, Gifts) and (lines := describe_gifts(entry, book)):
        yield Fact("Gives", " ".join(lines))


def _list_calling_facts(kind: Profession, book: Book) -> Iterator[Fact]:
    yield from (Fact(*each) for each in describe_calling(kind, book))
    for at, level in sorted(kind.levels.items()) if isinstance(kind, CharacterClass) else ():
        yield Fact(f"Level {at}", " ".join(describe_gifts(level, book)) or "nothing")


def _list_ability_facts(ability: Ability, book: Book) -> Iterator[Fact]:
    yield Fact("Does", wording.sentence(ability, book))
    if sources := [name for name, gifts in _list_givers(book) if ability.id in gifts.abilities]:
        yield Fact("Given by", ", ".join(sources))


def _list_givers(book: Book) -> Iterator[tuple[str, Gifts]]:
    for kind in book.classes.values():
        yield from ((f"{kind.name} level {at}", level) for at, level in sorted(kind.levels.items()))
    for goods in (book.armor, book.weapons, book.gear):
        yield from ((each.name, each) for each in goods.values())


def _list_condition_facts(kind: ConditionKind, book: Book) -> Iterator[Fact]:
    way = kind.escape
    facts = {
        "Gives": wording.bonuses(kind.bonuses, book),
        "Prevents": listed(kind.prevents) if kind.prevents else "",
        "Unaware": "attacks find the bearer unaware" if kind.unaware else "",
        "Light": f"{kind.light_ft} ft" if kind.light_ft else "",
        "Damage": f"{kind.damage} at the end of each round" if kind.damage else "",
        "Escape": way and wording.roll(way.attribute, way.difficulty, book),
        "Lasts": wording.duration(kind),
    }
    return (Fact(label, text) for label, text in facts.items() if text)


def _list_creature_facts(creature: Creature, book: Book) -> Iterator[Fact]:
    sheet = summary(read_character({"name": creature.name, "creature": creature.id}, book), Ruleset(book, book.rulings))
    yield Fact("Size", sheet.who.size.value)
    yield Fact("Health Pool", str(sheet.health_pool))
    yield Fact("Target number", str(sheet.target_number.total))
    yield Fact("Initiative", f"{sheet.initiative:+}")
    for row in sheet.weapons:
        yield Fact(row.weapon.name.capitalize(), f"rank {row.skill.rank}, damage {row.weapon.damage}")
    for pool in sheet.pools:
        yield Fact(pool.name, str(pool.full))
    for each in sheet.abilities:
        yield Fact(each.name, each.sentence + (f" Cost: {each.cost}." if each.cost else ""))


def _list_skill_facts(skill: Skill, book: Book) -> Iterator[Fact]:
    yield Fact("Rolled with", skill.attribute.label if skill.attribute else "nothing: it is passive")
    if skill.reach:
        yield Fact("Weapon group", skill.reach.value)
    if skill.opposed_by:
        yield Fact("Opposed by", f"the target's {skill.opposed_by.label} modifier")
    if skill.opposed_by_level:
        yield Fact("Opposed by", "the target's level")
    if skill.kit:
        yield Fact("Kit", book.gear[skill.kit].name)
    if bonus := skill.bonus:
        ranks = f"{bonus.per} ranks" if bonus.per > 1 else "rank"
        yield Fact("Bonus", f"+1 {bonus.to.replace('-', ' ')} for every {ranks}")
    if limit := skill.limit:
        above = book.skills[limit.skill].name if limit.skill in book.skills else "the melee weapon's skill"
        gap = getattr(book.rulings, limit.gap) if isinstance(limit.gap, str) else limit.gap
        origin = Origin.RULING if isinstance(limit.gap, str) else limit.origin
        yield Fact("Rank at most", above + (f" − {gap}" if gap else ""), origin)
        if limit.needs:
            yield Fact("Needs", f"{above} {limit.needs}", limit.origin)
    for row in book.situations_of(skill).values():
        more = [row.name] if fold(row.name) != fold(row.id) else []
        more += (["needs the kit"] if row.kit else []) + (["a step harder in bad weather"] if row.weather else [])
        text = "; ".join([f"{row.category.label} {book.ladder[row.category]}", *more])
        yield Fact(row.id.replace("-", " "), text, row.origin)


def _describe_armor(armor: Armor, book: Book) -> Record:
    suits = {size: Suit.of([Item(name=armor.id)], size, Ruleset(book, book.rulings)) for size in Size}
    medium, kind, whole = suits[Size.MEDIUM], armor.set, armor.id == armor.set.id
    facts = [Fact("Rating", decimal(armor.rating)), Fact("Seconds to put on", str(medium.seconds_to_don))]
    facts += [Fact(size.label, f"{s.price}, {decimal(s.weight_lb)} lb") for size, s in suits.items()]
    if not whole:
        facts.append(Fact("Covers", listed(place.replace("-", " ") for place in book.places if place in armor.covers)))
    if armor.pieces:
        facts.append(Fact("Pieces", ", ".join(piece.id.partition("/")[2] for piece in armor.pieces)))
    if kind.needs_doublet:
        facts.append(Fact("Needs", "a doublet beneath"))
    if not whole:
        return Record("armor piece", armor.id, armor.name, kind.origin, kind.rule, tuple(facts))
    if heavy := medium.hindrance:
        facts.append(Fact("Leaves", heavy.leaves, heavy.origin))
    if lines := describe_gifts(kind, book):
        facts.append(Fact("Gives", " ".join(lines)))
    return _make_record("armor", kind, *facts)


def _describe_ruling(name: str, rulings: Rulings) -> Record:
    ruling, usual = WORDINGS[name], Rulings()
    facts = [Fact("Meaning", ruling.meaning), Fact("Default", ruling.value(usual))]
    if ruling.value(rulings) != ruling.value(usual):
        facts.append(Fact("Set to", ruling.value(rulings), Origin.TABLE))
    choices = f": {listed(ruling.choices, 'or')}" if ruling.choices else ""
    facts.append(Fact("In a file", name + choices))
    return Record("ruling", name, ruling.label, Origin.RULING, ruling.rule, tuple(facts))
