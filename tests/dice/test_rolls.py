import pytest

from soterion.dice.rolls import ExtraDice, Roll, roll_check
from soterion.dice.sources import DiceWanted, SeededDice, SystemDice, TypedDice
from soterion.errors import Refusal


@pytest.mark.parametrize(
    ("extra", "faces", "total"),
    [("none", [5, 8, 1], 14), ("once", [5, 8, 1, 8, 6], 28), ("chain", [5, 8, 1, 8, 6, 1, 3], 32)],
)
def test_d2_ones_and_eights_earn_extra_dice(extra, faces, total):
    dice = TypedDice(faces)
    roll = roll_check(dice, ExtraDice(extra), "Regis's Bluff")
    assert (roll.first, roll.faces, roll.total, dice.left) == ((5, 8, 1), tuple(faces), total, ())


def test_d3_only_three_twos_fumble():
    assert Roll((2, 2, 2)).fumble
    assert not Roll((1, 2, 2), (2,)).fumble


@pytest.mark.parametrize(("faces", "wanted"), [([5], "die 2 of 3"), ([1, 8, 5, 4], "extra die for the 8")])
def test_too_few_faces_say_which_die_is_wanted(faces, wanted):
    with pytest.raises(DiceWanted, match=wanted) as caught:
        roll_check(TypedDice(faces), ExtraDice.ONCE, "Regis's Bluff")
    assert (caught.value.sides, caught.value.purpose) == (8, f"Regis's Bluff, {wanted}")


@pytest.mark.parametrize(("faces", "count", "earned_by"), [([], 3, None), ([5], 1, None), ([1, 8, 5, 4], 1, 8)])
def test_a_wanted_die_says_how_many_to_roll_and_what_earned_it(faces, count, earned_by):
    with pytest.raises(DiceWanted) as caught:
        roll_check(TypedDice(faces), ExtraDice.ONCE, "Regis's Bluff")
    assert (caught.value.count, caught.value.earned_by) == (count, earned_by)


def test_faces_left_over_are_refused():
    dice = TypedDice([5, 5, 5, 5])
    roll_check(dice, ExtraDice.ONCE, "a check")
    with pytest.raises(Refusal, match="4 given, but 3 dice were wanted"):
        dice.finish()


@pytest.mark.parametrize("face", [0, 9, -1])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(Refusal, match="from 1 to 8"):
        TypedDice([face]).roll(8, "a check")


def faces_of(dice):
    return [dice.roll(8, "a check") for _ in range(500)]


def test_a_seed_repeats_its_own_faces():
    assert faces_of(SeededDice(7)) == faces_of(SeededDice(7)) != faces_of(SeededDice(-7))


@pytest.mark.parametrize("dice", [SeededDice(1), SystemDice()])
def test_dice_show_every_face_and_no_other(dice):
    assert set(faces_of(dice)) == set(range(1, 9))
