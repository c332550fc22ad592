"""Joining a table as a newcomer, and making a character without a browser."""

from urllib.parse import parse_qs, urljoin

from tests.support.web.lost_replies import join_link
from tests.support.web.markup import FRAGMENT
from tests.support.web.pages import open_page


class Builder:
    """A half-made character, saved as the builder's script saves it."""

    def __init__(self, page):
        self.page = self.reply = page

    def save(self, typed, pressed=""):
        known = self.reply.find("#saved")[0].get("data-fields")
        self.reply = self.page.post("", parse_qs(f"{known}&{pressed}") | typed | {"shown.draft": known})
        return self.reply

    def press(self, name):
        (button,) = self.reply.named("button", name) or self.page.named("button", name)
        return self.save({}, button.get("data-press"))


def arrive(table):
    """Open the join page as someone who has no seat."""
    client = table.server.client(follow_redirects=True)
    page = open_page(client, join_link(table))
    client.headers["X-CSRFToken"] = client.cookies["soterion-csrf"]
    return page


def open_builder(page, table):
    """Take a browser to a newcomer's draft without loading the join page in it."""
    joining = arrive(table)
    started = joining.client.post(joining.url, data={"build": "1"}, headers=FRAGMENT)
    page.context.add_cookies(
        [{"name": it.name, "value": it.value, "url": table.server.url} for it in joining.client.cookies.jar]
    )
    page.goto(urljoin(joining.url, started.headers["HX-Redirect"]))
    return page
