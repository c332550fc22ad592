"""The Journal: reading, showing and searching its pages."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from soterion.web.auth import seats
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.journal import edits, search
from soterion.web.journal import pages as journal
from soterion.web.journal.pages import EVERYONE, NARRATOR, PARTY, Listed
from soterion.web.journal.text import drawn_parts
from soterion.web.live.fragments import fill, joined
from soterion.web.live.screens import Screen, live, stamp_of, whole_number
from soterion.web.log.views import entries
from soterion.web.pictures.views import FOR_GOOD
from soterion.web.replies import played
from soterion.web.storage import tables


def handout_fragment(visit: Visit) -> str:
    """Names the page that a seat was last shown, which its phone then opens once."""
    last = visit.viewer.seat and journal.last_handout(visit.loaded.campaign, visit.viewer.seat)
    return (
        fill("journal/templates/handout_mark.html", page=last.id, time=str(last.time), digest=last.digest)
        if last
        else ""
    )


def _names(visit: Visit) -> dict[str, str]:
    return {each.id: name for name, each in visit.seen.characters.items()}


def _screen(visit: Visit) -> Screen:
    return Screen(stamp=stamp_of(journal.stamp(visit.viewer, visit.loaded.campaign.pulse), _names(visit)))


def _readers(names: dict[str, str], shown_to: list[str]) -> str:
    return "everyone" if EVERYONE in shown_to else ", ".join(names[seat] for seat in shown_to if seat in names)


def _groups(visit: Visit, audiences: dict[str, list[str]]) -> list[tuple[str, list[Listed]]]:
    names, own = _names(visit), visit.viewer.seat or NARRATOR

    def heading(page: Listed) -> tuple[int, str]:
        if page.author == PARTY:
            return 0, "Written by all"
        if page.author == own:
            return (2, "Yours, shown") if page.id in audiences else (3, "Yours, private")
        return (1, "From the Narrator") if page.author == NARRATOR else (4, f"By {names.get(page.author, 'others')}")

    groups: dict[tuple[int, str], list[Listed]] = {}
    for page in journal.listed(visit.viewer):
        groups.setdefault(heading(page), []).append(page)
    return [(title, pages) for (_, title), pages in sorted(groups.items())]


def _reading(visit: Visit, key: str, audiences: dict[str, list[str]]) -> dict[str, Any]:
    """Empty if there is no such page for this viewer, as when it was made private while they read it."""
    try:
        found = journal.page(visit.viewer, key)
    except journal.NoSuchPage:
        return {}
    return {
        "reading": found,
        "parts": drawn_parts(visit, found),
        "writes": journal.may_write(visit.viewer, found.author),
        "manages": journal.may_manage(visit.viewer, found.author),
        "shown": key in audiences,
        "readers": _readers(_names(visit), audiences.get(key, [])),
        "writer": _names(visit).get(found.author),
    }


@at_table
@live(_screen)
def page(visit: Visit, screen: Screen) -> HttpResponse:
    asked, audiences = visit.request.GET, journal.audiences(visit.viewer)
    return visit.render(
        "journal/templates/page.html",
        page="journal",
        screen=screen,
        groups=_groups(visit, audiences),
        deleted=journal.listed(visit.viewer, deleted=True),
        asked=asked,
        **_reading(visit, asked.get("page") or PARTY, audiences),
    )


@at_table
def handout(visit: Visit) -> HttpResponse:
    found = journal.page(visit.viewer, visit.request.GET.get("page", ""))
    return visit.render("journal/templates/handout.html", reading=found, parts=drawn_parts(visit, found))


@at_table
def picture(visit: Visit) -> HttpResponse:
    tables.open_for(visit.viewer)
    content = journal.picture(visit.viewer, visit.request.GET.get("picture", ""))
    return HttpResponse(content, "image/webp", headers=FOR_GOOD)


@at_table
def results(visit: Visit) -> HttpResponse:
    words, skip = visit.request.GET.get("q", ""), whole_number(visit.request, "skip")
    found = search.search(visit.loaded.campaign, visit.viewer, words, skip)
    log = joined(entries(visit, number - 1, number) for number in found.entries)
    return visit.render(
        "journal/templates/search.html",
        page="journal",
        words=words,
        found=found,
        log=log,
        further=skip + search.AT_A_TIME,
    )


@at_table
def choose_readers(visit: Visit) -> HttpResponse:
    found = journal.page(visit.viewer, visit.request.GET.get("page", ""))
    players = [(name, seat) for name, seat in seats.party(visit.loaded).items() if seat != visit.viewer.seat]
    return visit.render("journal/templates/readers.html", reading=found, players=players)


@require_POST
@at_table
def manage(visit: Visit) -> HttpResponse:
    sent, viewer, loaded = visit.request.POST, visit.viewer, visit.loaded
    key, do = sent.get("page", ""), sent.get("do")
    if do in ("delete", "restore"):
        edits.set_deleted(viewer, key, do == "delete")
    elif do == "make-private":
        edits.make_private(viewer, key)
    else:
        edits.show(viewer, loaded, key, None if do == "show-everyone" else sent.getlist("to"))
    return played()
