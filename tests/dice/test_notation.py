from collections import Counter
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from soterion.dice.notation import parse, read_faces
from soterion.dice.sources import TypedDice
from soterion.errors import BadInput, Refusal


@pytest.mark.parametrize(
    ("typed", "clean", "label"),
    [
        (" 3D8 + 10 ", "3d8+10", ""),
        ("3 d 8\u00a0−\u20092", "3d8-2", ""),
        ("\u200b３ｄ８–2", "3d8-2", ""),
        ("d20", "1d20", ""),
        ("d%", "1d100", ""),
        ("-2+2d6-d4+5", "2d6-1d4+3", ""),
        ("3d8+10 dagger from behind", "3d8+10", "dagger from behind"),
        ("3d8 - 2 for Zoë — twice", "3d8-2", "for Zoë — twice"),
        ("3d8: 2 goblins", "3d8", "2 goblins"),
        ("3d8 - the axe", "3d8", "the axe"),
        ("1d6 + -1", "1d6-1", ""),
        ("1d6 - -1", "1d6+1", ""),
        ("3d8 plus 2 MINUS d4", "3d8-1d4+2", ""),
        *[(f"4d6{way}", "4d6kh3", "") for way in ("kh3", " KH3", "k3", "dl", "dl1", "d1", "-L", " keep 3", " drop 1")],
        *[(f"4d6{way}", "4d6kh3", "") for way in (", drop the lowest die", " (keep best three)", " keep 3 highest")],
        *[(f"4d6{way}", "4d6kl3", "") for way in ("kl3", "dh", " - H", " dropping the highest", " keep lowest 3")],
        ("2d20kh + 5 to hit", "2d20kh1+5", "to hit"),
        ("5d6 drop lowest two + 1 Strength", "5d6kh3+1", "Strength"),
        ("3d8 to storm the keep", "3d8", "to storm the keep"),
        ("3d8 knife", "3d8", "knife"),
        ("2d6: drop from the wall", "2d6", "drop from the wall"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, clean, label):
    assert (str(parse(typed)), parse(typed).label) == (clean, label)


@pytest.mark.parametrize(
    "typed",
    [
        *["", "axe", "3d", "3d0", "0d8", "3d8+", "3d8+1.5", "3d8 -- 2", "1001d6", "600d6+600d6", "d1001", "9" * 5000],
        *["3d8 2", "3d8*2", "3d8 x2", "3d8 × 2", "3d8 d6", "3d8!", "3d8 (+2)"],
        *["3 d", "3d8 axe +2", "attack 3d8", "3d8 fire + 1d6 ice", "3d8 - d"],
        *["4d6kh5", "4d6kh0", "4d6dl4", "d20kh1", "4d6d", "4d6kh3dl1", "4d6+2 drop lowest", "4d6 keep", "4d6 drop"],
        *["d20 advantage", "d20 with disadvantage", "d20, adv", "2d6 reroll ones", "3d6 exploding", "3d6 - explode"],
        *["3d8 plus two", "3d8 times two", "3d8 axe minus armor", "3d8 twice", "3d8 (halved)", "4d6 stats drop 1"],
        *["4d6 best 3", "4d6 keep highest 3 lowest", "4d6 drop lowest 1d4", "4d6 ro<2", "4d6, drop lowest 2 + kh"],
    ],
    ids=lambda typed: typed[:20],
)
def test_what_is_unclear_or_too_large_is_not_guessed(typed):
    with pytest.raises(BadInput):
        parse(typed)


def test_dice_are_added_by_their_signs_and_earn_nothing():
    notation = parse("2d8 - d4 + 3")
    roll = notation.roll(TypedDice([8, 1, 4]), "rocks")
    assert (roll.faces, roll.total, notation.lowest, notation.highest) == ((8, 1, 4), 8, 1, 18)


@given(st.text("0123dDkhl+-− x:%", max_size=12))
def test_whatever_is_read_reads_back_from_its_clean_form(typed):
    try:
        notation = parse(typed)
    except BadInput:
        return
    again = parse(str(notation))
    assert (again.dice, again.bonus) == (notation.dice, notation.bonus)


@pytest.mark.parametrize("typed", ["5,6,2", "5 6 2", " 5, 6, 2, ", "[5, 6, 2]", "5 6 + 2", "５，６，２"])
def test_faces_are_read_as_people_type_them(typed):
    assert read_faces(typed) == (5, 6, 2)


@pytest.mark.parametrize("typed", ["5,x", "5.5", "-5", "5²", "99999"])
def test_what_is_no_face_is_named(typed):
    with pytest.raises(BadInput, match="not the face"):
        read_faces(typed)


def test_dropped_dice_are_shown_in_their_places():
    roll = parse("d4 + 4d6 drop lowest - 2d8kl1").roll(TypedDice([1, 5, 2, 6, 2, 7, 3]), "luck")
    assert (str(roll), roll.total) == ("1 5 2 6 (2) (7) 3", 1 + 13 - 3)


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("4d6 drop lowest", icepool.d6.highest(4, 3)),
        ("3d4kl2 + 1", icepool.d4.lowest(3, 2) + 1),
        ("d4 - 2d6kh1", icepool.d4 - icepool.d6.highest(2, 1)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_kept_dice_have_the_odds_that_icepool_gives_in_play_and_in_the_forecast(typed, exact):
    notation = parse(typed)
    throws = product(*(range(1, group.sides + 1) for group in notation.dice for _ in range(group.count)))
    assert Counter(notation.roll(TypedDice(faces), "").total for faces in throws) == dict(exact.items())
    assert (notation.lowest, notation.highest) == (exact.min_outcome(), exact.max_outcome())


def test_zeros_are_the_highest_face_only_of_dice_that_are_marked_so():
    assert parse("d100 + d10").roll(TypedDice(read_faces("00 0")), "").faces == (100, 10)
    with pytest.raises(Refusal, match="a d8 cannot show 0"):
        parse("d8").roll(TypedDice([0]), "")
