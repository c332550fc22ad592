"""Every route, by name. `area` is "tables" for the Narrator and "play" for a seat."""

from django.urls import include, path, re_path

from soterion.web.api import manual, routes
from soterion.web.views import (
    actions,
    builder,
    dialogs,
    editor,
    files,
    forecast,
    home,
    join,
    level,
    odds,
    outcome,
    prepare,
    rules,
    rulings,
    seats,
    sheets,
    shop,
    table,
)

_for_everyone = [
    path("", table.page, name="table"),
    path("stream", table.stream, name="stream"),
    path("call", table.call, name="call"),
    path("log", table.log, name="log"),
    path("character", dialogs.character, name="character"),
    path("menu", dialogs.menu, name="menu"),
    path("edit", editor.dialog, name="edit"),
    path("form", actions.form, name="form"),
    path("odds", actions.form_odds, name="form-odds"),
    path("act", actions.act, name="act"),
    path("armory", shop.page, name="shop"),
    path("suit", shop.suit, name="suit"),
    path("level", level.page, name="level"),
    path("sheet/out", sheets.ways_out, name="save-sheet"),
    path("sheet/file", sheets.export, name="sheet-file"),
    path("sheet.pdf", sheets.pdf, name="sheet-pdf"),
    path("analysis", odds.page, name="odds"),
    path("rules", rules.page, name="rules"),
]
_for_the_narrator = [
    path("health", dialogs.health, name="health"),
    path("ask", dialogs.ask, name="ask"),
    path("foes", dialogs.foes, name="foes"),
    path("prepare", prepare.page, name="prepare"),
    path("rulings", rulings.page, name="rulings"),
    path("new-character", builder.choose, name="new-character"),
    path("sheet/in", sheets.bring_in, name="import-sheet"),
    path("forecast", forecast.page, name="forecast"),
    path("forecast/panel", forecast.panel, name="forecast-panel"),
    path("forecast/results", forecast.results, name="forecast-results"),
    path("balance", forecast.how_many, name="balance"),
    path("keeping", files.page, name="files"),
    path("export", files.export, name="export"),
    path("scene", files.scene, name="scene"),
    path("delete", files.delete, name="delete"),
    path("restore", files.restore, name="restore"),
    path("packs", files.pack_file, name="packs"),
    path("packs/remove", files.remove_pack, name="remove-pack"),
    path("reference.pdf", files.printed_reference, name="reference-pdf"),
    path("seats", seats.page, name="seats"),
    path("seats/free", seats.free_seat, name="free-seat"),
]

urlpatterns = [
    path("", home.page, name="home"),
    path("narrator/<slug:token>", home.enter, name="narrator-link"),
    path("seat/<slug:token>", home.enter, name="seat-link"),
    path("api/v1/docs", manual.page, name="api-docs"),
    path("api/v1/openapi.json", manual.as_json, name="openapi"),
    path("api/v1/", routes.api.urls),
    path("outcome", outcome.find_out, name="outcome"),
    path("new", home.new_table, name="new-table"),
    path("import", home.import_table, name="import-table"),
    path("join/<slug:table>/<slug:code>/", join.page, name="join"),
    path("build/<slug:table>/<int:number>/", builder.page, name="builder"),
    re_path(r"^(?P<area>tables|play)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_everyone)),
    re_path(r"^(?P<area>tables)/(?P<table>[-a-zA-Z0-9_]+)/", include(_for_the_narrator)),
]
handler404 = "soterion.web.errors.not_found"
handler400 = "soterion.web.errors.bad_request"
handler500 = "soterion.web.errors.failed"
