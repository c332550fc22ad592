"""The room's screen."""

import re
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

import httpx
from playwright.sync_api import expect

from tests.support.secret_actions import SCENE
from tests.support.web.browser import sit
from tests.support.web.servers import Table, sql
from tests.support.web.streams import room_screen, room_stream
from tests.support.web.uploads import add_map, map_on, plain

URLS = "".join(file.read_text() for file in files("soterion.web").glob("*/urls.py"))
AREAS = ("tables", "play", "room")
WATCHING = {"", "picture", "scene-picture", "tile", "board/walls", "board/explored"}
TV = {"viewport": {"width": 1920, "height": 1080}}


def test_the_rooms_link_opens_nothing_else_and_stops_when_revoked(each_server):
    table, other = Table(each_server, SCENE), Table(each_server, SCENE)
    assert table.get("/room") == {"link": None}
    asked = (("GET", "/room"), ("POST", "/room"), ("POST", "/room/revoke"))
    assert {table.request(*each, player="Ann").status_code for each in asked} == {403}
    screen, link = room_screen(table), table.get("/room")["link"]
    code = link.rpartition("/")[2]
    assert table.request("POST", "/room").json() == {"link": link}
    assert code not in screen.get(f"/room/{table.id}/").raise_for_status().text

    other.request("POST", "/room")
    cookies = ["soterion-host", *(f"soterion-{area}-{each.id}" for area in AREAS for each in (table, other))]
    headers = {"Authorization": f"Bearer {code}", "X-CSRFToken": "a" * 32}
    jar = {f"{name}.0000": code for name in cookies} | {"soterion-csrf": "a" * 32}
    with httpx.Client(base_url=each_server.url, trust_env=False, cookies=jar, headers=headers) as holder:
        for route in set(re.findall(r'route\("([^"<]*)"', URLS)) - WATCHING:
            assert holder.get(f"/room/{table.id}/{route}").status_code == 404, route
        for path, methods in holder.get("/api/v1/openapi.json").json()["paths"].items():
            address = re.sub(r"\{\w+\}", "1", path.replace("{table}", table.id))
            assert {holder.request(method, address).status_code for method in methods} == {401}, path
        shut = ("/", f"/narrator/{code}", f"/seat/{code}", f"/room/{other.id}/", f"/watch/{other.id}/{code}")
        for address in (*shut, *(f"/{area}/{table.id}/{page}" for area in AREAS[:2] for page in ("", "log", "act"))):
            assert holder.request("POST" if address.endswith("/act") else "GET", address).status_code == 401, address
        assert holder.post(f"/room/{table.id}/").status_code == 405

    with room_stream(table, screen) as stream:
        stream.next()
        table.play("roll", notation="2d8+3", dice=[4, 7])
        assert '<b class="total">14</b>' in stream.data()["fragments"]["roll"]
        table.play("roll", notation="2d8", to=["Ann"])
        table.play("undo")
        table.play("undo")
        assert "total" not in stream.data()["fragments"]["roll"]
        table.request("POST", "/room/revoke")
        assert stream.next()[0] == "closed"
    assert table.request("POST", "/room").json()["link"] != link
    assert [screen.get(each).status_code for each in (link, f"/room/{table.id}/")] == [401, 401]


def test_it_shows_the_open_scene_and_the_open_part_of_what_everyone_was_shown(site):
    table = Table(site, SCENE)
    screen, narrator, base = room_screen(table), table.browser(), f"/room/{table.id}/"
    tiles = map_on(narrator, add_map(table, narrator, plain()))["tiles"]
    view = parse_qs(urlsplit(tiles["url"]).query)["picture"][0]
    table.play("remove-map", map="crypt")
    table.play("add-scene", name="Inn", picture=view, notes="Plot")
    seal, key = (table.request("POST", "/pictures", content=plain(color)).json()["id"] for color in ("red", "blue"))
    text = f"Come ![seal](picture:{seal})\n::: narrator\nPlot ![key](picture:{key})\n:::"
    for title, to in (("Letter", "everyone"), ("Plot", ["Ann"])):
        page = table.request("POST", "/pages", json={"title": title, "text": text}).json()["id"]
        table.request("POST", f"/pages/{page}/readers", json={"to": to}).raise_for_status()
    pictures = (f"scene-picture?picture={view}", f"picture?id={seal}", f"picture?id={key}")
    assert [screen.get(base + each).status_code for each in pictures] == [404, 200, 404]
    table.play("open-scene", scene="Inn")
    shown = screen.get(base).text
    assert [each in shown for each in (*pictures, "Inn", "Letter", "Plot")] == [True, True, False, True, True, False]
    assert screen.get(base + pictures[0]).status_code == 200
    assert "Inn" in table.get("/evenings", "Ann")["evenings"][0]["recap"]
    table.play("end-evening")
    sql(site, f"UPDATE web_logentry SET time = time + 5 WHERE campaign_id = '{table.id}'")
    assert "Letter" not in screen.get(base).text


def test_the_screen_follows_play_beside_the_narrators_own_page(server, new_page):
    table = Table(server, SCENE)
    table.play("add-map", name="Moor", width_ft=400, height_ft=400, place=False)
    table.play("place", target="Ann", at=[10, 10])
    narrator = sit(new_page, table, at="seats")
    narrator.tap("Make a link")
    tv = narrator.page.context.new_page()
    tv.set_viewport_size(TV["viewport"])
    tv.goto(narrator.page.locator("#room-link").get_attribute("href"))
    expect(tv.locator(".token", has_text="Ann")).to_be_in_viewport()
    table.play("place", target="Ann", at=[390, 390])
    table.play("check", actor="Ann", attribute="strength", difficulty=3, dice=[5, 6, 7])
    expect(tv.locator(".large-roll .faces i")).to_have_text(["5", "6", "7"])
    assert tv.locator(".large-roll .faces i").first.bounding_box()["height"] > 100
    expect(tv.locator(".token", has_text="Ann")).to_be_in_viewport(ratio=1)
    table.play("start-fight")
    expect(tv.locator(".company")).to_contain_text("Round 1")
    narrator.tap("Revoke the link")
    expect(tv.locator("main")).to_contain_text("no longer good")
