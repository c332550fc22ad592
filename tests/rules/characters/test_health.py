"""Wounds, First Aid and rest (H), on a Health Pool of 30 and a Health of 14."""

import pytest

from tests.support.two_characters import act, faces, hurt, life, odds, pair, refused, sheet

cases = pytest.mark.parametrize
BOB = {"health_pool": 30, "attributes": {"health": 14}}


@cases(
    ("amount", "rulings", "after"),
    [
        (29, {}, (1, 14, "standing")),
        (30, {}, (0, 14, "unconscious")),
        (44, {}, (0, 0, "unconscious")),
        (45, {}, (0, -1, "dying")),
        (58, {}, (0, -14, "dead")),
        (58, {"death_at": "beyond"}, (0, -14, "dying")),
        (59, {"death_at": "beyond"}, (0, -14, "dead")),
        (45, {"nonlethal_harms_core": False}, (0, 14, "unconscious")),
    ],
)
def test_h1_h2_h4_damage(amount, rulings, after):
    game = pair(bob=BOB, **rulings)
    hurt(game, amount, nonlethal=True)
    assert life(game) == after


def test_h2_first_aid_holds_until_fresh_damage():
    game = pair(bob=BOB)
    refused(game, "for the dying", "first-aid", target="Bob")
    hurt(game, 45)
    refused(game, "dying and cannot act", "check", "Bob", skill="spot")
    for total, status in ((14, "dying"), (15, "unconscious")):
        act(game, "first-aid", target="Bob", dice=faces(total))
        assert life(game) == (0, -1, status)
    hurt(game, 1)
    assert life(game) == (0, -2, "dying")


def test_h2_h3_the_other_rulings_on_the_dying():
    strict, game = pair(bob=BOB), pair(bob=BOB, first_aid_difficulty="hard", dying_can_rest=True)
    for table in (strict, game):
        hurt(table, 45)
    refused(strict, "cannot rest", "rest", "Bob")
    assert odds(game, "first-aid", target="Bob").needed == 27
    act(game, "rest", "Bob", hours=24)
    assert life(game) == (6, 0, "standing")


@cases(
    ("lethal", "nonlethal", "rests", "rulings", "after"),
    [
        (10, 0, [7], {}, (20, 14, "standing")),
        (10, 0, [17], {}, (24, 14, "standing")),
        (10, 0, [5, 3], {}, (22, 14, "standing")),
        (10, 0, [5, 3], {"rests_add_up": False}, (20, 14, "standing")),
        (10, 0, [8], {"modifier_table": {0: -2}}, (21, 14, "standing")),
        (33, 0, [8, 8, 8], {}, (6, 12, "standing")),
        (33, 0, [10_000], {}, (30, 14, "standing")),
        (0, 16, [8], {}, (24, 14, "standing")),
        (0, 16, [8, 8], {}, (26, 14, "standing")),
        (0, 16, [16], {}, (26, 14, "standing")),
        (5, 9, [8], {}, (24, 14, "standing")),
    ],
)
def test_h3_h4_rest(lethal, nonlethal, rests, rulings, after):
    game = pair(bob=BOB, **rulings)
    hurt(game, lethal)
    hurt(game, nonlethal, nonlethal=True)
    for hours in rests:
        act(game, "rest", "Bob", hours=hours)
    assert life(game) == after


@cases(("unconscious", "status"), [(True, "unconscious"), (False, "standing")])
def test_h3_waking_needs_core_of_zero_or_more(unconscious, status):
    game = pair(bob=BOB, negative_core_is_unconscious=unconscious)
    hurt(game, 46)
    act(game, "first-aid", target="Bob", dice=faces(15))
    act(game, "rest", "Bob", hours=24)
    assert life(game) == (6, -1, status)


def test_h4_bare_hands_are_nonlethal():
    game = pair()
    act(game, "attack", target="Bob", dice=faces(12))
    assert sheet(game, "Bob").state.nonlethal == 4
