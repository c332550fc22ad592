"""Turning a table into an `Arena`."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, fields, replace
from itertools import product
from math import cos, radians
from typing import Any

from soterion.play.map.placing import place_with_sides
from soterion.play.simulator import codes
from soterion.play.simulator.arena import Arena, Borne, Side, Tally
from soterion.play.simulator.building import dice_tables
from soterion.play.simulator.building.figures import LIGHTS
from soterion.play.simulator.building.kit_moves import Label
from soterion.play.simulator.building.kits import Needs, build_all_kits
from soterion.play.simulator.building.line_up import LineUp
from soterion.play.simulator.building.parts import added
from soterion.play.simulator.building.starts import Cast, Starts, list_borne
from soterion.play.simulator.building.surveying import Survey, survey
from soterion.play.simulator.building.threat import size_up
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.ground import Ground
from soterion.play.simulator.kernel.stages.setting_up import set_up
from soterion.play.simulator.primitives import LANES
from soterion.play.simulator.records import Pair, Settings
from soterion.play.state import fight as fights
from soterion.play.state.table import Table
from soterion.play.views.light import find_scene_light
from soterion.rules.characters.character import Character
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.checks.skills import distraction
from soterion.rules.combat import slots
from soterion.rules.combat.archery import RAPID_SHOTS
from soterion.rules.combat.attacks import size_bonus
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light, Size

_SIZED = [Character.model_construct(name="", size=each) for each in Size]


def taking_part(table: Table) -> tuple[Character, ...]:
    """Return the characters in the current fight, or those who would be in a new one."""
    here = (who for who in table.characters if not who.state.away)
    if table.fight:
        fighting = {each.actor for each in table.fight.fighters}
        return tuple(who for who in here if who.id in fighting)
    return tuple(who for who in here if not (who.hidden or who.bystander or table.is_elsewhere(who)))


def is_mapped(table: Table, fighters: tuple[Character, ...]) -> bool:
    """Return whether a fight is on the map, which it is once two sides have somebody there."""
    return len({who.side for who in fighters if table.at(who)}) > 1


def with_all_placed(table: Table, fighters: tuple[Character, ...], rules: Ruleset) -> Table:
    """Put those who have no place in a fight on the map beside their own side, as the Narrator's Place would."""
    missing = [who for who in fighters if not table.at(who)]
    if not (table.map and missing and is_mapped(table, fighters)):
        return table
    return replace(table, map=place_with_sides(table.map, missing, table, rules))


@dataclass(frozen=True)
class Built:
    arena: Arena
    cast: Cast
    labels: dict[int, Label] = field(repr=False)
    """By the move's place."""
    slots: list[fights.Slot]
    """As `arena.slots` lists them."""
    starts: Starts = field(repr=False)
    survey: Survey | None = field(repr=False)


def build(table: Table, rules: Ruleset, cast: Cast) -> Built:
    """Build the arena for the current fight from its present slot, or else for a new fight."""
    return _Builder(with_all_placed(table, cast.fighters, rules), rules, cast).built()


class _Builder:
    def __init__(self, table: Table, rules: Ruleset, cast: Cast) -> None:
        self.table, self.rules, self.cast = table, rules, cast
        self.places = cast.places
        tied = sorted(cast.fighters, key=lambda who: -slots.tie_break(who, rules))
        new = (fights.Fighter(actor=who.id, count=0, surprised=who.id in cast.surprised) for who in tied)
        self.states = {it.actor: it for it in (table.fight.fighters if table.fight else new) if it.actor in self.places}
        self.mapped = is_mapped(table, cast.fighters)
        plan = table.map if self.mapped else None
        self.light = plan.light if plan else self._find_scene_light()
        self.adverse = self.light is not Light.BRIGHT or bool(plan and plan.scenery.ground)
        self.kits, self.parts, self.labels, self.effects, self.initiative = build_all_kits(self._list_needs(), rules)

    def built(self) -> Built:
        cast, parts, kits, size = self.cast, self.parts, self.kits, len(self.cast.fighters)
        conditions = [each for who in cast.fighters for each in list_borne(who, parts)]
        placed = ((state, self.places[key]) for key, state in self.states.items())
        line_up = LineUp(
            ((it, at, cast.sides.index(cast.fighters[at].side), kits[at]) for it, at in placed), self.rules
        )
        opening = line_up.rest_of_the_round(self.table.fight) if self.table.fight else []
        to_act = {slot.actor for at in opening if (slot := line_up.slots[at]).kind is SlotKind.ACTION}
        surveyed = survey(self.table, self.rules, cast.fighters) if self.mapped else None
        reader = Starts(cast, parts, kits, line_up.spans, surveyed)
        acted = self.places.keys() - to_act if self.table.fight else set()
        starts = [reader.read(self.table, who, self.states[who.id], acted=who.id in acted) for who in cast.fighters]
        ground = surveyed.ground if surveyed else Ground()
        sized = {who.size: who for who in cast.fighters}
        round_enders, members = [at for at, each in enumerate(kits) if each.ends_rounds], list[int]()
        sides = [
            Side(cast.tactics[side], added(members, (who.place for who in starts if who.side == at)))
            for at, side in enumerate(cast.sides)
        ]
        arena = Arena(
            **{each.name: getattr(ground, each.name) for each in fields(Ground)},
            settings=self._settings(),
            headcount=size,
            side_count=len(cast.sides),
            slot_count=len(line_up.slots),
            first_loose=sum(slot.kind != codes.LOOSE_SLOT for slot in line_up.records),
            opening_count=len(opening) if self.table.fight else NONE,
            mapped=self.mapped,
            adverse=self.adverse,
            ambient=LIGHTS.index(self.light),
            may_be_steady=self._may_be_steady(),
            sizes_matter=any(size_bonus(*pair).total for pair in product(sized.values(), repeat=2)),
            starts_bleeding=any(who.core < 0 for who in starts),
            counts_shots=bool(reader.supplies),
            may_surprise=any(who.surprised or who.at_risk for who in starts),
            round_ender_count=len(round_enders),
            round_enders=round_enders,
            fighters=[copy(each) for each in starts],
            starts=starts,
            ready=[copy(each) for each in starts],
            sides=sides,
            members=members,
            kits=list(parts.kits),
            moves=list(parts.moves),
            later_moves=parts.later_moves,
            checks=parts.checks,
            penalties=parts.penalties,
            steps=parts.steps,
            costs=parts.costs,
            dice_groups=parts.dice_groups,
            effects=self.effects,
            pairs=parts.pairs,
            distractions=self._distractions(),
            slots=line_up.records,
            opening_order=opening,
            conditions=[Borne() for _ in conditions],
            start_conditions=conditions,
            supplies=[*reader.supplies, 0],
            start_supplies=reader.supplies,
            ample=max([RAPID_SHOTS, *(each.needed for each in parts.costs)]),
            prices=reader.prices,
            size_bonuses=[size_bonus(*pair).total for pair in product(_SIZED, repeat=2)],
            first_totals=dice_tables.FIRST_TOTALS,
            sums=dice_tables.SUMS,
            earned=dice_tables.EARNED,
            chances=dice_tables.CHANCES,
            qualities=dice_tables.qualities(self.rules.rulings.margin_per_damage),
            order=[0] * (len(line_up.slots) + 1),
            slot_keys=[codes.LAST_KEY] * (len(line_up.slots) + LANES),
            due=[0] * (len(line_up.slots) + 1),
            ailing=[0] * (size + 1),
            foes=[0] * codes.FOES * len(cast.sides),
            ready_foes=[0] * codes.FOES * len(cast.sides),
            tallies=[Tally() for _ in starts],
        )
        set_up(arena, 1)
        if codes.BEST in cast.tactics.values():
            size_up(arena)
        return Built(arena, cast, self.labels, line_up.slots, reader, surveyed)

    def _find_scene_light(self) -> Light:
        """Return the light with no map, apart from the fighters' own, which may go out."""
        others = tuple(who for who in self.table.characters if who.id not in self.places)
        return find_scene_light(replace(self.table, characters=others), self.rules)

    def _may_be_steady(self) -> bool:
        cast = self.cast
        choosy = {codes.BEST} if len(cast.sides) == 2 else {codes.BEST, codes.WEAKEST_FIRST}
        eventful = (
            self.mapped or self.adverse or self.parts.steps or cast.advised or self.rules.rulings.extra_dice_chain
        )
        return not eventful and choosy.isdisjoint(cast.tactics.values())

    def _list_needs(self) -> Iterator[tuple[Character, Needs]]:
        cast = self.cast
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
                adverse=self.adverse,
            )
            yield who, needs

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
            behind_cosine=cos(radians(rulings.behind_degrees)),
            cone_cosine=cos(radians(rulings.cone_degrees / 2)),
            death_is_beyond=rulings.death_at == "beyond",
            loses_any_slot=slots.loses_attack(SlotKind.SECOND_ATTACK, self.rules),
            initiative=self.initiative,
            surprise_number=slots.SURPRISE.total,
            first_aid_number=climb_ladder(rulings.first_aid_difficulty, (), self.rules).total,
        )
