"""The routes of character sheets, the builder and portraits."""

from soterion.web.characters import builder, editor, level, portraits, sheets
from soterion.web.server.routes import Lane, Upload, route

for_everyone = [
    route("edit", editor.dialog, "edit"),
    route("level", level.page, "level"),
    route("sheet/out", sheets.ways_out, "save-sheet"),
    route("sheet/file", sheets.export, "sheet-file"),
    route("sheet.pdf", sheets.pdf, "sheet-pdf", Lane.PDF),
    route("portrait", portraits.change, "set-portrait", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
]
for_narrator = [
    route("new-character", builder.choose, "new-character"),
    route("sheet/in", sheets.bring_in, "import-sheet"),
]
at_root = [
    route("portraits/<slug:digest>", portraits.picture, "portrait"),
    route("build/<slug:table>/<int:number>/", builder.page, "builder"),
]
