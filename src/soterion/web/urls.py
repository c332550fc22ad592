from django.urls import include, path

from soterion.web.api import manual, routes
from soterion.web.pages import (
    acting,
    analysis,
    armory,
    builder,
    dialogs,
    editing,
    forecasting,
    home,
    keeping,
    library,
    preparing,
    seating,
    sheets,
    table,
)

_for_everyone = [
    path("", table.table),
    path("live", table.live),
    path("log", table.log),
    path("character", dialogs.character),
    path("menu", dialogs.menu),
    path("edit", editing.edit),
    path("form", acting.form),
    path("odds", acting.form_odds),
    path("act", acting.act),
    path("armory", armory.armory),
    path("suit", armory.suit),
    path("level", sheets.level),
    path("sheet/out", sheets.ways_out),
    path("sheet/file", sheets.export),
    path("sheet.pdf", sheets.pdf),
    path("analysis", analysis.analysis),
    path("rules", library.reference),
]
_for_the_narrator = [
    path("health", dialogs.health),
    path("ask", dialogs.ask),
    path("foes", dialogs.foes),
    path("prepare", preparing.prepare),
    path("rulings", preparing.rulings),
    path("new-character", builder.choose),
    path("sheet/in", sheets.bring_in),
    path("forecast", forecasting.page),
    path("forecast/panel", forecasting.panel),
    path("forecast/results", forecasting.results),
    path("balance", forecasting.how_many),
    path("keeping", keeping.page),
    path("export", keeping.export),
    path("scene", keeping.scene),
    path("delete", keeping.delete),
    path("restore", keeping.restore),
    path("packs", library.packs),
    path("packs/remove", library.remove_pack),
    path("reference.pdf", library.reference_page),
    path("seats", seating.seat_list),
    path("seats/free", seating.free_seat),
]

urlpatterns = [
    path("", home.home),
    path("narrator/<slug:token>", home.enter),
    path("seat/<slug:token>", home.enter),
    path("api/v1/docs", manual.page),
    path("api/v1/openapi.json", manual.as_json),
    path("api/v1/", routes.api.urls),
    path("new", home.new_table),
    path("import", home.import_table),
    path("join/<slug:table>/<slug:code>/", seating.join),
    path("build/<slug:table>/<int:number>/", builder.builder),
    path("tables/<slug:table>/", include([*_for_everyone, *_for_the_narrator]), {"area": "tables"}),
    path("play/<slug:table>/", include(_for_everyone), {"area": "play"}),
]
handler404 = "soterion.web.guards.not_found"
handler400 = "soterion.web.guards.bad_request"
handler500 = "soterion.web.guards.failed"
