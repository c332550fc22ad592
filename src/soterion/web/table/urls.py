"""The routes of the table's page."""

from soterion.web.server.routes import route
from soterion.web.table import views

for_everyone = [
    route("", views.show_page, "table"),
    route("stream", views.send_stream, "stream"),
    route("call", views.send_call, "call"),
    route("log", views.send_log, "log"),
]
