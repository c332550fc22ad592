"""The routes of the dialogs for passing time and for choosing a job or work."""

from soterion.web.days import passing, work
from soterion.web.server.routes import route

for_everyone = [
    route("work", work.show_dialog, "work"),
]
for_narrator = [
    route("time", passing.show_dialog, "time"),
    route("time/odds", passing.show_preview, "time-preview"),
]
