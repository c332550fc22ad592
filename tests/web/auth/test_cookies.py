"""A browser shares its cookies between all the ports of one computer."""

import re
import shutil

import httpx

from tests.support.web.lost_replies import SCENE, join_link
from tests.support.web.servers import DIRECT, Server, Table


def test_two_servers_on_one_computer_sign_nobody_out_even_if_one_is_a_copy(tmp_path):
    first = Server(tmp_path / "first")
    table = Table(first, SCENE)
    shutil.copytree(first.folder, tmp_path / "copy")
    with first, Server(tmp_path / "copy") as copy, httpx.Client(follow_redirects=True, **DIRECT) as browser:
        join = httpx.URL(join_link(table)).path
        for each, name in ((first, "Ann"), (copy, "Bo")):
            browser.get(each.link)
            form = {"character": name, "csrfmiddlewaretoken": browser.cookies["soterion-csrf"]}
            browser.post(each.url + join, data=form).raise_for_status()
        for each, name in ((first, "Ann"), (copy, "Bo")):
            assert browser.get(each.url).status_code == 200
            assert re.search(r'data-key="me".*?(Ann|Bo)\b', browser.get(each.url + join).text, re.DOTALL)[1] == name


def test_cookies_from_before_a_folder_moved_are_good(site):
    table = Table(site, SCENE)
    room = table.request("POST", "/room").json()["link"].rpartition("/")[2]
    for name, token, page in (
        ("soterion-host", site.link.rpartition("/")[2], "/"),
        (f"soterion-tables-{table.id}", table.tokens[None], f"/tables/{table.id}/"),
        (f"soterion-play-{table.id}", table.tokens["Ann"], f"/play/{table.id}/"),
        (f"soterion-room-{table.id}", room, f"/room/{table.id}/"),
    ):
        for cookies, status in (
            (f"{name}.0000=another; {name}.1111={token}", 200),
            (f"{name}.0000=another", 401),
            (f"{name}={token}", 401),
        ):
            assert site.client().get(page, headers={"Cookie": cookies}).status_code == status
