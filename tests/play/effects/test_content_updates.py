"""What characters hold follows its entry in the book (M3)."""

from dataclasses import replace

import pytest

from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Refusal
from soterion.formats.files.scene import dump_scenario, make_scenario, read_scene
from soterion.formats.stored.packs import make_used_pack
from soterion.formats.stored.tables import dump_table, read_table
from soterion.packs import editing
from soterion.packs.loading import Pack, book_with, built_in, find_mistakes, read_pack
from soterion.play.actions import read_action
from soterion.play.actions.packs import PutPack
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.engine.decide import decide
from soterion.play.state.replay import replay
from soterion.rules.abilities.wording import sentence
from soterion.rules.characters import gifts
from soterion.rules.equipment.inventory import list_price
from soterion.rules.schema.book import Ruleset

FLAME = {"name": "Flame", "group": "one-handed-swords", "damage": 7, "price": 100, "bonuses": {"attacks": 2}}


class Edited:
    """A table whose own pack is changed as the content editor changes it."""

    def __init__(self, *characters, beneath=(), **scene):
        self.pack, self.beneath = Pack("Own", {}, "Own"), beneath
        self.made = {(): book_with(beneath)}
        self.table = read_scene({"characters": list(characters), **scene}, self.book_for(())).table

    def book_for(self, packs):
        return self.made[packs and packs.digests]

    @property
    def book(self):
        return self.book_for(self.table.packs)

    @property
    def ann(self):
        return self.table.characters[0]

    def save(self, section, key=None, **fields):
        old = key and editing.entries(self.book, section)[key]
        fields = (editing.dump_entry(old, self.book) if old else {}) | fields
        self.pack = editing.put_entry(self.pack, section, fields, self.book, old)
        used = make_used_pack(self.pack.fields())
        self.made[used.digest,] = book_with([*self.beneath, self.pack])
        self.decide(PutPack(pack=used))

    def play(self, do, seat=None, careful=False, **fields):
        self.decide(read_action({"do": do, **fields}, self.book), seat=seat, careful=careful)

    def decide(self, action, **options):
        salt = str(self.table.entries)
        events = decide(self.table, action, self.book, SeededDice(1), salt=salt, books=self.book_for, **options)
        self.table = replay(self.table, events)


def figures(holder):
    return [(each.name, each.damage) for each in holder.weapons]


def test_every_such_sword_changes_but_for_its_own_figures_and_undo_takes_that_back():
    at = Edited({"name": "Ann", "weapons": ["long sword", {"name": "long sword", "damage": 12}]})
    at.play("treasure", item="long sword")
    at.play("add-scene", name="Cellar")
    orc = {"name": "Orc", "side": "foes", "weapons": ["long sword"]}
    at.play("prepare", scene="Cellar", action={"do": "join", "characters": [orc]})
    before = at.table
    at.save("weapons", "long-sword", name="Arming sword", damage=9)
    assert figures(at.ann) == [("Arming sword", 9), ("Arming sword", 12)]
    (in_the_cellar,) = at.table.scenes.listed[0].cast.characters
    assert figures(at.table.common) == figures(in_the_cellar) == [("Arming sword", 9)]
    at.play("undo")
    assert at.table == before


def test_a_correction_from_before_the_change_keeps_it():
    at = Edited({"name": "Ann", "purse": "1000 drachma"})
    at.play("buy", actor="Ann", item="dirk")
    at.save("weapons", "mace", damage=9)
    at.play("amend", of=1, set={"item": "mace"})
    assert figures(at.ann) == [("Mace", 9)]


def test_magic_and_triggers_outlast_two_renames_and_the_old_name_is_free():
    at = Edited({"name": "Ann", "purse": "1000 drachma"})
    at.save("weapons", **FLAME)
    at.save("weapons", "flame", name="Ember")
    at.save("abilities", name="Sear", when="hit", weapon="Ember", steps=[{"damage": 1}])
    at.play("buy", actor="Ann", item="Ember")
    at.save("weapons", "flame", name="Cinder")
    at.save("weapons", name="Flame", group="axes", damage=2, price=1)
    at.play("buy", actor="Ann", item="Flame")
    assert figures(at.ann) == [("Cinder", 7), ("Flame", 2)]
    bonuses = [gifts.bonus_terms(at.ann, ["attacks"], Ruleset(at.book), each) for each in at.ann.weapons]
    assert [[term.value for term in each] for each in bonuses] == [[2], []]
    sear = at.book.abilities["sear"]
    assert [each.is_a(sear.weapon, at.book) for each in at.ann.weapons] == [True, False]
    assert sentence(sear, at.book).startswith("On a hit with the Cinder")
    with pytest.raises(BadInput, match="taken by Flame"):
        at.save("weapons", "flame", name="FLAME")


def test_a_lower_pack_keeps_meaning_the_entry_that_it_named():
    rows = {"conditions": {"Hexed": {"damage": 1}}, "abilities": {"Hex": {"steps": [{"condition": "Hexed"}]}}}
    at = Edited({"name": "Ann"}, beneath=[read_pack(rows, "lower")])
    at.save("conditions", "hexed", name="Cursed")
    at.save("conditions", name="Hexed", damage=5)
    assert (
        sentence(at.book.abilities["hex"], at.book)
        == "The target gains the condition Cursed. Cursed: 1 damage a round."
    )


def test_a_dropped_weapon_can_be_picked_up_under_its_new_name():
    ann = {"name": "Ann", "at": [5, 5], "weapons": [{"name": "dirk", "place": "dropped"}]}
    lying = [{"owner": "Ann", "weapon": "Dirk", "at": [50, 5]}]
    at = Edited(ann, map={"width_ft": 60, "height_ft": 20, "dropped": lying})
    at.save("weapons", "dirk", name="Dagger")
    with pytest.raises(Refusal, match=r"The Dagger lies 4\d ft away"):
        at.play("pick-up", actor="Ann", weapon="Dagger")


def test_goods_keep_their_price_and_stack_only_with_their_like():
    at = Edited({"name": "Ann", "purse": "100 drachma", "gear": ["4 arrows"]})
    at.save("gear", "arrow", price=2)
    at.play("buy", actor="Ann", item="arrow")
    assert [(it.quantity, list_price(it, at.ann.size, at.book).copper) for it in at.ann.gear] == [(4, 50), (1, 200)]


def test_a_crossbow_keeps_the_damage_of_its_size():
    at = Edited({"name": "Ann", "weapons": ["crossbow"]})
    at.play("edit", target="Ann", set={"size": "large"})
    assert figures(at.ann) == [("Crossbow", 6)]


def test_a_saved_scene_follows_a_corrected_pack_and_keeps_a_figure_edited_in_the_file():
    at = Edited({"name": "Ann", "weapons": ["mace", "mace"]})
    saved = dump_scenario(make_scenario("", at.table, at.book), at.book)
    saved["characters"][0]["weapons"][1]["damage"] = 20
    corrected = book_with([read_pack({"weapons": {"mace": {"damage": 9}}}, "real")])
    assert figures(read_scene(saved, corrected).table.characters[0]) == [("Mace", 9), ("Mace", 20)]


def test_a_creatures_listed_weapon_follows_its_entry():
    at = Edited({"name": "Ann"})
    at.save("creatures", name="Guard", weapons=[{"name": "Mace", "group": "one-handed-blunt", "damage": 7}])
    at.save("weapons", "mace", damage=9)
    assert figures(editing.creatures(at.book)[0]) == [("Mace", 9)]


def test_a_renamed_pool_is_still_one_pool():
    at = Edited({"name": "Ann"})
    at.save("pools", name="Mana")
    at.save("pools", "mana", name="Essence")
    at.save("abilities", name="Spark", cost={"Essence": 2}, steps=[{"heal": 1}])
    at.play("edit", target="Ann", set={"abilities": ["Spark"], "pools": {"Essence": 5}})
    at.save("pools", "mana", name="Vim")
    at.save("pools", name="Mana")
    at.play("use", actor="Ann", ability="Spark")
    assert gifts.pools_left(at.ann, at.book) == {"mana": 3}
    assert sentence(at.book.abilities["spark"], at.book).startswith("For 2 vim")
    at.play("edit", target="Ann", set={"pools": {"Vim": 5, "Mana": 1}})
    assert gifts.pools_left(at.ann, at.book) == {"mana": 3, "mana-2": 1}


def test_a_misspelt_pool_is_pointed_out():
    spell = {"abilities": {"Spark": {"cost": {"manna": 2}, "steps": [{"heal": 1}]}}}
    assert "abilities.spark: unknown pool 'manna'; did you mean 'mana'?" in find_mistakes(spell, "a.toml")[0]
    assert find_mistakes(spell | {"pools": {"Manna": {}}}, "a.toml") == []
    with pytest.raises(Refusal, match="did you mean 'mana'"):
        Edited({"name": "Ann"}).play("edit", careful=True, target="Ann", set={"pools": {"mnaa": 3}})


def test_a_spell_lays_the_entry_that_it_names_with_its_own_figures_and_the_bearer_follows_it():
    at = Edited({"name": "Ann"})
    at.save("abilities", name="Bless", steps=[{"condition": "Blessed", "modifier": 2, "rounds": 3}])
    at.save("conditions", name="Blessed", bonuses={"rolls": 1, "armor": 4})
    at.play("edit", target="Ann", set={"abilities": ["Bless"]})
    at.play("use", actor="Ann", ability="Bless")
    assert at.ann.state.conditions[0].described == "Blessed (+2 to rolls, +4 to armor, for 3 rounds)"
    at.save("conditions", "blessed", name="Hallowed", bonuses={"rolls": 5, "evasion": 1})
    at.play("use", actor="Ann", ability="Bless")
    assert [each.described for each in at.ann.state.conditions] == [
        "Hallowed (+2 to rolls, +1 to evasion, for 3 rounds)"
    ]
    at.play("condition", target="Ann", name="Hallowed", rounds=3)
    at.play("use", actor="Ann", ability="Bless")
    assert at.ann.state.conditions[0].described == "Hallowed (+5 to rolls, +1 to evasion, for 3 rounds)"


def test_the_narrators_own_figures_are_the_whole_condition_and_a_bare_name_gains_its_entry():
    at = Edited({"name": "Ann"})
    at.play("condition", target="Ann", name="Poisoned", damage=3)
    at.play("condition", target="Ann", name="Marked")
    at.save("conditions", name="Marked", bonuses={"evasion": -2})
    described = [each.described for each in at.ann.state.conditions]
    assert described == ["Poisoned (3 damage a round)", "Marked (−2 to evasion)"]


def test_what_format_2_stored_follows_its_entry_but_for_its_own_figures():
    sword = {"name": "Long sword", "group": "one-handed-swords", "damage": 8}
    dazed = {"name": "Dazed", "bonuses": {"rolls": -3}}
    ann = {"name": "Ann", "weapons": [sword, sword | {"damage": 12}], "pools": {"essence": 4}}
    stored = read_table({"characters": [ann | {"state": {"conditions": [dazed], "spent": {"essence": 1}}}]}, 2)
    rows = {
        "weapons": {"long-sword": {"name": "Arming sword", "damage": 9}},
        "conditions": {"dazed": {"bonuses": {"rolls": -5}}},
        "pools": {"mana": {"name": "Essence"}},
    }
    book = book_with([read_pack(rows, "real")])
    (now,) = sync_with_book(stored, book).characters
    assert figures(now) == [("Arming sword", 9), ("Arming sword", 12)]
    assert (now.state.conditions[0].bonuses, gifts.pools_left(now, book)) == ({"rolls": -5}, {"mana": 3})
    again = read_table(dump_table(replace(stored, characters=(now,))))
    assert figures(sync_with_book(again, built_in()).characters[0]) == [("Long sword", 8), ("Long sword", 12)]
