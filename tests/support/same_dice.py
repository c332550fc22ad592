"""Giving the engine and the simulator the same dice."""

from collections import defaultdict

from soterion.dice.rolls import ExtraDice, roll_check
from soterion.dice.sources import SeededDice
from soterion.play.draft.dice import ActionDice
from soterion.play.simulator.kernel import abilities, dice, fights, moves, rolls, steady, tactics
from soterion.play.simulator.kernel.stages import sums

ROUNDS = 12


class Streams(defaultdict):
    """Each fighter has dice of its own, and others with which it picks a target."""

    def __init__(self, fight):
        self.fight = fight

    def __missing__(self, key):
        return self.setdefault(key, SeededDice(f"{self.fight} {key}"))


class EngineDice(ActionDice):
    def __init__(self, streams, mapped):
        super().__init__(None)
        self.streams, self.mapped, self.roller = streams, mapped, None

    def of(self, roller, sight=None):
        self.roller = roller.name
        return self

    def roll(self, sides, purpose):
        unfollowed = purpose.endswith("flies") and not self.mapped
        return 1 if unfollowed else self.streams[self.roller].roll(sides, purpose)


def simulated(built, fight, patch, rounds=ROUNDS):
    """One fight in the simulator, on the engine's dice."""
    arena, streams, names = built.arena, Streams(fight), [who.name for who in built.cast.fighters]

    def check_total(_, who, extra):
        roll = roll_check(streams[names[who.place]], list(ExtraDice)[extra], "")
        return dice.FUMBLED if roll.fumble else roll.total

    def whim(who, count):
        return streams[names[who.place], "whim"].roll(count, "") - 1

    def target_for(_, slot, luck):
        number = whim(arena.fighters[slot.fighter], arena.sides[slot.side].foes)
        return tactics.foe(arena, arena.fighters[slot.fighter], number).place

    for module in (abilities, moves, rolls):
        patch.setattr(module, "check_total", check_total)
    for module in (fights, steady):
        patch.setattr(module, "ROUNDS", rounds)
    for module in (dice, moves):
        patch.setattr(module, "one_of", lambda who, sides: streams[names[who.place]].roll(sides, "") - 1)
    patch.setattr(sums, "tend_the_dying", lambda *_: None)
    patch.setattr(tactics, "one_of", whim)
    patch.setattr(steady, "total_for", lambda _, slot, luck: check_total(_, arena.fighters[slot.fighter], slot.extra))
    patch.setattr(steady, "target_for", target_for)
    fights.play_fights(arena, 1, 1)
    return arena.round, [(who.health, who.core, who.dead, fights.is_dying(who)) for who in arena.fighters]
