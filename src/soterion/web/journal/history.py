"""A page's history: reading its versions, and restoring one."""

from django.http import HttpRequest, HttpResponse

from soterion.web.auth.guards import after_reading, at_table
from soterion.web.auth.visit import Visit
from soterion.web.journal import edits, pages
from soterion.web.journal.edits import Prepared
from soterion.web.journal.text import draw_parts
from soterion.web.journal.versions import list_versions, read_version
from soterion.web.journal.writing import go_to_page
from soterion.web.storage.viewer import Viewer


@at_table
def show_page(visit: Visit) -> HttpResponse:
    asked, viewer = visit.request.GET, visit.viewer
    key = asked.get("page") or pages.PARTY
    names = {each.id: name for name, each in visit.seen.characters.items()}
    names |= {pages.NARRATOR: "The Narrator", pages.PARTY: "The party"}
    versions = list_versions(viewer, key)
    chosen = next((each for each in versions if each.id == asked.get("version")), versions[0] if versions else None)
    now, then = pages.read_page(viewer, key), chosen and read_version(viewer, key, chosen.id)
    return visit.render(
        "journal/templates/history.html",
        page="journal",
        reading=now,
        versions=[(each, names.get(each.writer, "A player who has left")) for each in versions],
        chosen=chosen,
        current=then and (then.title, then.text) == (now.title, now.text),
        parts=draw_parts(visit, then) if then and then.text else [],
    )


def _prepare(request: HttpRequest, viewer: Viewer) -> Prepared:
    sent = request.POST
    return edits.prepare_restoring(viewer, sent.get("page", ""), sent.get("version", ""))


@after_reading(_prepare)
def restore(visit: Visit, ready: Prepared) -> HttpResponse:
    return go_to_page(visit, edits.change(visit.viewer, visit.loaded, visit.request.POST["page"], ready))
