"""The fast path and the ordinary engine get the same dice, and must end every fight alike."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from soterion.dice.rolls import roll_check
from soterion.dice.sources import SeededDice
from soterion.forecast.batch import DRAW, Batch
from soterion.forecast.luck import FUMBLED
from soterion.forecast.simulation import Simulation
from soterion.formats.scenes import read_scene
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.decide import decide
from soterion.play.replay import replay
from soterion.rules.characters.health import is_awake, vitals
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.schema.book import Ruleset

BOOK = built_in()
FIGHTS = 4
ARMS = [
    {},
    {"weapons": ["long sword"]},
    {"weapons": ["dirk", "knife"]},
    {"weapons": ["short bow"]},
    {"weapons": ["crossbow", "mace"], "gear": ["bolt x3"]},
    {"weapons": ["mace", {"name": "javelin", "count": 2}]},
    {"weapons": [{"name": name, "group": "natural", "damage": 4} for name in ("bite", "claw", "tail")]},
]
SKILLS = ["brawling", "one-handed-swords", "short-blades", "bow", "thrown", "natural", "one-handed-blunt"]
EXTRAS = ["two-weapons", "second-attack", "third-attack", "defense", "improved-defense", "damage-focus"]
RULINGS = {
    "extra_dice_chain": True,
    "extra_dice_min_rank": 6,
    "margin_per_damage": 2,
    "minimum_damage": 1,
    "initiative_each_round": True,
    "initiative_dice": "2d4",
    "initiative_ties": "listed",
    "third_attack_delay": 2,
    "extra_slots_need_attack": False,
    "death_at": "beyond",
    "nonlethal_harms_core": False,
    "negative_core_is_unconscious": False,
    "bows_add_strength": True,
    "lost_attack": "next-action",
}


def some_fighter(random, name, side):
    state = {}
    if random.random() < 0.2:
        poison = {"damage": random.randint(0, 3), "modifier": -random.randint(0, 3), "rounds": random.randint(1, 4)}
        state["conditions"] = [{"name": "Venom"} | poison]
    if random.random() < 0.2:
        state |= {"wounds": random.randint(0, 25), "core_wounds": random.randint(0, 12)}
    return random.choice(ARMS) | {
        "name": name,
        "side": side,
        "size": random.choice(["medium"] * 6 + ["small", "large", "huge"]),
        "health_pool": random.randint(15, 45),
        "attributes": {each: random.randint(7, 18) for each in ("strength", "agility", "health", "cognizance")},
        "skills": {each: random.randint(2, 12) for each in SKILLS + random.sample(EXTRAS, 3)},
        "armor": random.choice([[], ["leather"], ["doublet", "chain"], ["doublet", "plate/breastplate"]]),
        "state": state,
    }


def some_scene(seed):
    random = Random(seed)
    sides = ["party", "foes", "wolves"][: random.choice([2, 2, 3])]
    size = random.randint(13, 15) if seed % 12 == 0 else random.randint(len(sides), 7)
    cast = [some_fighter(random, f"F{at}", sides[at % len(sides)]) for at in range(size)]
    random.shuffle(cast)
    rulings = {name: value for name, value in RULINGS.items() if random.random() < 0.25}
    names = [who["name"] for who in cast]
    plain = random.random() < 0.5
    options = {
        "tactics": {side: "first-standing" if plain else random.choice(["weakest-first", "random"]) for side in sides},
        "surprised": random.sample(names, random.choice([0, 0, 1])),
        "at_risk": random.sample(names, random.choice([0, 0, 2])),
    }
    return read_scene({"characters": cast, "rulings": rulings}, BOOK).table, options


class Streams(defaultdict):
    """Every roll of every fight has its own seed, so the order in which they are asked for does not matter."""

    def __missing__(self, key):
        self[key] = SeededDice(str(key))
        return self[key]


class EngineDice:
    def __init__(self, fight):
        self.fight, self.streams, self.slot = fight, Streams(), None

    def roll(self, sides, purpose):
        name, _, what = purpose.partition("'s ")
        key = (name, what.split(",")[0]) if what.startswith(("initiative", "Cognizance")) else self.slot
        return self.streams[self.fight, *key].roll(sides, purpose)


class BatchDice:
    def __init__(self, tables, first_round):
        self.tables, self.streams, self.first_round = tables, Streams(), first_round
        self.names = [who.name for who in tables.plan.fighters]

    def total(self, extra, *key):
        roll = roll_check(self.streams[key], extra, "")
        return FUMBLED if roll.fumble else roll.total

    def slot(self, number, swing):
        planned = self.tables.phases[number].planned.swings[swing]
        return number + self.first_round, self.names[planned.actor], planned.how.kind.value, planned.how.number

    def initiative(self, dice, number, fights, fighters):
        counts = self.tables.phases[number].planned.counts
        return np.array(
            [
                [
                    0 if known is not None else dice.roll(self.streams[fight, name, "initiative"], "").total
                    for name, known in zip(self.names, counts, strict=True)
                ]
                for fight in fights.tolist()
            ],
            np.int32,
        )

    def noticing(self, extra, fighter, fights):
        return np.array(
            [self.total(extra, fight, self.names[fighter], "Cognizance") for fight in fights.tolist()], np.uint8
        )

    def totals(self, extra, number, swings, fights):
        pairs = zip(swings.tolist(), fights.tolist(), strict=True)
        return np.array(
            [self.total(extra[swing], fight, *self.slot(number, swing)) for swing, fight in pairs], np.uint8
        )

    def whims(self, number, swings, fights):
        pairs = zip(swings.tolist(), fights.tolist(), strict=True)
        return np.array([whim(fight, self.slot(number, swing)) for swing, fight in pairs])


def whim(fight, slot):
    return Random(str((fight, slot))).random()


def played(table, dice, **action):
    return replay(table, decide(table, read_action(action, BOOK), BOOK, dice))


def one_slot(table, dice, tactics):
    rules, fight = Ruleset(BOOK, table.rulings), table.fight
    who, slot = table[fight.slot.actor], fight.slot
    dice.slot = (fight.round, who.name, slot.kind.value, slot.number)
    foes = [each for each in table.characters if each.side != who.side and is_awake(each, rules)]
    lost = fight.fighter(who.id).lost_attack and (slot.kind == "action" or rules.rulings.lost_attack == "next-slot")
    if lost or not foes:
        return played(table, dice, do="pass", actor=who.name)
    target = {
        "first-standing": foes[0],
        "weakest-first": min(foes, key=lambda each: vitals(each, rules).health),
        "random": foes[int(whim(dice.fight, dice.slot) * len(foes))],
    }[tactics[who.side]]
    usable = [each.name for each in who.wielded if shots_left(who, each, rules) != 0]
    weapon = {"weapon": [*usable, "unarmed"][0]} if slot.kind == "action" else {}
    return played(table, dice, do="attack", actor=who.name, target=target.name, **weapon)


def by_the_engine(table, number, options):
    rules, dice = Ruleset(BOOK, table.rulings), EngineDice(number)
    if not table.fight:
        table = played(table, dice, do="start-fight", surprised=options["surprised"], at_risk=options["at_risk"])

    def standing():
        return {who.side for who in table.characters if is_awake(who, rules)}

    rounds = 0
    while len(standing()) > 1 and rounds < 100:
        rounds, this = rounds + 1, table.fight.round
        while table.fight.round == this:
            table = one_slot(table, dice, options["tactics"])
    ends = [vitals(who, rules) for who in table.characters]
    winner = min(standing()) if len(standing()) == 1 else None
    return winner, rounds, [(each.health, each.core, bool(each.dead), bool(each.dying)) for each in ends]


def by_the_batch(table, options):
    simulation = Simulation(table, BOOK, **options)
    ended = Batch(
        simulation.arena, BatchDice(simulation.arena.tables, table.fight.round if table.fight else 1), FIGHTS
    ).play()
    now = ended.vitals
    return [
        (
            None if ended.winner[at] == DRAW else simulation.plan.sides[ended.winner[at]],
            ended.rounds[at],
            list(zip(*(part[:, at].tolist() for part in (now.health, now.core, now.dead, now.dying)), strict=True)),
        )
        for at in np.argsort(ended.fights)
    ]


@pytest.mark.parametrize("seed", range(60))
def test_a_new_fight(seed):
    table, options = some_scene(seed)
    assert by_the_batch(table, options) == [by_the_engine(table, number, options) for number in range(FIGHTS)]


@pytest.mark.parametrize("seed", range(100, 140))
def test_a_fight_under_way(seed):
    (table, options), random, dice = some_scene(seed), Random(seed), EngineDice(-1)
    table = played(table, dice, do="start-fight", surprised=options.pop("surprised"), at_risk=options.pop("at_risk"))
    for _ in range(random.randint(0, 6)):
        table = one_slot(table, dice, options["tactics"]) if table.fight.slot else table
    someone = random.choice(table.characters).name
    table = played(table, dice, do="set-initiative", actor=someone, count=random.randint(0, 9))
    table = replace(table, fight=table.fight.changing(random.choice(table.characters).id, lost_attack=True))
    assert by_the_batch(table, options) == [by_the_engine(table, number, options) for number in range(FIGHTS)]
