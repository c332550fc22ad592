"""What a generated dungeon may hold. None of it is from the book."""

from typing import NamedTuple


class Theme(NamedTuple):
    name: str
    notes: tuple[str, str]
    props: tuple[str, ...] = ()
    ground: str = ""
    light: str = ""


ENTRANCE = Theme(
    "Entrance",
    ("Steps lead up to daylight. Boot prints go in, and fewer come out.", "A rope hangs by the steps, cut short."),
    ("stairs",),
    light="Wall torch",
)
THEMES = (
    Theme(
        "Guardroom",
        ("A game of dice was left half played.", "A duty list on the wall has every name but one struck out."),
        ("table", "barrel"),
        light="Brazier",
    ),
    Theme(
        "Shrine",
        (
            "The statue's face is chiselled off, but the offerings are fresh.",
            "Knees have worn two hollows in the floor.",
        ),
        ("altar", "statue"),
        light="Candles",
    ),
    Theme(
        "Storeroom",
        ("The sacks were gnawed open from the inside.", "One barrel sloshes. The others ring hollow."),
        ("crate", "barrel", "crate"),
    ),
    Theme(
        "Cistern",
        ("Drips cover any quiet sound. Ripples cross the water by themselves.", "Coins glint under cold water."),
        ("column",),
        "water",
    ),
    Theme(
        "Crypt",
        ("The bones are sorted by size.", "Every niche has a name, and the last is newly cut."),
        ("bones", "bones", "statue"),
    ),
    Theme(
        "Library",
        ("Damp has ruined all but the top shelf.", "A ledger lies open. Its last entry is a week old."),
        ("books", "books", "table"),
        light="Reading lamp",
    ),
    Theme(
        "Barracks",
        ("One of the beds is still warm.", "Somebody counted ninety days on the wall, and then stopped."),
        ("bed", "bed", "bed"),
    ),
    Theme(
        "Fallen hall",
        ("Dust sifts down at any loud noise.", "Half the roof is down. Somebody has been digging through it."),
        ("rubble", "column", "rubble"),
        "rough",
    ),
    Theme(
        "Kennel",
        ("Three chains hang from the wall, and one is broken.", "The straw stinks. Paw prints lead out."),
        ("bones",),
        "mud",
    ),
    Theme(
        "Kitchen",
        ("A pot simmers with nobody to watch it.", "There are hooks for six knives, and five knives."),
        ("table", "barrel"),
        light="Hearth",
    ),
    Theme(
        "Old shaft",
        ("Cold air rises from a hole in the corner.", "A winch stands by the hole, with no rope on it."),
        ("rubble",),
        "pit",
    ),
    Theme(
        "Gallery",
        ("The statues have been turned to face the wall.", "A whisper at one end is heard plainly at the other."),
        ("statue", "column", "statue"),
        light="Hanging lamp",
    ),
    Theme(
        "Sump",
        ("The drains of the whole place end here.", "A single boot stands upright in the mud."),
        ("barrel",),
        "deep-mud",
    ),
    Theme(
        "Forge",
        ("The coals are banked for somebody's return.", "Wax molds of keys litter the bench."),
        ("table", "crate"),
        light="Coals",
    ),
)
KEYS = ("iron key", "brass key", "copper key", "bone key", "silver key", "black key")
CHEST_LOOKS = ("Oak", "Pine", "Dusty", "Painted", "Battered", "Carved", "Studded", "Mossy")
CHEST_KINDS = ("chest", "coffer", "trunk", "casket", "strongbox")
LOOT = (("torch", 2), ("oil flask", 1), ("rope", 1), ("dirk", 1), ("arrow", 10), ("lantern", 1))
TRAP_LOOKS = ("Rusty", "Old", "Oiled", "Crude", "Cunning")
FLOOR_TRAPS = (("dart trap", "1d8"), ("blade trap", "2d8"), ("spike trap", "1d8+2"), ("deadfall", "2d8"))
CHEST_TRAPS = (("needle", "1d8"), ("spring blade", "1d8+2"))
TARGET_NUMBERS = (18, 21, 24)
