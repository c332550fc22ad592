"""Reading a page's text and its forms' fields without a browser."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
FRAGMENT = {"HX-Request": "true"}


class _Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attrs):
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        SubElement(self.open[-1], "text").text = data


def parse(html):
    tree = _Tree()
    tree.feed(html)
    tree.close()
    return tree.open[0]


def read_text(element):
    return " ".join("".join(element.itertext()).split())


def walk(element):
    """Yield what a person could get to see inside an element."""
    for child in element:
        if child.tag != "template" and "hidden" not in child.attrib:
            yield child
            yield from walk(child)


def find_named(within, tag, name, exact=False):
    for each in walk(within):
        if each.tag == tag and "disabled" not in each.attrib:
            label = each.get("aria-label") or read_text(each)
            if label == name if exact else name in label:
                return each
    raise AssertionError(f"No {tag} is called {name!r} in: {read_text(within)}")


def list_fields(form):
    """Yield the names and values that a browser would send."""
    for each in form.iter():
        if not (name := each.get("name")) or "disabled" in each.attrib:
            continue
        if each.tag == "select":
            options = list(each.iter("option"))
            chosen = [it for it in options if "selected" in it.attrib] or options
            yield from ((name, it.get("value", read_text(it))) for it in chosen[:1])
        elif each.tag == "textarea":
            yield name, each.get("value", "".join(each.itertext()).removeprefix("\n"))
        elif each.get("type") in ("checkbox", "radio"):
            if "checked" in each.attrib:
                yield name, each.get("value", "on")
        elif each.tag == "input":
            yield name, each.get("value", "")
