"""Taking pictures in, refusing what is none, and moving them with their table."""

import base64
import hashlib
import json
import random
import re
import struct
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest
from PIL import Image

from tests.support.web.servers import Table, sql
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

NOISE = Image.frombytes("RGB", (300, 200), random.Random(1).randbytes(180_000))


def png_that_claims(width, height):
    """A whole PNG of one bit a pixel, which is small however many pixels it has."""

    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    rows = zlib.compress(bytes((width // 8 + 2) * height), 1)
    heading = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", heading) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.fixture(scope="module")
def seated(server):
    table = Table(server, SCENE)
    with closing(table.browser()) as narrator:
        yield table, narrator


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_upright_and_keeps_no_metadata(seated, kind):
    table, narrator = seated
    lying = Image.new("RGB", (200, 100), BLUE)
    lying.paste(RED, (0, 0, 100, 100))
    tags = Image.Exif()
    tags.update({0x0112: 6, 0x010E: "at my home address"})  # 6: its left side belongs at the top
    shown = map_on(narrator, add_map(table, narrator, saved(lying, kind, exif=tags), f"{kind}.bin", squares="4"))
    sent = narrator.get(tile_address(shown["tiles"], 0, 0, 0))
    tile = opened(sent)
    assert shown["size"] == [20, 40]
    assert is_about(tile.getpixel((50, 50)), RED) and is_about(tile.getpixel((50, 150)), BLUE)
    assert (tile.size, tile.getpixel((99, 199))[3], tile.getpixel((100, 50))[3]) == ((512, 512), 255, 0)
    assert not any(b"home address" in content for (content,) in sql(table.server, "SELECT content FROM web_blob"))


@pytest.mark.parametrize(
    ("mode", "color", "seen"),
    [
        ("I;16", 32896, (128,) * 3),
        ("LA", (0, 0), (255,) * 3),
        ("1", 0, (0,) * 3),
        ("CMYK", (0, 255, 255, 0), (255, 0, 0)),
    ],
)
def test_any_kind_of_pixel_keeps_its_color(seated, mode, color, seen):
    table, narrator = seated
    file = saved(Image.new(mode, (40, 40), color), "JPEG" if mode == "CMYK" else "PNG")
    layer = map_on(narrator, add_map(table, narrator, file))["tiles"]
    assert is_about(opened(narrator.get(tile_address(layer, 0, 0, 0))).getpixel((20, 20)), seen)


@pytest.mark.parametrize(
    ("name", "size"), [("inn_12x8.png", [60, 40]), ("inn 8x12.png", [150, 100]), ("_.png", [150, 100])]
)
def test_a_name_gives_the_scale_if_it_fits_the_pictures_shape(seated, name, size):
    table, narrator = seated
    assert map_on(narrator, add_map(table, narrator, plain(), name))["size"] == size


BAD_FILES = {
    "text": (
        lambda: b"a list for the shop",
        "is not a PNG, JPEG, WebP, GIF, HEIC or AVIF picture, nor a Universal VTT map",
    ),
    "a TIFF": (lambda: plain(kind="TIFF"), "is not a PNG"),
    "empty": (lambda: b"", "is empty"),
    "half a PNG": (lambda: saved(NOISE)[:90_000], "cut short"),
    "half a JPEG": (lambda: saved(NOISE, "JPEG")[:15_000], "cut short"),
    "half a WebP": (lambda: saved(NOISE, "WEBP")[:15_000], "cut short"),
    "most of the largest PNG": (lambda: png_that_claims(10_000, 10_000)[:-200], "cut short"),
    "too many pixels": (lambda: png_that_claims(10_001, 10_000), "limit is 100 million"),
    "far too many pixels": (lambda: png_that_claims(15_000, 15_000), "limit is 100 million"),
    "too long": (lambda: png_that_claims(30_001, 1), "30,000 on a side"),
    "too narrow": (lambda: plain(size=(1, 100)), "sides are 5 to 2,000 ft"),
    "too many bytes": (lambda: plain() + bytes(50_000_000), "limit of 50 MB"),
    "a map with no picture in it": (lambda: universal_vtt(b"<svg/>", (4, 4)), "the picture in it: is not a PNG"),
    "half a map": (lambda: universal_vtt(plain(), (4, 4))[:100], "cut short"),
}


@pytest.mark.parametrize("how", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(seated, how):
    (table, narrator), (content, cause) = seated, BAD_FILES[how]
    counts = "SELECT (SELECT COUNT(*) FROM web_blob), (SELECT COUNT(*) FROM web_logentry)"
    before = sql(table.server, counts)
    answer = send_file(narrator, f"/tables/{table.id}/maps/upload", content())
    assert (answer.status_code, cause in answer.text, "crypt.png" in answer.text) == (422, True, True), answer.text
    assert sql(table.server, counts) == before
    assert psutil.Process(table.server.process.pid).memory_info().rss < 500e6


def test_a_large_picture_is_read_while_play_goes_on(seated):
    table, narrator = seated
    server = psutil.Process(table.server.process.pid)
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(add_map, table, narrator, plain(GREEN, (2000, 1200), "WEBP"))
        while not ((readers := [it for it in server.children() if "-P" in it.cmdline()]) or upload.done()):
            time.sleep(0.005)
        (reader,) = readers
        reader.suspend()
        try:
            table.play("note", text="play goes on")
        finally:
            reader.resume()
    layer = map_on(narrator, upload.result())["tiles"]
    assert is_about(opened(narrator.get(tile_address(layer, 2, 3, 2))).getpixel((9, 9)), GREEN)
    small = opened(narrator.get(f"/tables/{table.id}/thumbnail?{re.search('picture=[0-9a-f]+', layer['url'])[0]}"))
    assert (small.size, is_about(small.getpixel((479, 287)), GREEN)) == ((480, 288), True)


def test_only_those_who_may_upload_can_send_much(seated):
    table, narrator = seated
    large, address = plain() + bytes(7_000_000), f"/tables/{table.id}/maps/upload"
    with closing(table.browser("Ann")) as ann:
        assert send_file(ann, address, large).status_code == 401
        assert send_file(ann, address.replace("tables", "play"), large).status_code == 413
        assert send_file(ann, address.replace("tables", "play"), plain()).status_code == 404
    assert send_file(narrator, f"/tables/{table.id}/packs", large).status_code == 413
    assert send_file(narrator, address, large).status_code == 204
    answer = send_file(narrator, address, bytes(71_000_000))
    assert (answer.status_code, "70 MB" in answer.text) == (413, True)


def test_every_route_takes_a_picture_of_more_than_a_usual_request(seated):
    table, narrator = seated
    table.play("add-scene", name="Inn")
    large = plain() + bytes(7_000_000)
    scene = f"/tables/{table.id}/prepare/{table.get('/scenes')['scenes'][0]['id']}"
    for route in ("picture", "journal/upload"):
        assert send_file(narrator, f"{scene}/{route}", large).status_code == 204
    assert table.request("POST", "/pictures", player="Ann", content=large).status_code == 200
    assert table.request("POST", "/pictures", content=iter([plain()])).status_code == 200, "sent with no length"
    answer = table.request("POST", "/pictures", content=plain() + bytes(50_000_000))
    assert (answer.status_code, "limit of 50 MB" in answer.text) == (422, True)


def test_a_tall_picture_is_sent_whole_within_the_same_bounds_as_a_wide_one(seated):
    table, narrator = seated
    layer = map_on(narrator, add_map(table, narrator, plain(GREEN, (400, 4000))))["tiles"]
    address = f"/tables/{table.id}/scene-picture?{re.search('picture=[0-9a-f]+', layer['url'])[0]}"
    small = opened(narrator.get(address))
    assert (small.size, is_about(small.getpixel((159, 1599)), GREEN)) == ((160, 1600), True)


def test_a_map_cannot_name_a_picture_that_the_table_lacks(seated):
    table, _ = seated
    answer = table.send("add-map", picture="a" * 64)
    assert (answer.status_code, "no such picture" in answer.text) == (422, True)


@pytest.fixture(scope="module")
def exported(server):
    """Its first portrait is in the log alone."""
    table = Table(server, SCENE)
    with closing(table.browser()) as narrator:
        for color in (RED, GREEN):
            send_file(narrator, f"/tables/{table.id}/portrait", plain(color), name="Ann").raise_for_status()
        add_map(table, narrator, universal_vtt(plain(BLUE, (600, 300)), (8, 4), [(4, 0), (4, 4)]))
        table.play("show-map", map="Crypt")
        return [json.loads(line) for line in narrator.get(f"/tables/{table.id}/export").text.splitlines()]


def imported(server, lines, folder):
    (folder / "table.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return server.run("table", "import", folder / "table.jsonl", "--json")


def test_pictures_move_with_their_table(exported, each_server, tmp_path):
    copy = Table.existing(each_server, json.loads(imported(each_server, exported, tmp_path).stdout))
    with closing(copy.browser()) as narrator:
        layer = map_on(narrator, f"/tables/{copy.id}/")["tiles"]
        assert is_about(opened(narrator.get(tile_address(layer, 1, 1, 0))).getpixel((9, 9)), BLUE)
        for _ in range(3):
            copy.play("undo")
        portrait = re.search("/portraits/[0-9a-f]+", narrator.get(f"/tables/{copy.id}/character?name=Ann").text)[0]
        assert is_about(opened(narrator.get(portrait)).getpixel((9, 9)), RED)
        add_map(copy, narrator, plain())


def test_an_export_that_lacks_any_stored_part_or_has_it_changed_is_refused(exported, server, tmp_path):
    parts = [line for line in exported if "blob" in line]
    assert len(parts) == 2 + 3 + 1 + 2  # portraits, tiles, their list, and the walls and what was seen
    before, page = sql(server, "SELECT COUNT(*) FROM web_blob"), b"<script>alert(1)</script>"
    for part in parts:
        changed = part | {"content": base64.b64encode(page).decode()}
        lacking = [line for line in exported if line is not part]
        altered = [changed if line is part else line for line in exported]
        renamed = json.loads(json.dumps(altered).replace(part["blob"], hashlib.sha256(page).hexdigest()))
        for lines in (lacking, altered, renamed):
            done = imported(server, lines, tmp_path)
            assert (done.returncode, bool(re.search("lacks|damaged", done.stdout + done.stderr))) == (2, True)
    assert sql(server, "SELECT COUNT(*) FROM web_blob") == before
