"""Placing 200 tokens, against 20. Exits 1 over 15 times as long."""

import sys
from time import process_time

from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.engine.in_memory import Playthrough

TARGET = 15
RUNS = 9
GROUND = {"width_ft": 300, "height_ft": 300}


def seconds(count, way, run):
    names = [f"Orc {number}" for number in range(1, count + 1)]
    book, at = built_in(), [152.5, 102.5 + 5 * run]  # a new place each time, so that nothing is cached
    scene = {"characters": [{"name": "Orc", "side": "foes", "count": count}]}
    game = Playthrough(read_scene(scene | ({} if way == "on a new map" else {"map": GROUND}), book).table, book)
    action = {
        "around a place": {"do": "place", "targets": names, "at": at},
        "by their side": {"do": "place", "targets": names},
        "on a new map": {"do": "add-map", **GROUND},
    }[way]
    start = process_time()
    game.play(action)
    spent = process_time() - start
    assert len({token.at for token in game.table.map.tokens.values()}) == count
    return spent


def ratio(way):
    few, many = (min(seconds(count, way, run) for run in range(RUNS)) for count in (20, 200))
    print(f"{way:15} 20 in {few * 1000:.1f} ms, 200 in {many * 1000:.1f} ms: {many / few:.1f} times as long")
    return many / few


if __name__ == "__main__":
    sys.exit(max(map(ratio, ("around a place", "by their side", "on a new map"))) > TARGET)
