"""What a character carries, wears and wields."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_serializer, model_validator
from pydantic_core.core_schema import SerializerFunctionWrapHandler

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold
from soterion.rules.schema.abilities import Feet, LightFeet
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import WeaponKind
from soterion.rules.schema.counts import counted, may_hold_a_count
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import Exact, Id, Model, Name, Quantity, Rank, Whole, Word
from soterion.rules.schema.lookups import GoodsId, GroupId, SkillId, book_of
from soterion.rules.schema.money import Money
from soterion.rules.schema.steps import ROUNDS_AN_HOUR

NATURAL = "natural"
BRAWLING = "brawling"


class _Named(Model):
    """Goods, for which a name alone will do."""

    @classmethod
    def tidy(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else super().tidy(data)


class Item(_Named):
    """Gear or armor. In a file, its name alone will do, or a count and a name: "20 arrows"."""

    name: GoodsId
    quantity: Quantity = 1
    price: Money | None = None
    """What one is worth, where that is not what the book lists."""
    size: Size | None = None
    """The size that armor was made for, where it is not its owner's."""
    bonus: Exact = Fraction(0)
    """The extra damage that a well-made piece of armor soaks."""
    light_ft: LightFeet = 0
    """How far it sheds bright light while it is lit, where that is not what the book lists."""
    lit: bool = False
    rounds_left: Annotated[int, Field(ge=1, le=limits.HOURS * ROUNDS_AN_HOUR), Whole] | None = None
    """How long a light that is partly burnt will last."""
    kit_for: SkillId | None = None
    """The one craft that a crafting kit serves. Without it, the kit serves any."""
    maker: Name | None = None
    """Who made it."""
    number: Annotated[int, Field(ge=-limits.NEEDED, le=limits.NEEDED // 2), Whole] | None = None
    """The target number for picking a lock, or disabling a trap, that is not yet fitted."""
    id: Id = ""

    @model_validator(mode="before")
    @classmethod
    def _read_count(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, str):
            return data
        book = book_of(info)
        name, count = counted(data, book.lists) if book else counted(data)
        return {"name": name} | ({} if count is None else {"quantity": count})

    @model_serializer(mode="wrap", when_used="json")
    def _write_shortest(self, write: SerializerFunctionWrapHandler) -> Any:
        fields = write(self)
        return self.name if fields.keys() == {"name"} and not may_hold_a_count(self.name) else fields


class Place(Word):
    HAND = "hand"
    OFF_HAND = "off-hand"
    STOWED = "stowed"
    DROPPED = "dropped"


class ListedWeapon(Model):
    """A weapon's entry, with the figures that it last gave."""

    id: Name
    name: Name
    group: Name
    damage: Rank
    made_to_throw: bool = False
    ammunition: Name | None = None
    reach_ft: Feet | None = None
    range_ft: Feet | None = None

    @staticmethod
    def of(kind: WeaponKind, size: Size) -> "ListedWeapon":
        fields = {field: getattr(kind, field) for field in ListedWeapon.model_fields}
        return ListedWeapon.model_validate(fields | {"damage": kind.damage_by_size.get(size, kind.damage)})


FIGURES = tuple(field for field in ListedWeapon.model_fields if field not in ("id", "name"))


class Weapon(_Named):
    """In a file, the name of a listed weapon will do."""

    name: Name
    group: GroupId
    damage: Rank
    made_to_throw: bool = False
    ammunition: GoodsId | None = None
    """The gear that it shoots."""
    reach_ft: Feet | None = None
    """On a map, how far it reaches in melee, where that is not as usual for its group."""
    range_ft: Feet | None = None
    """On a map, how far a bow shoots. Without it there is no limit."""
    count: Quantity | None = None
    """How many are left, of a thrown weapon that is counted."""
    price: Money | None = None
    size: Size | None = None
    """The size that it was made for, where it is not its owner's."""
    place: Place | None = None
    """By default the first weapon is in hand, the second in the off hand, and the rest are stowed."""
    maker: Name | None = None
    """Who made it."""
    listed: ListedWeapon | None = None
    """Written by Soterion. A figure that differs from this is the weapon's own, and the others follow its entry."""
    id: Id = ""

    @model_validator(mode="before")
    @classmethod
    def _fill_from_entry(cls, data: Any, info: ValidationInfo) -> Any:
        data, book = cls.tidy(data), book_of(info)
        if book and isinstance(data, dict) and "group" not in data and isinstance(data.get("name"), str):
            name = data["name"][: limits.NAME_LENGTH]
            kind = book.indexes.weapons.get(name)
            if not kind:
                raise BadInput(
                    f"{name!r} is not listed, so it needs a group and damage{book.indexes.weapons.hint(name)}"
                )
            size = data["size"] if data.get("size") in tuple(Size) else _owners_size(info)
            made = cls.of(kind, size).written()
            return made | data | {"name": kind.name, "listed": made["listed"]}
        return data

    @staticmethod
    def of(kind: WeaponKind, size: Size = Size.MEDIUM) -> "Weapon":
        listed = ListedWeapon.of(kind, size)
        return Weapon(listed=listed, **listed.model_dump(exclude={"id"}))

    def entry(self, book: Book) -> WeaponKind | None:
        """Return its entry in the book, whatever either is now called."""
        return book.weapons.get(self.listed.id) if self.listed else book.indexes.weapons.get(self.name)

    def is_a(self, kind: str, book: Book) -> bool:
        """Return whether it is of the entry with this id or, if the book has no such entry, has this name."""
        return self.entry(book) is book.weapons[kind] if kind in book.weapons else fold(kind) == fold(self.name)

    def following(self, book: Book, owners_size: Size) -> "Weapon":
        """Return the weapon updated to its entry's current name and figures, keeping customized figures (M3)."""
        kind, was = self.entry(book), self.listed
        if was and (not kind or self.name != was.name) and (named := book.indexes.weapons.get(self.name)):
            kind, was = named, was if named is kind else None
        if not kind or (not was and self.natural and kind.group != NATURAL):
            return self
        now = ListedWeapon.of(kind, self.size or owners_size)
        was = was or now
        changes = {field: getattr(now, field) for field in FIGURES if getattr(self, field) == getattr(was, field)}
        renamed = now.name != was.name and fold(self.name) == fold(was.name)
        return self.but(name=now.name if renamed else self.name, listed=now, **changes)

    @property
    def natural(self) -> bool:
        """Teeth and claws are always at hand and cannot be dropped."""
        return self.group == NATURAL


def _owners_size(info: ValidationInfo) -> Size:
    """Return the size of the character being validated. That field is read before the weapons."""
    return Size((info.data or {}).get("size", Size.MEDIUM))


def _update_from_entries(weapons: tuple[Weapon, ...], info: ValidationInfo) -> tuple[Weapon, ...]:
    book = book_of(info)
    return tuple(each.following(book, _owners_size(info)) for each in weapons) if book else weapons


def placed(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """Give each weapon without a place the first free hand, or stow it."""
    free = [Place.HAND, Place.OFF_HAND]
    for weapon in weapons:
        if weapon.place in (Place.HAND, Place.OFF_HAND) and not weapon.natural:
            if weapon.place not in free:
                raise ValueError(f"two weapons are in the {weapon.place.label.lower()}")
            free.remove(weapon.place)
    return tuple(w if w.place or w.natural else w.but(place=free.pop(0) if free else Place.STOWED) for w in weapons)


def _expand_counts(weapons: Any, info: ValidationInfo) -> Any:
    """Expand typed counts: "3 javelins" is one weapon with a count, and "2 clubs" is two weapons."""
    book = book_of(info)
    if not (book and isinstance(weapons, list | tuple)):
        return weapons
    found: list[Any] = []
    for typed in weapons[: limits.ITEMS + 1]:
        name, count = counted(typed, book.indexes.weapons.get) if isinstance(typed, str) else ("", None)
        if count is None or not (kind := book.indexes.weapons.get(name)):
            found.append(typed)
        elif book.is_counted(kind):
            found.append({"name": name, "count": count})
        else:
            found += [name] * min(count, limits.ITEMS + 1)
    return found


def _check_wearable(item: Item, info: ValidationInfo) -> Item:
    if (book := book_of(info)) and not book.lenient:
        book.armor_index.find(item.name)
    if item.quantity != 1:
        raise ValueError("only one of a piece can be worn; list spares under gear")
    return item


Weapons = Annotated[
    tuple[Weapon, ...],
    Field(max_length=limits.ITEMS),
    AfterValidator(placed),
    AfterValidator(_update_from_entries),
    BeforeValidator(_expand_counts),
]
Items = Annotated[tuple[Item, ...], Field(max_length=limits.ITEMS)]
Worn = Annotated[tuple[Annotated[Item, AfterValidator(_check_wearable)], ...], Field(max_length=limits.ITEMS)]
