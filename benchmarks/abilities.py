"""The choices and odds of casters against 12 foes, beside a swordsman's. Exits 1 if one misses its target.

Run it as `python -m benchmarks.abilities`.
"""

import sys
from itertools import islice
from statistics import median
from time import process_time

from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, example_pack, read_pack
from soterion.play.engine.choices import choices
from soterion.play.engine.in_memory import Playthrough

TARGET = 3
HEAVY_TARGET = 10
RUNS = 30
PATTERNS = ("ember dart", "cinder burst", "hail lance", "marsh breath", "knit flesh", "barkskin")
SPELLS = {f"spell {at}": {"like": PATTERNS[at % len(PATTERNS)], "cost": {"mana": at}} for at in range(20)}
BLAST = {"damage": "8d8", "halved_by": {"resist": "agility"}}
BOLT = {"attack": "spellcraft", "damage": "8d8"}
HEAVY_SPELLS = {
    "three blasts": {"steps": [{"damage": "8d8"}] * 3},
    "three halved blasts": {"steps": [BLAST] * 3},
    "three bolts": {"steps": [BOLT] * 3},
    "drain": {"steps": [BOLT, {"heal": "8d8", "on": "self"}, BLAST | {"soaked": True}]},
}
BOOK = book_with([example_pack(), read_pack({"abilities": SPELLS | HEAVY_SPELLS}, "Spells")])
CASTER = {"skills": {"spellcraft": 9}, "abilities": list(SPELLS), "pools": {"mana": 99}}
HEAVY_CASTER = {"skills": {"spellcraft": 9}, "abilities": list(HEAVY_SPELLS)}
SWORDSMAN = {"skills": {"one-handed-swords": 9, "disarm": 5, "wrestling": 5}, "weapons": ["long sword"]}
FOES = [
    {"name": f"Foe {at}", "side": "foes", "tier": tier, "health_pool": 35 + 15 * at, "skills": {"defense": at}}
    for at, tier in enumerate(["easy", "average", "difficult"] * 4)
]


def clear_caches():
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("soterion") else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def timed(hero, *, cold):
    """Every character is wounded between two looks, so that none is found in a cache. If `cold`, nothing else is."""
    played = Playthrough(
        read_scene({"characters": [{"name": "Hero", "health_pool": 200} | hero, *FOES]}, BOOK).table, BOOK
    )
    played.play({"do": "start-fight", "dice": [8] + [1] * len(FOES)})
    while True:
        played.play({"do": "damage", "targets": [who.name for who in played.table.characters], "amount": 1})
        if cold:
            clear_caches()
        start = process_time()
        choices(played.table, BOOK, played.table.characters[0].id)
        yield process_time() - start


def meets_target(label, hero, target, *, cold):
    runs = islice(zip(timed(hero, cold=cold), timed(SWORDSMAN, cold=cold), strict=True), RUNS)
    caster, swordsman = map(median, zip(*runs, strict=True))
    print(f"{label}: {1000 * caster:.1f} ms, and a swordsman {1000 * swordsman:.1f} ms")
    print(f"{caster / swordsman:.1f} times as long (target: at most {target})")
    return caster / swordsman <= target


if __name__ == "__main__":
    met = [
        meets_target("20 abilities", CASTER, TARGET, cold=False),
        meets_target("4 abilities of three 8d8 steps, with empty caches", HEAVY_CASTER, HEAVY_TARGET, cold=True),
    ]
    sys.exit(not all(met))
