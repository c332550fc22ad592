"""The routes of the room's screen."""

from soterion.web.room import views
from soterion.web.server.routes import route

for_room = [
    route("", views.show_page, "table"),
    route("picture", views.send_picture, "room-picture"),
]
at_root = [
    route("watch/<slug:table>/<slug:code>", views.enter, "room-link"),
]
