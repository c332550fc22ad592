"""What a seat may not type or do, though the Narrator may."""

import pytest

from soterion.dice.sources import SeededDice
from soterion.errors import Forbidden, Refusal
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, example_pack
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.state.replay import replay

BOOK = book_with([example_pack()])
ANN = {"name": "Ann", "weapons": ["long sword"], "gear": ["2 healing draughts"], "purse": 9, "at": [10, 10]}
ANN |= {"abilities": ["marsh breath"], "skills": {"wrestling": 5}}
OTHERS = [
    {"name": "Near", "at": [15, 10], "gear": ["climbing kit"]},
    {"name": "Far", "at": [10, 18]},
    {"name": "Orc", "side": "foes", "health_pool": 90, "at": [75, 10]},
    {"name": "Imp", "side": "foes", "health_pool": 90, "at": [5, 10], "abilities": ["marsh breath"]},
]
ANN_FIRST, NEAR_FIRST = [8, 4, 3, 2, 1], [4, 8, 3, 2, 1]


class Table:
    def __init__(self, initiative=None):
        scene = {"characters": [ANN, *OTHERS], "map": {"width_ft": 100, "height_ft": 40}}
        self.table = read_scene(scene, BOOK).table
        if initiative:
            self.narrate("start-fight", dice=initiative)

    def __getitem__(self, name):
        return next(who for who in self.table.characters if who.name == name)

    def narrate(self, do, seat=None, **fields):
        events = decide(self.table, read_action({"do": do, **fields}, BOOK), BOOK, SeededDice(1), seat, careful=True)
        self.table = replay(self.table, events)

    def as_ann(self, do, **fields):
        self.narrate(do, self["Ann"].id, actor="Ann", **fields)


@pytest.mark.parametrize(
    "action",
    [
        {"do": "attack", "target": "Orc", "distance_ft": 1},
        {"do": "attack", "target": "Imp", "aware": False},
        {"do": "attack", "target": "Imp", "thrown": True, "motion": "still"},
        {"do": "attack", "target": "Imp", "modifier": -1},
        {"do": "attack", "target": "Imp", "steps": -1},
        {"do": "attack", "target": "Imp", "difficulty": 9},
        {"do": "wrestle", "target": "Imp", "aware": False},
        {"do": "use", "ability": "mend", "target": "Far", "distance_ft": 1},
        {"do": "see-through", "target": "Imp", "difficulty": 0},
        {"do": "check", "skill": "spot", "free": True},
        {"do": "check", "skill": "blacksmith", "no_tools": True},
        {"do": "stash", "amount": 1},
    ],
    ids=str,
)
def test_it_is_the_narrators_to_say(action):
    table = Table(ANN_FIRST)
    with pytest.raises(Forbidden, match=r"(?i)only the Narrator"):
        table.as_ann(**action)
    table.narrate(actor="Ann", force=action["do"] == "see-through", **action)  # the imp wears no disguise


def test_a_player_may_make_a_roll_harder_and_call_a_plain_check():
    table = Table()
    table.as_ann("attack", target="Imp", difficulty="uneven-footing", steps=1, modifier=2)
    table.as_ann("check", skill="spot", difficulty=12, modifier=-2, free=True)


def test_a_device_keeps_its_number_and_must_be_within_reach():
    table = Table()
    table.narrate("place-device", name="Snare", disable=40, hidden=False, at=[30, 10])
    with pytest.raises(Forbidden, match="its own number"):
        table.as_ann("disable", device="Snare", difficulty="easy")
    with pytest.raises(Refusal, match="Snare is 20 ft away"):
        table.as_ann("disable", device="Snare")


@pytest.mark.parametrize(
    "action",
    [
        {"do": "give", "item": "healing draught"},
        {"do": "give", "amount": 1},
        {"do": "pay", "amount": 1},
        {"do": "use", "ability": "mend"},
    ],
    ids=str,
)
def test_handing_over_and_using_goods_reach_7_ft_in_ones_own_slot(action):
    with pytest.raises(Refusal, match="Far is 8 ft away"):
        Table().as_ann(target="Far", **action)
    with pytest.raises(Refusal, match="slot"):
        Table(NEAR_FIRST).as_ann(target="Near", **action)
    Table(ANN_FIRST).as_ann(target="Near", **action)


@pytest.mark.parametrize("action", [{"do": "leave"}, {"do": "take", "amount": 1}], ids=str)
def test_fleeing_and_the_common_pack_wait_for_ones_own_slot(action):
    table = Table(NEAR_FIRST)
    table.narrate("treasure", amount=5)
    with pytest.raises(Refusal, match="only in their own slot"):
        table.as_ann(**action)
    table.narrate("pass", actor="Near")
    table.as_ann(**action)


def test_on_a_map_a_player_cannot_choose_who_is_in_an_area():
    with pytest.raises(Refusal, match="aim Marsh Breath at a place"):
        Table().as_ann("use", ability="marsh breath", targets=["Imp", "Far"])


@pytest.mark.parametrize(
    "action", [{"do": "check", "skill": "spot", "free": True}, {"do": "give", "target": "Near", "amount": 1}], ids=str
)
def test_a_sleeper_does_nothing(action):
    table = Table()
    table.narrate("condition", target="Ann", name="asleep")
    with pytest.raises(Refusal, match="prevents acting"):
        table.as_ann(**action)


@pytest.mark.parametrize(
    "action",
    [{"do": "attack", "target": "Imp"}, {"do": "move", "to": [10, 5]}, {"do": "pass"}, {"do": "leave"}],
    ids=str,
)
def test_a_roll_to_resist_comes_before_anything_else(action):
    table = Table([4, 3, 2, 1, 8])
    table.narrate("use", actor="Imp", ability="marsh breath", targets=["Ann"])
    with pytest.raises(Refusal, match="Ann has yet to roll to resist"):
        table.as_ann(**action)
    table.as_ann("note", text="Wait, I am finding my dice")
    table.as_ann("answer")
    table.as_ann(**action)
