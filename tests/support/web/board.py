"""A scene on a map, and reading the map as a browser draws it."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

MAPPED = {
    "map": {
        "width_ft": 240,
        "height_ft": 135,
        "fog": True,
        # A closed room in the northeast, and a screen in the open ground west of it.
        "walls": [[[60, 0], [60, 20]], [[60, 25], [60, 50], [240, 50]], [[20, 10], [20, 30]]],
        "doors": [{"name": "Gate", "from": [60, 20], "to": [60, 25]}],
    },
    "characters": [
        {"name": "Ann", "weapons": ["great-sword"], "class": "hedge witch", "level": 4, "at": [12.5, 22.5]},
        {"name": "Bo", "at": [52.5, 42.5]},
        {"name": "Guard", "side": "foes", "tier": "easy", "open": True, "at": [42.5, 22.5]},
        {"name": "Warden", "side": "foes", "tier": "easy", "at": [82.5, 22.5]},
        {"name": "Latecomer", "side": "foes", "tier": "easy"},
    ],
}
FIGHT = {"participants": ["Ann", "Guard"], "dice": [8, 1]}
ON_SCREEN = """async (at) => {
    const { leaflet, toLatLng } = await (await import(document.querySelector("[src$='/board.js']").src)).boardReady;
    const { left, top } = leaflet.getContainer().getBoundingClientRect();
    const { x, y } = leaflet.latLngToContainerPoint(toLatLng(at));
    return [left + x, top + y];
}"""


def token(screen, name):
    return screen.page.locator(".board").get_by_role("button", name=re.compile(f"^{name},"))


def stands(screen, name, x, y):
    """Both as it is read out and as it is drawn."""
    told = re.compile(f"{int(x + 0.5)} ft east and {int(y + 0.5)} ft south")
    expect(token(screen, name)).to_have_attribute("aria-label", told)
    expect(screen.page.locator(".held")).to_have_count(0)
    box = token(screen, name).bounding_box()
    centre = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert centre == pytest.approx(spot(screen, x, y), abs=2)


def spot(screen, x, y):
    return screen.page.evaluate(ON_SCREEN, [x, y])


DRAWN = """async () => {
    const { getWalls, state } = await (await import(document.querySelector("[src$='/board.js']").src)).boardReady;
    return JSON.stringify([getWalls(), state.doors.map(({ start, end }) => [start, end])]);
}"""


@contextmanager
def acting(screen):
    with screen.page.expect_response("**/act") as answer:
        yield
    assert answer.value.ok, answer.value.text()


def shows(screen, walls, doors=()):
    wanted = str([list(walls), list(doors)]).replace(" ", "").replace("(", "[").replace(")", "]")
    for _ in range(300):
        if (drawn := screen.page.evaluate(DRAWN)) == wanted:
            break
        screen.page.wait_for_timeout(20)
    assert drawn == wanted
