"""The routes of prepared scenes."""

from soterion.web.scenes import improvising, prepare, views
from soterion.web.server.routes import Lane, Upload, route

for_narrator = [
    route("prepare", prepare.show_page, "prepare"),
    route("add-scene", views.add, "add-scene"),
    route("improvise", improvising.show_dialog, "improvise"),
    route("suggestion", improvising.suggest_another, "suggestion"),
    route("open-scene", views.show_open_dialog, "open-scene"),
]
in_scene = [
    route("", views.show_page, "prepared"),
    route("write", views.write, "write-scene"),
    route("picture", views.set_picture, "set-scene-picture", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
]
