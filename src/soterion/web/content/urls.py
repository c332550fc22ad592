"""The routes of the content editor."""

from soterion.web.content import stat_blocks, views
from soterion.web.server.routes import route

for_narrator = [
    route("content", views.show_page, "content"),
    route("content/entry", views.edit_entry, "content-entry"),
    route("content/fields", views.change_rows, "content-fields"),
    route("content/preview", views.preview, "content-preview"),
    route("content/delete", views.delete, "content-delete"),
    route("content/stat-blocks", stat_blocks.show_page, "stat-blocks"),
    route("content/stat-blocks/read", stat_blocks.read, "read-stat-blocks"),
]
