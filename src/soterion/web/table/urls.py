"""The routes of the table's page."""

from soterion.web.server.routes import route
from soterion.web.table import views

for_everyone = [
    route("", views.page, "table"),
    route("stream", views.stream, "stream"),
    route("call", views.call, "call"),
    route("log", views.log, "log"),
]
