"""Pictures that the tests draw, and sending them as a page does."""

import base64
import html
import json
import re
from io import BytesIO

from PIL import Image

RED, GREEN, BLUE = (220, 30, 30), (30, 200, 30), (30, 30, 220)
SCENE = {
    "characters": [
        {"name": "Ann"},
        {"name": "Bo"},
        {"name": "Lurker", "side": "foes", "tier": "easy", "hidden": True, "encounter": "Cellar"},
    ]
}


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain(color=RED, size=(60, 40), kind="PNG"):
    return saved(Image.new("RGB", size, color), kind)


def universal_vtt(picture, squares, *walls):
    def position(x, y):
        return {"x": x, "y": y}

    runs = [[position(*point) for point in run] for run in walls]
    image = base64.b64encode(picture).decode()
    return json.dumps({"resolution": {"map_size": position(*squares)}, "line_of_sight": runs, "image": image}).encode()


def send_file(client, address, content, file_name="crypt.png", **fields):
    return client.post(address, files={"file": (file_name, content)}, data=fields, headers={"HX-Request": "true"})


def add_map(table, narrator, content, file_name="crypt.png", **fields):
    """Gives the address of its page."""
    answer = send_file(narrator, f"/tables/{table.id}/maps/upload", content, file_name, **fields)
    assert answer.status_code == 204, answer.text
    return answer.headers["HX-Redirect"]


def map_on(client, address):
    """What the board on a page is told of its map."""
    return json.loads(html.unescape(re.search(r'data-key="board-map"[^>]*>([^<]*)', client.get(address).text)[1]))


def tile_address(layer, z, x, y):
    return layer["url"].format(z=z, x=x, y=y, stamp=layer["stamps"][z][y][x] if layer["stamps"] else "")


def opened(response):
    return Image.open(BytesIO(response.raise_for_status().content))


def is_about(pixel, color):
    return all(abs(got - wanted) < 16 for got, wanted in zip(pixel, color, strict=False))
