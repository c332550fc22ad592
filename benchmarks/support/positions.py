"""Seeded fights of up to 4 against 12, for setting the forecast beside the engine.

The party is a side of the Narrator's, called heroes, so that Play the foes plays everyone.
"""

import json
import tomllib
from random import Random

from benchmarks.support import generated_map
from benchmarks.support.fights import AMBUSH, HEDGE_FIGHT, KEEP
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, example_pack
from soterion.play.engine.in_memory import Playthrough
from tests.support.random_fights import some_walls

BOOK = book_with([example_pack()])
HEROES = "heroes"
GROUNDS = ("no map", "open ground", "walls and doors", "dungeon", "keep")

_KEEP = json.loads(KEEP.read_text("utf-8"))
_SHEETS = [who for file in (AMBUSH, HEDGE_FIGHT) for who in tomllib.loads(file.read_text("utf-8"))["characters"][:4]]
_SHEETS += [*_KEEP["characters"][1:4], _SHEETS[0] | {"class": "road warden", "level": 3, "gear": ["healing draught"]}]
_FOES = [{"creature": each} for each in ("bramble creeper", "quillback", "bog toad", "dusk moth")]
_FOES += [
    {"tier": tier} | arms
    for tier in ("average", "difficult", "hard")
    for arms in ({}, {"weapons": ["spear"]}, {"weapons": ["short bow", {"name": "dirk", "place": "stowed"}]})
]


def read_keep():
    """Return the keep as the example has it."""
    return read_scene(_KEEP | {"characters": [{"side": HEROES} | who for who in _KEEP["characters"]]}, BOOK).table


def read_example(file):
    characters = tomllib.loads(file.read_text("utf-8"))["characters"]
    return read_scene({"characters": [{"side": HEROES} | who for who in characters]}, BOOK).table


def _draw_map(ground, random):
    """Return a map's fields, and a corner of the 20 ft square in which each side starts."""
    if ground == "dungeon":
        walls, doors = generated_map.plan()
        size = {"width_ft": generated_map.WIDTH_FT, "height_ft": generated_map.HEIGHT_FT}
        closed = [{"from": start, "to": end} for start, end in doors]
        return size | {"walls": walls, "doors": closed}, (140, 100), random.choice([(190, 100), (200, 57.5)])
    if ground == "keep":
        return (
            {key: value for key, value in _KEEP["map"].items() if key not in ("tokens", "dropped")},
            (25, 25),
            (85, 25),
        )
    walls = some_walls(random) if ground == "walls and doors" else {}
    west, east = ((x, 5 * random.randint(1, 14)) for x in (5, 75))
    return {"width_ft": 100, "height_ft": 100} | walls, west, east


def draw_position(seed, ground, heroes, foes, *, under_way):
    """Return a table. A fight that is `under_way` has had two rounds, and then some fighters have passed."""
    random, scenario = Random(str(seed)), {}
    # A crowd is of the weaker kinds, or the heroes would hardly ever win.
    weak = [
        each for each in _FOES if each.get("tier") == "average" or each.get("creature") in ("quillback", "dusk moth")
    ]
    kinds = random.sample(weak if foes >= 2 * heroes else _FOES, 3)
    sides = [
        [who | {"name": f"Hero {at}", "side": HEROES} for at, who in enumerate(random.sample(_SHEETS, heroes), 1)],
        [random.choice(kinds) | {"name": f"Foe {at}", "side": "foes"} for at in range(1, foes + 1)],
    ]
    if ground != "no map":
        scenario["map"], *corners = _draw_map(ground, random)
        for side, (x, y) in zip(sides, corners, strict=True):
            for who, square in zip(side, random.sample(range(16), len(side)), strict=True):
                who["at"] = [x + 2.5 + 5 * (square % 4), y + 2.5 + 5 * (square // 4)]
    game = Playthrough(read_scene(scenario | {"characters": [*sides[0], *sides[1]]}, BOOK).table, BOOK, 1)
    if under_way:
        game.play({"do": "start-fight"})
        game.play({"do": "play-foes"})
        for _ in range(random.randrange(3) if game.table.fight.slot else 0):
            game.play({"do": "pass", "actor": game.table.fight.slot.actor})
    return game.table.without_past()
