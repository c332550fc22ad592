"""The routes of exports, packs and other files."""

from soterion.web.files import views
from soterion.web.server.routes import Lane, route

for_narrator = [
    route("files", views.show_page, "files"),
    route("export", views.export, "export", Lane.TRANSFER),
    route("scene", views.download_scenario, "scene"),
    route("delete", views.delete, "delete"),
    route("restore", views.restore, "restore"),
    route("packs", views.transfer_pack, "packs"),
    route("packs/remove", views.remove_pack, "remove-pack"),
    route("reference.pdf", views.download_reference, "reference-pdf", Lane.PDF),
]
