"""Whatever is played can be stored, replayed and undone."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from soterion.dice.sources import SeededDice
from soterion.errors import Refusal
from soterion.formats.files.scene import read_scene
from soterion.formats.stored.tables import StoredTable, dump_events, read_events
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.state.ids import convert_to_names
from soterion.play.state.replay import replay
from soterion.play.state.table import PARTS
from soterion.rules.characters.character import read_character
from tests.support.two_characters import BOW, SWORD, pair

BOOK = built_in()
SHEET = {
    "skills": {"bow": 12, "critical-shot": 5, "rapid-shot": 5, "wrestling": 12, "disarm": 12, "speak/latin": 1},
    "weapons": [SWORD, BOW, {"name": "javelin", "count": 2}],
    "gear": ["arrow x5", "disguise-kit", {"name": "leather", "bonus": "1/3"}],
    "purse": "2 silver 76.51 drachma",
    "height_ft": 5.5,
}
START = read_scene({"characters": [{"name": "Ann", **SHEET}, {"name": "Bob", "tier": "easy", **SHEET}]}, BOOK).table
ACTIONS = [
    {"actor": actor, **fields}
    for actor, other in (("Ann", "Bob"), ("Bob", "Ann"))
    for fields in (
        *({"do": do, "target": other} for do in ("attack", "critical-shot", "disarm", "wrestle", "first-aid")),
        *({"do": do} for do in ("escape", "keep-grip", "rest")),
        {"do": "attack", "target": other, "thrown": True},
        {"do": "rapid-shot", "targets": [other] * 2},
        {"do": "check", "skill": "disguise"},
        {"do": "see-through", "target": other, "difficulty": "other-gender"},
        {"do": "check", "skill": "mechanic", "makes": "trap", "difficulty": 7},
        {"do": "disable", "device": "trap"},
        {"do": "damage", "amount": 9, "nonlethal": True},
        {"do": "buy", "item": "rope x2", "price": 0.35},
        {"do": "buy", "item": "javelin"},
        {"do": "wear", "item": "leather/jacket"},
        {"do": "pay", "amount": 7.01, "target": other},
        {"do": "earn", "amount": "1 copper"},
    )
]
UNDO = {"do": "undo"}


@pytest.mark.filterwarnings("error:Pydantic serializer warnings")
@given(st.lists(st.sampled_from(ACTIONS), min_size=6, max_size=20), st.integers(0, 99))
def test_stored_events_replay_and_undo_restores_each_earlier_table(actions, seed):
    dice = SeededDice(seed)

    def played(table, action):
        events = decide(table, read_action(action, BOOK), BOOK, dice)
        stored = read_events(json.loads(json.dumps(dump_events(events))))
        assert stored == events
        return replay(table, stored)

    tables = [START]
    for action in actions:
        with suppress(Refusal):
            tables.append(played(tables[-1], action))
    table = tables.pop()
    assert all(read_character(who.written(), BOOK) == who for who in convert_to_names(table).characters)
    for earlier in reversed(tables):
        table = played(table, UNDO)
        assert table == earlier
    with pytest.raises(Refusal, match="nothing to undo"):
        played(table, UNDO)


@pytest.mark.parametrize("fields", ACTIONS[: len(ACTIONS) // 2], ids=lambda fields: fields["do"])
def test_an_action_already_read_reads_the_same_again(fields):
    action = read_action(fields, BOOK)
    assert read_action(action, BOOK) == action


def test_asking_the_odds_changes_nothing_and_spends_no_dice():
    asked, plain, attack = pair(SHEET), pair(SHEET), {"do": "attack", "actor": "Ann", "target": "Bob"}
    chance = asked.odds(attack).chance
    result = asked.play(attack)
    assert (result, result.rolls[0].chance) == (plain.play(attack), chance)


def test_every_part_that_an_event_can_change_is_stored_with_the_table():
    assert set(StoredTable.model_fields) == {"characters", *PARTS}
