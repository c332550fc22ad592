"""Every route, by name. `area` is "tables" for the Narrator, "play" for a seat and "room" for the room's screen."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path, re_path
from django.utils.module_loading import import_string

from soterion.web.api import manual, routes


def _view(name: str) -> Callable[..., HttpResponseBase]:
    """A function of `views`, whose module is loaded when it is first asked for. Most evenings need few of them."""

    def load_and_answer(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        answer: HttpResponseBase = import_string(f"soterion.web.views.{name}")(request, **arguments)
        return answer

    return load_and_answer


_for_everyone = [
    path("", _view("table.page"), name="table"),
    path("stream", _view("table.stream"), name="stream"),
    path("call", _view("table.call"), name="call"),
    path("log", _view("table.log"), name="log"),
    path("evenings", _view("evenings.page"), name="evenings"),
    path("evenings/greeting", _view("evenings.greeting"), name="greeting"),
    path("evening.md", _view("evenings.as_markdown"), name="evening-markdown"),
    path("evening.pdf", _view("evenings.as_pdf"), name="evening-pdf"),
    path("character", _view("dialogs.character"), name="character"),
    path("menu", _view("dialogs.menu"), name="menu"),
    path("edit", _view("editor.dialog"), name="edit"),
    path("form", _view("actions.form"), name="form"),
    path("odds", _view("actions.form_odds"), name="form-odds"),
    path("act", _view("actions.act"), name="act"),
    path("say", _view("chat.say"), name="say"),
    path("common", _view("party.common"), name="common"),
    path("board/walls", _view("board_requests.walls"), name="board-walls"),
    path("board/explored", _view("board_requests.explored"), name="board-explored"),
    path("board/way", _view("board_requests.way"), name="board-way"),
    path("board/ground", _view("board_requests.reach"), name="board-ground"),
    path("board/aim", _view("board_requests.aim"), name="board-aim"),
    path("board/distance", _view("board_requests.measure"), name="board-distance"),
    path("board/ping", _view("board_requests.ping"), name="board-ping"),
    path("armory", _view("shop.page"), name="shop"),
    path("suit", _view("shop.suit"), name="suit"),
    path("level", _view("level.page"), name="level"),
    path("sheet/out", _view("sheets.ways_out"), name="save-sheet"),
    path("sheet/file", _view("sheets.export"), name="sheet-file"),
    path("sheet.pdf", _view("sheets.pdf"), name="sheet-pdf"),
    path("analysis", _view("odds.page"), name="odds"),
    path("rules", _view("rules.page"), name="rules"),
    path("journal", _view("journal.page"), name="journal"),
    path("journal/search", _view("journal.results"), name="journal-search"),
    path("journal/handout", _view("journal.handout"), name="journal-handout"),
    path("journal/picture", _view("journal.picture"), name="journal-picture"),
    path("journal/readers", _view("journal.choose_readers"), name="journal-readers"),
    path("journal/manage", _view("journal.manage"), name="journal-manage"),
    path("journal/write", _view("journal_writing.form"), name="journal-write"),
    path("journal/save", _view("journal_writing.save"), name="journal-save"),
    path("journal/history", _view("journal_history.page"), name="journal-history"),
    path("journal/restore", _view("journal_history.restore"), name="journal-restore"),
    path("journal/preview", _view("journal_writing.preview"), name="journal-preview"),
    path("journal/upload", _view("journal_writing.upload"), name="journal-upload"),
    path("tile", _view("pictures.tile"), name="tile"),
    path("scene-picture", _view("pictures.of_a_scene"), name="scene-picture"),
    path("portrait", _view("portraits.change"), name="set-portrait"),
]
_for_the_narrator = [
    path("correct", _view("corrections.form"), name="correct"),
    path("correction", _view("corrections.outcome"), name="correction"),
    path("loot", _view("party.loot"), name="loot"),
    path("health", _view("dialogs.health"), name="health"),
    path("ask", _view("dialogs.ask"), name="ask"),
    path("foes", _view("dialogs.foes"), name="foes"),
    path("prepare", _view("prepare.page"), name="prepare"),
    path("add-scene", _view("scenes.add"), name="add-scene"),
    path("open-scene", _view("scenes.opening"), name="open-scene"),
    path("person", _view("dialogs.person"), name="person"),
    path("maps", _view("maps.page"), name="maps"),
    path("maps/upload", _view("maps.upload"), name="upload-map"),
    path("maps/scale", _view("maps.scale"), name="scale-map"),
    path("map", _view("maps.preparing"), name="map"),
    path("thumbnail", _view("pictures.thumbnail"), name="thumbnail"),
    path("board/players", _view("board_requests.as_players"), name="board-players"),
    path("content", _view("content.page"), name="content"),
    path("content/entry", _view("content.entry"), name="content-entry"),
    path("content/fields", _view("content.fields"), name="content-fields"),
    path("content/preview", _view("content.preview"), name="content-preview"),
    path("content/delete", _view("content.delete"), name="content-delete"),
    path("content/stat-blocks", _view("content_blocks.page"), name="stat-blocks"),
    path("content/stat-blocks/read", _view("content_blocks.read"), name="read-stat-blocks"),
    path("rulings", _view("rulings.page"), name="rulings"),
    path("new-character", _view("builder.choose"), name="new-character"),
    path("sheet/in", _view("sheets.bring_in"), name="import-sheet"),
    path("forecast", _view("forecast.page"), name="forecast"),
    path("forecast/panel", _view("forecast.panel"), name="forecast-panel"),
    path("forecast/results", _view("forecast.results"), name="forecast-results"),
    path("forecast/advice", _view("advice.panel"), name="advice"),
    path("forecast/course", _view("course.dialog"), name="course"),
    path("balance", _view("forecast.how_many"), name="balance"),
    path("keeping", _view("files.page"), name="files"),
    path("export", _view("files.export"), name="export"),
    path("scene", _view("files.scene"), name="scene"),
    path("delete", _view("files.delete"), name="delete"),
    path("restore", _view("files.restore"), name="restore"),
    path("packs", _view("files.pack_file"), name="packs"),
    path("packs/remove", _view("files.remove_pack"), name="remove-pack"),
    path("reference.pdf", _view("files.printed_reference"), name="reference-pdf"),
    path("seats", _view("seats.page"), name="seats"),
    path("seats/free", _view("seats.free_seat"), name="free-seat"),
    path("seats/answer", _view("seats.answer_request"), name="answer-seat-request"),
    path("seats/room", _view("seats.room_link"), name="set-room-link"),
    path("evenings/end", _view("evenings.end"), name="end-evening"),
]
_for_the_room = [
    path("", _view("room.page"), name="table"),
    path("scene-picture", _view("pictures.of_a_scene"), name="scene-picture"),
    path("picture", _view("room.picture"), name="room-picture"),
    path("board/walls", _view("board_requests.walls"), name="board-walls"),
    path("board/explored", _view("board_requests.explored"), name="board-explored"),
    path("tile", _view("pictures.tile"), name="tile"),
]
_in_a_scene = [
    path("", _view("scenes.page"), name="prepared"),
    path("write", _view("scenes.write"), name="write-scene"),
    path("picture", _view("scenes.set_picture"), name="set-scene-picture"),
    *_for_everyone[1:],
    *_for_the_narrator,
]

urlpatterns = [
    path("", _view("home.page"), name="home"),
    path("narrator/<slug:token>", _view("home.enter"), name="narrator-link"),
    path("seat/<slug:token>", _view("home.enter"), name="seat-link"),
    path("api/v1/docs", manual.page, name="api-docs"),
    path("api/v1/openapi.json", manual.as_json, name="openapi"),
    path("api/v1/", routes.api.urls),
    path("outcome", _view("outcome.find_out"), name="outcome"),
    path("portraits/<slug:digest>", _view("portraits.picture"), name="portrait"),
    path("new", _view("home.new_table"), name="new-table"),
    path("import", _view("home.import_table"), name="import-table"),
    path("erase/<slug:erased>", _view("home.erase"), name="erase"),
    path("watch/<slug:table>/<slug:code>", _view("room.enter"), name="room-link"),
    path("join/<slug:table>/<slug:code>/", _view("join.page"), name="join"),
    path("build/<slug:table>/<int:number>/", _view("builder.page"), name="builder"),
    re_path(r"^(?P<area>tables|play)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_everyone)),
    re_path(r"^(?P<area>tables)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_the_narrator)),
    re_path(r"^(?P<area>tables)/(?P<table>[-a-zA-Z0-9_]+)/prepare/(?P<scene>s[0-9a-f]+)/", include(_in_a_scene)),
    re_path(r"^(?P<area>room)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_the_room)),
]
handler404 = "soterion.web.errors.not_found"
handler400 = "soterion.web.errors.bad_request"
handler500 = "soterion.web.errors.failed"
