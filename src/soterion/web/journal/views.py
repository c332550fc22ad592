"""The Journal: reading, showing and searching its pages."""

from typing import Any

from django.http import HttpResponse

from soterion.play.views.people import list_people
from soterion.web.auth import seats
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.journal import edits, pages, search
from soterion.web.journal.pages import EVERYONE, NARRATOR, PARTY, Listed
from soterion.web.journal.text import draw_parts
from soterion.web.live.fragments import fill, join_html
from soterion.web.live.screens import Screen, live, make_stamp, read_whole_number
from soterion.web.log.views import draw_entries
from soterion.web.pictures.views import FOR_GOOD
from soterion.web.replies import report_played
from soterion.web.storage import tables


def draw_handout_mark(visit: Visit) -> str:
    """Draw a marker for the page that a seat was last shown, which its phone then opens once."""
    last = visit.viewer.seat and pages.find_last_handout(visit.loaded.campaign, visit.viewer.seat)
    if not last:
        return ""
    return fill("journal/templates/handout_mark.html", page=last.id, time=str(last.time), digest=last.digest)


def _list_names(visit: Visit) -> dict[str, str]:
    return {each.id: name for name, each in visit.seen.characters.items()}


def _draw_screen(visit: Visit) -> Screen:
    people = [(each.id, each.name) for each in list_people(visit.loaded.table, narrator=visit.viewer.narrator)]
    journal = pages.stamp_journal(visit.viewer, visit.loaded.campaign.pulse)
    return Screen(stamp=make_stamp(journal, _list_names(visit), people))


def _group_pages(visit: Visit, audiences: dict[str, list[str]]) -> list[tuple[str, list[Listed]]]:
    names, own = _list_names(visit), visit.viewer.seat or NARRATOR

    def heading(page: Listed) -> tuple[int, str]:
        if page.author == PARTY:
            return 0, "Written by all"
        if page.author == own:
            return (2, "Yours, shown") if page.id in audiences else (3, "Yours, private")
        return (1, "From the Narrator") if page.author == NARRATOR else (4, f"By {names.get(page.author, 'others')}")

    groups: dict[tuple[int, str], list[Listed]] = {}
    for page in pages.list_pages(visit.viewer):
        groups.setdefault(heading(page), []).append(page)
    return [(title, group) for (_, title), group in sorted(groups.items())]


def _describe_page(visit: Visit, key: str, audiences: dict[str, list[str]]) -> dict[str, Any]:
    """Return the template context for a page. It is empty if the viewer may not read it, or no longer may."""
    try:
        found = pages.read_page(visit.viewer, key)
    except pages.NoSuchPage:
        return {}
    names, shown_to = _list_names(visit), audiences.get(key, [])
    return {
        "reading": found,
        "parts": draw_parts(visit, found),
        "writes": pages.may_write(visit.viewer, found.author),
        "manages": pages.may_manage(visit.viewer, found.author),
        "shown": key in audiences,
        "readers": "everyone" if EVERYONE in shown_to else ", ".join(names[seat] for seat in shown_to if seat in names),
        "writer": names.get(found.author),
    }


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    asked, audiences = visit.request.GET, pages.list_audiences(visit.viewer)
    return visit.render(
        "journal/templates/page.html",
        page="journal",
        screen=screen,
        groups=_group_pages(visit, audiences),
        deleted=pages.list_pages(visit.viewer, deleted=True),
        asked=asked,
        **_describe_page(visit, asked.get("page") or PARTY, audiences),
    )


@at_table
def show_handout(visit: Visit) -> HttpResponse:
    found = pages.read_page(visit.viewer, visit.request.GET.get("page", ""))
    return visit.render("journal/templates/handout.html", reading=found, parts=draw_parts(visit, found))


@at_table
def send_picture(visit: Visit) -> HttpResponse:
    tables.open_for(visit.viewer)
    content = pages.read_picture(visit.viewer, visit.request.GET.get("picture", ""))
    return HttpResponse(content, "image/webp", headers=FOR_GOOD)


@at_table
def show_results(visit: Visit) -> HttpResponse:
    words, skip = visit.request.GET.get("q", ""), read_whole_number(visit.request, "skip")
    found = search.search(visit.loaded.campaign, visit.viewer, words, skip)
    log = join_html(draw_entries(visit, number - 1, number) for number in found.entries)
    end = skip + search.AT_A_TIME
    return visit.render("journal/templates/search.html", page="journal", words=words, found=found, log=log, further=end)


@at_table
def choose_readers(visit: Visit) -> HttpResponse:
    found = pages.read_page(visit.viewer, visit.request.GET.get("page", ""))
    players = [(name, seat) for name, seat in seats.party(visit.loaded).items() if seat != visit.viewer.seat]
    return visit.render("journal/templates/readers.html", reading=found, players=players)


@post_at_table
def manage(visit: Visit) -> HttpResponse:
    sent, viewer, loaded = visit.request.POST, visit.viewer, visit.loaded
    key, do = sent.get("page", ""), sent.get("do")
    if do in ("delete", "restore"):
        edits.set_deleted(viewer, key, do == "delete")
    elif do == "make-private":
        edits.make_private(viewer, key)
    else:
        edits.show(viewer, loaded, key, None if do == "show-everyone" else sent.getlist("to"))
    return report_played()
