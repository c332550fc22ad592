"""The routes of the action dialogs."""

from soterion.web.actions import dialogs, views
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("character", dialogs.character, "character"),
    route("form", views.form, "form"),
    route("form/odds", views.form_odds, "form-odds"),
    route("act", views.act, "act", Lane.ACTION),
]
for_narrator = [
    route("health", dialogs.health, "health"),
    route("ask", dialogs.ask, "ask"),
    route("foes", dialogs.foes, "foes"),
    route("person", dialogs.person, "person"),
]
