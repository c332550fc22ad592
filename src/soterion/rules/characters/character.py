"""A character: the sheet, and the state that play has left it in."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo, model_validator
from pydantic.json_schema import SkipJsonSchema

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold
from soterion.rules.characters.belongings import Items, Place, Weapon, Weapons, Worn
from soterion.rules.characters.job import Job
from soterion.rules.characters.merchant import Merchant, find_ready_made
from soterion.rules.characters.state import State
from soterion.rules.schema import fields, lookups
from soterion.rules.schema.abilities import LightFeet
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Tier
from soterion.rules.schema.enums import Attitude, Size
from soterion.rules.schema.fields import Digest, Exact, Id, Line, Model, Name, Points, Rank, Signed, Text, Whole
from soterion.rules.schema.money import Money

PARTY, BYSTANDERS = "party", "bystanders"
GOODS = ("gear", "armor", "weapons")


def _height(feet: Fraction) -> Fraction:
    if not 0 < feet <= limits.RATING:
        raise BadInput(f"should be more than 0 and at most {limits.RATING} feet")
    return feet


class Speed(Model):
    """Feet in a round."""

    walk: Points
    run: Points


_ALWAYS_REMEMBERED = ("state", "health_pool", "experience", "weapons", "armor", "gear", "purse", "tier")
_NOT_REMEMBERED = ("id", "encounter", "encounter_id", "hidden", "notes", "portrait", "last_seen")


class LastSeen(Model):
    """A character as the players last saw it."""

    state: State = State()
    health_pool: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    experience: Annotated[int, Field(ge=0, le=limits.EXPERIENCE), Whole] = 0
    weapons: Weapons = ()
    armor: Worn = ()
    gear: Items = ()
    purse: Money = Money(0)
    tier: lookups.TierId | None = None
    """Not in `sheet`, where reading it would hand out the tier's goods again."""
    sheet: "Character | None" = None
    """The rest of its sheet, kept only once the Narrator has changed that."""
    dismissed: bool = False
    """It is to be taken off the table when the players see its place."""

    @classmethod
    def of(cls, who: "Character") -> Self:
        """Record a character as it is now, without its grip, which refers to another character."""
        remembered = {field: getattr(who, field) for field in _ALWAYS_REMEMBERED}
        return cls.model_construct(**remembered).but(state=who.state.but(grip=None, out_of_sight=True))


class Character(Model):
    __slots__ = ("_hash",)  # Unlike a field, a slot is not copied, compared or pickled.
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)
    other_spellings: ClassVar[dict[str, str]] = {"armour": "armor", "height": "height_ft"}

    name: Name
    side: Annotated[Name, AfterValidator(lambda side: PARTY if fold(side) == PARTY else side)] = PARTY
    """The party are the players; every other side is the Narrator's."""
    hidden: bool = False
    """Players do not know that it is there."""
    bystander: bool = False
    """It is no foe, and keeps out of fights until the Narrator brings it in."""
    description: Text = ""
    """What players read about it, in Markdown."""
    attitude: Attitude | None = None
    """The usual difficulty of Bluff, Intimidate and Haggle against it. Players see it only with its numbers."""
    open: bool = False
    """Players may see its numbers."""
    encounter: Line = ""
    """The prepared encounter that it is revealed with."""
    tier: lookups.TierId | None = None
    """Makes an instant character, whose other fields override the tier's."""
    creature: Name | None = Field(default=None, exclude=True)
    """Starts from a pack's creature, whose fields those given here override."""
    race: lookups.RaceId | None = None
    class_: lookups.ClassId | None = Field(default=None, validation_alias="class", serialization_alias="class")
    """Gives the abilities, pools and bonuses of each of its levels so far."""
    profession: lookups.ProfessionId | None = None
    size: Size = Size.MEDIUM
    level: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 1
    experience: Annotated[int, Field(ge=0, le=limits.EXPERIENCE), Whole] = 0
    """All the points that it has earned."""
    height_ft: Annotated[Exact, AfterValidator(_height)] = Fraction(6)
    attributes: lookups.Scores = Field(default={})
    modifiers: lookups.Modifiers = Field(default={})
    """Typed-in modifiers, which win over the formula."""
    initiative: Signed | None = None
    """A typed-in initiative bonus, in place of the Agility modifier."""
    health_pool: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    skills: lookups.Ranks = Field(default={})
    abilities: Annotated[tuple[lookups.AbilityId, ...], Field(max_length=limits.ITEMS)] = ()
    """Besides those of its class and its goods."""
    pools: lookups.PoolPoints = Field(default={})
    """The most that each holds, such as `{ mana = 10 }`, on top of what its class gives."""
    speed: Speed | None = None
    light_ft: LightFeet | None = None
    """How far it sheds bright light of its own. By default, as its race does."""
    dark_sight_ft: LightFeet = 0
    """Within this distance everything is bright to it."""
    craft_start: bool = False
    """It started with one craft in place of two skills, which counts when its skill points are worked out."""
    weapons: Weapons = ()
    armor: Worn = ()
    natural_armor: Rank = 0
    """Hide or scales: it counts as armor rating, and hinders nothing."""
    gear: Items = ()
    purse: Money = Money(0)
    merchant: Merchant | None = None
    """The shop that it keeps."""
    job: Job | None = None
    """What it is making, as the action `craft` writes it."""
    notes: Text = ""
    state: State = State()
    last_seen: SkipJsonSchema[LastSeen | None] = None
    """Kept only while it is out of sight and has changed since."""
    id: Id = ""
    encounter_id: Id = ""
    portrait: SkipJsonSchema[Digest] = ""

    @model_validator(mode="before")
    @classmethod
    def _apply_template(cls, data: Any, info: ValidationInfo) -> Any:
        data, book = cls.tidy(data), lookups.book_of(info)
        if not book or not isinstance(data, dict):
            return data
        if isinstance(creature := data.get("creature"), str):
            sheet = fields.located(lambda: book.indexes.creatures.find(creature), "creature").sheet
            data = overlaid(cls.tidy(sheet), data, book) | {"creature": None}
        if isinstance(tier := data.get("tier"), str) and (row := book.indexes.tiers.get(tier)):
            data = overlaid(_tier_fields(row), data, book)
        if shop := find_ready_made(data.get("merchant"), book):
            data = {"purse": shop.purse} | data
        return data

    @model_validator(mode="after")
    def _refuse_party_bystander(self) -> Self:
        if self.bystander and self.in_party:
            raise BadInput("one of the party cannot be a bystander")
        return self

    def __hash__(self) -> int:
        """Hash a few fields, since dicts cannot be hashed. That is enough for caching derived numbers."""
        known: int | None = getattr(self, "_hash", None)  # Keeping it saves 1% of an action and its six screens.
        if known is None:
            places = [each.place for each in self.weapons]  # a forecast builds a sheet for each way to hold them
            fields = (self.id, self.name, self.level, self.purse.copper, self.state.wounds, len(self.gear), *places)
            object.__setattr__(self, "_hash", known := hash(fields))
        return known

    @property
    def is_hostile(self) -> bool:
        return self.attitude in (Attitude.HOSTILE, Attitude.COMBATIVE)

    @property
    def in_party(self) -> bool:
        return self.side == PARTY

    @property
    def unseen(self) -> bool:
        """Whether what it does and suffers is secret (G8)."""
        return self.hidden or self.state.out_of_sight

    def as_last_seen(self) -> "Character":
        """Return the character as the players believe it to be."""
        if not self.state.out_of_sight:
            return self
        seen = self.last_seen or LastSeen.of(self)
        who = seen.sheet.but(**{field: getattr(self, field) for field in _NOT_REMEMBERED}) if seen.sheet else self
        return who.but(**{field: getattr(seen, field) for field in _ALWAYS_REMEMBERED}, last_seen=None)

    @property
    def known_name(self) -> str:
        """The name by which the players know it."""
        return self.last_seen.sheet.name if self.last_seen and self.last_seen.sheet else self.name

    def _rest_of_sheet(self) -> "Character":
        blanked = (*_ALWAYS_REMEMBERED, *_NOT_REMEMBERED)
        return self.but(**{field: Character.model_fields[field].default for field in blanked})

    def changed_out_of_sight(self, before: "Character") -> "Character":
        """Return it with a record of what the players saw of it before."""
        seen = before.last_seen or LastSeen.of(before)
        if not seen.sheet and (sheet := before._rest_of_sheet()) != self._rest_of_sheet():
            seen = seen.but(sheet=sheet)
        return self.having(out_of_sight=True).but(last_seen=None if seen == LastSeen.of(self) else seen)

    def seen_afresh(self, *, out_of_sight: bool = False) -> "Character":
        """Return it with the players knowing it as it is now."""
        if not self.last_seen and self.state.out_of_sight == out_of_sight:
            return self
        return self.having(out_of_sight=out_of_sight).but(last_seen=None)

    def rank(self, skill: str) -> int:
        """Return the rank written on the sheet."""
        return self.skills.get(skill, 0)

    def in_hand(self, place: Place) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.place is place and not weapon.natural:
                return weapon
        return None

    @property
    def wielded(self) -> tuple[Weapon, ...]:
        """The weapons that can strike now: the hand's, the off hand's, then any natural ones."""
        held = (self.in_hand(Place.HAND), self.in_hand(Place.OFF_HAND))
        return (*filter(None, held), *[weapon for weapon in self.weapons if weapon.natural])

    def having(self, **changes: Any) -> "Character":
        """Return a copy with some fields of its state changed."""
        return self.but(state=self.state.but(**changes))

    def back_on_the_ground(self) -> "Character":
        return self.but(state=self.state.after_roll(seen=True, ascent=None))

    def without_ids(self) -> "Character":
        def goods(owner: Character | LastSeen) -> dict[str, Any]:
            return {key: tuple(each.but(id="") for each in getattr(owner, key)) for key in GOODS}

        last_seen = self.last_seen and self.last_seen.but(**goods(self.last_seen))
        return self.but(id="", encounter_id="", portrait="", last_seen=last_seen, **goods(self))

    def written(self) -> dict[str, Any]:
        # Without the empty lists, reading it back would hand an instant character its tier's sword and armor again.
        stored = self.without_ids().stored()
        return stored | {key: stored.get(key, []) for key in ("weapons", "armor") if self.tier}


def _tier_fields(tier: Tier) -> dict[str, Any]:
    return {
        "health_pool": tier.health_pool,
        "attributes": {"health": tier.health},
        "weapons": [{"name": "sword", "group": "one-handed-swords", "damage": tier.damage, "price": tier.weapon_price}],
        "armor": list(tier.armor),
    }


def overlaid(base: Mapping[str, Any], typed: Mapping[str, Any], book: Book) -> dict[str, Any]:
    """Merge typed fields over a template's. Attributes, modifiers and skills are merged key by key."""

    def skill_id(name: str) -> str:
        skill = book.known_skill(name)
        return skill.id if skill else name

    def attribute_id(name: str) -> str:
        return lookups.ATTRIBUTES.get(name) or name

    merged = {**base, **typed}
    for field, key_for in (("attributes", attribute_id), ("modifiers", attribute_id), ("skills", skill_id)):
        if isinstance(base.get(field), Mapping) and isinstance(typed.get(field), Mapping):
            merged[field] = fields.normalize_keys(base[field], key_for) | fields.normalize_keys(typed[field], key_for)
    return merged


def read_character(data: Any, book: Book, place: str = "") -> Character:
    """Validate a typed character, checking its names against the book."""
    return fields.located(lambda: Character.model_validate(data, context=book), place)
