"""People, pages and rules as results of the search box. Each list starts from what the viewer may know."""

from soterion.errors import BadInput
from soterion.formats.reports.reference import Record
from soterion.formats.reports.reference_search import search
from soterion.formats.text.word_search import parse_search_query
from soterion.play.views.people import list_people
from soterion.rules.characters.character import PARTY
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import mark_if_hidden
from soterion.web.journal.pages import list_pages
from soterion.web.journal.search import find_pages
from soterion.web.navigation import PAGES, find_tab
from soterion.web.search.actions import ACTION
from soterion.web.search.results import Query, Result

_MOST_BY_TEXT = 5
_DESCRIPTIONS = {
    "table": "Where the game is played",
    "prepare": "Prepare scenes, encounters and traps",
    "maps": "Upload, draw or generate a map or dungeon",
    "people": "Everybody outside the party",
    "content": "Your own creatures, abilities, goods and packs",
    "forecast": "The odds of a whole fight",
    "journal": "Notes and handouts",
    "rules": "Skills, weapons, armor and how things work",
    "rulings": "House rules, where the book is silent",
    "seats": "Invite players and their phones",
    "files": "Save, export, print or delete the table",
    "evenings": "The recap and log of each session",
    "shop": "The catalogue of weapons, armor and gear to buy",
    "level": "Level up your character",
    "odds": "Your chances against a foe",
}
_FOR_EVERYONE = {"table": "Table", "journal": "Journal", "people": "People", "rules": "Rules", "evenings": "Evenings"}
_FOR_PLAYERS = {"shop": "Shop", "level": "Gain a level", "odds": "Odds"}


def list_characters(visit: Visit) -> list[Result]:
    """List those on the table, and then the people who are elsewhere."""
    found = {
        each.id: (mark_if_hidden(each), "Hero" if each.side == PARTY else "Person" if each.bystander else "Foe", "", "")
        for each in visit.seen.characters.values()
    }
    for person in list_people(visit.loaded.table, narrator=visit.viewer.narrator):
        name = found[person.id][0] if person.id in found else person.name
        found[person.id] = name, "Person", "" if person.here else person.scene, person.description
    card = visit.urls.to("person-card")
    return [
        Result(name, kind, f"{card}?name={key}", where, at_table=True, keywords=description)
        for key, (name, kind, where, description) in found.items()
    ]


def list_screens(visit: Visit) -> list[Result]:
    labels = (dict(PAGES) if visit.viewer.narrator else _FOR_PLAYERS) | _FOR_EVERYONE
    tabs = {route: tab.label for route in labels if visit.viewer.narrator and (tab := find_tab(route))}
    return [
        Result(label, "Screen", visit.urls.to(key), _DESCRIPTIONS.get(key, ""), "page", keywords=tabs.get(key, ""))
        for key, label in labels.items()
    ]


def list_scenes(visit: Visit) -> list[Result]:
    """List each scene's page, and the action that opens it. Players know of no scene but the open one."""
    scenes, urls = visit.loaded.table.scenes, visit.urls
    listed = scenes.listed if visit.viewer.narrator else ()
    pages = [Result(it.name, "Scene", urls._replace(scene=it.id).base, "Read or edit it", "page") for it in listed]
    return pages + [
        Result(f"Open {it.name}", ACTION, urls.to("open-scene", scene=it.id), "Put it on the table.", at_table=True)
        for it in listed
        if it.id != scenes.open
    ]


def _offer_pages(visit: Visit, pages: list[tuple[str, str]]) -> list[Result]:
    journal = visit.urls.to("journal")
    return [Result(title, "Journal", f"{journal}?page={key}", how="page") for key, title in pages]


def list_journal(visit: Visit) -> list[Result]:
    return _offer_pages(visit, [(each.id, each.title) for each in list_pages(visit.viewer)])


def search_journal(visit: Visit, query: Query) -> list[Result]:
    """Find the first few pages that have all the words in their text."""
    wanted = parse_search_query(query.text)
    return _offer_pages(visit, find_pages(visit.viewer, wanted)[:_MOST_BY_TEXT]) if wanted else []


def find_records(visit: Visit, query: Query) -> list[Record]:
    """Find the first few records of the rules."""
    try:
        return search(visit.loaded.book.but(rulings=visit.loaded.table.rulings), query.text)[:_MOST_BY_TEXT]
    except BadInput:  # nothing has that name
        return []


def search_rules(visit: Visit, query: Query) -> list[Result]:
    return [
        Result(it.name, "Rule", address, it.kind.capitalize(), keywords=" ".join(it.aliases))
        for it in find_records(visit, query)
        for address in [visit.urls.to("found-rule", q=query.text, kind=it.kind, id=it.id)]
    ]
