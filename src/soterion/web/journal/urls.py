"""The routes of the journal."""

from soterion.web.journal import history, views, writing
from soterion.web.server.routes import Lane, Upload, route

for_everyone = [
    route("journal", views.show_page, "journal", Lane.JOURNAL),
    route("journal/search", views.show_results, "journal-search"),
    route("journal/handout", views.show_handout, "journal-handout", Lane.JOURNAL),
    route("journal/picture", views.send_picture, "journal-picture"),
    route("journal/readers", views.choose_readers, "journal-readers"),
    route("journal/manage", views.manage, "journal-manage"),
    route("journal/write", writing.show_form, "journal-write"),
    route("journal/save", writing.save, "journal-save", Lane.JOURNAL),
    route("journal/history", history.show_page, "journal-history", Lane.JOURNAL),
    route("journal/restore", history.restore, "journal-restore", Lane.JOURNAL),
    route("journal/preview", writing.preview, "journal-preview", Lane.JOURNAL),
    route("journal/upload", writing.upload, "journal-upload", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
]
