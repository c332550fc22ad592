"""Thousands of fights, stepped together slot by slot. A row is a fight, and a column a fighter."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soterion.dice.notation import parse
from soterion.forecast.luck import FUMBLED, Indexes, Luck
from soterion.forecast.tables import Phase, Tables
from soterion.forecast.tactics import Tactic
from soterion.rules.characters.health import Vitals

Array = NDArray[Any]
DRAW = -1
_FEW = 12  # up to this many fighters, every set of those standing fits in a lookup table
_SWING_BITS = 16
_VITALS = ("health", "core", "full_core", "stable", "dead")


@dataclass(frozen=True)
class Outcomes:
    """How a batch ended. The tables have a row for each fighter."""

    fights: Indexes
    winner: Array
    rounds: Array
    vitals: Vitals


class Arena:
    """What all batches of one forecast share."""

    def __init__(self, tables: Tables, tactics: Sequence[Tactic]) -> None:
        self.tables = tables
        self.tactic = np.array([list(Tactic).index(tactics[side]) for side in tables.side])
        self.tactics = set(tactics)
        self.by_lookup = tables.size <= _FEW and self.tactics == {Tactic.FIRST_STANDING}
        self.dice = parse(tables.rules.rulings.initiative_dice)
        self._lookups: dict[Phase, tuple[Indexes, Indexes, Indexes]] = {}

    @cached_property
    def standing_sets(self) -> Array:
        """Row n says who stands when the bits of n do."""
        return ((np.arange(2**self.tables.size)[:, None] >> np.arange(self.tables.size)) & 1).astype(bool)

    @cached_property
    def verdicts(self) -> tuple[Array, Array]:
        return self.verdict(self.standing_sets)

    def verdict(self, standing: Array) -> tuple[Array, Array]:
        """Whether each fight is over, and the side that stands."""
        side = self.tables.side
        first = side[standing.argmax(axis=1)]
        return ~(standing & (side != first[:, None])).any(axis=1), np.where(standing.any(axis=1), first, DRAW)

    def first_standing(self, open_to: Array) -> Indexes:
        first: Indexes = open_to.argmax(axis=1)
        return np.where(open_to[np.arange(len(first)), first], first, self.tables.size)

    def lookup(self, phase: Phase) -> tuple[Indexes, Indexes, Indexes]:
        """By who stands and which swing it is: the target, the damage row, and what the target's fall takes off."""
        if phase not in self._lookups:
            standing, swings = self.standing_sets, np.arange(len(phase.actors))
            open_to = standing[:, None, :] & self.tables.foes[phase.actors] & standing[:, phase.actors, None]
            targets = self.first_standing(open_to.reshape(-1, self.tables.size)).reshape(len(standing), -1)
            falls = np.where(targets < self.tables.size, len(swings) << targets, 0)
            self._lookups[phase] = targets.ravel(), phase.rows[swings, targets, 0, 0].ravel(), falls.ravel()
        return self._lookups[phase]


class Batch:
    def __init__(self, arena: Arena, luck: Luck, fights: int) -> None:
        self.arena, self.luck, self.tables = arena, luck, arena.tables
        tables, self.size = arena.tables, arena.tables.size
        self.rulings = tables.rules.rulings
        start = {part: np.array([getattr(each, part) for each in tables.start]) for part in _VITALS}
        self.start = {part: each if each.dtype == bool else each.astype(np.int16) for part, each in start.items()}
        # What each can still take before dropping. The spare column takes the blows that have no target.
        self.full = np.append(self.start["health"] * tables.awake, 1).astype(np.int16)
        self.rows: dict[str, Array] = {
            "fights": np.arange(fights),
            "left": np.tile(self.full, (fights, 1)),
            "rounds_down": np.zeros((fights, self.size + 1), np.int16),
        }
        if tables.wounds_each_round:
            self.rows |= {part: np.tile(each, (fights, 1)) for part, each in self.start.items()}
        if not self.rulings.nonlethal_harms_core:
            self.rows["gently"] = np.zeros((fights, self.size + 1), bool)
        if arena.by_lookup:
            self.rows["standing"] = np.full(fights, self._bits(tables.awake))
        self.order = np.zeros((0, fights), np.intp)
        self.ended: list[dict[str, Array]] = []

    def play(self, stop: Event | None = None) -> Outcomes:
        previous = None
        self._retire(0, last=False)
        for number, phase in enumerate(self.tables.phases):
            if not len(self.rows["fights"]):
                break
            if stop and stop.is_set():
                raise CancelledError
            if phase is not previous or self.rulings.initiative_each_round:
                self._line_up(phase, number)
            if self.arena.by_lookup and phase.rows.shape[-1] == 1:
                self._round_by_lookup(phase, number)
            else:
                self._round(phase, number)
            self._end_round(phase)
            self._retire(number + 1, last=number + 1 == len(self.tables.phases))
            previous = phase
        return self._outcomes()

    def _bits(self, standing: Array) -> Array:
        bits: Array = standing @ (1 << np.arange(self.size))
        return bits

    def _line_up(self, phase: Phase, number: int) -> None:
        """Put each fight's swings in order: by count, and then as the plan lists them."""
        rows, planned = self.rows, phase.planned
        if not number or self.rulings.initiative_each_round:
            rows["counts"] = (
                self.luck.initiative(self.arena.dice, number, rows["fights"], self.size) + self.tables.initiative
            )
        for fighter, count in enumerate(planned.counts):
            if count is not None:
                rows["counts"][:, fighter] = count
        keys = (phase.delays - rows["counts"].take(phase.actors, axis=1)) << _SWING_BITS
        keys |= np.arange(len(phase.actors), dtype=np.int32)
        keys.sort(axis=1)
        self.order = keys.T.astype(np.uint16, order="C")
        if not self.rulings.initiative_each_round and phase is self.tables.phases[-1]:
            del rows["counts"]

    def _round_by_lookup(self, phase: Phase, number: int) -> None:
        rows, damage = self.rows, self.tables.damage
        targets, starts, falls = self.arena.lookup(phase)
        left, fights = rows["left"].ravel(), rows["fights"]
        base, standing = np.arange(0, len(left), self.size + 1), rows["standing"] * len(phase.actors)
        for swings in self.order:
            key = standing + swings
            at, row = targets.take(key), starts.take(key)
            at += base
            row += self.luck.totals(phase.extra, number, swings, fights)
            left[at] = after = left.take(at) - damage.take(row)
            standing -= falls.take(key) * (after <= 0)
            if "gently" in rows:
                rows["gently"].ravel()[at] = phase.nonlethal[swings]
        if len(phase.actors):
            rows["standing"] = standing // len(phase.actors)

    def _round(self, phase: Phase, number: int) -> None:
        rows, tables = self.rows, self.tables
        left, standing = rows["left"], rows["left"][:, :-1] > 0
        base = np.arange(0, standing.size, self.size)
        caught = self._caught() if phase.rows.shape[-1] > 1 else None
        for column in self.order:
            live = np.flatnonzero(standing.ravel().take(base + phase.actors.take(column)))
            swings, fights = column.take(live).astype(np.intp), rows["fights"].take(live)
            actors = phase.actors.take(swings)
            open_to = standing.take(live, axis=0) & tables.foes.take(actors, axis=0)
            targets = self._targets(open_to, live, actors, number, swings)
            own, theirs = (0, 0) if caught is None else (caught[live, actors], caught[live, targets])
            row = phase.rows[swings, targets, own, theirs] + self.luck.totals(phase.extra, number, swings, fights)
            left[live, targets] = after = left[live, targets] - tables.damage.take(row)
            fallen = np.flatnonzero(after <= 0)
            standing[live[fallen], targets[fallen]] = False
            if "gently" in rows:
                rows["gently"][live, targets] = phase.nonlethal[swings]
        if self.arena.by_lookup:
            rows["standing"] = self._bits(standing)

    def _caught(self) -> Array:
        fights = self.rows["fights"]
        caught = np.zeros((len(fights), self.size + 1), np.intp)
        for fighter, check in self.tables.noticing.items():
            totals = self.luck.noticing(check.extra, fighter, fights)
            caught[:, fighter] = (totals == FUMBLED) | (totals.astype(np.intp) < check.needed)
        return caught

    def _targets(self, open_to: Array, live: Indexes, actors: Indexes, number: int, swings: Indexes) -> Indexes:
        arena = self.arena
        for code, tactic in enumerate(Tactic):
            if tactic is not Tactic.FIRST_STANDING and tactic in arena.tactics:
                these = np.flatnonzero(arena.tactic.take(actors) == code)
                among = open_to.take(these, axis=0)
                if tactic is Tactic.WEAKEST_FIRST:
                    health = np.where(
                        among, self.rows["left"].take(live[these], axis=0)[:, :-1], np.iinfo(np.int16).max
                    )
                    open_to[these] = among & (health == health.min(axis=1, keepdims=True))
                else:
                    so_far = among.cumsum(axis=1, dtype=np.int16)
                    whims = self.luck.whims(number, swings[these], self.rows["fights"][live[these]])
                    open_to[these] = among & (so_far > (whims * so_far[:, -1]).astype(np.int16)[:, None])
        return arena.first_standing(open_to)

    def _end_round(self, phase: Phase) -> None:
        rows = self.rows
        if not self.tables.wounds_each_round:
            rows["rounds_down"] += rows["left"] <= 0
            return
        was = Vitals(*(rows[part] for part in _VITALS))
        gently = rows["gently"][:, :-1] if "gently" in rows else False
        now = was.hurt(was.health * was.awake(self.rulings) - rows["left"][:, :-1], self.rulings, nonlethal=gently)
        now = now.bled(self.rulings).hurt(np.array(phase.planned.poison, np.int16) * ~now.dead, self.rulings)
        rows |= {part: getattr(now, part) for part in _VITALS}
        rows["left"][:, :-1] = now.health * now.awake(self.rulings)
        if self.arena.by_lookup:
            rows["standing"] = self._bits(rows["left"][:, :-1] > 0)

    def _retire(self, rounds: int, *, last: bool) -> None:
        """Set the finished fights aside."""
        rows, arena = self.rows, self.arena
        if arena.by_lookup:
            over, winner = (each.take(rows["standing"]) for each in arena.verdicts)
        else:
            over, winner = arena.verdict(rows["left"][:, :-1] > 0)
        if last:
            over, winner = np.ones_like(over), np.where(over, winner, DRAW)
        done = np.flatnonzero(over)
        if len(done):
            going = np.flatnonzero(~over)
            ended = {name: each.take(done, axis=0) for name, each in rows.items() if name not in ("counts", "standing")}
            self.ended.append(ended | {"winner": winner.take(done), "rounds": np.full(len(done), rounds)})
            self.rows = {name: each.take(going, axis=0) for name, each in rows.items()}
            self.order = self.order.take(going, axis=1)

    def _outcomes(self) -> Outcomes:
        ended = {name: np.concatenate([each[name] for each in self.ended]) for name in self.ended[0]}

        def by_fighter(name: str) -> Array:
            return np.ascontiguousarray(ended[name][:, : self.size].T)

        if self.tables.wounds_each_round:
            now = Vitals(*map(by_fighter, _VITALS))
        else:
            was = Vitals(*(self.start[part][:, None] for part in _VITALS))
            gently = by_fighter("gently") if "gently" in ended else False
            now = was.hurt(self.full[:-1, None] - by_fighter("left"), self.rulings, nonlethal=gently)
            now = now.bled(self.rulings, by_fighter("rounds_down"))
        return Outcomes(ended["fights"], ended["winner"], ended["rounds"], now)
