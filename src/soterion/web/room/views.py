"""The room's screen: what every player may see, drawn to be read from afar. Its routes change nothing."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from soterion.errors import Forbidden
from soterion.formats.text.markdown import render_markdown
from soterion.play.state.audience import ONLOOKER
from soterion.play.views.log import Entry, SeenLine, SeenRoll, entry
from soterion.web.auth import room, tokens
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.errors import error_response
from soterion.web.journal import pages
from soterion.web.links import TableUrls
from soterion.web.live.fragments import draw, draw_cached
from soterion.web.live.listeners import Listener
from soterion.web.live.screens import PageFeed, Screen, wants_stream
from soterion.web.live.streams import open_stream
from soterion.web.maps.board import draw_board
from soterion.web.models import Campaign, LogEntry
from soterion.web.scenes.open_scene import draw_scene_people
from soterion.web.storage import tables
from soterion.web.storage.log_rows import list_rows, read_events_or_notice
from soterion.web.table.roster import draw_roster

_LOOKED_THROUGH = 40  # entries, for the last roll
_MOST_DICE = 12
_MOST_LINES = 3
_MOVING_ON = ("open-scene", "improvise", "start-fight", "end-evening")


def enter(request: HttpRequest, table: str, code: str) -> HttpResponse:
    """Open the room's link. The code moves into a cookie, and out of the address bar, which a broadcast may show."""
    if not room.opens(table, code):
        return error_response(request, room.REVOKED, 401)
    return tokens.set_token_cookie(redirect("table", "room", table), request, tokens.cookie_name("room", table), code)


def _describe_roll(seen: Entry) -> dict[str, object] | None:
    """Describe an entry's last check with what came of it, or else its plain dice."""
    at = max((at for at, line in enumerate(seen.lines) if isinstance(line, SeenRoll)), default=0)
    lines = tuple(line.text for line in seen.lines[at:] if isinstance(line, SeenLine))[:_MOST_LINES]
    if seen.rolls:
        last = seen.rolls[-1]
        told = {"title": last.title, "verdict": last.verdict, "won": last.success, "lines": lines}
        dice = last.roll and {"faces": last.roll.first, "extra": last.roll.extra[:_MOST_DICE], "total": last.roll.total}
        return told | (dice or {})
    if lines and isinstance(faces := seen.facts.get("faces"), list):
        return {"title": lines[0], "faces": tuple(faces[:_MOST_DICE]), "total": seen.facts.get("total")}
    return None


def _draw_last_roll(campaign: Campaign) -> str:
    for row in reversed(list_rows(campaign.id, "shown", campaign.shown - _LOOKED_THROUGH, campaign.shown)):
        stands = not (row.undone or row.struck_openly)
        if stands and (roll := _describe_roll(entry(read_events_or_notice(row), ONLOOKER))):
            return draw("room/templates/roll.html", number=row.shown, **roll)
    return ""


def _render_text(text: str, pictures: frozenset[str], urls: TableUrls) -> str:
    return render_markdown(text, picture=lambda key: urls.to("room-picture", id=key) if key in pictures else None)[0]


def _draw_handout(visit: Visit) -> str:
    """Draw the page last shown to everyone. It is large until play moves on, and goes when the evening ends."""
    campaign = visit.loaded.campaign
    shown, page = pages.find_last_handout(campaign, ONLOOKER), pages.find_public_handout(campaign)
    if not (shown and page):
        return ""
    since = LogEntry.objects.filter(campaign=campaign, kind__in=_MOVING_ON, undone=False, shown__isnull=False)
    past = set(since.filter(time__gt=shown.time // 1000).values_list("kind", flat=True))
    if "end-evening" in past:
        return ""
    text = _render_text(page.text, page.pictures or frozenset(), visit.urls)
    return draw_cached("room/templates/handout.html", title=page.title, text=text, past=bool(past))


def _draw_setting(visit: Visit) -> str:
    scene = visit.seen.scene
    if not scene:
        return draw_cached("room/templates/setting.html", title=visit.loaded.campaign.name)
    picture = scene.picture and visit.urls.to("scene-picture", picture=scene.picture)
    text = _render_text(scene.read_aloud, frozenset(), visit.urls)
    people = "" if picture else draw_scene_people(visit.seen, in_play=False)
    return draw_cached("room/templates/setting.html", title=scene.name, picture=picture, text=text, people=people)


def _draw_text_by_map(visit: Visit) -> str:
    """Draw the scene's read-aloud text beside its map, until a fight needs the room."""
    scene = visit.seen.scene
    if not (scene and scene.read_aloud.strip()) or visit.seen.next:
        return ""
    text = _render_text(scene.read_aloud, frozenset(), visit.urls)
    return draw_cached("room/templates/by_map.html", title=scene.name, text=text)


def _draw_screen(visit: Visit) -> Screen:
    fragments = draw_roster(visit) | draw_board(visit)
    fragments |= {"roll": _draw_last_roll(visit.loaded.campaign), "handout": _draw_handout(visit)}
    return Screen(fragments | {"setting": _draw_text_by_map(visit) if visit.seen.map else _draw_setting(visit)})


def _redraw_screen(first: Visit, code: str, loaded: tables.LoadedTable) -> Screen:
    if not room.opens(loaded.campaign.id, code, loaded.campaign.room):
        raise Forbidden(room.REVOKED)
    later = Visit(first.request, first.viewer)
    later.loaded = loaded
    return _draw_screen(later)


@require_safe
@at_table
def show_page(visit: Visit) -> HttpResponse:
    request, table = visit.request, visit.loaded.campaign.id
    if wants_stream(request):
        screen = partial(_redraw_screen, Visit(request, visit.viewer), tokens.room_code(table, request.COOKIES) or "")
        return open_stream(request, Listener(table, None, False, PageFeed(request, screen)))
    return visit.render("room/templates/page.html", screen=_draw_screen(visit))


@require_safe
@at_table
def send_picture(visit: Visit) -> HttpResponse:
    """Send a picture from a journal page that is shown to everyone."""
    tables.open_for(visit.viewer)
    return HttpResponse(pages.read_picture(visit.viewer, visit.request.GET.get("id", "")), "image/webp")
