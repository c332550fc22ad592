"""The routes of the rules reference and rulings."""

from soterion.web.rules import reference, rulings
from soterion.web.server.routes import route

for_everyone = [
    route("rules", reference.show_page, "rules"),
]
for_narrator = [
    route("rulings", rulings.show_page, "rulings"),
]
