"""A page of the journal as HTML, with links and pictures only to what its viewer may know."""

from functools import cache

from django.utils.safestring import SafeString

from soterion.formats.markdown import Target, rendered
from soterion.formats.narrator_parts import Part, parts
from soterion.play.ids import is_id
from soterion.web.auth.access import Visit
from soterion.web.storage import journal


def drawn_parts(visit: Visit, page: journal.Page) -> list[tuple[Part, SafeString]]:
    """A player's page has one part, since the Narrator's were never in it."""
    targets = cache(lambda: journal.link_targets(visit.viewer, visit.seen))

    def link(typed: str) -> Target | None:
        name = journal.link_name(typed)
        key = targets().get(page.links.get(name, "")) or targets().get(name)
        if key and is_id(key):
            return Target(visit.urls.to("character", name=key), dialog=True)
        return Target(visit.urls.to("journal", page=key)) if key else None

    def picture(key: str) -> str | None:
        return visit.urls.to("journal-picture", picture=key) if page.pictures is None or key in page.pictures else None

    shown = parts(page.text) if visit.viewer.narrator else [Part((page.text,))]
    return [(part, SafeString(rendered(part.text, link=link, picture=picture))) for part in shown]
