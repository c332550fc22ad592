"""Every route, by name. `area` is "tables" for the Narrator, "play" for a seat and "room" for the room's screen."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path, re_path
from django.utils.module_loading import import_string

from soterion.web.api import manual, routes


def _view(name: str) -> Callable[..., HttpResponseBase]:
    """A function of `views`, whose module is loaded when it is first asked for. Most evenings need few of them."""

    def load_and_answer(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        answer: HttpResponseBase = import_string(f"soterion.web.{name}")(request, **arguments)
        return answer

    return load_and_answer


_for_everyone = [
    path("", _view("table.views.page"), name="table"),
    path("stream", _view("table.views.stream"), name="stream"),
    path("call", _view("table.views.call"), name="call"),
    path("log", _view("table.views.log"), name="log"),
    path("evenings", _view("evenings.views.page"), name="evenings"),
    path("evenings/greeting", _view("evenings.views.greeting"), name="greeting"),
    path("evening.md", _view("evenings.views.as_markdown"), name="evening-markdown"),
    path("evening.pdf", _view("evenings.views.as_pdf"), name="evening-pdf"),
    path("character", _view("actions.dialogs.character"), name="character"),
    path("menu", _view("actions.dialogs.menu"), name="menu"),
    path("edit", _view("characters.editor.dialog"), name="edit"),
    path("form", _view("actions.views.form"), name="form"),
    path("odds", _view("actions.views.form_odds"), name="form-odds"),
    path("act", _view("actions.views.act"), name="act"),
    path("say", _view("log.chat.say"), name="say"),
    path("common", _view("goods.party.common"), name="common"),
    path("board/walls", _view("maps.board_requests.walls"), name="board-walls"),
    path("board/explored", _view("maps.board_requests.explored"), name="board-explored"),
    path("board/way", _view("maps.board_requests.way"), name="board-way"),
    path("board/ground", _view("maps.board_requests.reach"), name="board-ground"),
    path("board/aim", _view("maps.board_requests.aim"), name="board-aim"),
    path("board/distance", _view("maps.board_requests.measure"), name="board-distance"),
    path("board/ping", _view("maps.board_requests.ping"), name="board-ping"),
    path("armory", _view("goods.shop.page"), name="shop"),
    path("suit", _view("goods.shop.suit"), name="suit"),
    path("level", _view("characters.level.page"), name="level"),
    path("sheet/out", _view("characters.sheets.ways_out"), name="save-sheet"),
    path("sheet/file", _view("characters.sheets.export"), name="sheet-file"),
    path("sheet.pdf", _view("characters.sheets.pdf"), name="sheet-pdf"),
    path("analysis", _view("forecast.odds.page"), name="odds"),
    path("rules", _view("rules.reference.page"), name="rules"),
    path("journal", _view("journal.views.page"), name="journal"),
    path("journal/search", _view("journal.views.results"), name="journal-search"),
    path("journal/handout", _view("journal.views.handout"), name="journal-handout"),
    path("journal/picture", _view("journal.views.picture"), name="journal-picture"),
    path("journal/readers", _view("journal.views.choose_readers"), name="journal-readers"),
    path("journal/manage", _view("journal.views.manage"), name="journal-manage"),
    path("journal/write", _view("journal.writing.form"), name="journal-write"),
    path("journal/save", _view("journal.writing.save"), name="journal-save"),
    path("journal/history", _view("journal.history.page"), name="journal-history"),
    path("journal/restore", _view("journal.history.restore"), name="journal-restore"),
    path("journal/preview", _view("journal.writing.preview"), name="journal-preview"),
    path("journal/upload", _view("journal.writing.upload"), name="journal-upload"),
    path("tile", _view("pictures.views.tile"), name="tile"),
    path("scene-picture", _view("pictures.views.of_a_scene"), name="scene-picture"),
    path("portrait", _view("characters.portraits.change"), name="set-portrait"),
]
_for_the_narrator = [
    path("correct", _view("log.corrections.form"), name="correct"),
    path("correction", _view("log.corrections.outcome"), name="correction"),
    path("loot", _view("goods.party.loot"), name="loot"),
    path("health", _view("actions.dialogs.health"), name="health"),
    path("ask", _view("actions.dialogs.ask"), name="ask"),
    path("foes", _view("actions.dialogs.foes"), name="foes"),
    path("prepare", _view("scenes.prepare.page"), name="prepare"),
    path("add-scene", _view("scenes.views.add"), name="add-scene"),
    path("open-scene", _view("scenes.views.opening"), name="open-scene"),
    path("person", _view("actions.dialogs.person"), name="person"),
    path("maps", _view("maps.views.page"), name="maps"),
    path("maps/upload", _view("maps.views.upload"), name="upload-map"),
    path("maps/scale", _view("maps.views.scale"), name="scale-map"),
    path("map", _view("maps.views.preparing"), name="map"),
    path("thumbnail", _view("pictures.views.thumbnail"), name="thumbnail"),
    path("board/players", _view("maps.board_requests.as_players"), name="board-players"),
    path("content", _view("content.views.page"), name="content"),
    path("content/entry", _view("content.views.entry"), name="content-entry"),
    path("content/fields", _view("content.views.fields"), name="content-fields"),
    path("content/preview", _view("content.views.preview"), name="content-preview"),
    path("content/delete", _view("content.views.delete"), name="content-delete"),
    path("content/stat-blocks", _view("content.stat_blocks.page"), name="stat-blocks"),
    path("content/stat-blocks/read", _view("content.stat_blocks.read"), name="read-stat-blocks"),
    path("rulings", _view("rules.rulings.page"), name="rulings"),
    path("new-character", _view("characters.builder.choose"), name="new-character"),
    path("sheet/in", _view("characters.sheets.bring_in"), name="import-sheet"),
    path("forecast", _view("forecast.views.page"), name="forecast"),
    path("forecast/panel", _view("forecast.views.panel"), name="forecast-panel"),
    path("forecast/results", _view("forecast.views.results"), name="forecast-results"),
    path("forecast/advice", _view("forecast.advice.panel"), name="advice"),
    path("forecast/course", _view("forecast.course.dialog"), name="course"),
    path("balance", _view("forecast.views.how_many"), name="balance"),
    path("keeping", _view("files.views.page"), name="files"),
    path("export", _view("files.views.export"), name="export"),
    path("scene", _view("files.views.scene"), name="scene"),
    path("delete", _view("files.views.delete"), name="delete"),
    path("restore", _view("files.views.restore"), name="restore"),
    path("packs", _view("files.views.pack_file"), name="packs"),
    path("packs/remove", _view("files.views.remove_pack"), name="remove-pack"),
    path("reference.pdf", _view("files.views.printed_reference"), name="reference-pdf"),
    path("seats", _view("seats.views.page"), name="seats"),
    path("seats/free", _view("seats.views.free_seat"), name="free-seat"),
    path("seats/answer", _view("seats.views.answer_request"), name="answer-seat-request"),
    path("seats/room", _view("seats.views.room_link"), name="set-room-link"),
    path("evenings/end", _view("evenings.views.end"), name="end-evening"),
]
_for_the_room = [
    path("", _view("room.views.page"), name="table"),
    path("scene-picture", _view("pictures.views.of_a_scene"), name="scene-picture"),
    path("picture", _view("room.views.picture"), name="room-picture"),
    path("board/walls", _view("maps.board_requests.walls"), name="board-walls"),
    path("board/explored", _view("maps.board_requests.explored"), name="board-explored"),
    path("tile", _view("pictures.views.tile"), name="tile"),
]
_in_a_scene = [
    path("", _view("scenes.views.page"), name="prepared"),
    path("write", _view("scenes.views.write"), name="write-scene"),
    path("picture", _view("scenes.views.set_picture"), name="set-scene-picture"),
    *_for_everyone[1:],
    *_for_the_narrator,
]

urlpatterns = [
    path("", _view("home.views.page"), name="home"),
    path("narrator/<slug:token>", _view("home.views.enter"), name="narrator-link"),
    path("seat/<slug:token>", _view("home.views.enter"), name="seat-link"),
    path("api/v1/docs", manual.page, name="api-docs"),
    path("api/v1/openapi.json", manual.as_json, name="openapi"),
    path("api/v1/", routes.api.urls),
    path("outcome", _view("auth.outcome.find_out"), name="outcome"),
    path("portraits/<slug:digest>", _view("characters.portraits.picture"), name="portrait"),
    path("new", _view("home.views.new_table"), name="new-table"),
    path("import", _view("home.views.import_table"), name="import-table"),
    path("erase/<slug:erased>", _view("home.views.erase"), name="erase"),
    path("watch/<slug:table>/<slug:code>", _view("room.views.enter"), name="room-link"),
    path("join/<slug:table>/<slug:code>/", _view("seats.join.page"), name="join"),
    path("build/<slug:table>/<int:number>/", _view("characters.builder.page"), name="builder"),
    re_path(r"^(?P<area>tables|play)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_everyone)),
    re_path(r"^(?P<area>tables)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_the_narrator)),
    re_path(r"^(?P<area>tables)/(?P<table>[-a-zA-Z0-9_]+)/prepare/(?P<scene>s[0-9a-f]+)/", include(_in_a_scene)),
    re_path(r"^(?P<area>room)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_the_room)),
]
handler404 = "soterion.web.errors.not_found"
handler400 = "soterion.web.errors.bad_request"
handler500 = "soterion.web.errors.failed"
