"""Driving the pages as people do, with every tap counted."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.web.servers import LAPTOP, PHONE


class Screen:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self.dialog, self.log = page.locator("dialog"), page.locator("#log")

    def press(self, locator):
        self.taps += 1
        locator.first.click()

    def button(self, name, exact):
        """In the dialog if one is open, else on the page."""
        within = self.dialog if self.dialog.is_visible() else self.page
        return within.get_by_role("button", name=name, exact=exact).first

    def tap(self, name, exact=False):
        self.press(self.button(name, exact))

    def open(self, name, exact=False):
        """Tap a button, and wait for the dialog that it brings."""
        self.open_with(self.button(name, exact))

    def open_with(self, button):
        if self.dialog.is_visible():
            self.page.evaluate("document.querySelector('dialog header')?.setAttribute('data-old', '')")
        self.press(button)
        expect(self.page.locator("dialog[open] > header:not([data-old])")).to_be_visible(timeout=15_000)

    def search(self, label):
        """Type into the search box, and return the first result that has this label."""
        self.page.wait_for_load_state("domcontentloaded")
        self.press(self.page.locator("#find"))
        self.dialog.get_by_role("combobox").fill(label)
        expect(self.dialog.locator("#found-count")).to_contain_text(re.compile("found|The first"))
        return self.dialog.get_by_role("option").filter(has=self.page.get_by_text(label, exact=True)).first

    def find(self, label):
        """Choose a result that opens no dialog."""
        self.press(self.search(label))

    def more(self, action):
        """Open an action's dialog through the search box."""
        self.open_with(self.search(action))

    def add(self, kind):
        """Open the dialog that adds anybody at "Foes", "Person", "Encounter" or "Hero"."""
        self.open_with(self.page.locator("#add"))
        choice = self.dialog.locator(".adding").get_by_role("button", name=kind)
        if choice.get_attribute("aria-pressed") == "false":
            self.open_with(choice)

    def tick(self, label):
        self.press(self.dialog.get_by_label(label))

    def fill(self, **fields):
        """By the fields' names. A choice that reshapes the form is waited for."""
        for name, value in fields.items():
            field = self.dialog.locator(f"[name='{name.replace('__', '.')}']").first
            if not field.is_visible():
                self.dialog.get_by_text("More options").click()
            if field.get_attribute("data-reshapes") is not None:
                field.evaluate("(select) => select.setAttribute('data-old', '')")
                field.select_option(value)
                expect(self.dialog.locator("select[data-old]")).to_have_count(0)
            elif field.locator("xpath=self::select").count():
                field.select_option(value)
            elif value is True:
                field.check()
            else:
                field.fill(str(value))

    def go(self):
        self.press(self.dialog.locator(".primary"))
        self.settled()

    def dice(self, faces):
        for face in faces:
            self.press(self.dialog.locator(f"[data-face='{face}']"))
        self.settled()

    def settled(self):
        expect(self.dialog).to_be_hidden()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def reads(self, text):
        expect(self.log.locator(".entry").first).to_contain_text(text)

    @contextmanager
    def within(self, most):
        before = self.taps
        yield
        assert 0 < self.taps - before <= most

    def fits(self):
        overflow = """() => [document.documentElement, document.querySelector("dialog")]
            .map((each) => each.scrollWidth - each.clientWidth)"""
        widest = (
            "[...document.querySelectorAll('body *')].filter((it) => it.getBoundingClientRect().right > innerWidth)"
        )
        culprits = f"() => {widest}.slice(0, 5).map((it) => it.outerHTML.slice(0, 120))"
        assert self.page.evaluate(overflow) == [0, 0], (self.page.url, self.page.evaluate(culprits))


def sit(new_page, table, player=None, at=None, **options):
    """Open a seat's link, or the Narrator's. With `at`, such as "shop", that page is loaded in place of the table's."""
    page = new_page(PHONE if player else LAPTOP, **options)
    link = f"{table.server.url}/{'seat' if player else 'narrator'}/{table.tokens[player]}"
    if at:
        link = table.server.url + page.request.get(link, max_redirects=0).headers["location"] + at
    page.goto(link)
    return Screen(page)
