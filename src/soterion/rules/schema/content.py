"""The kinds of entry that the book's data and homebrew packs hold."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.schema.abilities import Feet, Gifts, LightFeet
from soterion.rules.schema.amounts import PointsOrDice
from soterion.rules.schema.entries import Entry, Id, Unoffered
from soterion.rules.schema.enums import Attribute, Category, Origin, Reach, Size
from soterion.rules.schema.fields import AsTyped, Exact, Line, Model, Name, Rank, Signed, Whole
from soterion.rules.schema.money import Money
from soterion.rules.schema.rulings import Share, SmallDice


class Situation(Entry):
    """A named difficulty of a skill."""

    category: Category
    kit: bool = False
    """It needs the skill's kit."""
    weather: bool = False
    """Bad weather makes it a step harder."""
    up_to_damage: Annotated[int, Field(ge=0, le=limits.HEALTH), Whole] | None = None
    """Concentration takes this row for damage up to this much."""


class RankLimit(Model):
    skill: Id
    """The skill that this one stays below; "melee" is the melee weapon's skill."""
    gap: Rank | Literal["third_attack_gap", "spin_attack_gap"] = 0
    """How far below, or the ruling that says so."""
    needs: Rank = 0
    """The rank that the other skill must have first."""
    origin: Origin = Origin.TABLE


class RankBonus(Model):
    to: Annotated[Literal["damage", "evasion", "unaware-evasion"], AsTyped]
    per: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 1
    """The ranks that give one point."""


class Skill(Entry):
    attribute: Attribute | None = None
    """A skill without one is passive: it is never rolled."""
    situations: Id | None = None
    """The set of situations that it uses."""
    kit: Id | None = None
    """Gear that it needs: always, or only in the situations marked so."""
    reach: Reach | None = None
    """Makes it a weapon group."""
    effect: Annotated[Literal["climb", "concentration", "craft", "disguise", "move"], AsTyped] | None = None
    opposed_by: Attribute | None = None
    """The target's modifier that is added to the target number."""
    opposed_by_level: bool = False
    limit: RankLimit | None = None
    bonus: RankBonus | None = None
    family: bool = False
    """It stands for any number of skills, such as speak/latin."""


class Hindrance(Entry):
    """What a class of heavy armor leaves of its wearer's evasion."""

    defense: Share
    agility: Share

    @property
    def leaves(self) -> str:
        return f"{self.defense} of Defense and {self.agility or 'none'} of the Agility bonus"


class Piece(Entry):
    covers: tuple[Id, ...] = Field(min_length=1)
    parts: Annotated[int, Field(ge=1, le=20), Whole] = 1
    """How many things there are to put on."""


class ArmorSet(Entry, Gifts):
    rating: Rank
    price: Money
    weight_lb: Exact
    rounds_a_piece: Rank = 1
    cut: Id
    hindrance: Id | None = None
    needs_doublet: bool = False
    doublet: bool = False
    """It is worn beneath other armor, and comes only whole."""
    light_ft: LightFeet = 0
    """How far it sheds bright light while it is worn."""
    craft: Id | None = None
    """The craft that makes it, if not the armorer's."""


class WeaponKind(Entry, Gifts):
    group: Id
    damage: Rank
    damage_by_size: dict[Size, Rank] = Field(default={})
    made_to_throw: bool = False
    ammunition: Id | None = None
    reach_ft: Feet | None = None
    """On a map, how far it reaches in melee, where that is not as usual for its group."""
    range_ft: Feet | None = None
    """On a map, how far a bow shoots. Without it there is no limit."""
    light_ft: LightFeet = 0
    """How far it sheds bright light while it is in hand."""
    price: Money | None = None
    """Without one it is not for sale."""
    weight_lb: Exact = Fraction(0)
    craft: Id | None = None
    """The craft that makes it, if not the bowyer's for a bow or the weaponsmith's for any other."""

    @property
    def usually_offered(self) -> bool:
        return self.price is not None


def _check_hours(hours: Fraction) -> Fraction:
    if not 0 < hours <= limits.HOURS:
        raise BadInput(f"should be more than 0 and at most {limits.HOURS:,}")
    return hours


class Gear(Entry, Gifts):
    price: Money | None = None
    """Without one it is not for sale."""
    weight_lb: Exact = Fraction(0)
    ammunition_for: Id | None = None
    """The weapon group that shoots it, for weapons that name no ammunition of their own."""
    consumed: bool = False
    """Each use of one of its abilities takes one."""
    light_ft: LightFeet = 0
    """How far it sheds bright light while it is lit."""
    burns_hours: Annotated[Exact, AfterValidator(_check_hours)] | None = None
    """How long it stays lit. Without this it never goes out."""
    fuel: Name | None = None
    """The gear that it burns, one at a time. Without this it is used up itself."""
    craft: Id | None = None
    """The craft that makes it."""
    kit: Annotated[Literal["poor", "average", "good", "exceptional", "master"], AsTyped] | None = None
    """Makes it a crafting kit of this quality."""
    kit_for: Id | None = None
    """The one craft that this kit serves. Without it, the kit serves any."""
    device: Annotated[Literal["lock", "trap"], AsTyped] | None = None
    """Makes it something to fit to a door or chest."""
    trap_damage: PointsOrDice = 0
    """What a trap does: a number, or dice such as 2d8+3."""

    @property
    def usually_offered(self) -> bool:
        return self.price is not None


def _check_markup(markup: Fraction) -> Fraction:
    if not 0 < markup <= limits.MARKUP:
        raise BadInput(f"should be more than 0 and at most {limits.MARKUP}, such as 1.2 for a fifth more")
    return markup


Markup = Annotated[Exact, AfterValidator(_check_markup)]


class Shop(Unoffered):
    """A ready-made kind of shop."""

    stock: tuple[Line, ...] = Field(default=(), max_length=limits.ITEMS)
    """Such as "long sword", "arrow x40", or with a price for one, "Meal x20 @ 0.20"."""
    markup: Markup = Fraction(1)
    """What prices are multiplied by."""
    purse: Money = Money(0)
    """What its merchant starts with, and has again after restocking."""


class Race(Entry):
    attributes: dict[Attribute, Signed] = Field(default={})
    dice: dict[Attribute, SmallDice] = Field(default={})
    """Attributes that are rolled on other dice."""
    skills: dict[Name, Rank] = Field(default={})
    size: Size = Size.MEDIUM
    skill_points: Rank | None = None
    """Skill points a level, where they are not the usual number."""
    gifts: tuple[Line, ...] = ()
    light_ft: LightFeet = 0
    """How far its members shed bright light."""


class Tier(Entry):
    """A row of the table of instant characters."""

    rank: Rank
    health_pool: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole]
    health: Rank
    damage: Rank
    armor: tuple[Name, ...] = ()
    weapon_price: Money | None = None
    """What its sword costs new."""


class Creature(Unoffered):
    sheet: dict[str, Any]
    """Any fields of a character, which those typed for it override."""


class Misprint(Model):
    where: Line
    printed: Line
    right: Line
