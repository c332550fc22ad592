from django.urls import include, path

from soterion.web.api import manual, routes
from soterion.web.pages import acting, dialogs, editing, home, preparing, seating, table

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
]
_for_the_narrator = [
    path("health", dialogs.health),
    path("ask", dialogs.ask),
    path("foes", dialogs.foes),
    path("prepare", preparing.prepare),
    path("rulings", preparing.rulings),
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
    path("join/<slug:table>/<slug:code>/", seating.join),
    path("tables/<slug:table>/", include([*_for_everyone, *_for_the_narrator]), {"area": "tables"}),
    path("play/<slug:table>/", include(_for_everyone), {"area": "play"}),
]
handler404 = "soterion.web.guards.not_found"
