"""Packs and scenes that several tests play with."""

from pathlib import Path

import soterion.packs
from tests.support.two_characters import SWORD

EXAMPLE_PACK = Path(soterion.packs.__file__).with_name("example.toml")
IA = {"name": "Ia", "class": "hedge witch", "level": 4, "health_pool": 30, "skills": {"spellcraft": 10}}

FOE = {"side": "foes", "health_pool": 20, "weapons": [SWORD]}
FORD = {
    "characters": [
        {"name": "Ann", "weapons": [SWORD], "health_pool": 50, "at": [5, 5]},
        {"name": "Guard", "purse": 7, "at": [10, 5], "facing": "west", **FOE},
        {"name": "Ferryman", "bystander": True, "at": [5, 10]},
    ],
    "devices": [{"name": "Pit", "disable": 12, "hidden": True, "at": [20, 20]}],
    "map": {"name": "River", "width_ft": 40, "height_ft": 30},
    "scenes": [
        {"name": "Ford", "open": True, "map": "River"},
        {
            "name": "Inn",
            "read_aloud": "Peat smoke.",
            "notes": "She lies.",
            "treasure": {"money": 3, "goods": ["arrow x4"]},
            "characters": [
                {"name": "Marta", "bystander": True},
                {"name": "Thug", "count": 2, "hidden": True, "encounter": "Brawl", **FOE},
            ],
        },
    ],
}
