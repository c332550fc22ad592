"""Locks, secret doors, searching and chests (G14 to G16)."""

import pytest

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.scene import Scene, dump_scenario, read_scene
from soterion.play.engine.uses import list_uses
from tests.support.mapped_table import BOOK, SPLIT, Field, lines

GATE = SPLIT["doors"][0]
NEEDLE = {"name": "Needle", "disable": 12, "find": 12, "damage": 4, "hidden": True}
COFFER = {"name": "Coffer", "at": [15, 10], "money": 50, "goods": ["dirk", "torch x3"]}
AT_THE_GATE = {"at": [27.5, 22.5]}
LOW, HIGH = [2, 3, 4], [7, 7, 7]


def gated(ann=AT_THE_GATE, *, fog=False, light="bright", devices=(), **lock):
    return Field(ann, ground=SPLIT | {"doors": [GATE | lock], "fog": fog, "light": light}, devices=devices)


def health(field):
    return field.seen()["characters"]["Ann"]["health"]


def doors(field, player="Ann"):
    return field.seen(player)["map"]["doors"]


def uses(field, player, actor="Ann", **thing):
    return {each.label: each for each in list_uses(field.table, BOOK, field.id(player), field.id(actor), **thing)}


def reopened(field):
    again = Field()
    again.table = read_scene(dump_scenario(Scene("", field.table), BOOK), BOOK).table
    assert dump_scenario(Scene("", again.table), BOOK) == dump_scenario(Scene("", field.table), BOOK)
    return again


def test_the_party_learns_of_a_lock_by_trying_it_and_never_its_number():
    field = gated(lock=21, key="iron key")
    assert doors(field) == doors(gated())
    assert list(uses(field, "Ann", door="Gate")) == ["Open"]
    tried = field.play("door", "Ann", actor="Ann", door="Gate")
    assert (lines(tried), tried["opened"]) == (["Ann tries Gate, and it is locked"], False)
    assert doors(field) == [doors(gated())[0] | {"locked": True}]
    assert list(uses(field, "Ann", door="Gate")) == ["Open", "Pick the lock", "Break open"]
    assert uses(field, "Ann", door="Gate")["Pick the lock"].odds.chance is None
    assert uses(field, None, door="Gate")["Pick the lock"].odds.needed == 21
    field.play("edit-door", door="Gate", open_numbers=True)
    assert uses(field, "Ann", door="Gate")["Break open"].odds.target.total == 27


@pytest.mark.parametrize(
    ("carried", "key"),
    [
        ("Iron  KEY", "iron key"),
        ("Abbot’s key", "abbot's key"),
        ("torch", "Torch"),
        ("An Iron Key", "iron key"),
        ("brass key", "the brass key"),
        ("a bone key", "The bone key"),
    ],
)
def test_any_goods_of_the_keys_name_open_it_and_pass_its_trap(carried, key):
    field = gated(AT_THE_GATE | {"gear": [carried]}, lock=40, key=key, trap="needle", devices=[NEEDLE])
    assert field.play("door", "Ann", actor="Ann", door="Gate")["opened"]
    assert health(field) == 90


@pytest.mark.parametrize(("carried", "key"), [("an iron key", "a brass key"), ("theater key", "ater key")])
def test_goods_of_another_name_do_not_open_it(carried, key):
    field = gated(AT_THE_GATE | {"gear": [carried]}, lock=40, key=key)
    assert not field.play("door", "Ann", actor="Ann", door="Gate")["opened"]


def test_each_failed_pick_springs_the_trap_and_makes_only_that_characters_next_try_harder():
    field = gated(lock=15, trap="Needle", devices=[NEEDLE])
    field.play("place", target="Ogre", at=[32.5, 22.5])
    for _ in range(2):
        field.play("pick-lock", actor="Ann", door="Gate", dice=LOW)
    field = reopened(field)
    assert [field.odds("pick-lock", actor=name, door="Gate").target.total for name in ("Ann", "Ogre")] == [21, 15]
    assert field.play("pick-lock", actor="Ann", door="Gate", dice=HIGH)["unlocked"]
    assert health(field) == 90 - 2 * 4
    field.play("door", actor="Ann", door="Gate")
    assert health(field) == 90 - 3 * 4


def test_a_player_cannot_tell_a_locked_door_from_another_without_a_logged_try():
    locked, plain = gated(lock=21), gated()
    for do in ("pick-lock", "break-open", "door"):
        assert locked.odds(do, "Ann", actor="Ann", door="Gate") == plain.odds(do, "Ann", actor="Ann", door="Gate")
    assert lines(plain.play("pick-lock", "Ann", actor="Ann", door="Gate", dice=LOW)) == [
        "Ann finds that Gate is not locked"
    ]
    plain.refuses("not locked", "pick-lock", actor="Ann", door="Gate")
    locked.refuses("only the Narrator", "pick-lock", "Ann", Forbidden, actor="Ann", door="Gate", difficulty="easy")


def test_breaking_ruins_the_lock():
    field = gated(lock=40, sturdiness=21)
    assert not field.play("break-open", actor="Ann", door="Gate", dice=[2, 2, 2])["opened"]
    assert field.play("break-open", actor="Ann", door="Gate", dice=HIGH)["opened"]
    field.play("door", actor="Ann", door="Gate", open=False)
    assert field.play("door", actor="Ann", door="Gate")["opened"]


@pytest.mark.parametrize("dice", [[], [4], LOW, [*LOW, 5]])
@pytest.mark.parametrize("do", ["chest", "break-open"])
def test_with_no_map_a_players_dice_are_refused_alike_with_a_poisoned_trap_and_without(do, dice):
    def refusal(**trap):
        field, poisoned = Field(), NEEDLE | {"damage": "1d4", "poison": {"name": "Venom", "rounds": 2}}
        scene = {"characters": [{"name": "Ann"}], "devices": [poisoned], "chests": [{"name": "Box", **trap}]}
        field.table = read_scene(scene, BOOK).table
        try:
            field.play(do, "Ann", actor="Ann", chest="Box", dice=dice)
        except Refusal as fault:
            return str(fault)
        return None

    assert refusal(trap="Needle") == refusal()


def test_a_trap_poisons_whoever_opens_its_chest_and_fails_to_resist():
    poisoned = NEEDLE | {"poison": {"name": "Venom", "rounds": 2}}
    field = Field(devices=[poisoned], chests=[COFFER | {"trap": "Needle"}])
    assert field.play("chest", actor="Ann", chest="coffer", dice=[2, 2, 2])["poisoned"]


def test_a_trap_on_a_door_is_found_and_disabled_from_beside_it():
    field = gated({"at": [10, 22.5]}, trap="Needle", devices=[NEEDLE])
    assert field.play("search", "Ann", actor="Ann", dice=HIGH)["found"] == []
    field.play("move", actor="Ann", to=[20, 22.5])
    assert field.play("search", "Ann", actor="Ann", dice=HIGH)["found"] == ["Needle"]
    field.refuses("10 ft away", "disable", "Ann", actor="Ann", device="Needle")
    assert uses(field, "Ann", door="Gate")["Disable Needle"].odds.walk_ft == 7
    field.play("disable", "Ann", actor="Ann", device="Needle", approach=True, dice=HIGH)
    field.play("door", "Ann", actor="Ann", door="Gate")
    assert (field.at("Ann"), health(field)) == ([27.5, 22.5], 90)


@pytest.mark.parametrize("do", [{"do": "search"}, {"do": "check", "skill": "search"}])
def test_a_search_that_misses_reads_as_one_in_an_empty_room_and_one_that_succeeds_reveals(do):
    empty, secret = Field(AT_THE_GATE, ground={"walls": [[[30, 0], [30, 60]]]}), gated(secret=21)
    assert secret.odds(player="Ann", actor="Ann", **do) == empty.odds(player="Ann", actor="Ann", **do)
    miss = {"player": "Ann", "actor": "Ann", "dice": [7, 7, 6], **do}
    assert secret.play(**miss) == empty.play(**miss)
    assert secret.seen("Ann") == empty.seen("Ann")
    assert secret.play(**miss | {"dice": HIGH})["found"] == ["Gate"]
    assert secret.seen("Ann")["map"] == gated().seen("Ann")["map"]


def test_the_narrator_reads_what_a_search_missed_and_no_number_for_an_empty_room():
    assert "With 9, Ann misses Gate (21)" in lines(gated(secret=21).play("search", actor="Ann", dice=LOW))
    assert "needed" not in gated().play("search", actor="Ann", dice=LOW)["rolls"][0]


def test_nothing_is_found_in_the_dark_or_on_a_chest_that_is_not_found():
    dark = gated(AT_THE_GATE | {"gear": ["torch"]}, secret=9, light="dark")
    assert lines(dark.play("search", "Ann", actor="Ann", dice=HIGH)) == ["Ann finds nothing in the dark"]
    dark.play("light", actor="Ann", item="torch")
    assert dark.play("search", actor="Ann", dice=HIGH)["found"] == ["Gate"]
    field = Field(devices=[NEEDLE], chests=[COFFER | {"trap": "Needle", "secret": 21}])
    assert field.play("search", actor="Ann", dice=[5, 5, 5])["found"] == []
    assert field.play("search", actor="Ann", dice=HIGH)["found"] == ["Coffer", "Needle"]


def test_the_narrator_hides_reveals_locks_and_renames_a_door_and_it_all_outlasts_rescaling_and_saving():
    field, wall = gated(fog=True), Field(AT_THE_GATE, ground={"walls": [[[30, 0], [30, 60]]], "fog": True})
    before = field.seen("Ann")["map"]
    assert not lines(field.play("edit-door", reader="Ann", door="Gate", hidden=True, locked=True))
    assert field.seen("Ann")["map"] == wall.seen("Ann")["map"]
    field.refuses("no door called", "door", "Ann", actor="Ann", door="Gate")
    assert lines(field.play("edit-door", reader="Ann", door="Gate", hidden=False)) == ["Gate is revealed"]
    assert field.seen("Ann")["map"] == before
    field.play("edit-door", door="Gate", name="Panel", secret=30, key="jade key")
    field.play("edit-map", width_ft=400)
    (door,) = doors(reopened(field), None)
    assert (door["name"], door["from"]) == ("Panel", (60, 40))
    assert door["lock"] == {"lock": 21, "key": "jade key", "secret": 30}
    assert list(uses(field, None, None, door="Panel")) == ["Open", "Unlock", "Reveal"]


def test_goods_are_seen_taken_and_stored_only_from_beside_an_open_chest():
    field = Field({"at": [5, 10], "purse": 0}, chests=[COFFER])
    field.refuses("is shut", "take", "Ann", actor="Ann", everything=True, **{"from": "Coffer"})
    field.play("chest", chest="Coffer")
    assert "contents" not in field.seen("Ann")["chests"][0]
    field.refuses("10 ft away", "take", "Ann", actor="Ann", item="crown", **{"from": "Coffer"})
    missing = field.play("take", "Ann", actor="Ann", item="crown", approach=True, **{"from": "Coffer"})
    assert (lines(missing)[0], field.at("Ann")) == ("Ann moves 5 ft", [10, 10])
    assert lines(missing)[1].startswith("Coffer has no crown")
    field.play("take", "Ann", actor="Ann", item="2 torches", **{"from": "Coffer"})
    field.play("stash", "Ann", actor="Ann", item="sword", into="Coffer")
    field = reopened(field)
    held = field.seen("Ann")["chests"][0]["contents"]
    assert [each["name"].lower() for each in held["weapons"] + held["gear"]] == ["dirk", "sword", "torch"]
    field.play("take", "Ann", actor="Ann", everything=True, **{"from": "Coffer"})
    ann = field.table[field.id("Ann")]
    assert (ann.purse.copper, ann.gear[0].quantity, len(ann.weapons)) == (5000, 3, 2)
    field.refuses("is empty", "take", "Ann", actor="Ann", everything=True, **{"from": "Coffer"})


def test_in_a_fight_the_walk_to_a_door_counts_and_only_a_check_uses_the_slot():
    field = gated({"at": [7.5, 22.5]}, lock=30)
    field.play("start-fight", dice=[8, 2])
    assert field.play("door", "Ann", actor="Ann", door="Gate", approach=True)["next"]["actor"] == "Ann"
    assert field.table.fight.fighter(field.id("Ann")).moved == 20
    assert field.play("pick-lock", "Ann", actor="Ann", door="Gate", dice=LOW)["next"]["actor"] == "Ogre"
    field.play("place", target="Ann", at=[7.5, 22.5])
    field.refuses("22 ft away", "door", "Ann", actor="Ann", door="Gate", approach=True)


def test_under_fog_a_chest_stays_as_it_was_last_seen():
    field = Field(AT_THE_GATE, ground=SPLIT | {"fog": True}, chests=[COFFER | {"at": [40, 22.5]}])
    assert field.seen("Ann")["chests"] == []
    for is_open in (True, False):
        field.play("door", door="Gate", open=is_open)
    assert not lines(field.play("chest", reader="Ann", chest="Coffer"))
    assert [(each["name"], each["open"]) for each in field.seen("Ann")["chests"]] == [("Coffer", False)]


def test_a_scenes_chest_is_prepared_and_put_away_with_its_trap_while_a_maps_stays_with_the_map():
    field = Field(scenes=[{"name": "Vault", "map": "Map"}, {"name": "Crypt"}])
    crypt = {"devices": [NEEDLE], "chests": [COFFER | {"name": "Urn", "trap": "Needle"}]}
    field.play("add-map", name="Crypt", show=False, **crypt)
    field.play("edit-scene", scene="Crypt", map="Crypt")
    field.play("prepare", scene="Vault", action={"do": "place-device", "name": "Blade", "disable": 9, "damage": 7})
    field.play("prepare", scene="Vault", action={"do": "place-chest", **COFFER, "trap": "Blade"})
    field.refuses("belongs to a map", "prepare", scene="Vault", action={"do": "remove-chest", "chest": "Urn"})
    assert field.seen("Ann")["chests"] == []
    field = reopened(field)
    for scene, chest, left in (("Vault", "Coffer", 90 - 7), ("Crypt", "Urn", 90 - 7 - 4)):
        field.play("open-scene", scene=scene)
        assert [(each["name"], each["at"]) for each in field.seen("Ann")["chests"]] == [(chest, (15, 10))]
        field.play("chest", "Ann", actor="Ann", chest=chest, approach=True)
        assert health(field) == left
    field.play("remove-map", map="Crypt")
    assert (field.table.chests, field.table.devices) == ((), ())


def test_a_chest_is_edited_moved_and_removed_with_its_trap():
    field = Field(devices=[NEEDLE])
    field.play("place-chest", trap="Needle")
    field.refuses("already on another", "place-chest", trap="Needle")
    field.play("edit-chest", chest="Chest", name="Sack", at=[50, 50], goods=["rope"], locked=True)
    (seen,) = field.seen()["chests"]
    assert (seen["name"], seen["at"], seen["locked"], len(seen["contents"]["gear"])) == ("Sack", (50, 50), True, 1)
    field.refuses("off the map", "edit-chest", chest="Sack", at=[500, 5])
    field.refuses("change nothing", "edit-chest", chest="Sack", locked=True, goods=["rope"])
    field.play("remove-chest", chest="Sack")
    assert (field.table.chests, field.table.devices, field.table.map.chests) == ((), (), {})


@pytest.mark.parametrize(
    ("chests", "why"),
    [
        ([{"name": "Box", "key": "iron key"}], "key: needs a lock"),
        ([{"name": "Box", "trap": "Nedle"}], "Box: trap: unknown device"),
        ([{"name": "Box"}, {"name": "BOX"}], "two are named"),
        ([{"name": "Box", "at": [500, 5]}], "Box: .* off the map"),
        ([{"name": "Box", "map": "Moon"}], "Box: unknown map"),
        ([{"name": "Box", "open": True, "secret": 9}], "shut until it is found"),
        ([{"name": f"Box {n}"} for n in range(201)], "limit of 200"),
    ],
)
def test_an_impossible_chest_in_a_file_is_named_with_its_cause(chests, why):
    with pytest.raises(BadInput, match=why):
        Field(devices=[NEEDLE], chests=chests)


def test_a_trap_that_is_found_does_not_tell_by_its_name_that_there_is_another():
    field = Field()
    for name, at in (("Trap", [100, 10]), ("Trap (2)", [12, 10])):
        field.play("place-device", name=name, disable=20, find=9, at=at)
    assert field.play("search", "Ann", actor="Ann", dice=[5, 5, 5])["found"] == ["Trap"]
    assert [(each.name, each.hidden) for each in field.table.devices] == [("Trap (2)", True), ("Trap", False)]
