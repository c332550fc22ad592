"""Converting a character's rolls and abilities to simulator records. Every number comes from `rules`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from math import pi

from soterion.dice.rolls import ExtraDice
from soterion.play.simulator import codes
from soterion.play.simulator.building.parts import FOOTING_ROWS, Numbering, Parts, added
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.records import Cost, Dice, Move, Roll, Span, Step
from soterion.rules.abilities.conditions import condition_of
from soterion.rules.abilities.rolls import Casting, is_hostile, range_of, reaches_a_target, takes_effort
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, bonus_terms
from soterion.rules.checks.contests import Contest, contest
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.combat.attacks import Circumstances, Positions, guard, reach_of
from soterion.rules.equipment.inventory import quivers, shots_left
from soterion.rules.schema import steps
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.enums import Light, Motion, Reach
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.terms import Breakdown

Supply = tuple[str, object]
"""A pool by its id, gear by its names, a counted weapon by its place on the sheet, or where such a weapon lies."""
Contesting = Callable[[Circumstances, frozenset[str], Positions], Contest]

_WAYS = list(ExtraDice)
_AWARE = {motion: Circumstances(aware=True, motion=motion) for motion in Motion}
_OPEN_FIELD = Positions()
LIGHTS = (Light.BRIGHT, Light.DIM, Light.DARK)
"""In the order of their codes."""
_AREAS = {"burst": codes.BURST, "cone": codes.CONE, "line": codes.LINE}
SQUARE_FEET_A_FOE = 150
"""With no map, an area takes in one foe for so much ground, and at least two."""


@dataclass
class Figures:
    who: Character
    """With no wounds or conditions."""
    parts: Parts
    supplies: Numbering[Supply]
    surprise: bool
    """Whether it can be surprised in this fight."""
    mapped: bool
    adverse: bool
    """Whether there is poor light or bad ground in this fight."""

    def check(self, using: str) -> Roll:
        who, rules = self.who, self.parts.rules
        rolled = (attribute := ATTRIBUTES.get(using)) or rules.book.skill(using)
        usual = contest(who, rolled, Breakdown(), rules)
        caught = contest(who, rolled, Breakdown(), rules, surprised=True) if self.surprise else usual
        skill = NONE if attribute else self.parts.names[rules.book.skill(using).id]
        return Roll(usual.bonus.total, _WAYS.index(usual.extra), skill, caught.needed - usual.needed)

    def attack_roll(self, skill: str, against_itself: Contesting, *, armor_counts: bool = True) -> Roll:
        """Return an attack's roll against any target: that against the attacker, less the attacker's own guard."""
        usual = against_itself(_AWARE[Motion.STILL], frozenset(), _OPEN_FIELD)

        def loss(motion: Motion, surprised: frozenset[str], possible: bool) -> int:
            return against_itself(_AWARE[motion], surprised, _OPEN_FIELD).needed - usual.needed if possible else 0

        return Roll(
            bonus=guard(self.who, aware=True, rules=self.parts.rules, armor_counts=armor_counts).total - usual.needed,
            extra=_WAYS.index(usual.extra),
            skill=self.parts.names[skill],
            surprise=loss(Motion.STILL, frozenset({self.who.id}), self.surprise),
            walking=loss(Motion.WALKING, frozenset(), self.mapped),
            running=loss(Motion.RUNNING, frozenset(), self.mapped),
            sees_backs=self.mapped,
            penalties=self.parts.add_penalties(self._list_penalties(against_itself)) if self.adverse else NONE,
        )

    def _list_penalties(self, against_itself: Contesting) -> tuple[int, ...]:
        """Return what an attack loses to each light, motion and footing. They share a ladder, so do not simply add."""
        rows = self.parts.rules.book.situations["footing"]

        def needed(light: Light, motion: Motion, footing: str | None) -> int:
            positions = Positions(light=((self.who.id, light),), footing=rows[footing] if footing else None)
            return against_itself(_AWARE[motion], frozenset(), positions).needed

        # Only one of motion and footing counts for any one attack, which spares most of the work.
        usual = needed(Light.BRIGHT, Motion.STILL, None)
        by_motion = self.mapped and needed(Light.BRIGHT, Motion.RUNNING, None) != usual
        by_footing = self.mapped and needed(Light.BRIGHT, Motion.STILL, FOOTING_ROWS[-1]) != usual
        motions = [each if by_motion else Motion.STILL for each in Motion]
        footings = [each if by_footing else None for each in FOOTING_ROWS]
        cases = list(product(LIGHTS, motions, footings))
        numbers = {case: needed(*case) for case in {*cases, *((Light.BRIGHT, motion, None) for motion in motions)}}
        return tuple(
            numbers[light, motion, footing] - numbers[Light.BRIGHT, motion, None] for light, motion, footing in cases
        )

    def ammunition(self, weapon: Weapon) -> int:
        who, rules = self.who, self.parts.rules
        if reach_of(weapon, rules) is Reach.MELEE or shots_left(who, weapon, rules) is None:
            return NONE
        if carried := quivers(who, weapon, rules.book):
            return self.supplies["gear", frozenset(item.name for item in carried)]
        return self.supplies["weapon", who.weapons.index(weapon)]

    def lies_at(self, weapon: Weapon) -> int:
        return self.supplies["place", self.who.weapons.index(weapon)] if self.mapped else NONE

    def _costs(self, known: Known) -> list[Cost]:
        costs = [Cost(self.supplies["pool", pool], points, points) for pool, points in known.ability.cost.items()]
        if isinstance(goods := known.goods, Item) and goods in self.who.gear:
            costs.append(Cost(self.supplies["gear", frozenset({goods.name})], 1, known.consumed))
        elif isinstance(goods, Weapon) and goods.count:
            costs.append(Cost(self.supplies["weapon", self.who.weapons.index(goods)], 1, 0))
        return costs

    def ability(self, known: Known) -> Move:
        ability, parts = known.ability, self.parts
        start, area = len(parts.steps), ability.area
        # What runs by itself takes no account of the light, or of how its target is moving.
        own_steps = (replace(self, mapped=False, adverse=False) if ability.when else self)._steps(ability.steps)
        reach = area.feet - 1 if area and area.shape != "burst" else range_of(known, parts.rules)
        hostile = is_hostile(ability, parts.rules.book)
        aimed = [
            it for it, _ in steps.every_step(ability.steps) if it.on == "target" and not isinstance(it, steps.CheckStep)
        ]
        costs, every = self._costs(known), parts.steps[start:]
        own = len(every) == 1 and not costs and (every[0].on_self or ability.when == "round-end")
        regains = (
            own and every[0].kind == codes.HEAL_STEP and every[0].amount.groups.first == every[0].amount.groups.last
        )
        return Move(
            codes.USE,
            reach=codes.ANY_DISTANCE if reach is None else reach,
            by_hand=bool(known.goods and not (ability.range_ft or area)),
            hostile=hostile,
            heals=any(isinstance(it, steps.HealStep) for it in aimed),
            hinders=not any(steps.amount_of(it) for it in aimed),
            on_self=not reaches_a_target(ability),
            affects_user=any(it.on_self for it in every),
            regains=max(0, every[0].amount.bonus) if regains else 0,
            attacks=ability.attacks,
            targets=self._likely_targets(ability),
            area=_AREAS[area.shape] if area else codes.NO_AREA,
            feet=area.feet if area else 0,
            ability=parts.names[ability.id],
            margin=ability.margin,
            costs=added(parts.costs, costs),
            steps=own_steps,
            every_step=Span(start, len(parts.steps)),
        )

    def _likely_targets(self, ability: Ability) -> int:
        if not ability.area:
            return ability.targets
        feet, rulings = ability.area.feet, self.parts.rules.rulings
        ground = {"burst": pi * feet**2, "cone": pi * feet**2 * rulings.cone_degrees / 360}
        likely = round(ground.get(ability.area.shape, feet * rulings.line_width_ft) / SQUARE_FEET_A_FOE)
        return min(ability.most_targets, max(2, likely))

    def _steps(self, listed: steps.Steps) -> Span:
        """Add the steps. Their places are reserved first, so that their branches come after them."""
        records_so_far = self.parts.steps
        span = added(records_so_far, [Step(NONE)] * len(listed))
        for at, step in enumerate(listed, span.first):
            records_so_far[at] = self._step(step)
        return span

    def _step(self, step: steps.Step) -> Step:
        parts, book = self.parts, self.parts.rules.book
        on_self, amount = step.on == "self", parts.dice(steps.amount_of(step) or "0")
        if isinstance(step, steps.RollingStep):
            return self._rolling(step, on_self, amount)
        if isinstance(step, steps.DamageStep):
            half = step.halved_by
            check, number = self._against(half.resist, half.difficulty) if half else (NONE, 0)
            blast = Step(codes.DAMAGE_STEP, on_self, check=check, number=number, amount=amount, soaked=step.soaked)
            return replace(blast, takes_effort=bool(half and takes_effort(half)))
        if isinstance(step, steps.HealStep):
            return Step(codes.HEAL_STEP, on_self, amount=amount)
        if isinstance(step, steps.LiftStep):
            return Step(codes.LIFT_STEP, on_self, name=parts.name_of(step.lift))
        laid, late = (condition_of(step, book, turn_gone=gone) for gone in (False, True))
        return Step(
            codes.CONDITION_STEP,
            on_self,
            effect=parts.effect(laid),
            name=parts.name_of(laid.name),
            rounds=laid.rounds or 0,
            rounds_if_late=late.rounds or 0,
        )

    def _against(self, using: str, difficulty: steps.Hardness) -> tuple[int, int]:
        return self.parts.rolled[using], climb_ladder(difficulty, (), self.parts.rules).total

    def _rolling(self, step: steps.Step, on_self: bool, amount: Dice) -> Step:
        assert isinstance(step, steps.RollingStep)
        who, rules = self.who, self.parts.rules
        both = self._steps((*step.success, *step.failure))
        middle = both.first + len(step.success)
        success, failure = Span(both.first, middle), Span(middle, both.last)
        if not isinstance(step, steps.AttackStep):
            check, number = self._against(
                step.check if isinstance(step, steps.CheckStep) else step.resist, step.difficulty
            )
            kind = codes.CHECK_STEP if isinstance(step, steps.CheckStep) else codes.RESIST_STEP
            effort = isinstance(step, steps.ResistStep) and takes_effort(step)
            return Step(
                kind, on_self, check=check, number=number, takes_effort=effort, success=success, failure=failure
            )
        roll = self.attack_roll(
            rules.book.skill(step.attack).id,
            lambda *given: Casting("", rules, *given).strike(step, who, who, 0).contest,
        )
        return Step(
            codes.ATTACK_STEP,
            on_self,
            roll,
            amount=amount,
            harms=step.damage is not None,
            damage_bonus=sum(term.value for term in bonus_terms(who, ("damage",), rules)),
            success=success,
            failure=failure,
        )
