"""The tabs, and Help on every screen."""

import re
from contextlib import closing
from html import unescape
from urllib.parse import urljoin, urlsplit

from tests.support.web.navigation import WAYS
from tests.support.web.servers import Table


def read_links(html, row):
    found = re.search(rf'<nav[^>]*aria-label="{row}">(.*?)</nav>', html, re.DOTALL)
    links = re.findall(r'<a href="([^"]+)"([^>]*)>([^<]+)</a>', found[1] if found else "")
    return {label.strip(): (address, "aria-current" in rest) for address, rest, label in links}


def read_help(response):
    return re.search(r'class="help"\s+href="/help/([^"]+)"', response.text)[1]


def test_five_tabs_lead_to_every_page_and_each_has_its_help(site):
    table, reached = Table(site, {"characters": [{"name": "Ann"}]}), {}
    with closing(table.browser()) as browser:
        tabs = read_links(browser.get(f"/tables/{table.id}/").text, "Tabs")
        assert list(tabs) == ["Table", "Prepare", "Journal", "Rules", "Settings"]
        for name, (tab, link) in WAYS.items():
            page = browser.get(tabs[tab][0])
            if link:
                page = browser.get(read_links(page.text, "Pages")[link][0])
                assert [label for label, (_, on) in read_links(page.text, "Pages").items() if on] == [link]
            assert [label for label, (_, on) in read_links(page.text, "Tabs").items() if on] == [tab]
            assert browser.get(f"/help/{read_help(page)}").status_code == 200
            reached[name] = (page.url.path.removeprefix(f"/tables/{table.id}/"), read_help(page))
    assert [address for address, _ in reached.values()] == [
        *("", "prepare", "maps", "people", "content", "forecast", "journal", "rules", "rulings", "seats", "files")
    ]
    assert (reached["Scenes"][1], reached["Maps"][1]) == ("guide/scenes.md", "guide/preparing-maps.md")


def test_a_player_has_help_and_none_of_the_narrators_tabs(site):
    table = Table(site, {"characters": [{"name": "Ann"}]})
    with closing(table.browser("Ann")) as phone, closing(site.client()) as stranger:
        pages = [phone.get(f"/play/{table.id}/{page}") for page in ("", "shop", "journal", "people")]
        pages.append(stranger.get(f"/play/{table.id}/"))
    helped = ["players", "characters", "journal", "town", "players"]
    assert [read_help(page) for page in pages] == [f"guide/{name}.md" for name in helped]
    assert not any(read_links(page.text, "Tabs") or read_links(page.text, "Pages") for page in pages[:1])
    assert not any("Forecast</a>" in page.text for page in pages)


def test_every_link_picture_and_anchor_of_the_manual_is_alive(site):
    waiting, fetched, anchors = ["/help/index.md"], {}, set()
    with closing(site.client()) as browser:
        while waiting:
            address = waiting.pop()
            if address in fetched:
                continue
            fetched[address] = page = browser.get(address).raise_for_status()
            body = page.text.partition("<main")[2] if address.endswith(".md") else ""
            assert not re.search(r"&lt;(br|!-- Generated)|\]\([\w./-]+\.md", body), address
            for link in re.findall(r'<(?:a href|img src)="(?!https?:)([^"]+)"', body):
                goal = urlsplit(urljoin(address, unescape(link)))
                waiting.append(goal.path)
                anchors |= {(goal.path, goal.fragment)} if goal.fragment else set()
        assert browser.get("/help/guide/no-such-page.md").status_code == 404
        assert browser.get("/help/%2E%2E/mkdocs.yml").status_code == 404
    assert fetched["/help/pictures/map.png"].content.startswith(b"\x89PNG")
    assert "<table>" in fetched["/help/guide/start.md"].text
    assert anchors
    assert [(path, name) for path, name in anchors if f'id="{name}"' not in fetched[path].text] == []
