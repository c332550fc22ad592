"""Adding, replacing and removing a table's packs."""

import json
import tomllib

import pytest

from tests.support.web.pack_forms import FEN_RULINGS, FENS, fetched, post, remove, state
from tests.support.web.servers import Table, sql

HOUSE = {"margin_per_damage": 3, "modifier_table": {"0": -1, "12": 5}}
ANN = {"name": "Ann"}
ZOE = {"name": "Zoë", "race": "Zoëan", "skills": {"punting": 3}}


def put(table, text):
    post(table, "packs", files={"file": ("pack.toml", text.encode())}).raise_for_status()


def lines(entry):
    return [line["text"] for line in entry["lines"]]


def test_every_change_of_packs_is_exported_and_undone_whole(each_server, tmp_path):
    table = Table(each_server, {"rulings": HOUSE, "characters": [ANN]})
    put(table, FENS)
    assert lines(table.log("Ann")[0]) == [
        "Pack added: The Fens. It overrides the rulings on attribute modifiers and margin per damage",
        "Ruling on attribute modifiers: −1 from 0, +5 from 12 → "
        "−2 from 0, −1 from 6, +0 from 9, +1 from 13, +2 from 16, +3 from 19, +4 from 24",
        "Ruling on margin per damage: 3 → 2",
    ]
    put(table, FENS.replace("health_pool = 34", "health_pool = 50"))
    remove(table, "The Fens")
    put(table, FENS)
    table.play("undo")
    assert state(table) == ([], HOUSE)
    assert sql(each_server, f"SELECT COUNT(*) FROM web_packcopy WHERE campaign_id = '{table.id}'") == [(2,)]
    stored = sql(each_server, f"SELECT events FROM web_logentry WHERE campaign_id = '{table.id}'")
    assert "Heron" not in str(stored) + str(table.log("Ann"))

    file = tmp_path / "table.jsonl"
    file.write_text(fetched(table, "export"))
    copy = Table.existing(each_server, each_server.answer("table", "import", file))
    for pool in (50, 34):
        copy.play("undo")
        assert state(copy) == (["The Fens"], FEN_RULINGS)
        copy.play("join", characters=[{"name": "Bird", "creature": "Giant Heron"}])
        assert copy.get()["characters"]["Bird"]["health_pool"] == pool
        copy.play("undo")
    copy.play("undo")
    assert (state(copy), copy.send("undo").status_code) == (([], HOUSE), 409)

    file.write_text(file.read_text().replace('"health_pool":50', '"health_pool":51'))
    done = each_server.run("table", "import", file)
    assert (done.returncode, "line 3: uses a pack that the file lacks" in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    ("own", "flag", "after"), [({}, None, 1), ({}, 2, 2), ({"margin_per_damage": 2}, None, 2), ({}, 1, 1)]
)
def test_a_table_that_starts_with_a_pack_keeps_what_it_chose(site, tmp_path, own, flag, after):
    (tmp_path / "fens.toml").write_text(FENS, "utf-8")
    flags = ["--margin-per-damage", str(flag)] if flag else []
    table = Table(site, {"rulings": own, "characters": [ANN]}, "--pack", tmp_path / "fens.toml", *flags)
    remove(table, "The Fens")
    _, rulings = state(table)
    assert (rulings.get("margin_per_damage", 1), rulings.get("modifier_table", {})) == (after, {})


# "A5" uploads pack A with a margin per damage of 5, "A" with none; "-A" removes it; "7" is the Narrator's change.
@pytest.mark.parametrize(
    ("steps", "margins"),
    [
        ("A2 -A", "2 2"),
        ("A4 B5 -B -A", "4 5 4 2"),
        ("A4 B5 -A -B", "4 5 5 2"),
        ("A4 7 -A", "4 7 7"),
        ("A4 7 B5 -B -A", "4 7 5 7 7"),
        ("A4 B5 4 -B -A", "4 5 4 4 4"),
        ("A4 B5 A6 -B A -A", "4 5 5 6 2 2"),
        ("A4 7 A4 A6 -A", "4 7 7 6 7"),
    ],
)
def test_the_tables_own_ruling_comes_back(site, steps, margins):
    table, seen = Table(site, {"characters": [ANN]}, "--margin-per-damage", "2"), []
    for number, step in enumerate(steps.split()):
        if step.isdigit():
            table.play("set-rulings", rulings={"margin_per_damage": step})
        elif step[0] == "-":
            remove(table, step[1])
        else:
            ruling = f"rulings.margin_per_damage = {step[1]}" if step[1:] else ""
            put(table, f'name = "{step[0]}"\ngear.{step[0]}.price = {number}\n{ruling}')
        seen.append(str(state(table)[1].get("margin_per_damage", 1)))
    assert seen == margins.split()


def test_a_pack_that_another_builds_on_stays(site):
    table = Table(site, {"characters": [ANN]})
    put(table, FENS)
    put(table, 'name = "Boats"\nskills.Poling.like = "Punting"')
    assert "Another pack builds on The Fens" in post(table, "packs/remove", data={"name": "The Fens"}).text
    assert post(table, "packs", files={"file": ("a.toml", b'name = "The Fens"')}).status_code == 422
    assert (state(table)[0], len(table.log())) == (["The Fens", "Boats"], 2)
    assert table.send("remove-pack", name="Boats").status_code == 422


def test_a_check_on_a_removed_skill_is_saved_and_can_be_skipped(site, tmp_path):
    table = Table(site, {"characters": [ANN]})
    put(table, FENS)
    table.play("ask", skill="punting", difficulty="reeds")
    remove(table, "The Fens")
    assert "Ann: Punting" in fetched(table, "")
    assert "can only be skipped" in fetched(table, "form?do=answer&actor=Ann")
    assert "can only be skipped" in table.send("answer", "Ann", actor="Ann").text
    scene = json.loads(fetched(table, "scene?as=json"))
    assert (scene["packs"], scene["rulings"]["margin_per_damage"]) == (["The Fens"], 1)
    for each in (table, Table(site, scene)):
        each.play("answer", "Ann", actor="Ann", decline=True)
        assert each.get()["asks"] == []


def test_a_sheet_names_its_pack_wherever_it_goes(site):
    table = Table(site, {"characters": [ANN]})
    put(table, FENS)
    table.play("join", characters=[ZOE])
    remove(table, "The Fens")
    sheet = fetched(table, "sheet/file?name=Zoë")
    assert "packs" not in tomllib.loads(fetched(table, "sheet/file?name=Ann"))
    from_scene, from_sheet = (
        Table(site, json.loads(fetched(table, "scene?as=json"))),
        Table(site, {"characters": [ANN]}),
    )
    post(from_sheet, "sheet/in", files={"file": ("zoe.toml", sheet.encode())}).raise_for_status()
    for each in (table, from_scene, from_sheet):
        assert tomllib.loads(fetched(each, "sheet/file?name=Zoë"))["packs"] == ["The Fens"]

    put(table, FENS)
    put(table, 'name = "The Fens"')
    assert state(table)[0] == ["The Fens", "The Fens (an earlier version)"]


def test_a_correction_plays_each_later_action_with_the_packs_that_it_had(site):
    table = Table(site, {"characters": [ANN]})
    table.play("earn", amount=5)
    put(table, FENS)
    table.play("join", characters=[ZOE])
    table.play("check", actor="Zoë", skill="punting", dice=[4, 4, 4])
    remove(table, "The Fens")
    before = state(table)
    assert [line["text"] for line in table.play("amend", of=1, set={"amount": 7})["lines"]] == [
        "Corrected: Ann gets 5 drachma",
        "Ann gets 7 drachma",
    ]
    assert state(table) == before
