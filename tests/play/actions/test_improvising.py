"""Improvised places, unarmed foes, and rolls on random tables."""

import pytest

from soterion.errors import BadInput, Refusal
from soterion.game import Game
from soterion.rules.schema.money import Money

PACK = """
[creatures.Wolf]
weapons = ["club"]
attacks = [{ name = "bite", damage = 5 }]

[tables.Road]
entries = [
  { weight = 3, text = "Only wind." },
  { text = "A cart.", money = "2d6 x 10 drachma", goods = ["1d4 arrows", "Long Sword"], table = "Ditch" },
  { weight = 2, text = "Howling.", creature = "wolf", count = "1d4+1" },
]

[tables.Ditch]
entries = ["Mud.", { text = "A glint.", goods = "Tin ring @ 3" }]
"""
CART = [4, 2, 3, 4, 2]  # the cart; 50 drachma; 4 arrows; the ring


@pytest.fixture
def game(tmp_path):
    (tmp_path / "road.toml").write_text(PACK)
    (tmp_path / "scene.toml").write_text('[[characters]]\nname = "Ann"')
    return Game.open(tmp_path / "scene.toml", packs=[tmp_path / "road.toml"], seed=1)


def roll(game, dice, **fields):
    return game.play({"do": "roll-table", "table": "road", "dice": dice, **fields})


def stash(game):
    gear = {each.name: each.quantity for each in game.common.gear}
    return game.common.purse, gear, [each.name for each in game.common.weapons]


def sheets(game):
    return {name: each.numbers.sheet for name, each in game.characters.items()}


def test_each_face_gives_its_entry_and_no_other_face_is_taken(game):
    assert [roll(game, [face]).lines[0].text for face in (1, 2, 3)] == ["Road: Only wind."] * 3
    assert [roll(game, [face, 1]).lines[0].text for face in (5, 6)] == ["Road: Howling."] * 2
    with pytest.raises(Refusal, match="a d6 cannot show 7"):
        roll(game, [7])


def test_an_open_roll_fills_the_stash_and_a_correction_plays_it_again(game):
    assert roll(game, CART, id="cart").lines[0].text == "Road: A cart. A glint."
    assert stash(game) == (Money.read(50), {"arrow": 4, "Tin ring": 1}, ["Long sword"])
    game.play({"do": "amend", "of": "cart", "set": {"dice": [4, 6, 6, 1, 1]}})
    assert stash(game) == (Money.read(120), {"arrow": 1}, ["Long sword"])


def test_a_later_roll_keeps_its_dice_when_an_earlier_entry_is_corrected(game):
    game.play({"do": "treasure", "amount": 7, "id": "find"})
    for _ in range(4):
        game.play({"do": "roll-table", "table": "loot"})
    purse, *goods = stash(game)
    game.play({"do": "amend", "of": "find", "set": {"amount": 9}})
    assert stash(game) == (purse + Money.read(2), *goods)


def test_secret_rolls_add_up_in_the_scene_until_they_are_found(game):
    game.play({"do": "improvise", "name": "Ford"})
    roll(game, CART, secret=True)
    roll(game, CART, secret=True)
    assert stash(game) == (Money(0), {}, [])
    game.play({"do": "find-treasure"})
    assert stash(game) == (Money.read(100), {"arrow": 8, "Tin ring": 2}, ["Long sword"] * 2)


def test_with_no_scene_a_secret_roll_fills_a_hidden_chest(game):
    with pytest.raises(BadInput, match="party would see"):
        roll(game, CART, secret=True, to="party")
    roll(game, CART, secret=True)
    game.play({"do": "edit-chest", "chest": "Road", "hidden": False})
    game.play({"do": "chest", "chest": "Road", "open": True})
    game.play({"do": "take", "actor": "Ann", "from": "Road", "everything": True})
    assert sheets(game)["Ann"].purse == Money.read(50)


def test_each_roll_s_creatures_are_a_hidden_encounter_of_their_own(game):
    roll(game, [5, 2])
    roll(game, [6, 1])
    assert [who.hidden for who in sheets(game).values()] == [False] + [True] * 5
    game.play({"do": "reveal", "encounter": "Road"})
    assert [name for name, who in sheets(game).items() if not who.hidden] == ["Ann", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_unarmed_foes_brawl_at_their_tier_s_rank_and_keep_their_teeth(game):
    porter = {"name": "Porter", "side": "foes", "tier": "easy"}
    foes = [
        porter | {"unarmed": True},
        porter | {"name": "Guard"},
        {"name": "Wolf", "creature": "wolf", "unarmed": True},
    ]
    game.play({"do": "join", "characters": foes})
    assert [[it.name for it in who.weapons] for who in sheets(game).values()] == [[], [], ["sword"], ["bite"]]
    punch, cut = (game.odds({"do": "attack", "actor": name, "target": "Ann"}) for name in ("Porter", "Guard"))
    assert punch.chance == cut.chance
    with pytest.raises(BadInput, match="not both"):
        game.play({"do": "join", "characters": [porter | {"unarmed": True, "tier_weapon": "club"}]})


def test_one_undo_takes_back_a_place_with_its_shop(game):
    game.play({"do": "improvise", "name": "Ford", "person": "Hob"})
    before = sheets(game)
    game.play({"do": "improvise", "name": "Forge", "person": "Ida", "description": "Hums.", "shop": "Smith"})
    ida = sheets(game)["Ida"]
    assert list(sheets(game)) == ["Ann", "Ida"]
    assert (ida.bystander, ida.description, ida.merchant.kind) == (True, "Hums.", "smith")
    game.play({"do": "undo"})
    assert sheets(game) == before
    with pytest.raises(BadInput, match="unknown scene"):
        game.play({"do": "open-scene", "scene": "Forge"})
    with pytest.raises(BadInput, match="someone to keep it"):
        game.play({"do": "improvise", "name": "Forge", "shop": "smith"})


def test_every_face_of_the_built_in_tables_can_be_played():
    for table, sides in {"loot": 20, "valuables": 8, "townsfolk": 12}.items():
        game = Game([{"name": "Ann"}], seed=1)
        for face in range(1, sides + 1):
            before = game.characters, game.common
            game.play({"do": "roll-table", "table": table, "dice": [face], "roll_rest": True})
            assert (game.characters, game.common) != before
