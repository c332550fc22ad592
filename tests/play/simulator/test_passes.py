"""The Narrator, and nobody else, reads why a foe passes under Play the foes."""

import pytest

from tests.support.mapped_table import ANN, SPLIT, fight, lines

LOCKED = SPLIT | {"doors": [SPLIT["doors"][0] | {"lock": 21}]}
NIMBLE = {"attributes": {"agility": 20}, "skills": {"defense": 12}}


@pytest.mark.parametrize(
    ("ann", "ground", "reason"),
    [
        (None, LOCKED, "finds no open way to an enemy"),
        (NIMBLE, {"light": "dark"}, "has almost no chance to do harm in the dark"),
        ({"natural_armor": 90}, None, "has almost no chance to do harm"),
    ],
)
def test_a_pass_has_its_reason(ann, ground, reason):
    field = fight(ann, None, ground=ground, dice=(2, 8))
    if field.table.due(narrator=True).slot.actor == field.id("Ann"):
        field.play("pass", actor="Ann")
    assert lines(field.play("play-foes"))[1:3] == [f"Ogre {reason}", "Ogre passes"]


def test_one_against_eight_is_said_to_hold_back():
    crowd = [ANN | {"name": f"Guard {at}", "at": [12.5, 12.5 + 5 * at]} for at in range(1, 8)]
    field = fight(None, {"at": [55, 30]}, *crowd, dice=(1, 8, *[1] * 7))
    assert "Ogre holds back from much stronger enemies" in lines(field.play("play-foes"))


def test_players_read_only_the_pass():
    field = fight(None, None, ground=LOCKED, dice=(2, 8))
    assert lines(field.play("play-foes", reader="Ann")) == ["The foes act", "Ogre passes"]
