"""Turning a table into an `Arena`."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import product
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.play.simulator import codes, dice_tables
from soterion.play.simulator.arena import Arena, Borne, Fighter, Side, Tally
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.figures import Supply
from soterion.play.simulator.kernel.fights import set_up
from soterion.play.simulator.kit_moves import OPENINGS, Label
from soterion.play.simulator.kits import Kits, Needs
from soterion.play.simulator.line_up import LineUp
from soterion.play.simulator.parts import TOO_VARIED, Parts, added
from soterion.play.simulator.records import Blow, Move, Pair, Settings, Span
from soterion.play.simulator.threat import size_up
from soterion.play.state import fight as fights
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import pools_left
from soterion.rules.characters.health import health_pool, is_awake, vitals
from soterion.rules.characters.scores import modifier
from soterion.rules.characters.state import Condition, State
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.checks.skills import distraction
from soterion.rules.combat import slots
from soterion.rules.combat.attacks import size_bonus
from soterion.rules.combat.distances import margin
from soterion.rules.combat.grappling import seasoning
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute, Size
from soterion.space.points import length

_FIXED = {codes.PASS: "pass", codes.ESCAPE: "escape", codes.KEEP_GRIP: "keep-grip"}
_SIZED = [Character.model_construct(name="", size=each) for each in Size]
_NO_BEARING_ON_MOVES = {"name", "state", "purse", "notes", "health_pool", "encounter", "hidden", "open", "experience"}


def taking_part(table: Table) -> tuple[Character, ...]:
    """Return the characters in the current fight, or those who would be in a new one."""
    fight, here = table.fight, (who for who in table.characters if not who.state.away)
    return tuple(
        who
        for who in here
        if (fight.fighter(who.id) if fight else not (who.hidden or who.bystander or table.is_elsewhere(who)))
    )


@dataclass(frozen=True)
class Cast:
    """Who fights, and how. Characters are given by id."""

    fighters: tuple[Character, ...]
    tactics: Mapping[str, int]
    """By side."""
    surprised: frozenset[str] = frozenset()
    at_risk: frozenset[str] = frozenset()
    advised: str | None = None

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.fighters))


@dataclass(frozen=True)
class Built:
    arena: Arena
    cast: Cast
    labels: dict[int, Label] = field(repr=False)
    """By the move's place."""
    slots: list[fights.Slot]
    """As `arena.slots` lists them."""


def build(table: Table, rules: Ruleset, cast: Cast) -> Built:
    """Build the arena for the current fight from its present slot, or else for a new fight."""
    return _Builder(table, rules, cast).built()


def _layings(who: Character) -> list[tuple[Condition, int]]:
    """Return each stage of each condition with the rounds until it ends. 0 means that it never does."""
    found = []
    for condition in who.state.conditions:
        ends = 0
        for stage in condition.stages:
            ends = ends + stage.rounds if stage.rounds else 0
            found.append((stage, ends))
    return found


class _Builder:
    def __init__(self, table: Table, rules: Ruleset, cast: Cast) -> None:
        self.table, self.rules, self.cast = table, rules, cast
        self.places = {who.id: at for at, who in enumerate(cast.fighters)}
        self.parts, self.labels = Parts(rules), {at: Label(do) for at, do in _FIXED.items()}
        self.parts.moves += [Move(kind, attacks=False, whole_round=kind == codes.KEEP_GRIP) for kind in _FIXED]
        tied = sorted(cast.fighters, key=lambda who: -slots.tie_break(who, rules))
        new = (fights.Fighter(actor=who.id, count=0, surprised=who.id in cast.surprised) for who in tied)
        self.states = {it.actor: it for it in (table.fight.fighters if table.fight else new) if it.actor in self.places}
        self.mapped = sum(bool(table.at(who)) for who in cast.fighters) > 1
        self.supplies: list[int] = []

    def built(self) -> Built:
        cast, parts, size = self.cast, self.parts, len(self.cast.fighters)
        conditions = [each for who in cast.fighters for each in self._conditions(who)]
        kits = self._kits()
        effects = parts.effects()
        for each in dict.fromkeys(kits):
            each.finish()
        placed = ((state, self.places[key]) for key, state in self.states.items())
        line_up = LineUp(
            ((it, at, cast.sides.index(cast.fighters[at].side), kits[at]) for it, at in placed), self.rules
        )
        opening = line_up.rest_of_the_round(self.table.fight) if self.table.fight else []
        to_act = {slot.actor for at in opening if (slot := line_up.slots[at]).kind is SlotKind.ACTION}
        starts = [
            self._fighter(who, own, line_up.spans[who.id], acted=bool(self.table.fight) and who.id not in to_act)
            for who, own in zip(cast.fighters, kits, strict=True)
        ]
        sized = {who.size: who for who in cast.fighters}
        arena = Arena(
            settings=self._settings(),
            headcount=size,
            side_count=len(cast.sides),
            slot_count=len(line_up.slots),
            opening_count=len(opening) if self.table.fight else NONE,
            longest_delay=max(slot.delay for slot in line_up.records),
            mapped=self.mapped,
            may_be_steady=self._may_be_steady(),
            sizes_matter=any(size_bonus(*pair).total for pair in product(sized.values(), repeat=2)),
            counts_shots=bool(self.supplies),
            rounds_end_quietly=not any(who.surprised or who.at_risk for who in starts)
            and all(kit.round_end.first == kit.round_end.last for kit in parts.kits),
            fighters=[copy(each) for each in starts],
            starts=starts,
            sides=[Side(cast.tactics[side]) for side in cast.sides],
            kits=parts.kits,
            moves=parts.moves,
            later_moves=parts.later_moves,
            checks=parts.checks,
            steps=parts.steps,
            costs=parts.costs,
            dice_groups=parts.dice_groups,
            effects=effects,
            pairs=parts.pairs,
            distractions=self._distractions(),
            slots=line_up.records,
            opening_order=opening,
            conditions=[Borne() for _ in conditions],
            start_conditions=conditions,
            supplies=list(self.supplies),
            start_supplies=self.supplies,
            blows=[Blow()] * size * size,
            detours=self._detours(),
            size_bonuses=[size_bonus(*pair).total for pair in product(_SIZED, repeat=2)],
            sums=dice_tables.SUMS,
            earned=dice_tables.EARNED,
            chances=dice_tables.chances(),
            qualities=dice_tables.qualities(self.rules.rulings.margin_per_damage),
            order=[0] * (len(line_up.slots) + 1),
            steady_order=[0] * (len(line_up.slots) + 1),
            foes=[0] * codes.FOES * len(cast.sides),
            tallies=[Tally() for _ in starts],
        )
        set_up(arena, 1)
        if codes.BEST in cast.tactics.values():
            size_up(arena)
        return Built(arena, cast, self.labels, line_up.slots)

    def _may_be_steady(self) -> bool:
        cast = self.cast
        choosy = {codes.BEST} if len(cast.sides) == 2 else {codes.BEST, codes.WEAKEST_FIRST}
        eventful = self.mapped or self.parts.steps or cast.advised or self.rules.rulings.extra_dice_chain
        return not eventful and choosy.isdisjoint(cast.tactics.values())

    def _conditions(self, who: Character) -> list[Borne]:
        borne = [Borne(self.parts.effect(each), rounds) for each, rounds in _layings(who)]
        if len(borne) > limits.CONDITIONS:
            raise BadInput(TOO_VARIED)
        return borne + [Borne()] * (limits.CONDITIONS - len(borne))

    def _kits(self) -> list[Kits]:
        cast, shared, found = self.cast, dict[object, Kits](), []
        # Those who play `best` judge a foe by all that it can do, since they cannot know its tactic.
        chooses = codes.BEST in cast.tactics.values()
        disarming = {who.side for who in cast.fighters if chooses and (who.rank("disarm") or who.id == cast.advised)}
        for who in cast.fighters:
            needs = Needs(
                chooses=chooses,
                advised=who.id == cast.advised,
                may_be_disarmed=bool(disarming - {who.side}),
                aiming=bool(self.states[who.id].aim),
                surprise=self.states[who.id].surprised or who.id in cast.at_risk,
                mapped=self.mapped,
            )
            key = needs, who.without_ids().model_dump_json(exclude=_NO_BEARING_ON_MOVES, exclude_defaults=True)
            if key not in shared:
                shared[key] = Kits(who.but(state=State()), self.parts, self.labels, needs)
            found.append(shared[key])
        return found

    def _supply(self, who: Character, supply: Supply) -> int:
        kind, which = supply
        if kind == "pool":
            return pools_left(who, self.rules.book).get(str(which), 0)
        if isinstance(which, frozenset):
            return sum(item.quantity for item in who.gear if item.name in which)
        assert isinstance(which, int)
        return who.weapons[which].count or 0

    def _fighter(self, who: Character, kits: Kits, own_slots: Span, *, acted: bool) -> Fighter:
        rules, state, now, at = self.rules, self.states[who.id], vitals(who, self.rules), self.table.at(who)
        grip = who.state.grip if who.state.grip and who.state.grip.by in self.places else None
        return Fighter(
            place=self.places[who.id],
            side=self.cast.sides.index(who.side),
            tactic=self.cast.tactics[who.side],
            size=who.size.step,
            pool=health_pool(who, rules),
            full_core=now.full_core,
            strength=modifier(who, Attribute.STRENGTH, rules).value,
            seasoning=seasoning(who, rules).total,
            supplies=added(self.supplies, (self._supply(who, each) for each in kits.supplies)),
            slots=own_slots,
            at_stake=who.in_party and not now.dead,
            at_risk=who.id in self.cast.at_risk - self.cast.surprised and is_awake(who, rules),
            next_count=state.next_count or 0,
            has_next_count=state.next_count is not None,
            placed=bool(at) and self.mapped,
            margin=float(margin(who, rules)),
            health=now.health,
            core=now.core,
            stable=now.stable,
            dead=now.dead,
            up=is_awake(who, rules),
            kit=kits.first,
            count=state.count,
            surprised=state.surprised,
            opening=OPENINGS[state.opening],
            lost_attack=state.lost_attack,
            laid_out=who.state.arrows_laid_out,
            aim=self.places.get(state.aim.target, NONE) if state.aim else NONE,
            held_by=self.places[grip.by] if grip else NONE,
            locked=bool(grip and grip.kind == "lock"),
            grip_margin=grip.margin if grip else 0,
            conditions=len(_layings(who)),
            x=float(at[0] if at else 0),
            y=float(at[1] if at else 0),
            moved=float(state.moved),
            motion=state.motion.step if at else codes.STILL,
            acted_in=int(acted),
        )

    def _detours(self) -> list[int]:
        """Estimate each way round a wall as twice the straight line. Real routes would take seconds."""
        places, size = [self.table.at(who) for who in self.cast.fighters], len(self.cast.fighters)
        detours, ground = [0] * size * size, self.table.map
        for one, here in enumerate(places if self.mapped else ()):
            for other, there in enumerate(places[:one]):
                if ground and here and there and ground.barriers.blocks(here, there):
                    detours[one * size + other] = detours[other * size + one] = round(length(here, there)) + 1
        return detours

    def _distractions(self) -> list[Pair]:
        rules, skill = self.rules, self.rules.book.skills["concentration"]
        ends = sorted(filter(None, (row.up_to_damage for row in rules.book.situations_of(skill).values())))
        return [Pair(end, climb_ladder(distraction(end, skill, rules), (), rules).total) for end in (*ends, 2**62)]

    def _settings(self) -> Settings:
        rulings = self.rules.rulings
        same: dict[str, Any] = {
            it.name: getattr(rulings, it.name) for it in fields(Settings) if hasattr(rulings, it.name)
        }
        return Settings(
            **same,
            death_is_beyond=rulings.death_at == "beyond",
            loses_any_slot=slots.loses_attack(SlotKind.SECOND_ATTACK, self.rules),
            initiative=self.parts.dice(rulings.initiative_dice),
            surprise_number=slots.SURPRISE.total,
            first_aid_number=climb_ladder(rulings.first_aid_difficulty, (), self.rules).total,
        )
