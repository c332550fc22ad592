"""Written text as HTML, with links and pictures only to what its viewer may know."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from soterion.formats.text.markdown import Target, page_named, render_markdown
from soterion.play.state.ids import is_id
from soterion.play.text.narrator_parts import Part, split_into_parts
from soterion.rules.characters.character import PARTY
from soterion.web.auth.visit import Visit
from soterion.web.journal import pages


def _draw(text: str, narrator: bool, **leads: Any) -> list[tuple[Part, SafeString]]:
    """Render each part of a text. A player's text has one part, since the Narrator's were never in it."""
    shown = split_into_parts(text) if narrator else [Part(text)]
    drawn = render_markdown(*(part.text for part in shown), narrator=narrator, **leads)
    return list(zip(shown, map(SafeString, drawn), strict=True))


def draw_prose(text: str, *, narrator: bool) -> str:
    """Render a recap or a scene's text, already filtered for its viewer, for an element of the class "prose"."""
    return render_to_string("journal/templates/parts.html", {"parts": _draw(text, narrator)}) if text else ""


def draw_parts(visit: Visit, page: pages.Page) -> list[tuple[Part, SafeString]]:
    targets = pages.list_link_targets(visit.viewer, visit.loaded) if "[[" in page.text else {}
    meant = {shown: iter(names) for shown, names in page.meant.items()}

    def find(typed: str) -> str | None:
        name = pages.normalize_link(typed)
        return targets.get(page.links.get(name, "")) or targets.get(name)

    def link(shown: str) -> Target | None:
        name = next(meant[shown], shown) if shown in meant else shown
        key = find(name) or find(page_named(name))
        if key and is_id(key):
            in_party = any(each.id == key and each.side == PARTY for each in visit.seen.characters.values())
            return Target(visit.urls.to("character" if in_party else "person-card", name=key), dialog=True)
        return Target(visit.urls.to("journal", page=key)) if key else None

    def picture(key: str) -> str | None:
        return visit.urls.to("journal-picture", picture=key) if page.pictures is None or key in page.pictures else None

    return _draw(page.text, visit.viewer.narrator, link=link, picture=picture)
