"""An ability's odds, against playing it through the engine with every way that its dice can fall."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

from soterion.dice.sources import DiceWanted, TypedDice
from soterion.formats.scenes import read_scene
from soterion.packs.loading import book_with, read_pack
from soterion.play.actions import read_action
from soterion.play.decide import decide
from soterion.play.log import entry
from soterion.play.odds import odds
from soterion.play.replay import replay

DAZE = {"condition": "dazed"}
# With no extra dice, only the total of three dice counts, and whether they are the fumble.
TRIPLES = Counter()
FIRST = {}
for faces in product(range(1, 9), repeat=3):
    TRIPLES[FIRST.setdefault((sum(faces), faces == (2, 2, 2)), faces)] += 1
STEPS = {
    "a bolt": [{"attack": "bow", "damage": "1d4+1"}],
    "a blast": [{"damage": "2d4", "soaked": True, "halved_by": {"resist": "agility", "difficulty": 24}}],
    "healing past the top": [{"heal": "1d8-2"}],
    "a condition that hinders the next roll": [
        {"resist": "health", "difficulty": 23, "failure": [DAZE]},
        {"resist": "spot", "difficulty": 13, "failure": [{"damage": 3}], "success": [{"lift": "dazed"}]},
    ],
    "a blow that may drop its target before the next": [{"damage": "1d3+5"}, {"attack": "bow", "damage": 1}],
    "a wound, then healing": [{"attack": "bow", "damage": 2, "success": [{"heal": "1d2"}], "failure": [DAZE]}],
    "the user's own condition": [
        {"check": "bluff", "difficulty": 14, "failure": [DAZE | {"on": "self"}]},
        {"attack": "bow", "damage": 2},
    ],
    "killing ends it": [{"damage": "1d2+25"}, DAZE],
}


def every_way(table, action, book, faces=(), chance=Fraction(1)):
    try:
        yield decide(table, action, book, TypedDice(faces)), chance
    except DiceWanted as wanted:
        if wanted.sides == 8 and "die 1 of 3" in wanted.purpose:
            more = {triple: Fraction(count, 512) for triple, count in TRIPLES.items()}
        else:
            more = {(face,): Fraction(1, wanted.sides) for face in range(1, wanted.sides + 1)}
        for each, share in more.items():
            yield from every_way(table, action, book, faces + each, chance * share)


@pytest.mark.parametrize("name", STEPS)
def test_the_odds_are_those_of_every_way_that_it_can_be_played(name):
    book = book_with([read_pack(json.loads(json.dumps({"abilities": {"try": {"steps": STEPS[name]}}})), "pack")])
    foe = {
        "name": "Bo",
        "side": "foes",
        "health_pool": 11,
        "natural_armor": 2,
        "skills": {"defense": 4},
        "state": {"wounds": 4},
    }
    rulings = {"extra_dice_min_rank": 99, "attribute_extra_dice": False, "margin_per_damage": 2}
    table = read_scene({"characters": [{"name": "Ann", "abilities": ["try"]}, foe], "rulings": rulings}, book).table
    action = read_action({"do": "use", "actor": "Ann", "ability": "try", "target": "Bo"}, book)
    played = defaultdict(Fraction)
    for events, chance in every_way(table, action, book):
        read, (ann, bo) = entry(events), replay(table, events).characters
        played["damage"] += chance * read.facts["damage"]
        played["healing"] += chance * read.facts["healed"]
        played["hits"] += chance * sum(roll.success for roll in read.rolls if roll.is_attack)
        lifted = any("free of" in getattr(line, "text", "") for line in read.lines)
        played["Dazed"] += chance * bool(bo.state.conditions or lifted)
        played["free of Dazed"] += chance * lifted
        played["user Dazed"] += chance * bool(ann.state.conditions)
    ((_, outlook),) = odds(table, action, book).outlooks
    worked_out = {"damage": outlook.damage, "healing": outlook.healing} | dict(outlook.outcomes)
    assert {key: worked_out.get(key, 0) for key in played} == played
    assert any(played.values())
