"""The routes of character sheets, the builder and portraits."""

from soterion.web.characters import builder, editor, level, portraits, sheets
from soterion.web.server.routes import Lane, Upload, route

for_everyone = [
    route("edit", editor.edit_sheet, "edit"),
    route("level", level.show_page, "level"),
    route("sheet/out", sheets.show_downloads, "save-sheet"),
    route("sheet/file", sheets.export, "sheet-file"),
    route("sheet.pdf", sheets.download_pdf, "sheet-pdf", Lane.PDF),
    route("portrait", portraits.change, "set-portrait", Lane.TRANSFER, Upload.PICTURE_OR_MAP),
]
for_narrator = [
    route("new-character", builder.add_character, "new-character"),
    route("sheet/in", sheets.import_sheet, "import-sheet"),
]
at_root = [
    route("portraits/<slug:digest>", portraits.send_portrait, "portrait"),
    route("build/<slug:table>/<int:number>/", builder.show_page, "builder"),
]
