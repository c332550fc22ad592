"""The routes of the menus and forms of doors, chests, traps, pits and pins."""

from soterion.web.server.routes import Lane, route
from soterion.web.things import forms, menus

for_everyone = [
    route("thing", menus.show_menu, "thing"),
    route("chest/put-in", menus.show_putting_in, "put-in"),
]
for_narrator = [
    route("chest", forms.show_chest, "chest-form"),
    route("chest/save", forms.save_chest, "save-chest", Lane.ACTION),
    route("door", forms.show_door, "door-form"),
    route("door/save", forms.save_door, "save-door", Lane.ACTION),
]
