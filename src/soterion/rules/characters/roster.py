"""Lists of characters as people type them, where one entry can stand for several."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index, fold, spelling
from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import BYSTANDERS, Character
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Name, Whole, located
from soterion.rules.schema.lookups import book_of
from soterion.rules.schema.places import Facing, Spot


class Recruit(Character):
    """A character, or several alike."""

    count: Annotated[int, Field(ge=1, le=limits.CHARACTERS), Whole] | None = None
    """Makes this many, numbered from 1."""
    tier_weapon: Name | None = Field(default=None, exclude=True)
    """A listed weapon in place of its tier's sword. It has the tier's damage and price."""
    unarmed: bool = False
    """It comes without the weapons of its tier or creature, but keeps any teeth and claws."""
    at: Spot | None = None
    """Its place on the map in play. Several stand around it."""
    facing: Facing | None = None
    """Degrees clockwise from north, or a direction such as "northeast". With none it has no back."""

    @model_validator(mode="before")
    @classmethod
    def _apply_tier_weapon(cls, data: Any, info: ValidationInfo) -> Any:
        data, book = cls.tidy(data), book_of(info)
        if isinstance(data, dict) and data.get("bystander") in (True, "true"):
            data = {"side": BYSTANDERS} | data
        if not (book and isinstance(data, dict) and isinstance(name := data.get("tier_weapon"), str)):
            return data
        if not isinstance(data.get("tier"), str) or "weapons" in data:
            raise BadInput("a tier's weapon is only for one of a tier, with no weapons of its own")
        if data.get("unarmed") in (True, "true"):
            raise BadInput("choose a tier's weapon or unarmed, not both")
        tier = located(lambda: book.indexes.tiers.find(data["tier"]), "tier")
        kind = located(lambda: book.indexes.weapons.find(name), "tier_weapon")
        weapon = Weapon.of(kind).written() | {"damage": tier.damage, "price": tier.weapon_price}
        return data | {"weapons": [weapon], "tier_weapon": None}

    def character(self, name: str) -> Character:
        fields: dict[str, Any] = {field: getattr(self, field) for field in Character.model_fields}
        if self.unarmed:
            fields["weapons"] = tuple(each for each in self.weapons if each.natural)
        return Character.model_construct(**fields).without_ids().but(name=name)


def expand_recruits(recruits: tuple[Recruit, ...], present: tuple[Character, ...] = ()) -> tuple[Character, ...]:
    """Expand recruits into characters. Their numbering continues from those already present."""
    if len(present) + sum(recruit.count or 1 for recruit in recruits) > limits.CHARACTERS:
        raise BadInput(f"a table holds at most {limits.CHARACTERS} characters")
    taken = {spelling(character.name) for character in present}
    sides = {fold(character.side): character.side for character in present}
    made = []
    for recruit in recruits:
        number = 0
        for _ in range(recruit.count or 1):
            name = recruit.name
            while recruit.count and (name == recruit.name or spelling(name) in taken):
                number += 1
                name = f"{recruit.name[: limits.NAME_LENGTH - 4]} {number}"
            if spelling(name) in taken:
                raise BadInput(f"two characters are named {name!r}; names must differ by more than case or accents")
            taken.add(spelling(name))
            made.append(recruit.character(name).but(side=sides.setdefault(fold(recruit.side), recruit.side)))
    return tuple(made)


def describe_foe_kind(kind: str, book: Book) -> dict[str, str]:
    """Return the fields that make a character of a tier or of a pack's creature."""
    kinds = {
        **{key: {"name": f"{tier.name} foe", "tier": key} for key, tier in book.tiers.items()},
        **{key: {"name": each.name, "creature": key} for key, each in book.creatures.items()},
    }
    aliases = [(fields["name"], key) for key, fields in kinds.items()]
    aliases += [(name, key) for key, each in book.creatures.items() for name in each.aliases]
    return Index("tier or creature", kinds, aliases, by_id=True).find(kind)


def find_foe_kind(kind: str, book: Book) -> str:
    """Return the id of a tier or creature."""
    fields = describe_foe_kind(kind, book)
    return fields.get("creature") or fields["tier"]


def instant_foe(kind: str, book: Book) -> Recruit:
    """Return a foe made from a tier or from a pack's creature."""
    fields = describe_foe_kind(kind, book)
    return located(lambda: Recruit.model_validate(fields | {"side": "foes"}, context=book))


def opponents(who: Character, cast: Iterable[Character], book: Book) -> dict[str, Character]:
    """Return the opponents to compare a character with: foes, friends, then one of each tier and creature."""
    others = sorted((each for each in cast if each.name != who.name), key=lambda each: each.side == who.side)
    stock = {kind: instant_foe(kind, book) for kind in (*book.tiers, *book.creatures)}
    found = {each.name: each for each in others}
    return found | {kind: foe.character(foe.name) for kind, foe in stock.items() if kind not in found}
