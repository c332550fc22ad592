"""A page or a form's reply as it was sent, with its status. `PlainPage` instead follows a table as it changes."""

from urllib.parse import parse_qs, urljoin

from tests.support.web.lost_replies import join_link
from tests.support.web.markup import FRAGMENT, list_fields, parse, read_text


class Page:
    """A page, or a reply to one of its forms. A redirect is followed."""

    def __init__(self, client, answer):
        if address := answer.headers.get("HX-Redirect"):
            answer = client.get(address)
        self.client, self.url, self.status = client, str(answer.url), answer.status_code
        self.root = parse(answer.text)

    @classmethod
    def open(cls, client, address):
        return cls(client, client.get(address).raise_for_status())

    def find(self, selector):
        """Return every element with this "#id", ".class" or tag."""
        key = {"#": "id", ".": "class"}.get(selector[0])
        return [
            it for it in self.root.iter() if (selector[1:] in it.get(key, "").split() if key else it.tag == selector)
        ]

    def text(self, selector="page"):
        (element,) = self.find(selector)
        return read_text(element)

    def named(self, tag, name):
        return [each for each in self.find(tag) if each.get("aria-label", read_text(each)) == name]

    def follow(self, name):
        (link,) = self.named("a", name)
        return Page.open(self.client, urljoin(self.url, link.get("href")))

    def post(self, address, fields):
        return Page(self.client, self.client.post(urljoin(self.url, address), data=fields, headers=FRAGMENT))

    def press(self, name, typed=None):
        """Send the form that has this button, with some of its fields changed."""
        (button,) = self.named("button", name)
        (form,) = (each for each in self.find("form") if button in each.iter())
        fields = dict(list_fields(form))
        assert fields.keys() >= (typed or {}).keys()
        own = {button.get("name"): button.get("value")} if button.get("name") else {}
        return self.post(form.get("action", ""), fields | (typed or {}) | own)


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
    page = Page.open(client, join_link(table))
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
