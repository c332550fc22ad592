"""The moves that a fighter has with certain weapons in hand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from soterion.play.simulator import codes
from soterion.play.simulator.building.figures import Figures
from soterion.play.simulator.building.parts import added
from soterion.play.simulator.codes import ANY_DISTANCE, NONE
from soterion.play.simulator.records import Move, Roll, Span
from soterion.rules.characters.belongings import Place, Weapon, placed
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities, lasting_bonuses
from soterion.rules.checks.contests import Contest
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.checks.skills import feet_climbed
from soterion.rules.combat import archery, slots
from soterion.rules.combat.attacks import (
    BARE_HANDS,
    Attacker,
    Circumstances,
    Positions,
    Strike,
    reach_of,
    soak,
    weapon_skill,
)
from soterion.rules.combat.distances import attack_reach, melee_reach
from soterion.rules.combat.slots import Opening, SlotKind
from soterion.rules.equipment.inventory import with_weapon
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Category, Reach

OPENINGS = {None: codes.NOTHING, Opening.BLOW: codes.BLOW, Opening.MELEE: codes.MELEE, Opening.SHOT: codes.SHOT}
_A_LATER_BLOW = 0.75  # of the first

Column = tuple[SlotKind, int]


class Label(NamedTuple):
    """Which of the engine's actions a move is. A weapon is given by its place on the sheet, and bare hands by NONE."""

    do: str
    weapon: int | None = None
    known: Known | None = None
    thrown: bool = False


def dropping(who: Character, weapon: Weapon) -> Character:
    return with_weapon(who, weapon, place=Place.DROPPED)


Labelled = Iterator[tuple[Label, Move]]


class KitMoves:
    def __init__(self, figures: Figures, kit_of: Callable[[Character], int], rolls: dict[object, Roll]) -> None:
        """`rolls` is shared by one fighter's kits, since an attack's roll does not depend on what else is in hand."""
        self._rolls = rolls
        self.figures, self.kit_of, self.who, self.rules = figures, kit_of, figures.who, figures.parts.rules
        reaching = {reach_of(each, self.rules): each for each in reversed(self.who.wielded)}
        self.bow, self.blade = reaching.get(Reach.BOW), reaching.get(Reach.MELEE, BARE_HANDS)

    def _place(self, weapon: Weapon) -> int:
        return NONE if weapon is BARE_HANDS else self.who.weapons.index(weapon)

    def _known(self, fits: Callable[[Known], bool]) -> list[Known]:
        """Return each ability's sources, up to the first that never runs out."""
        sources: dict[str, list[Known]] = {}
        for known in filter(fits, abilities(self.who, self.rules)):
            earlier = sources.setdefault(known.ability.id, [])
            if all(each.consumed for each in earlier):
                earlier.append(known)
        return [known for each in sources.values() for known in each]

    def triggers(self, when: str, weapon: Weapon | None = None) -> Span:
        def fits(known: Known) -> bool:
            only, its_own = known.ability.weapon, known.goods not in self.who.weapons or known.goods == weapon
            suits = not weapon or (its_own and (not only or weapon.is_a(only, self.rules.book)))
            return known.ability.when == when and suits

        return added(self.figures.parts.moves, map(self.figures.ability, self._known(fits)))

    def uses(self, takes: str) -> Labelled:
        for known in self._known(lambda known: known.ability.usable and known.ability.takes == takes):
            yield Label("use", known=known), self.figures.ability(known)

    def _strike(
        self,
        kind: int,
        weapon: Weapon,
        skill: Skill | None = None,
        making: Callable[[Attacker], Strike] | None = None,
        *,
        thrown: bool = False,
    ) -> Move:
        who, rules = self.who, self.rules

        def contest(how: Circumstances, surprised: frozenset[str], positions: Positions) -> Contest:
            attacker = Attacker(who, weapon, rules, how.but(thrown=thrown), surprised, positions)
            return making(attacker).contest if making else attacker.contest(who, move=skill)

        attacker = Attacker(who, weapon, rules, Circumstances(thrown=thrown))
        damage, reach = attacker.damage(who), attack_reach(attacker)
        using, entry = (skill or attacker.skill).id, weapon.entry(rules.book)
        # A dropped weapon takes its abilities with it, and so their bonuses.
        helped_by = tuple(name for name, _ in lasting_bonuses(who, rules))
        key = weapon.group, entry and entry.id, skill and skill.id, thrown, helped_by
        if making:
            roll = self.figures.attack_roll(using, contest)
        else:
            roll = self._rolls[key] = self._rolls.get(key) or self.figures.attack_roll(using, contest)
        hits = self.triggers("hit", weapon)
        margins = (max(0, each.margin) for each in self.figures.parts.moves[hits.first : hits.last])
        return Move(
            kind,
            roll,
            damage=damage.fixed.total - soak(who, rules).total,
            nonlethal=damage.nonlethal,
            melee=attacker.skill.reach is Reach.MELEE,
            by_hand=attacker.skill.reach is Reach.MELEE,
            ammunition=self.figures.ammunition(weapon),
            hits=hits,
            sets_off_from=min(margins, default=codes.NO_MARGIN),
            reach=ANY_DISTANCE if reach is None else reach,
            whole_round=kind != codes.ATTACK,
        )

    def plain(self) -> Labelled:
        for weapon in (*self.who.wielded, BARE_HANDS):
            move = self._strike(codes.ATTACK, weapon)
            opening = Opening.MELEE if weapon in self.who.wielded[1:] else Opening.BLOW
            opening = opening if move.melee else Opening.SHOT
            later = _A_LATER_BLOW * len(slots.follow_ups(self.who, opening, self.rules))
            yield Label("attack", self._place(weapon)), replace(move, opening=OPENINGS[opening], swings=1 + later)

    def later(self) -> Iterator[tuple[Column, Move]]:
        earned = {each: slots.follow_ups(self.who, each, self.rules) for each in (Opening.BLOW, Opening.MELEE)}
        for how in earned[Opening.BLOW]:
            after = sum(OPENINGS[opening] for opening, each in earned.items() if how in each)
            yield (how.kind, how.number), replace(self._strike(codes.ATTACK, how.weapon, how.move), opening=after)

    def throws(self) -> Labelled:
        for weapon in self.who.wielded:
            if reach_of(weapon, self.rules) is Reach.MELEE and not weapon.natural:
                move, kit = self._strike(codes.ATTACK, weapon, thrown=True), self.kit_of(dropping(self.who, weapon))
                yield (
                    Label("attack", self._place(weapon), thrown=True),
                    replace(move, opening=codes.SHOT, kit=kit, lies_at=self.figures.lies_at(weapon)),
                )

    def loose(self) -> list[tuple[Label, Move]]:
        if not self.bow:
            return []
        skill = archery.own_rank("critical-shot", self.rules)
        move = self._strike(codes.LOOSE, self.bow, skill, lambda archer: archery.critical_shot(archer, self.who))
        return [(Label("loose"), move)]

    def tricks(self, *, trained: bool) -> Labelled:
        """Yield the special moves that the fighter has a rank in, or if not `trained`, those that need none."""
        who, rules, skills = self.who, self.rules, self.rules.book.skills

        def has(skill: str, *, needs_rank: bool = True) -> bool:
            return bool(who.rank(skill)) if trained else rules.rulings.untrained_moves or not needs_rank

        if self.bow and has("critical-shot"):
            yield Label("critical-shot"), replace(self.loose()[0][1], kind=codes.AIM)
        if self.bow and has("rapid-shot"):
            skill = archery.own_rank("rapid-shot", rules)
            volley = self._strike(codes.RAPID_SHOT, self.bow, skill, lambda it: archery.rapid_shot(it, who, 0))
            yield Label("lay-out-arrows"), replace(volley, kind=codes.LAY_OUT, attacks=False, aimed=False)
            yield Label("rapid-shot"), volley
        if has("spin-attack"):
            spin = self._strike(codes.SPIN, self.blade, skills["spin-attack"])
            yield Label("spin-attack"), replace(spin, targets=rules.rulings.spin_attack_targets)
        if has("disarm", needs_rank=False):
            disarm = self._grapple(codes.DISARM, skills["disarm"], melee_reach(self.blade, rules))
            yield Label("disarm"), replace(disarm, opening=codes.MELEE)
        if has("wrestling", needs_rank=False):
            wrestle = self._grapple(codes.WRESTLE, skills["wrestling"], rules.rulings.touch_reach_ft)
            yield Label("wrestle"), replace(wrestle, whole_round=True)

    def _grapple(self, kind: int, skill: Skill, reach: int) -> Move:
        who, rules = self.who, self.rules
        roll = self.figures.attack_roll(
            skill.id,
            lambda *given: Attacker(who, BARE_HANDS, rules, *given).contest(who, move=skill, armor_counts=False),
            armor_counts=False,
        )
        return Move(kind, roll, reach=reach, by_hand=True, hinders=True)

    def arming(self, *, few: bool) -> Labelled:
        """Yield moves that take up a spare weapon. With `few`, only the best for melee and for shooting."""
        who, rules = self.who, self.rules
        spare = [each for each in who.weapons if each.place in (Place.STOWED, Place.DROPPED) and not each.natural]
        spare.sort(key=lambda each: each.damage + who.rank(weapon_skill(each, rules).id))
        for weapon in {reach_of(each, rules) is Reach.MELEE: each for each in spare}.values() if few else spare:
            if weapon.place is Place.DROPPED:
                do, after = "pick-up", who.but(weapons=placed(with_weapon(who, weapon, place=None).weapons))
            else:
                held = who.in_hand(Place.HAND)
                do, after = "draw", with_weapon(who, held, place=Place.STOWED) if held else who
                after = with_weapon(after, weapon, place=Place.HAND)
            if (kit := self.kit_of(after)) != NONE:
                lies_at = self.figures.lies_at(weapon) if do == "pick-up" else NONE
                yield (
                    Label(do, self._place(weapon)),
                    Move(codes.ARM, kit=kit, lies_at=lies_at, by_hand=True, attacks=False, aimed=False),
                )

    def first_aid(self) -> tuple[Label, Move]:
        reach = self.rules.rulings.touch_reach_ft
        return Label("first-aid"), Move(codes.FIRST_AID, reach=reach, by_hand=True, hostile=False, attacks=False)

    def climb(self) -> tuple[Label, Move]:
        """Return the Climb check in a pit. Its target number is taken off its bonus."""
        roll, number = self.figures.check("climb"), climb_ladder(Category.AVERAGE, (), self.rules).total
        feet = feet_climbed(self.who, success=True, rules=self.rules)
        return Label("check"), Move(
            codes.CLIMB, replace(roll, bonus=roll.bonus - number), feet=feet, attacks=False, aimed=False
        )
