"""Pressing a page's buttons and sending its forms without a browser, for tests of what the server draws."""

from urllib.parse import parse_qsl, urlencode, urljoin
from xml.etree.ElementTree import Element

from tests.support.web.markup import FRAGMENT, find_named, list_fields, parse, read_text


class PlainPage:
    """Has the verbs of a `Screen`. Its page is fetched afresh for each look, as if it were live."""

    def __init__(self, client, base):
        self.client, self.base, self.address, self.dialog = client, base, base, None

    def fetch(self, address, **options):
        address = address if address.startswith("/") else self.base + address
        return self.client.get(address, **options).raise_for_status().text

    def show(self, address):
        self.dialog = parse(self.fetch(address, headers=FRAGMENT))

    def look(self):
        return parse(self.fetch(self.address)) if self.dialog is None else self.dialog

    def find(self, key):
        return self.look().find(f".//*[@id='{key}']")

    def text_of(self, key):
        return read_text(self.find(key))

    def close(self):
        self.dialog = None

    def follow(self, link):
        self.address, self.dialog = find_named(self.look(), "a", link, exact=True).get("href"), None

    def open(self, name, exact=False):
        button = find_named(self.look(), "button", name, exact)
        self.show(button.get("data-open") or button.attrib["data-menu"])

    def more(self, label):
        """Open an action's dialog through the search box."""
        self.close()
        found = parse(self.fetch(f"find?{urlencode({'q': label})}", headers=FRAGMENT))
        result = next(it for it in found.iter("button") if label in map(read_text, it))
        self.show(result.attrib["data-address"])

    def tap(self, name, exact=False):
        within = self.look()
        button = find_named(within, "button", name, exact)
        if "data-act" in button.attrib:
            self.post(f"{self.base}act", parse_qsl(button.get("data-act"), keep_blank_values=True))
        else:
            self.submit(next(form for form in within.iter("form") if button in form.iter()), button)

    def find_form(self):
        return next(form for form in self.dialog.iter("form") if form.get("method") == "post")

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.dialog.find(f".//*[@name='{name.replace('__', '.')}']")
            if field.tag == "select":
                self.choose(field, value)
            else:
                field.set("checked" if value is True else "value", str(value))

    def choose(self, select, wanted):
        """By an option's value or its text. A choice that reshapes the form draws it again."""
        for each in select.iter("option"):
            each.attrib.pop("selected", None)
        next(it for it in select.iter("option") if wanted in (it.get("value"), read_text(it))).set("selected", "")
        if "data-reshapes" in select.attrib:
            form = next(form for form in self.dialog.iter("form") if select in form.iter())
            self.show(f"{form.get('data-source', 'form')}?{urlencode(list(list_fields(form)))}")

    def select(self, label, wanted):
        self.choose(self.find_field(label), wanted)

    def find_field(self, label):
        return self.find(find_named(self.dialog, "label", label, exact=True).get("for"))

    def tick(self, label):
        box = find_named(self.dialog, "label", label).find(".//input")
        if box.attrib.pop("checked", None) is None:
            box.set("checked", "")

    def list_ticked(self, name):
        boxes = (it for it in self.dialog.iter("label") if it.find(f"input[@name='{name}[]'][@checked]") is not None)
        return [read_text(each.find("span")) for each in boxes]

    def go(self):
        form = self.find_form()
        if form.find(".//*[@name='roll_rest']") is not None:
            self.fill(roll_rest="true")
        self.submit(form, next(it for it in form.iter("button") if "primary" in it.get("class", "").split()))

    def dice(self, faces):
        form = next(form for form in self.dialog.iter("form") if form.find(".//*[@data-face]") is not None)
        form.find(".//*[@name='dice']").set("value", ",".join(faces))
        self.submit(form, Element("button"))

    def submit(self, form, button):
        pressed = [(button.get("name"), button.get("value", ""))] if button.get("name") else []
        self.post(urljoin(self.address, form.get("action")), [*list_fields(form), *pressed])

    def post(self, address, fields):
        headers = FRAGMENT | {"Content-Type": "application/x-www-form-urlencoded"}
        headers["X-CSRFToken"] = self.client.cookies["soterion-csrf"]
        answer = self.client.post(address, content=urlencode(fields), headers=headers)
        assert answer.status_code in (200, 204), answer.text
        self.dialog = None

    def reads(self, text):
        entries = (it for it in parse(self.fetch("log")).iter() if "entry" in it.get("class", "").split())
        assert text in read_text(next(entries))


def sit_plainly(table, player=None):
    return PlainPage(table.browser(player), f"/{'play' if player else 'tables'}/{table.id}/")
