"""A drawn map, as the Narrator and a player see it."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.web.board import spot
from tests.support.web.browser import sit
from tests.support.web.servers import Table


def box(west, north, east, south):
    return [[west, north], [east, north], [east, south], [west, south]]


# Ann's torch is bright to x = 27.5 and dim to x = 47.5. The room east of the wall has a secret door.
CELLAR = {
    "map": {
        "width_ft": 90,
        "height_ft": 40,
        "fog": True,
        "light": "dark",
        "floors": [box(0, 0, 60, 40), box(60, 0, 90, 40)],
        "walls": [[[60, 0], [60, 40]]],
        "doors": [{"name": "Panel", "from": [60, 10], "to": [60, 15], "secret": 21}],
        "ground": [{"kind": "water", "corners": box(5, 25, 15, 35)}, {"kind": "pit", "corners": box(15, 5, 20, 10)}],
        "labels": [{"text": "<b>Cellar</b>", "at": [20, 37]}, {"text": "Vault", "at": [75, 30]}],
        "pins": [{"number": 3, "name": "Damp", "at": [30, 10]}],
    },
    "chests": [{"name": "Oak chest", "at": [30, 30], "lock": 24}],
    "characters": [{"name": "Ann", "gear": ["torch"], "at": [7.5, 17.5]}],
}


def list_things(screen):
    expect(screen.page.locator("[data-ground=pit]")).to_be_attached()
    return sorted(screen.page.locator(".board [data-thing]").evaluate_all("all => all.map((each) => each.ariaLabel)"))


def test_torchlight_falls_off_and_only_the_narrator_sees_what_is_secret(server, new_page, new_drawn_page):
    table = Table(server, CELLAR)
    table.play("light", actor="Ann", item="torch")
    narrator, ann = sit(new_page, table), sit(new_drawn_page, table, "Ann")
    assert list_things(narrator) == ["Note 3: Damp", "Oak chest, locked", "Panel, secret, closed", "Pit, 10 ft deep"]
    assert list_things(ann) == ["Oak chest, closed", "Pit, 10 ft deep"]
    expect(ann.page.locator("[data-label]")).to_have_text(["<b>Cellar</b>"])

    ann.tap("Show the whole map")
    expect(ann.page.locator("canvas.darkness")).to_be_attached()
    # Only the 47.5 ft that the torch has shown are framed, of the map's 90.
    assert 300 < spot(ann, 47.5, 0)[0] - spot(ann, 0, 0)[0] < 360
    picture = Image.open(BytesIO(ann.page.screenshot(scale="css"))).convert("RGB")
    bright, dim, dark, water = (
        picture.getpixel(tuple(map(round, spot(ann, *at)))) for at in ((21, 18.5), (41, 18.5), (46, 38), (11, 31))
    )
    assert sum(bright) > sum(dim) + 60 > sum(dark) + 120
    assert water[2] > water[0]
    assert bright[0] > bright[2]
