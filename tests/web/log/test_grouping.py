"""The log's turns, its faces, and keeping preparing apart."""

import re

from tests.support.web.servers import Table

SCENE = {"characters": [{"name": "Ann"}, {"name": "Ann Lee"}, {"name": "Orc", "side": "foes", "tier": "easy"}]}


def entries(table, player=None):
    """Oldest first."""
    log = table.browser(player).get(f"/{'play' if player else 'tables'}/{table.id}/log").raise_for_status().text
    return re.findall(r"<article.*?</article>", log, re.S)[::-1]


def is_preparing(entry):
    return 'preparing"' in entry


def test_preparing_and_its_undoing_and_correcting_are_marked_and_play_is_not(site):
    table = Table(site, SCENE)
    table.play("add-scene", name="Inn", id="inn")
    table.play("prepare", scene="Inn", action={"do": "join", "characters": [{"name": "Oda", "bystander": True}]})
    table.play("add-map", name="Cellar", show=False)
    table.play("undo")
    table.play("redo")
    table.play("amend", of="inn", set={"notes": "Damp"})
    table.play("note", text="Hush", secret=True)
    table.play("open-scene", scene="Inn")
    table.play("edit-scene", read_aloud="Peat smoke.")
    drawn = entries(table)
    assert list(map(is_preparing, drawn)) == [True] * 6 + [False] * 3
    assert "Strike out" in drawn[0]


def test_play_is_found_behind_more_than_a_page_of_preparing(site):
    table = Table(site, SCENE)
    table.play("note", text="Last week")
    for number in range(45):
        table.play("add-scene", name=f"Room {number}")
    drawn = entries(table)
    assert len(drawn) == 46 and "Last week" in drawn[0]


def test_entries_are_grouped_by_turn_and_show_whose_they_are(site):
    table = Table(site, SCENE)
    table.play("start-fight", dice=[8, 5, 1])
    table.play("note", text="Ann Lee shouts")
    table.play("pass", actor="Ann")
    table.play("pass", actor="Ann Lee")
    for player in (None, "Ann"):
        _, *fought = entries(table, player)
        turns = [re.search(r"Round 1 &#183; ([\w ]+)", each)[1] for each in fought]
        assert (turns, ["data-follows" in each for each in fought]) == (["Ann", "Ann", "Ann Lee"], [False, True, False])
        shouts, anns, lees = (re.search(r'data-color="(\d)"', each)[1] for each in fought)
        assert shouts == lees != anns
