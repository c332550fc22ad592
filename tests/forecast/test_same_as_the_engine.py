"""The simulator and the engine get the same dice, on random scenes with random packs, and must end each fight alike."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from soterion.forecast.numpy_arena import is_common
from soterion.forecast.runner import Runner, compiled_loop
from soterion.forecast.simulation import Simulation
from soterion.play.actions import read_action
from soterion.play.engine.apply import act
from soterion.play.simulator.kernel import fights, slots
from soterion.play.simulator.kernel.mapped import choices as map_choices
from soterion.play.simulator.kernel.unmapped import choices
from soterion.play.simulator.orders import Order, action_fields, list_steps
from soterion.play.state.replay import replay
from soterion.rules.characters.health import is_awake, vitals
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.rulings import Rulings
from tests.support.random_fights import some_scene
from tests.support.same_dice import ROUNDS, EngineDice, Streams, simulated

FIGHTS = 2


class Engine:
    def __init__(self, table, book, fight):
        self.table, self.book, self.streams, self.rules = table, book, Streams(fight), Ruleset(book, table.rulings)

    def play(self, **fields):
        action, dice = read_action(fields, self.book), EngineDice(self.streams, bool(self.table.map))
        events = act(self.table, action, self.book, None, None, salt="", careful=False, earlier=dice)
        self.table = replay(self.table, events)

    def foes(self, who):
        return [each for each in self.table.characters if each.side != who.side and is_awake(each, self.rules)]

    def plain_slot(self, tactics):
        fight = self.table.fight
        who, action = self.table[fight.slot.actor], fight.slot.kind == "action"
        lost = fight.fighter(who.id).lost_attack and (action or self.rules.rulings.lost_attack == "next-slot")
        foes = self.foes(who)
        if lost or not foes or who.state.preventing("attacking"):
            way_out = action and any(each.escape for each in who.state.conditions)
            self.play(do="escape" if way_out else "pass", actor=who.name)
            return
        target = {
            "first-standing": lambda: foes[0],
            "weakest-first": lambda: min(foes, key=lambda each: vitals(each, self.rules).health),
            "random": lambda: foes[self.streams[who.name, "whim"].roll(len(foes), "") - 1],
        }[tactics[who.side]]()
        usable = [each.name for each in who.wielded if shots_left(who, each, self.rules) != 0]
        weapon = {"weapon": [*usable, "unarmed"][0]} if action else {}
        self.play(do="attack", actor=who.name, target=target.name, **weapon)

    def to_the_end(self, one_slot):
        def contested():
            return len({who.side for who in self.table.characters if is_awake(who, self.rules)}) > 1

        rounds = 0
        while contested() and rounds < ROUNDS:
            rounds, this = rounds + 1, self.table.fight.round
            while self.table.fight.round == this:
                assert self.table.fight.slot, "nobody can act, so the fight cannot be compared; choose another seed"
                one_slot()
        ends = [vitals(who, self.rules) for who in self.table.characters]
        return rounds, [(each.health, each.core, each.dead, each.dying) for each in ends]


class Script(defaultdict):
    """What the simulator did in each slot, as the engine's actions."""

    def __init__(self, built, table, patch):
        super().__init__(list)
        self.built, self.table, arena = built, table, built.arena
        self.first_round = table.fight.round if table.fight else 1
        comes, make, attack, go_to = fights.comes, slots.make, slots.attack, slots.go_to

        def coming(_, who, slot):
            place = next(at for at, each in enumerate(arena.slots) if each is slot)
            self.slot, self.made = (arena.round + self.first_round - 1, built.slots[place]), False
            return comes(_, who, slot)

        def making(_, who, at):
            self.note(who, at, arena.target)
            self.made = True
            make(_, who, at)
            self.made = False

        def attacking(_, who, move, target):
            if not self.made:
                self.note(who, next(at for at, each in enumerate(arena.moves) if each is move), target.place)
            attack(_, who, move, target)

        def going(_, who, goal):
            self[self.slot] += list_steps(built, table, who.place, goal)
            go_to(_, who, goal)

        patch.setattr(fights, "comes", coming)
        for name, spy in {"make": making, "attack": attacking, "go_to": going}.items():
            patch.setattr(slots, name, spy)

    def note(self, who, move, target):
        fields = action_fields(self.built, self.table, who.place, Order(move, target, aim=self.built.arena.aim))
        # The simulator has a wall stop a flying weapon at the last whole foot, and the engine just short of it.
        self[self.slot].append(fields | ({"force": True} if self.table.map and fields["do"] == "pick-up" else {}))

    def follow(self, engine):
        due = engine.table.fight.round, engine.table.fight.slot
        who = engine.table[due[1].actor]
        assert due in self or not engine.foes(who), "the simulator gave no such slot"
        for fields in self.pop(due, [{"do": "pass", "actor": who.name}]):
            ran = fields["do"] == "pass" and (engine.table.fight.round, engine.table.fight.slot) != due
            if not ran:
                engine.play(**fields)


def caught(table, seed):
    random, names = Random(seed), [who.name for who in table.characters]
    return {
        "surprised": random.sample(names, random.choice([0, 0, 1])),
        "at_risk": random.sample(names, random.choice([0, 0, 2])),
    }


def plain_tactics(sides, seed):
    random = Random(seed)
    return {side: random.choice(["first-standing", "weakest-first", "random"]) for side in sides}


def same_by_its_own_choices(table, book, tactics, start):
    built = Simulation(table, book, tactics=tactics, **start).built
    for fight in range(FIGHTS):
        engine = Engine(table, book, fight)
        if not table.fight:
            engine.play(do="start-fight", **start)
        expected = engine.to_the_end(lambda engine=engine: engine.plain_slot(tactics))
        with pytest.MonkeyPatch.context() as patch:
            assert simulated(built, fight, patch) == expected


def same_by_the_simulators_choices(table, book, tactics, start, fights=FIGHTS):
    """The engine refuses any move that is not legal. Gives the moves made, and each table on the way."""
    built, made, passed = Simulation(table, book, tactics=tactics, **start).built, set(), []
    for fight in range(fights):
        with pytest.MonkeyPatch.context() as patch:
            script = Script(built, table, patch)
            found = simulated(built, fight, patch)
        made |= {fields["do"] for each in script.values() for fields in each}
        engine = Engine(table, book, fight)
        if not table.fight:
            engine.play(do="start-fight", **start)
        expected = engine.to_the_end(lambda e=engine, s=script: (passed.append(e.table), s.follow(e)))
        assert (found, dict(script)) == (expected, {})
    return made, passed


@pytest.mark.parametrize("seed", range(50))
def test_plain_attacks_in_a_new_fight(seed):
    table, book, sides = some_scene(seed, with_a_pack=seed % 2)
    same_by_its_own_choices(table, book, plain_tactics(sides, seed), caught(table, seed))


@pytest.mark.parametrize("seed", range(100, 130))
def test_plain_attacks_in_a_fight_under_way(seed):
    (table, book, sides), random = some_scene(seed, with_a_pack=seed % 2), Random(seed)
    engine, tactics = Engine(table, book, "before"), plain_tactics(sides, seed)
    engine.play(do="start-fight", **caught(table, seed))
    for _ in range(random.randint(0, 6)):
        if engine.table.fight.slot:
            engine.plain_slot(tactics)
    engine.play(do="set-initiative", actor=random.choice(table.characters).name, count=random.randint(0, 9))
    fight = engine.table.fight.with_fighter(random.choice(table.characters).id, lost_attack=True)
    same_by_its_own_choices(replace(engine.table, fight=fight), book, tactics, {})


def moves_made_alike(seed, **scene):
    table, book, sides = some_scene(seed, **{"with_a_pack": seed % 4, "on_a_map": seed % 2 == 0} | scene)
    chosen = dict.fromkeys(sides, "best") | ({"foes": "weakest-first"} if seed % 5 == 0 else {})
    with pytest.MonkeyPatch.context() as patch:
        if seed % 7:  # A sensible fighter would never make some moves.
            random = Random(seed)
            for module in (choices, map_choices):
                patch.setattr(module, "worth", lambda *_: 100 * random.random())
            for name in ("ability_worth", "grapple_worth"):
                patch.setattr(choices, name, lambda *_: 100 * random.random())
            patch.setattr(choices, "_FAR_BEHIND", 0)
        made, passed = same_by_the_simulators_choices(table, book, chosen, caught(table, seed), 1)
        if passed:  # And from the middle, with its grips, aims, conditions and spent pools.
            made |= same_by_the_simulators_choices(Random(seed).choice(passed), book, chosen, {}, 1)[0]
    return made


def test_every_move_that_best_can_make():
    made = set().union(*map(moves_made_alike, range(200, 240)))
    assert made == {
        *("attack", "spin-attack", "critical-shot", "loose", "lay-out-arrows", "rapid-shot", "use", "first-aid"),
        *("disarm", "wrestle", "keep-grip", "escape", "draw", "pick-up", "move", "door", "pass"),
    }


def test_poor_light_bad_ground_pits_windows_and_locks():
    seeds = (409, 410, 416, 422, 431, 434)  # quick ones, with climbs and doors among them
    made = set().union(*(moves_made_alike(seed, on_a_map=True, in_a_dungeon=True) for seed in seeds))
    assert made >= {"attack", "use", "move", "door", "check"}


@pytest.mark.parametrize("seed", range(501, 505))
def test_a_dark_scene_with_no_map(seed):
    table, book, sides = some_scene(seed, with_a_pack=seed % 2, in_a_dungeon=True)
    same_by_its_own_choices(table, book, plain_tactics(sides, seed), caught(table, seed))


@pytest.mark.parametrize("seed", range(300, 311))
def test_the_compiled_loop_plays_as_the_plain_one(seed, monkeypatch):
    assert compiled_loop(), "python -m soterion.forecast.compiled"
    table, book, sides = some_scene(
        seed, with_a_pack=seed % 4, on_a_map=seed % 3 == 1 or seed > 308, in_a_dungeon=seed > 307
    )
    tactics = "best" if seed % 4 else plain_tactics(sides, seed)
    compiled = Simulation(table, book, tactics=tactics, **caught(table, seed)).run(25, seed)
    monkeypatch.setattr(Runner, "_load_compiled_if_wanted", lambda _: None)
    monkeypatch.setattr(Runner, "batch_size", 7)
    assert Simulation(table, book, tactics=tactics, **caught(table, seed)).run(25, seed) == compiled


@pytest.mark.parametrize("seed", range(320, 326))
def test_the_loop_for_the_common_case_plays_as_the_plain_one(seed, monkeypatch):
    table, book, sides = some_scene(seed, with_a_pack=True)
    cast = tuple(who for who in table.characters if who.side in sides[:2])
    simulation = Simulation(replace(table, characters=cast, rulings=Rulings()), book)
    assert compiled_loop()
    assert is_common(simulation.built.arena)
    compiled = simulation.run(40, seed)
    monkeypatch.setattr(Runner, "_load_compiled_if_wanted", lambda _: None)
    assert simulation.run(40, seed) == compiled
