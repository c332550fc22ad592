"""The book's data with any packs laid over it, and the ruleset that one table plays by."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from soterion.dice.notation import parse
from soterion.dice.rolls import SIDES
from soterion.errors import BadInput
from soterion.names import Index, fold, slug
from soterion.rules.schema import content
from soterion.rules.schema.abilities import Ability, CharacterClass, ConditionKind, Gifts, Pool, Profession
from soterion.rules.schema.content import ArmorSet, Piece, Situation, Skill, WeaponKind
from soterion.rules.schema.entries import Entry, Id
from soterion.rules.schema.enums import Category, Reach, Size
from soterion.rules.schema.fields import Exact, Model, Rank
from soterion.rules.schema.random_tables import RandomTable
from soterion.rules.schema.rulings import Rulings, Share
from soterion.rules.schema.steps import amount_of, every_step

E = TypeVar("E", bound=Entry)


def index(noun: str, entries: Mapping[str, E]) -> Index[E]:
    names = [(name, key) for key, entry in entries.items() for name in (*entry.aliases, entry.name)]
    return Index(noun, entries, names, by_id=True)


def _skill_index(noun: str, skills: Mapping[str, Skill]) -> Index[Skill]:
    """Index skills so that "Craft" and "Weapon Group" before a name are optional."""
    keys, aliases = [], []
    for key, skill in skills.items():
        prefixes = ("", "craft") if skill.effect == "craft" else ("", "weapon group", "wg") if skill.reach else ("",)
        keys += [(f"{prefix} {key.removeprefix('craft/')}", key) for prefix in prefixes]
        aliases += [(f"{prefix} {name}", key) for prefix in prefixes for name in (*skill.aliases, skill.name)]
    own_names = [(skill.name, key) for key, skill in skills.items()]
    return Index(noun, skills, (*keys, *aliases, *own_names), by_id=True)


@dataclass(frozen=True)
class Armor:
    """Something that can be worn: a whole set, or one piece of it."""

    id: str
    name: str
    set: ArmorSet
    covers: frozenset[str]
    share: Fraction
    parts: int
    rating: Fraction
    pieces: tuple["Armor", ...] = ()


class Book(Model):
    ladder: dict[Category, Rank]
    sizes: dict[Size, Exact]
    places: dict[Id, Share]
    situations: dict[Id, dict[Id, Situation]]
    skills: dict[Id, Skill]
    hindrances: dict[Id, content.Hindrance]
    cuts: dict[Id, dict[Id, Piece]]
    armor: dict[Id, ArmorSet]
    weapons: dict[Id, WeaponKind]
    gear: dict[Id, content.Gear]
    races: dict[Id, content.Race]
    tiers: dict[Id, content.Tier]
    creatures: dict[Id, content.Creature]
    conditions: dict[Id, ConditionKind]
    abilities: dict[Id, Ability]
    pools: dict[Id, Pool]
    classes: dict[Id, CharacterClass]
    professions: dict[Id, Profession]
    shops: dict[Id, content.Shop]
    tables: dict[Id, RandomTable]
    rulings: Rulings
    """What a new table starts with."""
    misprints: tuple[content.Misprint, ...]
    packs: tuple[str, ...] = ()
    """The names of those laid over the built-in content."""
    lenient: bool = False
    """A pack is gone, so a name that the book lacks is kept as it is, not refused."""
    former_entries: Callable[[], Iterable[Entry]] = tuple
    """Gives weapons and conditions as they were before a pack changed them. Formats 1 and 2 stored copies of them."""

    def changed(self, **fields: Any) -> "Book":
        """Return a copy with other fields. Unlike `but`, it drops the cached indexes."""
        return Book.model_construct(**{name: getattr(self, name) for name in Book.model_fields} | fields)

    @cached_property  # It reads every stored version of the table's packs.
    def former(self) -> tuple[Entry, ...]:
        return tuple(self.former_entries())

    @cached_property  # Every name that is typed or stored is looked up in one.
    def indexes(self) -> "Indexes":
        return Indexes(self)

    def pool_id(self, name: str) -> str:
        """Return the id for a pool's name. A pool needs no entry, so every name has one."""
        pool = self.indexes.pools.get(name)
        return pool.id if pool else slug(name)

    def pool_name(self, key: str) -> str:
        return self.pools[key].name if key in self.pools else key.replace("-", " ")

    @cached_property  # Every action asks, and it parses the dice of every ability.
    def largest_die(self) -> int:
        steps = (step for ability in self.abilities.values() for step, _ in every_step(ability.steps))
        return max([SIDES, *(dice.sides for step in steps for dice in parse(amount_of(step) or "0").dice)])

    @cached_property  # Every suit is made of these, and each piece adds up fractions.
    def wearables(self) -> dict[str, Armor]:
        """Every set, each followed by its pieces."""
        found: dict[str, Armor] = {}
        for kind in self.armor.values():
            pieces = tuple(self._piece(kind, piece) for piece in self.cuts[kind.cut].values())
            covers = frozenset(place for piece in pieces for place in piece.covers)
            parts = sum(piece.parts for piece in pieces)
            apart = () if kind.doublet else pieces
            whole = Armor(kind.id, kind.name, kind, covers, Fraction(1), parts, Fraction(kind.rating), apart)
            found |= {armor.id: armor for armor in (whole, *whole.pieces)}
        return found

    def _piece(self, kind: ArmorSet, piece: Piece) -> Armor:
        share = sum((self.places[place] for place in piece.covers), Fraction(0))
        name = f"{kind.name} {piece.name.lower()}"
        return Armor(
            f"{kind.id}/{piece.id}", name, kind, frozenset(piece.covers), share, piece.parts, kind.rating * share
        )

    @cached_property  # Every name of goods is looked up in it, and a set has dozens of names.
    def armor_index(self) -> Index[Armor]:
        aliases = []
        ids = [(kind.id, kind) for kind in self.armor.values()]
        names = [(name, kind) for kind in self.armor.values() for name in (kind.name, *kind.aliases)]
        for name, kind in (*ids, *names):
            aliases += [(f"{name} armor", kind.id), (f"{name} armour", kind.id)]
            for piece in () if kind.doublet else self.cuts[kind.cut].values():
                key = f"{kind.id}/{piece.id}"
                aliases += [(f"{name} {word}", key) for word in (piece.id, piece.name, *piece.aliases)]
        return Index("armor", self.wearables, (*aliases, *((name, kind.id) for name, kind in names)), by_id=True)

    def lists(self, goods: str) -> bool:
        return any(each.get(goods) for each in (self.indexes.gear, self.indexes.weapons, self.armor_index))

    def is_counted(self, kind: WeaponKind) -> bool:
        """Return whether several of a weapon are one entry with a count, as javelins are."""
        return self.skills[kind.group].reach is Reach.THROWN and not kind.ammunition

    def known_skill(self, name: str) -> Skill | None:
        """Find a skill by any of its names. A family's member, such as "Speak Latin", is made on demand."""
        if skill := self.indexes.skills.get(name):
            return skill
        head, _, member = slug(name.replace(":", " ")).replace("/", "-").partition("-")
        family = self.skills.get(head)
        if family and family.family and fold(member):
            label = f"{family.name} {member.replace('-', ' ').title()}"
            return family.but(id=f"{head}/{member}", name=label, family=False)
        return None

    def skill(self, name: str) -> Skill:
        skill = self.known_skill(name) or self.indexes.skills.find(name)
        if skill.family:
            raise BadInput(f"{skill.name} needs its language, such as '{skill.id}/latin'")
        return skill

    def situations_of(self, skill: Skill) -> dict[str, Situation]:
        return self.situations[skill.situations] if skill.situations else {}


class Indexes:
    """A book's entries, arranged for looking up. Armor is apart, since its index needs a checked book."""

    def __init__(self, book: Book) -> None:
        self.skills = _skill_index("skill", book.skills)
        self.groups = _skill_index("weapon group", {key: skill for key, skill in book.skills.items() if skill.reach})
        self.weapons = index("weapon", book.weapons)
        self.gear = index("gear", book.gear)
        self.races = index("race", book.races)
        self.tiers = index("tier", book.tiers)
        self.creatures = index("creature", book.creatures)
        self.conditions = index("condition", book.conditions)
        self.abilities = index("ability", book.abilities)
        self.pools = index("pool", book.pools)
        self.classes = index("class", book.classes)
        self.professions = index("profession", book.professions)
        self.shops = index("kind of shop", book.shops)
        self.tables = index("table", book.tables)
        self.passives = [skill for skill in book.skills.values() if skill.bonus]
        """The skills that add to something without being rolled."""
        goods: tuple[Gifts, ...] = (*book.armor.values(), *book.weapons.values(), *book.gear.values())
        self.has_gifts = bool(book.abilities or book.classes or any(each.bonuses for each in goods))
        """Whether any class, ability or goods could help a character. If not, nobody need be searched for them."""


@dataclass(frozen=True)
class Ruleset:
    book: Book
    rulings: Rulings = field(default_factory=Rulings)

    def __hash__(self) -> int:
        return id(self.book)
