"""The evenings: ending one, reading its recap, and saving it."""

from datetime import UTC

from django.http import HttpResponse

from soterion import limits
from soterion.errors import Refusal
from soterion.formats.reports.evening import Chapter, find_time_zone, write_evening_markdown
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.files import build_attachment_headers, send_pdf
from soterion.web.journal.text import draw_prose
from soterion.web.live.screens import read_whole_number
from soterion.web.replies import report_played
from soterion.web.storage import evenings

_A_PAGE = 10


def _draw_recap(visit: Visit, evening: evenings.Evening) -> str:
    return draw_prose(evening.recap_for(visit.viewer), narrator=visit.viewer.narrator)


@at_table
def show_page(visit: Visit) -> HttpResponse:
    *ended, under_way = evenings.list_evenings(visit.loaded.campaign)
    shown = ended[: read_whole_number(visit.request, "up_to", len(ended))][-_A_PAGE:]
    return visit.render(
        "evenings/templates/page.html",
        page="evenings",
        under_way=under_way,
        ended=[(each, _draw_recap(visit, each)) for each in reversed(shown)],
        earlier=shown[0].number - 1 if shown else 0,
    )


@at_table
def show_greeting(visit: Visit) -> HttpResponse:
    """Show the last evening's recap. The browser remembers which it has shown."""
    ended = evenings.list_evenings(visit.loaded.campaign)[:-1]
    if not (ended and ended[-1].recap_for(visit.viewer)):
        return HttpResponse(status=204)
    return visit.render("evenings/templates/greeting.html", evening=ended[-1], recap=_draw_recap(visit, ended[-1]))


@at_table
def end(visit: Visit) -> HttpResponse:
    campaign, sent = visit.loaded.campaign, visit.request.POST
    under_way = evenings.list_evenings(campaign)[-1]
    if visit.request.method != "POST":
        evenings.require_played(campaign, under_way)
        draft = evenings.draft_recap(campaign, under_way)
        return visit.render("evenings/templates/end.html", evening=under_way, draft=draft, most=limits.TEXT_LENGTH)
    # Not `Stale`, which would draw the form again and lose what was written.
    if sent.get("evening") != str(under_way.number):
        raise Refusal("An evening has been ended or taken back since this was opened, so nothing was done")
    recap = sent.get("recap", "").replace("\r\n", "\n")
    return report_played(visit.act({"do": "end-evening", "title": sent.get("title", ""), "recap": recap}))


def _make_chapter(visit: Visit) -> Chapter:
    """Collect the evening that was asked for. An unknown time zone gives UTC, which the file then states."""
    number, zone = read_whole_number(visit.request, "number", 1), find_time_zone(visit.request.GET.get("zone", "UTC"))
    return evenings.make_chapter(visit.loaded.campaign, visit.viewer, number, visit.player, zone or UTC)


@at_table
def download_markdown(visit: Visit) -> HttpResponse:
    chapter = _make_chapter(visit)
    headers = build_attachment_headers(chapter.title, "md")
    return HttpResponse(write_evening_markdown(chapter), "text/markdown; charset=utf-8", headers=headers)


@at_table
def download_pdf(visit: Visit) -> HttpResponse:
    from soterion.formats.reports.pdf import make_evening_pdf

    chapter = _make_chapter(visit)
    return send_pdf(chapter.title, make_evening_pdf(chapter, visit.request.GET.get("paper", "A4")))
