"""Rewrites the reference pages, the schemas and the type stub from the source: python -m tools"""

from tools import action_stub, commands_page, files_page, limits_page, rules_page, schemas

for tool in (commands_page, files_page, limits_page, rules_page):
    tool.PAGE.write_text(tool.page(), "utf-8")
for name, text in schemas.schemas().items():
    (schemas.FOLDER / f"{name}.json").write_text(text, "utf-8")
action_stub.STUB.write_text(action_stub.render_stub(), "utf-8")
