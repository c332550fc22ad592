"""To a seat, a dungeon with secret doors, locks, treasure and things in the dark is the same as one without."""

import random

import pytest

from soterion.play.state.layouts import TypedDoor, build_layout_fields
from tests.support.seated_table import SeatedTable
from tests.support.secret_actions import DARK_DUNGEON, DUNGEON_SECRETS, TRIED_IN_THE_DUNGEON, open_in_the_dungeon


@pytest.mark.parametrize("seed", range(3))
def test_exploring_a_dungeon_tells_nothing_of_its_unfound_secrets(seed):
    rng, (plain, full) = random.Random(seed), (SeatedTable(**DARK_DUNGEON) for _ in range(2))
    for number, action in enumerate(DUNGEON_SECRETS):
        assert full.outcome(None, action, 100 + number) is None, action
    for step in range(12):
        action = open_in_the_dungeon(rng)
        assert full.outcome("Ann", action, step) == plain.outcome("Ann", action, step), action
        assert full.all_ann_can_learn() == plain.all_ann_can_learn(), action
        assert [*map(full.odds, TRIED_IN_THE_DUNGEON)] == [*map(plain.odds, TRIED_IN_THE_DUNGEON)], action


@pytest.mark.parametrize(
    ("walls", "doors", "whole"),
    [
        ([[(20, 0), (20, 40)]], [((20, 10), (20, 15))], ((20, 0), (20, 40))),
        ([[(20, 0), (20, 10)], [(20, 40), (20, 15)]], [((20, 15), (20, 10))], ((20, 0), (20, 40))),
        ([[(20, 0), (20, 10)], [(20, 15), (20, 40)]], [((20, 10.3), (20, 14.6))], ((20, 0), (20, 40))),
        (
            [[(20, 0), (20, 10)], [(20, 20), (20, 40)]],
            [((20, 10), (20, 15)), ((20, 15), (20, 20))],
            ((20, 0), (20, 40)),
        ),
        ([[(20, 0), (20, 35)]], [((20, 35), (20, 40))], ((20, 0), (20, 40))),
        ([[(0, 0), (12, 16)], [(15, 20), (30, 40)]], [((12, 16), (15, 20))], ((0, 0), (30, 40))),
    ],
)
def test_a_secret_door_leaves_no_seam_in_its_wall(walls, doors, whole):
    secret = tuple(TypedDoor(start=start, end=end, secret=21) for start, end in doors)
    assert (
        build_layout_fields(walls, secret, (), (60, 40))["layout"]
        == build_layout_fields([whole], (), (), (60, 40))["layout"]
    )
