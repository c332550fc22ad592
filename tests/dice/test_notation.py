import pytest
from hypothesis import given
from hypothesis import strategies as st

from soterion.dice.notation import parse, read_faces
from soterion.dice.sources import TypedDice
from soterion.errors import BadInput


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
    ],
)
def test_dice_are_read_as_people_type_them(typed, clean, label):
    assert (str(parse(typed)), parse(typed).label) == (clean, label)


@pytest.mark.parametrize(
    "typed",
    [
        *["", "axe", "3d", "3d0", "0d8", "3d8+", "3d8+1.5", "3d8+-2", "1001d6", "600d6+600d6", "d1001", "9" * 5000],
        *["3d8 2", "3d8*2", "3d8 x2", "3d8 × 2", "3d8 d6", "4d6kh3", "4d6 kh3", "3d8!", "3d8 (+2)", "3d8 plus 2"],
        *["3 d", "3d8 axe +2", "attack 3d8", "3d8 fire + 1d6 ice", "3d8 - d"],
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


@given(st.text("0123dD+-− x:%", max_size=12))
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
