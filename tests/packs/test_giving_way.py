"""A pack or sheet that had its own torch before the book did plays as it did."""

import pytest

from soterion.formats.reports.reference import records
from soterion.packs.loading import book_with, built_in, read_pack
from soterion.play.actions import read_action
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.play.views.known_content import filter_book_for_players
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character, read_character
from soterion.rules.checks import kits
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.book import Ruleset

ANN = "c000000000001"


def book_of(**sections):
    return book_with([read_pack({"name": "Old"} | sections, "old.toml")])


def test_any_everyday_name_can_be_a_packs_own_and_inherits_nothing():
    everyday = [each for each in built_in().gear.values() if each.rule in ("G10", "T4")]
    everyday += [built_in().gear[key] for key in ("rope", "ration")]
    same_ids = book_of(gear={each.name: {"weight_lb": 77} for each in everyday})
    other_ids = book_of(gear={f"own-{each.id}": {"name": each.name, "weight_lb": 77} for each in everyday})
    for book in (same_ids, other_ids):
        known = filter_book_for_players(Table(), book)
        for each in everyday:
            own = book.indexes.gear.find(each.name.lower())
            assert (own.weight_lb, own.price, own.light_ft, own.craft, own.device) == (77, None, 0, None, None)
            assert not known.indexes.gear.get(each.name), "an entry with no price stays a secret"


def test_a_plural_keeps_its_id_beside_the_books_entry():
    book = book_of(gear={"Rations": {"price": 5}})
    assert (book.indexes.gear.find("Rations").id, book.indexes.gear.find("ration").price.copper) == ("rations", 100)


@pytest.mark.parametrize("key", ["lamp-oil", "oil-flask"])
def test_the_lantern_burns_a_packs_own_oil_without_giving_it_away(key):
    book = book_of(gear={key: {"name": "Oil flask"}})
    assert book.gear["lantern"].fuel == key
    assert "Oil flask" not in {each.name for each in records(filter_book_for_players(Table(), book))}


def test_like_amends_an_everyday_entry():
    torch = book_of(gear={"Torch": {"like": "torch", "burns_hours": 2}}).gear["torch"]
    assert (torch.burns_hours, torch.light_ft, torch.price.copper) == (2, 20, 50)


def test_a_packs_weapon_or_armor_of_an_everyday_name_is_the_one_that_is_bought():
    armor = {"Dyed cloak": {"like": "cloth"}}
    book = book_of(weapons={"Crowbar": {"like": "club"}}, armor=armor)
    assert inventory.make_shop_goods("crowbar", 1, "medium", book)[0].damage == 4
    assert "dyed-cloak" in book.armor and "dyed-cloak" not in book.gear


def test_a_kit_that_a_table_rewrote_is_still_a_kit():
    book = book_of(gear={"good-crafting-kit": {"name": "Tool roll", "price": 99, "replace": True}})
    who = read_character({"name": "Ann", "gear": ["tool roll"]}, book)
    assert kits.find_best_kit(who, book.skill("baker"), book).id == "good"


def test_a_pack_adds_to_what_a_craft_makes():
    book = book_of(gear={"Kite": {"price": 3, "craft": "Weaver"}, "Secret sail": {"craft": "weaver"}})
    recipes = crafting.list_recipes(read_character({"name": "Ann"}, book), book.skill("weaver"), book, Ruleset(book))
    costs = {each.name: each.materials.copper for each in recipes}
    assert (costs["Kite"], costs.get("Secret sail")) == (150, None)
    with pytest.raises(ValueError, match=r"gear\.kite\.craft: Climb is not a craft"):
        book_of(gear={"Kite": {"craft": "climb"}})


def test_a_player_goes_on_editing_a_stored_sheets_own_torches():
    stored = Character(name="Ann", id=ANN, gear=(Item(name="Torches", quantity=5, price=2, id="g000000000001"),))
    gear = [stored.gear[0].stored() | {"quantity": 4}, "Lucky pebble"]
    action = read_action({"do": "edit", "target": "Ann", "set": {"gear": gear}}, built_in())
    draft = Draft(Table((stored,)), built_in(), None, seat=ANN, force=False)
    action.play(draft)
    assert draft.table[ANN].gear[0] == stored.gear[0].but(quantity=4)
