"""The routes of the list of tables and sign-in links."""

from soterion.web.home import program, views
from soterion.web.server.routes import Lane, Upload, route

at_root = [
    route("", views.show_page, "home"),
    route("narrator/<slug:token>", views.enter, "narrator-link"),
    route("seat/<slug:token>", views.enter, "seat-link"),
    route("new", views.create_table, "new-table"),
    route("import", views.import_table, "import-table", Lane.TRANSFER, Upload.TABLE),
    route("erase/<slug:erased>", views.erase, "erase"),
    route("running/<slug:challenge>", program.answer_second_start, "running"),
    route("quit", program.quit_program, "quit"),
]
