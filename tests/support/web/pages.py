"""Pressing a page's buttons and sending its forms without a browser, for tests of what the server draws."""

from urllib.parse import parse_qsl, urlencode, urljoin
from xml.etree.ElementTree import Element

from tests.support.web.markup import FRAGMENT, find_named, list_fields, parse, read_text


def _find_form(within, element):
    return next(form for form in within.iter("form") if element in form.iter())


class Page:
    """A page as it was sent, or the reply to one of its forms. A redirect is followed.

    `press` and `post` send what the page held when it was fetched, and return the reply, which may be a refusal.
    With a `base`, the address of a seat's table, it also has the verbs of a `Screen`. Those fetch the page afresh for
    each look, as if it were live, and fail on a refusal.
    """

    def __init__(self, client, answer, base=None):
        self.client, self.base = client, base
        self._take(answer)

    def _take(self, answer):
        if address := answer.headers.get("HX-Redirect"):
            answer = self.client.get(address)
        self.url, self.status, self.root, self.dialog = str(answer.url), answer.status_code, parse(answer.text), None

    def visit(self, address):
        self._take(self.client.get(urljoin(self.url, address)).raise_for_status())
        return self

    def look(self):
        """Return the open dialog, or else the page."""
        if self.dialog is not None:
            return self.dialog
        return self.visit(self.url).root if self.base else self.root

    def find(self, selector):
        """Return every element with this "#id", ".class" or tag."""
        key, elements = {"#": "id", ".": "class"}.get(selector[0]), self.look().iter()
        return [it for it in elements if (selector[1:] in it.get(key, "").split() if key else it.tag == selector)]

    def text(self, selector="page"):
        (element,) = self.find(selector)
        return read_text(element)

    def named(self, tag, name):
        return [each for each in self.find(tag) if each.get("aria-label", read_text(each)) == name]

    def follow(self, link):
        """Go to a link's address, and return this same page."""
        return self.visit(find_named(self.look(), "a", link, exact=True).get("href"))

    def post(self, address, fields):
        headers = FRAGMENT | {"Content-Type": "application/x-www-form-urlencoded"}
        headers["X-CSRFToken"] = self.client.cookies["soterion-csrf"]
        answer = self.client.post(urljoin(self.url, address), content=urlencode(fields, doseq=True), headers=headers)
        return Page(self.client, answer)

    def press(self, name, typed=None):
        """Send the form that has this button, with some of its fields changed."""
        (button,) = self.named("button", name)
        return self._submit(_find_form(self.root if self.dialog is None else self.dialog, button), button, typed)

    def _submit(self, form, button, typed=None):
        fields, typed = list(list_fields(form)), typed or {}
        assert dict(fields).keys() >= typed.keys()
        pressed = [(button.get("name"), button.get("value", ""))] if button.get("name") else []
        kept = [(name, value) for name, value in fields if name not in typed]
        return self.post(form.get("action", ""), [*kept, *typed.items(), *pressed])

    # The verbs of a `Screen`.

    def fetch(self, address, **options):
        address = address if address.startswith("/") else self.base + address
        return self.client.get(address, **options).raise_for_status().text

    def show(self, address):
        self.dialog = parse(self.fetch(address, headers=FRAGMENT))

    def close(self):
        self.dialog = None

    def _close_after(self, reply):
        assert reply.status in (200, 204), reply.text()
        self.close()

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
            reply = self.post(f"{self.base}act", parse_qsl(button.get("data-act"), keep_blank_values=True))
        else:
            reply = self._submit(_find_form(within, button), button)
        self._close_after(reply)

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
            form = _find_form(self.dialog, select)
            self.show(f"{form.get('data-source', 'form')}?{urlencode(list(list_fields(form)))}")

    def select(self, label, wanted):
        self.choose(self.find_field(label), wanted)

    def find_field(self, label):
        (field,) = self.find("#" + find_named(self.dialog, "label", label, exact=True).get("for"))
        return field

    def tick(self, label):
        box = find_named(self.dialog, "label", label).find(".//input")
        if box.attrib.pop("checked", None) is None:
            box.set("checked", "")

    def list_ticked(self, name):
        boxes = (it for it in self.dialog.iter("label") if it.find(f"input[@name='{name}[]'][@checked]") is not None)
        return [read_text(each.find("span")) for each in boxes]

    def go(self):
        form = next(form for form in self.dialog.iter("form") if form.get("method") == "post")
        if form.find(".//*[@name='roll_rest']") is not None:
            self.fill(roll_rest="true")
        button = next(it for it in form.iter("button") if "primary" in it.get("class", "").split())
        self._close_after(self._submit(form, button))

    def dice(self, faces):
        form = next(form for form in self.dialog.iter("form") if form.find(".//*[@data-face]") is not None)
        form.find(".//*[@name='dice']").set("value", ",".join(faces))
        self._close_after(self._submit(form, Element("button")))

    def reads(self, text):
        entries = (it for it in parse(self.fetch("log")).iter() if "entry" in it.get("class", "").split())
        assert text in read_text(next(entries))


def open_page(client, address, base=None):
    return Page(client, client.get(address).raise_for_status(), base)


def sit_plainly(table, player=None):
    base = f"/{'play' if player else 'tables'}/{table.id}/"
    return open_page(table.browser(player), base, base)
