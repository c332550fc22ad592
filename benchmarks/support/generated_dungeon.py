"""The generator's dungeon of 30 rooms, with its doors open and nothing in it that would cut a move short."""

import random

ROOMS, LIGHTS = 30, 20
_DRAWN = ("width_ft", "height_ft", "walls", "windows", "floors", "props", "labels", "pins")


def generate_dungeon(server):
    """Return the fields of its map, and the middle of a square in each room."""
    made = server.answer("map", "generate", "--seed", "1", "--rooms", str(ROOMS))
    fields = {key: made[key] for key in _DRAWN if key in made} | {
        "doors": [{"from": door["from"], "to": door["to"], "open": True} for door in made["doors"]],
        "ground": [patch for patch in made.get("ground", ()) if patch["kind"] != "pit"],
        "fog": True,
    }
    return fields, [tuple(feet // 5 * 5 + 2.5 for feet in room["at"]) for room in made["rooms"]]


def darken(fields, rooms, times_the_lights=1):
    """Put a lamp in each of the first 20 rooms, or ten in each."""
    chance = random.Random(1)
    places = rooms[:LIGHTS] * times_the_lights
    lights = [{"at": [round(feet + chance.uniform(-2, 2), 1) for feet in at]} for at in places]
    return fields | {"light": "dark", "lights": lights}
