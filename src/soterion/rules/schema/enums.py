"""The game's fixed vocabulary."""

from soterion.rules.schema.fields import Word


class Origin(Word):
    """Where a rule or a number comes from."""

    BOOK = "book"
    FRAGMENT = "book*"  # in a part of the book that we have seen only in fragments
    DERIVED = "derived"
    RULING = "ruling"
    TABLE = "table"  # typed at this table, or from one of its packs


class Attribute(Word):
    STRENGTH = "strength"
    AGILITY = "agility"
    DEXTERITY = "dexterity"
    HEALTH = "health"
    KNOWLEDGE = "knowledge"
    LEARNING = "learning"
    COGNIZANCE = "cognizance"
    PERSONALITY = "personality"
    BEAUTY = "beauty"

    @property
    def spellings(self) -> tuple[str, ...]:
        """Ours, the book's abbreviation, and the book's full name where it differs."""
        return (self.value, *_BOOK_NAMES[self.value])


_BOOK_NAMES = {
    "strength": ("PS", "Physical Strength"),
    "agility": ("AG",),
    "dexterity": ("MaDx", "Manual Dexterity"),
    "health": ("H",),
    "knowledge": ("KNG",),
    "learning": ("LNG",),
    "cognizance": ("CG",),
    "personality": ("PL",),
    "beauty": ("PB", "Physical Beauty"),
}


class Attitude(Word):
    """How a person feels about the party (T1). Each is one of Bluff's situations."""

    FRIENDLY = "friendly"
    NEUTRAL = "neutral"
    FEARFUL = "fearful"
    AGITATED = "agitated"
    HOSTILE = "hostile"
    COMBATIVE = "combative"


class Scale(Word):
    """Words that stand in an order, least first."""

    def __init__(self, _: str) -> None:
        self.step = len(type(self).__members__)


class Size(Scale):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"


class Category(Scale):
    EASY = "easy"
    AVERAGE = "average"
    DIFFICULT = "difficult"
    HARD = "hard"
    HEROIC = "heroic"
    IMPOSSIBLE = "impossible"


class Motion(Scale):
    STILL = "still"
    WALKING = "walking"
    RUNNING = "running"


class Wind(Scale):
    NONE = "none"
    SLIGHT = "slight"
    MODERATE = "moderate"
    STRONG = "strong"
    GALE = "gale"


class Reach(Word):
    MELEE = "melee"
    THROWN = "thrown"
    BOW = "bow"


class Status(Word):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"


class Light(Word):
    """How well a place is lit (G10)."""

    BRIGHT = "bright"
    DIM = "dim"
    DARK = "dark"


class Ground(Word):
    """What an area of a map is like underfoot (G12)."""

    ROUGH = "rough"
    MUD = "mud"
    WATER = "water"
    DEEP_MUD = "deep-mud"
    PIT = "pit"
