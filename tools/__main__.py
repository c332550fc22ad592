"""Rewrites the reference pages and the schemas from the source: python -m tools"""

from tools import commands_page, files_page, limits_page, rules_page, schemas

for tool in (commands_page, files_page, limits_page, rules_page):
    tool.PAGE.write_text(tool.page(), "utf-8")
for name, text in schemas.schemas().items():
    (schemas.FOLDER / f"{name}.json").write_text(text, "utf-8")
