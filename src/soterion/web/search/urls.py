"""The routes of the search box."""

from soterion.web.search import views
from soterion.web.server.routes import route

for_everyone = [
    route("find", views.show_results, "find"),
    route("find/rule", views.show_rule, "found-rule"),
    route("menu", views.show_all_actions, "menu"),
]
