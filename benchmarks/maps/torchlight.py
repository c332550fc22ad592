"""A move with a torch in a dark dungeon, against one under plain fog, and with ten times the lights."""

import random
import sys
from time import process_time

from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.engine.in_memory import Playthrough
from soterion.play.engine.map_queries import preview_route
from soterion.play.map.dungeons import generate_dungeon
from soterion.play.state.audience import ONLOOKER
from soterion.play.views.map import view_map

TORCH_TARGET, LIGHTS_TARGET = 2, 10
ROOMS, LIGHTS, PARTY, FOES = 30, 20, 4, 12
BOOK = built_in()


def start(light, lights):
    """Return a game in a dungeon whose doors are all open, and the middle of each room."""
    made, chance = generate_dungeon(1, ROOMS), random.Random(1)
    rooms = [room["at"] for room in made["rooms"]]

    def near(room):
        return [round(side + chance.uniform(-4, 4), 1) for side in rooms[room % ROOMS]]

    ground = {key: made[key] for key in ("width_ft", "height_ft", "walls", "floors")} | {"fog": True, "light": light}
    ground["doors"] = [{"from": door["from"], "to": door["to"], "open": True} for door in made["doors"]]
    ground["lights"] = [{"at": near(7 * number)} for number in range(lights)]
    party = [{"name": f"Hero {number}", "at": near(0)} for number in range(PARTY)]
    party[0]["gear"] = [{"name": "torch", "lit": True}]
    foes = [{"name": f"Orc {number}", "side": "foes", "at": near(2 * number + 3)} for number in range(FOES)]
    return Playthrough(read_scene({"characters": party + foes, "map": ground}, BOOK).table, BOOK), rooms


def measure(light, lights):
    """Return the mean seconds of a move, without and with the outlines that the two kinds of viewer are sent."""
    (game, rooms), moving, drawing, moves = start(light, lights), 0, 0, 0
    for room in rooms[1:16]:
        for corner in preview_route(game.table, BOOK, None, "Hero 0", tuple(room)).path:
            began = process_time()
            game.play({"do": "move", "actor": "Hero 0", "path": [corner]})
            moved = process_time()
            for seat in (None, ONLOOKER):
                seen = view_map(game.table, BOOK, seat)
                seen.sight(), seen.glows()
            moving, drawing, moves = moving + moved - began, drawing + process_time() - began, moves + 1
    print(f"{light:6} {lights:3} lights: {moving / moves * 1000:.1f} ms, {drawing / moves * 1000:.1f} ms with outlines")
    return moving / moves, drawing / moves


def compare(what, slow, quick):
    ratios = [one / other for one, other in zip(slow, quick, strict=True)]
    print(f"{what}: {ratios[0]:.2f} times as long, and {ratios[1]:.2f} with outlines")
    return max(ratios)


if __name__ == "__main__":
    start("dark", 1)[0].play({"do": "wait", "rounds": 1})  # so that the first move pays for no imports
    plain, torch, many = measure("bright", LIGHTS), measure("dark", LIGHTS), measure("dark", 10 * LIGHTS)
    too_slow = compare("A torch", torch, plain) > TORCH_TARGET
    sys.exit(compare("Ten times the lights", many, torch) > LIGHTS_TARGET or too_slow)
