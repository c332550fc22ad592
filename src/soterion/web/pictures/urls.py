"""The routes of pictures and their tiles."""

from soterion.web.pictures import views
from soterion.web.server.routes import route

for_everyone = [
    route("tile", views.tile, "tile"),
    route("scene-picture", views.of_a_scene, "scene-picture"),
]
for_narrator = [
    route("thumbnail", views.thumbnail, "thumbnail"),
]
for_room = [
    route("scene-picture", views.of_a_scene, "scene-picture"),
    route("tile", views.tile, "tile"),
]
