"""The choices and odds of a caster with 20 abilities against 12 foes, beside a swordsman's. Exits 1 past 3 times.

Run it as `python -m benchmarks.abilities`.
"""

import sys
from statistics import median
from time import process_time

from soterion.formats.scenes import read_scene
from soterion.packs.loading import book_with, example_pack, read_pack
from soterion.play.choices import choices
from soterion.play.playthrough import Playthrough

TARGET = 3
RUNS = 30
PATTERNS = ("ember dart", "cinder burst", "hail lance", "marsh breath", "knit flesh", "barkskin")
SPELLS = {f"spell {at}": {"like": PATTERNS[at % len(PATTERNS)], "cost": {"mana": at}} for at in range(20)}
BOOK = book_with([example_pack(), read_pack({"abilities": SPELLS}, "Twenty spells")])
CASTER = {"skills": {"spellcraft": 9}, "abilities": list(SPELLS), "pools": {"mana": 99}}
SWORDSMAN = {"skills": {"one-handed-swords": 9, "disarm": 5, "wrestling": 5}, "weapons": ["long sword"]}
FOES = [
    {"name": f"Foe {at}", "side": "foes", "tier": tier, "health_pool": 200, "skills": {"defense": at}}
    for at, tier in enumerate(["easy", "average", "difficult"] * 4)
]


def timed(hero):
    """Every character is wounded between two looks, so that none is found in a cache."""
    played = Playthrough(
        read_scene({"characters": [{"name": "Hero", "health_pool": 200} | hero, *FOES]}, BOOK).table, BOOK
    )
    played.play({"do": "start-fight", "dice": [8] + [1] * len(FOES)})
    while True:
        played.play({"do": "damage", "targets": [who.name for who in played.table.characters], "amount": 1})
        start = process_time()
        choices(played.table, BOOK, played.table.characters[0].id)
        yield process_time() - start


if __name__ == "__main__":
    runs = [pair for pair, _ in zip(zip(timed(CASTER), timed(SWORDSMAN), strict=False), range(RUNS), strict=False)]
    caster, swordsman = map(median, zip(*runs, strict=True))
    print(f"caster {1000 * caster:.1f} ms, swordsman {1000 * swordsman:.1f} ms")
    print(f"{caster / swordsman:.1f} times as long (target: at most {TARGET})")
    sys.exit(caster / swordsman > TARGET)
