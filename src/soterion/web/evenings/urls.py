"""The routes of evenings and their recaps."""

from soterion.web.evenings import views
from soterion.web.server.routes import Lane, route

for_everyone = [
    route("evenings", views.page, "evenings"),
    route("evenings/greeting", views.greeting, "greeting"),
    route("evening.md", views.as_markdown, "evening-markdown"),
    route("evening.pdf", views.as_pdf, "evening-pdf", Lane.PDF),
]
for_narrator = [
    route("evenings/end", views.end, "end-evening"),
]
