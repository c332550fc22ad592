from django.urls import include, path

from soterion.web.pages import acting, home, table

_at_table = [
    path("", table.table),
    path("live", table.live),
    path("log", table.log),
    path("character", table.character),
    path("form", acting.form),
    path("odds", acting.form_odds),
    path("act", acting.act),
]

urlpatterns = [
    path("", home.home),
    path("narrator/<slug:token>", home.enter),
    path("new", home.new_table),
    path("tables/<slug:table>/", include(_at_table)),
]
handler404 = "soterion.web.guards.not_found"
