"""Ids outlast names, and mean one thing only."""

import pytest

from soterion.errors import BadInput, Refusal
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.engine.in_memory import Playthrough

BOOK = built_in()
HIDDEN = {"side": "foes", "hidden": True}


def evening(*characters, **scene):
    return Playthrough(read_scene({"characters": characters, **scene}, BOOK).table, BOOK, seed=1)


def test_an_id_outlasts_a_change_of_name_and_is_not_given_to_a_namesake():
    played = evening({"name": "Ann", "weapons": ["club"]})
    (ann,) = played.table.characters
    played.play({"do": "edit", "target": "Ann", "set": {"name": "Zed", "weapons": ["javelin", "club"]}})
    played.play({"do": "earn", "actor": ann.id, "amount": 2})
    assert (played.table[ann.id].purse.copper, played.table[ann.id].weapons[1].id) == (200, ann.weapons[0].id)
    played.play({"do": "dismiss", "targets": [ann.id]})
    played.play({"do": "join", "characters": [{"name": "Ann", "id": ann.id}]})
    with pytest.raises(Refusal, match="no longer at the table"):
        played.play({"do": "earn", "actor": ann.id, "amount": 2})
    with pytest.raises(BadInput, match="an id cannot be changed"):
        played.play({"do": "edit", "target": "Ann", "set": {"id": ann.id}})


def test_selling_by_id_sells_that_very_piece():
    played = evening({"name": "Ann", "armor": ["leather/jacket"], "gear": ["leather/jacket"]})
    (before,) = played.table.characters
    sell = {"do": "sell", "actor": "Ann", "item": before.armor[0].id}
    played.play(sell)
    assert (played.table[before.id].armor, played.table[before.id].gear) == ((), before.gear)
    with pytest.raises(Refusal, match="no longer has that"):
        played.play(sell)


def test_goods_keep_their_ids_as_they_move_and_a_split_stack_gets_another():
    played = evening({"name": "Ann", "gear": ["cloth x2"], "weapons": ["club", "club", "club"]}, {"name": "Bo"})
    ann, bo = played.table.characters
    played.play({"do": "wear", "actor": "Ann", "item": ann.gear[0].id})
    played.play({"do": "give", "actor": "Ann", "target": "Bo", "item": ann.weapons[0].id})
    played.play({"do": "draw", "actor": "Ann", "weapon": ann.weapons[2].id})
    now = played.table[ann.id]
    assert now.gear[0].id == ann.gear[0].id != now.armor[0].id
    assert [each.id for each in now.wielded] == [ann.weapons[2].id, ann.weapons[1].id]
    assert played.table[bo.id].weapons[0].id == ann.weapons[0].id


def test_an_encounter_is_found_by_its_exact_name_and_loosely_only_if_no_other_matches():
    played = evening(*({"name": name, "encounter": name.strip("!"), **HIDDEN} for name in ("Ambush!", "Raid")))
    played.play({"do": "join", "characters": [{"name": "Imp", "encounter": "ambush", **HIDDEN}]})
    with pytest.raises(Refusal, match="could be 'Ambush' or 'ambush'"):
        played.play({"do": "reveal", "encounter": "AMBUSH"})
    played.play({"do": "reveal", "encounter": "Ambush"})
    played.play({"do": "reveal", "encounter": "raid"})
    assert [who.name for who in played.table.characters if who.hidden] == ["Imp"]


def test_a_new_encounter_of_an_old_name_has_an_id_of_its_own():
    played = evening({"name": "Orc", "encounter": "Raid", **HIDDEN})
    played.play({"do": "join", "characters": [{"name": "Imp", "encounter": "Raid", **HIDDEN}]})
    reveal = {"do": "reveal", "encounter": played.table.characters[0].encounter_id}
    assert len(played.play(reveal).lines) == 2
    played.play({"do": "join", "characters": [{"name": "Elf", "encounter": "Raid", **HIDDEN}]})
    with pytest.raises(Refusal, match="that is hidden"):
        played.play(reveal)


def test_a_device_is_replaced_only_by_its_exact_name_or_by_its_own_maker():
    played = evening({"name": "Ann"}, devices=[{"name": "Pit", "disable": 30}])
    played.play({"do": "place-device", "name": "pit", "disable": 20, "hidden": False})
    for faces in ([5, 5, 5], [6, 6, 6]):
        played.play(
            {"do": "check", "actor": "Ann", "skill": "mechanic", "makes": "Pit", "dice": faces, "difficulty": 10}
        )
    assert [(each.name, each.disable) for each in played.table.devices] == [("Pit", 30), ("pit", 20), ("Pit (2)", 18)]


def test_an_answer_rolls_the_check_that_it_names_or_nothing():
    played = evening({"name": "Ann"})
    for skill in ("spot", "climb"):
        played.play({"do": "ask", "skill": skill})
    answer = {"do": "answer", "actor": "Ann", "check": played.table.asks[1].id}
    assert played.play(answer).rolls[0].title == "Ann: Climb"
    with pytest.raises(Refusal, match="no longer waiting"):
        played.play(answer)


def test_an_entry_keeps_its_request_with_ids_and_who_rolled_each_die():
    played = evening({"name": "Ann"}, {"name": "Bo"})
    ann, bo = (who.id for who in played.table.characters)
    played.play({"do": "check", "actor": "ann", "skill": "Stalk", "target": "BO", "against": "spot"})
    acted, spot, stalk = played.table.past.events
    assert acted.request == {"actor": ann, "skill": "stalk", "target": bo, "against": "spot"}
    assert list(acted.dice) == [(bo, 8, face) for face in spot.roll.faces] + [
        (ann, 8, face) for face in stalk.roll.faces
    ]
