"""The routes of exports, packs and other files."""

from soterion.web.files import views
from soterion.web.server.routes import Lane, route

for_narrator = [
    route("files", views.page, "files"),
    route("export", views.export, "export", Lane.TRANSFER),
    route("scene", views.scene, "scene"),
    route("delete", views.delete, "delete"),
    route("restore", views.restore, "restore"),
    route("packs", views.pack_file, "packs"),
    route("packs/remove", views.remove_pack, "remove-pack"),
    route("reference.pdf", views.printed_reference, "reference-pdf", Lane.PDF),
]
