"""The routes of prepared scenes."""

from soterion.web.scenes import prepare, views
from soterion.web.server.routes import Lane, Upload, route

for_narrator = [
    route("prepare", prepare.page, "prepare"),
    route("add-scene", views.add, "add-scene"),
    route("open-scene", views.opening, "open-scene"),
]
in_scene = [
    route("", views.page, "prepared"),
    route("write", views.write, "write-scene"),
    route("picture", views.set_picture, "set-scene-picture", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
]
