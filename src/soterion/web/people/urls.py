"""The routes of the campaign's people."""

from soterion.web.people import views
from soterion.web.server.routes import Lane, Upload, route

for_everyone = [
    route("people", views.show_list, "people", Lane.JOURNAL),
    route("people/card", views.show_card, "person-card"),
]
for_narrator = [
    route("people/add", views.add, "add-person", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
    route("people/speak", views.ask_for_speech, "speak"),
    route("people/observers", views.choose_observer, "observers"),
]
