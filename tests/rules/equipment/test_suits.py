"""Buying and wearing armor (A, M)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.two_characters import act, pair, refused, sheet

cases = pytest.mark.parametrize
RICH = {"purse": "3 gold"}
RATINGS = {"leather": 3, "hardened-leather": 4, "studded-leather": 5, "plate": 10, "knights-plate": 15}
# One place a row: its share in hundredths, its leather piece and its plate piece.
PLACES = [(5, "cap", "helm"), (2, "collar", "gorget"), (10, "shoulders", "spaulder"), (30, "jacket", "breastplate")]
PLACES += [(5, "belt", "girdle"), (20, "pants", "greaves")]
for side in ("left", "right"):
    PLACES += [(10, f"{side}-sleeve", f"{side}-vambrace"), (2, f"{side}-glove", f"{side}-gauntlet")]
    PLACES += [(2, f"{side}-boot", f"{side}-boot")]


@cases(
    ("item", "rating", "seconds", "tiny_to_huge"),
    [
        ("cloth", 1, 64, [1913, 3825, 7650, 15300, 30600]),
        ("Leather Armor", 3, 192, [7763, 15526, 31051, 62102, 124204]),
        ("hardened-leather", 4, 192, [19350, 38700, 77400, 154800, 309600]),
        ("banded", 5, 192, [33188, 66376, 132751, 265502, 531004]),
        ("Chain Mail", 7, 168, [34650, 69300, 138600, 277200, 554400]),
        ("plate", 10, 1040, [90000, 180000, 360000, 720000, 1440000]),
        ("Knight’s Plate", 15, 1040, [172125, 344250, 688500, 1377000, 2754000]),
        ("cloth/cap", 1, 8, [96, 192, 383, 766, 1532]),
        ("chain/hauberk", 4, 24, [22523, 45045, 90090, 180180, 360360]),
    ],
)
def test_a1_a2_a5_prices_ratings_and_times(item, rating, seconds, tiny_to_huge):
    for size, copper in zip(("tiny", "small", "medium", "large", "huge"), tiny_to_huge, strict=True):
        game = pair(RICH | {"size": size, "armor": ["doublet"]})
        assert act(game, "buy", item=item)["price_copper"] == copper
        worn = act(game, "wear", item=item)
        assert (worn["armor_rating"], worn["seconds_to_don"]) == (rating, seconds)
        assert (sheet(game).purse.copper, sheet(game).gear) == (3_000_000 - copper, ())


@cases(
    ("armor", "under_pieces", "rating"),
    [([], False, 1), (["cloth"], True, 1), (["plate/helm"], True, 1), (["plate/helm"], False, 0)],
)
def test_a3_the_doublet(armor, under_pieces, rating):
    game = pair({"armor": ["doublet", *armor]}, doublet_under_pieces=under_pieces)
    assert game.characters["Ann"].numbers.armor_rating == rating


@cases(
    ("worn", "carried", "why", "allowing"),
    [
        ([], {"name": "chain/coif"}, "needs a doublet", None),
        (["doublet", "chain/coif"], {"name": "plate/gorget"}, "both cover the throat", {"pieces_may_overlap": True}),
        ([], {"name": "leather", "size": "large"}, "large wearer", {"armor_must_fit": False}),
    ],
)
def test_a3_a5_what_cannot_be_worn(worn, carried, why, allowing):
    ann = {"armor": worn, "gear": [carried]}
    refused(pair(ann), why, "wear", item=carried["name"])
    game = pair(ann, **allowing or {})
    act(game, "wear", item=carried["name"], force=not allowing)
    assert len(sheet(game).armor) == len(worn) + 1


def test_a5_a_piece_comes_out_of_a_carried_set_and_the_rest_follows():
    game = pair({"gear": ["leather"]})
    assert [act(game, "wear", item=item)["armor_rating"] for item in ("leather/jacket", "leather")] == [0, 3]
    refused(game, "carries no", "wear", item="leather/cap")


@given(st.lists(st.sampled_from([None, *RATINGS]), min_size=12, max_size=12), st.permutations(PLACES))
def test_a5_ratings_are_added_in_any_order_then_rounded_down(kinds, places):
    worn = [(kind, place) for kind, place in zip(kinds, places, strict=True) if kind]
    game = pair({"armor": [f"{kind}/{place[2 if 'plate' in kind else 1]}" for kind, place in worn]})
    assert game.characters["Ann"].numbers.armor_rating == sum(RATINGS[kind] * place[0] for kind, place in worn) // 100


def test_m1_money_changes_hands():
    game = pair({"purse": "1 silver"})
    act(game, "earn", amount="50 copper")
    act(game, "pay", amount=20.25, target="Bob")
    act(game, "buy", item="Rope", price=1.5, quantity=3)
    refused(game, "has only", "buy", item="cloth")
    assert (sheet(game).purse.copper, sheet(game, "Bob").purse.copper) == (7575, 2025)
