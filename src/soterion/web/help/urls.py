"""The routes of Help. They mirror the manual's files, so that its relative links work as they are written."""

from soterion.web.help import views
from soterion.web.server.routes import route

at_root = [
    route("help/", views.show_start, "help-start"),
    route("help/<path:name>", views.show_file, "help"),
]
