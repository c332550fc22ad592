"""The Narrator's tabs, the pages within each, and the page of the manual that helps with each screen."""

from typing import NamedTuple


class Page(NamedTuple):
    route: str
    label: str


class Tab(NamedTuple):
    label: str
    pages: tuple[Page, ...]
    """The first is the one that the tab opens."""

    @property
    def route(self) -> str:
        return self.pages[0].route


TABS = (
    Tab("Table", (Page("table", "Table"),)),
    Tab(
        "Prepare",
        (
            Page("prepare", "Scenes"),
            Page("maps", "Maps"),
            Page("people", "People"),
            Page("content", "Content"),
            Page("forecast", "Forecast"),
        ),
    ),
    Tab("Journal", (Page("journal", "Journal"),)),
    Tab("Rules", (Page("rules", "Look up"), Page("rulings", "Rulings"))),
    Tab("Settings", (Page("seats", "Seats"), Page("files", "Files"))),
)
PAGES = tuple(page for tab in TABS for page in tab.pages)

_HELP = {
    "builder": "guide/characters.md",
    "content": "guide/content.md",
    "evenings": "guide/evenings.md",
    "files": "hosting/backups.md",
    "forecast": "guide/forecast.md",
    "join": "guide/players.md",
    "journal": "guide/journal.md",
    "level": "guide/characters.md",
    "maps": "guide/preparing-maps.md",
    "odds": "guide/forecast.md",
    "people": "guide/town.md",
    "prepare": "guide/scenes.md",
    "rules": "guide/checks.md",
    "rulings": "guide/checks.md",
    "shop": "guide/characters.md",
}


def find_tab(page: str) -> Tab | None:
    return next((tab for tab in TABS for each in tab.pages if each.route == page), None)


def find_help(page: str, *, seated: bool) -> str:
    """Return the path in the manual of a screen's help. With none of its own, it is where that reader starts."""
    return _HELP.get(page, "guide/players.md" if seated else "guide/start.md")
