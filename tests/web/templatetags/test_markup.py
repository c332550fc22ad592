"""A user's text passes through components, and into addresses, escaped exactly once."""

from html.parser import HTMLParser
from urllib.parse import parse_qs

from tests.support.web.servers import Table

NAME = 'A "&amp;<b> {{x}}'


def attributes(response):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, pairs: found.append(dict(pairs))
    parser.feed(response.raise_for_status().text)
    return found


def test_text_is_escaped_once(site):
    table = Table(site, {"name": "Odd names", "characters": [{"name": NAME}]})
    table.play("join", characters=[{"name": "Lurker", "side": "foes", "hidden": True, "encounter": NAME}])
    narrator, home = table.browser(), f"/tables/{table.id}/"

    editor = attributes(narrator.get(f"{home}edit", params={"name": NAME}))
    assert [each["value"] for each in editor if each.get("id") == "in-name"] == [NAME]

    opens = [each.get("data-open", "") for each in attributes(narrator.get(f"{home}prepare"))]
    add_foes = next(
        address
        for address in opens
        if parse_qs(address.partition("?")[2]).get("encounter") and "balance" not in address
    )
    assert NAME in [each.get("value") for each in attributes(narrator.get(add_foes))]
