"""Freeing the pictures that no undo or redo can reach."""

from tests.support.web.servers import Table, sql
from tests.support.web.uploads import BLUE, GREEN, RED, SCENE, add_map, plain, send_file


def digests(table):
    return {each for (each,) in sql(table.server, f"SELECT digest FROM web_blob WHERE campaign_id = '{table.id}'")}


def test_only_what_was_undone_for_good_is_freed_and_the_export_still_imports(each_server, tmp_path):
    table = Table(each_server, SCENE)
    narrator = table.browser()

    def upload(color, name):
        before = digests(table)
        add_map(table, narrator, plain(color, (600, 300)), f"{name}.png")
        return digests(table) - before

    upload(RED, "Removed")
    table.play("remove-map", map="Removed")
    table.play("add-scene", name="Inn")
    scene = table.get("/scenes/Inn")["id"]
    send_file(narrator, f"/tables/{table.id}/prepare/{scene}/picture", plain((9, 9, 9))).raise_for_status()
    mistake = upload(GREEN, "Mistake")
    table.play("undo")
    upload((200, 200, 0), "Uploaded twice")
    table.play("undo")
    sql(each_server, f"UPDATE web_blob SET stored = stored - 2 * 86400 WHERE campaign_id = '{table.id}'")
    upload((200, 200, 0), "Uploaded twice")
    table.play("undo")
    redoable = upload(BLUE, "Redoable")
    table.play("undo")
    for digest in redoable:
        sql(each_server, f"UPDATE web_blob SET stored = NULL WHERE digest = '{digest}' AND campaign_id = '{table.id}'")

    before = digests(table)
    each_server.run_in_django(f"from soterion.web.server import unreachable; unreachable.free({table.id!r})")
    assert len(mistake) >= 3  # its list, and tiles of two sizes
    assert before - digests(table) == mistake

    each_server.run("table", "export", table.id, file := tmp_path / "table.jsonl")
    copy = Table.existing(each_server, each_server.answer("table", "import", file))
    assert redoable <= digests(copy)
    copy.play("redo")
    for _ in range(5):  # back to its start
        copy.play("undo")
