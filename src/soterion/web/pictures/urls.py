"""The routes of pictures and their tiles."""

from soterion.web.pictures import views
from soterion.web.server.routes import route

for_everyone = [
    route("tile", views.send_tile, "tile"),
    route("scene-picture", views.send_scene_picture, "scene-picture"),
]
for_narrator = [
    route("thumbnail", views.send_thumbnail, "thumbnail"),
]
for_room = [
    route("scene-picture", views.send_scene_picture, "scene-picture"),
    route("tile", views.send_tile, "tile"),
]
