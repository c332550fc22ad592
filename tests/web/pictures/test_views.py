"""Who is sent which picture, and how much of it."""

import json
import random
import re
from contextlib import ExitStack, closing
from itertools import product

import pytest
from PIL import Image

from soterion.web.imaging.tiling import SMALL_BYTES
from tests.support.web.servers import Table
from tests.support.web.uploads import (
    BLUE,
    GREEN,
    RED,
    SCENE,
    add_map,
    is_about,
    map_on,
    opened,
    plain,
    saved,
    send_file,
    tile_address,
    universal_vtt,
)


@pytest.fixture
def sitting():
    """Gives a new table, and the browsers of its Narrator and of Ann."""
    with ExitStack() as stack:

        def sit(server):
            table = Table(server, SCENE)
            return table, *(stack.enter_context(closing(table.browser(who))) for who in (None, "Ann"))

        yield sit


def test_a_portrait_is_set_by_its_player_and_sent_only_to_those_who_see_it(each_server, sitting):
    table, narrator, ann = sitting(each_server)
    own, any_one = f"/play/{table.id}/portrait", f"/tables/{table.id}/portrait"

    def address(name):
        found = re.search("/portraits/[0-9a-f]+", narrator.get(f"/tables/{table.id}/character?name={name}").text)
        return found and found[0]

    assert send_file(ann, own, plain(GREEN, kind="JPEG"), name="Bo").status_code == 403
    assert send_file(ann, own, b"not a face").status_code == 422
    assert send_file(ann, own, plain(GREEN, kind="JPEG")).status_code == 204
    assert is_about(opened(ann.get(address("Ann"))).getpixel((128, 128)), GREEN)
    assert address("Ann")[-64:] not in ann.get(f"/play/{table.id}/sheet/file").text
    assert address("Ann")[-64:] not in narrator.get(f"/tables/{table.id}/scene").text
    send_file(narrator, any_one, plain(RED), name="Lurker")
    hidden, none = ann.get(address("Lurker")), ann.get("/portraits/" + "0" * 64)
    assert (hidden.status_code, hidden.text) == (404, none.text)
    assert table.send("edit", "Ann", target="Ann", set={"portrait": address("Lurker")[-64:]}).status_code == 422
    table.play("reveal", target="Lurker")
    assert "immutable" in ann.get(address("Lurker")).raise_for_status().headers["Cache-Control"]
    assert ann.post(own, data={"remove": "true"}).status_code == 204
    assert address("Ann") is None


def test_a_seat_gets_tiles_of_the_map_in_play_alone(site, sitting):
    table, narrator, ann = sitting(site)
    tile = tile_address(map_on(narrator, add_map(table, narrator, plain(BLUE)))["tiles"], 0, 0, 0)
    for_ann = tile.replace("/tables/", "/play/")
    table.play("add-map")
    none = ann.get(re.sub("map=[^&]+", "map=none", for_ann))
    assert (ann.get(for_ann).status_code, ann.get(for_ann).text, ann.get(tile).status_code) == (404, none.text, 401)
    table.play("show-map", map="Crypt")
    assert is_about(opened(ann.get(for_ann)).getpixel((5, 5)), BLUE)
    assert [ann.get(for_ann.replace(f"&{name}=0", f"&{name}=99")).status_code for name in "zxy"] == [404] * 3


def test_an_imported_door_has_no_number_to_tell_of_others(site, sitting):
    table, narrator, _ = sitting(site)
    doors = [{"bounds": [{"x": 2, "y": 1}, {"x": 2, "y": 2}], "closed": True}]
    file = json.dumps(json.loads(universal_vtt(plain(), (6, 4))) | {"portals": doors}).encode()
    add_map(table, narrator, file + b" " * SMALL_BYTES)  # so that it is read in a child process, as real ones are
    table.play("show-map", map="Crypt")
    assert [door["name"] for door in table.get()["map"]["doors"]] == [""]


def test_no_byte_that_a_seat_is_sent_depends_on_an_unseen_pixel(site, sitting):
    """Two pictures differ only past a slanting wall, which runs from (41, 0) to (63, 25) ft. A foot is 21 pixels."""
    size = (2100, 525)

    def is_past(x, y):
        return (x + 1) / 21 > 41 + 22 * y / 525

    past, sent = Image.new("1", size), []
    for y in range(size[1]):
        past.paste(1, (next(x for x in range(800, size[0]) if is_past(x, y)), y, size[0], y + 1))
    for seed in (1, 2):
        table, narrator, ann = sitting(site)
        picture = Image.new("RGB", size, GREEN)
        secret = Image.frombytes("RGB", (300, 75), random.Random(seed).randbytes(67_500))
        secret = secret.resize(size, Image.Resampling.NEAREST)  # which keeps the file small
        picture.paste(secret, mask=past)
        add_map(table, narrator, universal_vtt(saved(picture, compress_level=1), (20, 5), [(8.2, 0), (12.6, 5)]))
        table.play("place", map="Crypt", targets=["Ann", "Bo"], at=[10, 10])
        table.play("show-map", map="Crypt")
        layer, tiles = map_on(ann, f"/play/{table.id}/")["tiles"], {}
        for z, rows in enumerate(layer["stamps"]):
            for y, x in product(range(len(rows)), range(len(rows[0]))):
                tiles[z, x, y] = ann.get(tile_address(layer, z, x, y))
        sent.append({place: answer.content for place, answer in tiles.items()})
    assert sent[0] == sent[1]
    for z in range(4):  # and what is seen, 2 ft short of the wall, is there at every zoom
        x, y = (50 * 21) >> (3 - z), 262 >> (3 - z)
        assert is_about(opened(tiles[z, x // 512, 0]).getpixel((x % 512, y)), (*GREEN, 255))
    assert tiles[3, 4, 0].status_code == 404

    as_players = tile_address(layer, 0, 0, 0).replace("/play/", "/tables/")
    assert narrator.get(as_players + "&masked=1").content == sent[1][0, 0, 0] != narrator.get(as_players).content
    table.play("fog", start=[90, 0], to=[100, 10])
    stamps = map_on(ann, f"/play/{table.id}/")["tiles"]["stamps"]
    assert [now != was for now, was in zip(stamps[3][0], layer["stamps"][3][0], strict=True)] == [0, 0, 0, 1, 1]
    caching = [ann.get(tile_address(layer, z, 0, 0)).headers["Cache-Control"] for z in (0, 3)]
    assert caching == ["no-store", "private, max-age=31536000, immutable"]
