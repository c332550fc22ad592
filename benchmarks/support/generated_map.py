"""A Universal VTT file the size of a real dungeon: 48 by 27 squares, 168 walls, 5 doors and 21 million pixels."""

import base64
import json
import random
from importlib.resources import files
from io import BytesIO
from itertools import pairwise, product

from PIL import Image

from soterion.space.points import between, step

WIDTH_FT, HEIGHT_FT, PIXELS_A_SQUARE = 240, 135, 128
ROOM_FT = 60, 45
HALL = 92.5, 67.5  # the middle of a room with pillars and open doorways


def plan():
    """Twelve rooms with a doorway in each wall between two, and sixteen pillars."""
    across, down = ROOM_FT
    walls, doorways = [[(0, 0), (WIDTH_FT, 0), (WIDTH_FT, HEIGHT_FT), (0, HEIGHT_FT), (0, 0)]], []
    for x, y in product(range(0, WIDTH_FT, across), range(0, HEIGHT_FT, down)):
        west_side = [(x, y + at) for at in (0, 20, 25, down)]
        north_side = [(x + at, y) for at in (0, 30, 35, across)]
        for a, b, c, d in [west_side] * bool(x) + [north_side] * bool(y):
            walls += [[a, b], [c, d]]
            doorways.append([b, c])
    for centre in product((15, 45, 75, 105, 135, 165, 195, 225), (55, 80)):
        walls.append([step(centre, 45 * side, 2) for side in range(9)])
    return [*walls, [(5, 10), (15, 10), (15, 20)]], doorways[-5:]


def roughened(run, pieces, chance):
    """Each wall as several that are not quite in line, as a cave's are."""
    points = [run[0]]
    for a, b in pairwise(run):
        points += [*(step(between(a, b, n / pieces), chance.uniform(0, 360), 0.05) for n in range(1, pieces)), b]
    return points


def picture():
    tile = Image.open(BytesIO((files("soterion.web.home") / "sample_fight.webp").read_bytes()))
    whole = Image.new("RGB", (WIDTH_FT * PIXELS_A_SQUARE // 5, HEIGHT_FT * PIXELS_A_SQUARE // 5))
    for corner in product(range(0, whole.width, tile.width), range(0, whole.height, tile.height)):
        whole.paste(tile, corner)
    # Grain makes it as costly to send as painted stone is.
    whole = Image.blend(whole, Image.effect_noise(whole.size, 60).convert("RGB"), 0.1)
    whole.save(saved := BytesIO(), "JPEG", quality=85)
    return base64.b64encode(saved.getvalue()).decode()


def generated_map(times_the_walls=1):
    def squares(run):
        return [{"x": x / 5, "y": y / 5} for x, y in run]

    (walls, doors), chance = plan(), random.Random(1)
    fields = {
        "resolution": {"map_size": squares([(WIDTH_FT, HEIGHT_FT)])[0]},
        "line_of_sight": [squares(roughened(run, times_the_walls, chance)) for run in walls],
        "portals": [{"bounds": squares(door)} for door in doors],
        "image": picture(),
    }
    return json.dumps(fields).encode()
