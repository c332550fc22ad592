"""The routes of the rules reference and rulings."""

from soterion.web.rules import origins, reference, rulings
from soterion.web.server.routes import route

for_everyone = [
    route("rules", reference.show_page, "rules"),
    route("rule", origins.show_rule, "rule"),
]
for_narrator = [
    route("rulings", rulings.show_page, "rulings"),
]
at_root = [
    route("rule", origins.show_usual_rule, "usual-rule"),
]
