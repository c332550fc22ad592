"""The odds of abilities and triggers, against playing them through the engine with every way that the dice can fall."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

from soterion.dice.sources import DiceWanted, TypedDice
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, read_pack
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide, preview
from soterion.play.engine.odds import odds
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.rules.abilities.strike_odds import damage_distribution, drop_chance
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Ruleset
from tests.support.two_characters import BOW, SWORD

NO_EXTRA_DICE = {"extra_dice_min_rank": 99, "attribute_extra_dice": False}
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
    "a wound to Core outlasts healing": [{"damage": "1d6+5"}, {"heal": "1d2"}, {"damage": "1d4+15"}, DAZE],
    "the user may die of it": [{"damage": "1d4+32", "on": "self"}, DAZE | {"on": "self"}, {"damage": "1d2"}],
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
    rulings = NO_EXTRA_DICE | {"margin_per_damage": 2}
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


def on_hit(*steps, **fields):
    return {"when": "hit", "steps": list(steps), **fields}


FLAME = on_hit({"damage": "1d3"})
ATTACK = {"do": "attack", "target": "Bo"}
COSTLY = on_hit({"damage": 4}, cost={"mana": 2}, margin=2)
# The abilities that Ann and Bo both have, Ann's action, and Bo's Health Pool.
TRIGGERS = {
    "dice on a hit": ([FLAME], ATTACK, 12),
    "two margins": ([on_hit({"damage": 2}, margin=3), on_hit({"damage": "1d2", "soaked": True}, margin=6)], ATTACK, 12),
    "another weapon's": ([on_hit({"damage": 5}, weapon="bow")], ATTACK, 12),
    "resisted": ([on_hit({"resist": "agility", "difficulty": 24, "failure": [{"damage": 5}]}, margin=9)], ATTACK, 15),
    "the dead take no more": ([on_hit({"damage": 12}), FLAME], ATTACK, 1),
    "one pool for two": ([COSTLY, on_hit({"damage": 1}, cost={"mana": 2})], ATTACK, 12),
    "the target mends when struck": (
        [FLAME, {"when": "struck", "steps": [{"heal": "1d2-1", "on": "self"}]}],
        ATTACK,
        9,
    ),
    "healing between wounds": ([on_hit({"heal": "1d2"}, {"damage": 2})], ATTACK, 6),
    "bare hands": ([on_hit({"damage": "1d2+19"}, {"damage": 1})], ATTACK | {"weapon": "unarmed"}, 2),
    "a critical shot": ([on_hit({"damage": 9}, {"damage": 2})], {"do": "critical-shot", "target": "Bo"}, 30),
    "mana for one of two shots": ([COSTLY], {"do": "rapid-shot", "targets": ["Bo", "Bo"]}, 40),
    "mana for one of a spin's foes": ([COSTLY], {"do": "spin-attack", "targets": ["Bo", "Cy"]}, 12),
}


@pytest.mark.parametrize("name", TRIGGERS)
def test_an_attacks_odds_count_what_its_hits_set_off(name):
    triggers, fields, pool = TRIGGERS[name]
    named = {f"trigger {at}": each for at, each in enumerate(triggers)}
    book = book_with([read_pack(json.loads(json.dumps({"abilities": named})), "pack")])
    ann = {
        "name": "Ann",
        "abilities": list(named),
        "pools": {"mana": 3},
        "weapons": [SWORD, BOW],
        "skills": {"one-handed-swords": 4, "spin-attack": 1, "bow": 14, "critical-shot": 11, "rapid-shot": 11},
    }
    bo = {"name": "Bo", "side": "foes", "abilities": list(named), "health_pool": pool, "natural_armor": 1}
    scene = {"characters": [ann, bo, {"name": "Cy", "side": "foes", "natural_armor": 0}], "rulings": NO_EXTRA_DICE}
    table, action = read_scene(scene, book).table, read_action(fields | {"actor": "Ann"}, book)
    rules, dealt, dropped = Ruleset(book, table.rulings), defaultdict(Fraction), 0
    for events, chance in every_way(table, action, book):
        dealt[entry(events).facts["damage"]] += chance
        dropped += chance * (not is_awake(replay(table, events).characters[1], rules))

    assert odds(table, action, book).expected_damage == sum(damage * chance for damage, chance in dealt.items())
    strikes = [each.strike for each in preview(table, action, book)]
    if action.do != "spin-attack":
        assert drop_chance(strikes, rules) == dropped
    if len(strikes) == 1:
        assert damage_distribution(strikes[0], rules).chances() == dealt


def test_chained_dice_give_an_exact_mean_with_a_spell_and_with_a_trigger():
    abilities = {"bolt": {"steps": [{"attack": "bow", "damage": "1d3"}]}, "flame": on_hit({"damage": "2d8"})}
    book = book_with([read_pack({"abilities": abilities}, "pack")])
    ann = {"name": "Ann", "abilities": list(abilities), "weapons": [BOW | {"damage": 2}]}
    scene = {"characters": [ann, {"name": "Bo", "health_pool": 5000}], "rulings": {"extra_dice_chain": True}}
    table = read_scene(scene, book).table
    bolt, shot = (
        odds(table, read_action({"actor": "Ann", "target": "Bo", **fields}, book), book)
        for fields in ({"do": "use", "ability": "bolt"}, {"do": "attack"})
    )
    # 1d3 has the bow's mean of 2, and 2d8 adds 9 to each hit.
    assert shot.expected_damage == bolt.expected_damage + 9 * shot.chance
