"""The routes of joining and seats."""

from soterion.web.seats import inviting, join, views
from soterion.web.server.routes import route

for_narrator = [
    route("seats", views.show_page, "seats"),
    route("seats/free", views.free_seat, "free-seat"),
    route("seats/code", views.replace_join_code, "replace-join-code"),
    route("seats/answer", views.answer_request, "answer-seat-request"),
    route("seats/room", views.change_room_link, "set-room-link"),
    route("seats/wifi", inviting.switch_wifi, "switch-wifi"),
    route("seats/tunnel", inviting.change_tunnel, "set-tunnel"),
]
at_root = [
    route("join/<slug:table>/<slug:code>/", join.show_page, "join"),
]
