"""The routes of evenings and their recaps."""

from soterion.web.evenings import views
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("evenings", views.show_page, "evenings"),
    route("evenings/greeting", views.show_greeting, "greeting"),
    route("evening.md", views.download_markdown, "evening-markdown"),
    route("evening.pdf", views.download_pdf, "evening-pdf", Lane.PDF),
]
for_narrator = [
    route("evenings/end", views.end, "end-evening"),
]
