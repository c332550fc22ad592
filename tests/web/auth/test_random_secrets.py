"""In random play, a secret action changes no byte that another seat can fetch."""

import random
import re
from contextlib import closing
from io import BytesIO
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.support.examples import EXAMPLE_PACK
from tests.support.secret_actions import (
    ASKED_ODDS,
    FOGGY,
    OPEN,
    REFUSED,
    SCENE,
    open_action,
    open_on_the_map,
    secret_action,
    secret_on_the_map,
)
from tests.support.web.servers import Table
from tests.support.web.streams import page_stream, program_stream, room_screen, room_stream
from tests.support.web.uploads import add_map, map_on, saved, tile_address

PICTURE_WIDTH = 600
PAGES = [
    *(
        "",
        "log",
        "menu",
        "edit",
        "call",
        "shop",
        "common",
        "suit",
        "level",
        "sheet/out",
        "sheet/file",
        "sheet/file?as=json",
        "sheet.pdf",
        "scene-picture",
    ),
    *("evenings", "evenings/greeting", "evening.md?number=1", "evening.md?number=2"),
    *(f"character?name={name}" for name in (*OPEN, "Lurker", "Warden")),
    *(f"form?do={do}" for do in ("answer", "attack", "check", "disable", "give", "take", "note", "delay", "pass")),
    *(f"form/odds?{urlencode(action)}" for action in ASKED_ODDS[:4]),
    *("odds?name=Guard", "odds?name=Warden"),
    *("journal", "journal/search?q=lurker", "journal/search?q=a"),
]
BOARD = [
    *("walls", "walls?players=yes", "explored", "players", "ground", "ground?actor=Warden"),
    *(f"way?to={place}" for place in ("40,40", "70,25", "90,10")),
    *(f"aim?ability=cinder-burst&at={place}" for place in ("25,22", "45,22", "60,25")),
    *(f"distance?from=1,1&to=70,25&actor=Ann&target={name}" for name in ("Ogre", "Warden", "Lurker")),
]


def content(answer):
    """Without what differs from one request to the next: a form's token, and the time at which a PDF was made."""
    if answer.content.startswith(b"%PDF"):
        return len(answer.content), [
            page.get_contents().get_data() for page in PdfReader(BytesIO(answer.content)).pages
        ]
    return re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", answer.content)


def on_a_pictured_map(server):
    """FOGGY, with an area for Ann to aim, and a picture in which each pixel is its own."""
    ann, *others = FOGGY["characters"]
    caster = ann | {"abilities": ["cinder-burst"], "pools": {"mana": 9}}
    table = Table(server, FOGGY | {"characters": [caster, *others]}, "--pack", EXAMPLE_PACK)
    with closing(table.browser()) as narrator:
        noise = Image.frombytes("L", (PICTURE_WIDTH, PICTURE_WIDTH // 2), random.Random(0).randbytes(PICTURE_WIDTH**2))
        tiles = map_on(narrator, add_map(table, narrator, saved(noise), "noise.png"))["tiles"]
    picture = parse_qs(urlsplit(tiles["url"]).query)["picture"][0]
    table.play("add-map", name="Yard", picture=picture, show=False, place=False, **FOGGY["map"])
    for who in FOGGY["characters"]:
        table.play("place", map="Yard", target=who["name"], at=who["at"])
    table.play("show-map", map="Yard")
    table.play("reveal", target="Warden")  # listed, but out of sight
    return table


def board_addresses(table, phone, area="play"):
    """With every tile, even those that the page is told not to fetch."""
    base = f"/{area}/{table.id}/"
    tiles = map_on(phone, base)["tiles"]
    levels = enumerate(tiles["stamps"])
    every = [(z, x, y) for z, rows in levels for y, row in enumerate(rows) for x in range(len(row))]
    return [*(f"{base}board/{each}" for each in BOARD), *(tile_address(tiles, *each) for each in every)]


def all_ann_can_fetch(table, phone, foggy):
    addresses = [f"/play/{table.id}/{page}" for page in PAGES] + (board_addresses(table, phone) if foggy else [])
    answers = {address: phone.get(address) for address in addresses}
    answers |= {
        f"GET {path}": table.request("GET", path, player="Ann")
        for path in ("", "/log?limit=500", "/choices", "/evenings", "/scenes")
    }
    for path, actions in (("/odds", ASKED_ODDS), ("/actions", REFUSED)):
        answers |= {f"{path} {each}": table.request("POST", path, player="Ann", json=each) for each in actions}
    fetched = {name: (each.status_code, content(each)) for name, each in answers.items()}
    with page_stream(table, "Ann") as page, program_stream(table, "Ann") as program:
        return fetched | {"page stream": page.next(), "program stream": program.next()}


def all_the_room_can_fetch(table, screen, foggy):
    base = f"/room/{table.id}/"
    addresses = [base]
    if foggy:
        addresses += [each for each in board_addresses(table, screen, "room") if re.search("tile|walls|explored", each)]
    answers = {address: screen.get(address) for address in addresses}
    assert answers[base].status_code == 200
    with room_stream(table, screen) as stream:
        return {name: (each.status_code, each.content) for name, each in answers.items()} | {"stream": stream.next()}


def awaited(table, player=None):
    return (table.get(player=player)["next"] or {}).get("actor")


@pytest.mark.parametrize(
    ("each_server", "seed", "foggy"),
    [("sqlite", 0, False), ("postgres", 1, False), ("sqlite", 2, True)],
    indirect=["each_server"],
    scope="session",
)
def test_a_secret_action_changes_no_byte_for_another_seat(each_server, seed, foggy):
    rng, secrets = random.Random(seed), 0
    table = on_a_pictured_map(each_server) if foggy else Table(each_server, SCENE)
    phone, screen = table.browser("Ann"), room_screen(table)
    table.play("note", text="Last week")
    table.play("end-evening", recap="Little happened")
    for _ in range(2):
        for _ in range(10):
            player, action = open_action(rng, awaited(table, "Ann"))
            player, action = open_on_the_map(rng) if foggy and rng.random() < 0.6 else (player, action)
            table.send(player=player, **action)
        before, in_the_room = all_ann_can_fetch(table, phone, foggy), all_the_room_can_fetch(table, screen, foggy)
        for address in (each for each in in_the_room if "/tile?" in each and in_the_room[each][0] == 200):
            assert in_the_room[address] == before[address.replace("/room/", "/play/")]
        needed = ("sheet.pdf", "shop", "/walls", "/explored", "way?", "aim?", "&z=0&")
        assert [name for name in before if any(each in name for each in needed) and before[name][0] != 200] == []
        with page_stream(table, "Ann", early="yes") as page, program_stream(table, "Ann") as program:
            page.next(), program.next()
            for _ in range(16):
                hidden = [name for name, who in table.get()["characters"].items() if "hidden" in who["tags"]]
                player, action = secret_action(rng, [name for name in hidden if name != "Warden"], awaited(table))
                player, action = secret_on_the_map(rng, hidden) if foggy and rng.random() < 0.7 else (player, action)
                secrets += table.send(player=player, **action).status_code == 200
            assert all_ann_can_fetch(table, phone, foggy) == before
            assert all_the_room_can_fetch(table, screen, foggy) == in_the_room
            table.play("note", text="The next thing heard")
            for stream in (page, program):
                assert "The next thing heard" in str(stream.next())
    assert secrets > 16


def test_a_scene_that_starts_with_the_third_orc_in_sight_tells_of_no_others(site):
    orcs = [{"name": f"Orc {n}", "side": "foes", "health_pool": 30, "hidden": n < 3} for n in (1, 2, 3)]
    actions = [{"do": "reveal", "target": "Orc 2"}, {"do": "damage", "target": "Orc 3", "amount": 15}]
    table = Table(site, {"characters": [{"name": "Ann"}, *orcs], "actions": actions})
    looks = {name: who["looks"] for name, who in table.get(player="Ann")["characters"].items()}
    assert looks == {"Ann": "unhurt", "Orc 1": "wounded", "Orc 2": "unhurt"}
