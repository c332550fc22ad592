"""A fighter's kits, one for each way that it may come to hold its weapons, and the moves that each allows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from soterion.names import fold
from soterion.play.simulator import records
from soterion.play.simulator.figures import Figures, Supply
from soterion.play.simulator.parts import Numbering, Parts, added
from soterion.play.simulator.records import ANY_DISTANCE, NONE, Kit, Move, Span
from soterion.rules.characters.belongings import Place, Weapon, placed
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities
from soterion.rules.combat import archery, slots
from soterion.rules.combat.attacks import (
    BARE_HANDS,
    Attacker,
    Circumstances,
    Strike,
    armor_rating,
    evasion,
    reach_of,
    soak,
    weapon_skill,
)
from soterion.rules.combat.distances import attack_reach, melee_reach, speed
from soterion.rules.combat.slots import Opening, SlotKind
from soterion.rules.equipment.inventory import with_weapon
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Reach

OPENINGS = {None: records.NOTHING, Opening.BLOW: records.BLOW, Opening.MELEE: records.MELEE, Opening.SHOT: records.SHOT}
_MOST_KITS = 24  # Past these, it takes up no other weapon and is not disarmed.
_A_LATER_BLOW = 0.75  # of the first

Column = tuple[SlotKind, int]


class Label(NamedTuple):
    """Which of the engine's actions a move is. A weapon is given by its place on the sheet, and bare hands by NONE."""

    do: str
    weapon: int | None = None
    known: Known | None = None
    thrown: bool = False


@dataclass(frozen=True)
class Needs:
    """What has to be worked out for a fighter. The rest would only take time."""

    chooses: bool
    """It does more than plain attacks."""
    advised: bool
    """It is to be told of every move, and not only of those that it would consider."""
    may_be_disarmed: bool
    aiming: bool
    surprise: bool
    mapped: bool


class Kits:
    """Fighters who are alike share them."""

    def __init__(self, who: Character, parts: Parts, labels: dict[int, Label], needs: Needs) -> None:
        self.parts, self.labels, self.needs, self.rules = parts, labels, needs, parts.rules
        self.supplies, self.first = Numbering[Supply](), len(parts.kits)
        self.sheets, self.columns = [who], Numbering[Column]()
        self.shoots = False
        """Whether it may have a second shot."""
        self._later: list[dict[int, int]] = []
        for sheet in self.sheets:  # Building one may add others.
            added(parts.kits, [self._kit(Figures(sheet, parts, self.supplies, needs.surprise, needs.mapped))])

    def finish(self) -> None:
        """Once every check that a step of anybody's calls for is known."""
        parts = self.parts
        for at, (sheet, later) in enumerate(zip(self.sheets, self._later, strict=True), self.first):
            figures = Figures(sheet, parts, self.supplies, self.needs.surprise, self.needs.mapped)
            parts.kits[at] = replace(
                parts.kits[at],
                checks=added(parts.checks, map(figures.check, parts.rolled)).first,
                later_moves=added(parts.later_moves, (later.get(it, NONE) for it in self.columns.values())).first,
            )

    @property
    def aims(self) -> bool:
        return any(kit.loose != NONE for kit in self.parts.kits[self.first : self.first + len(self.sheets)])

    def _kit_of(self, who: Character) -> int:
        if who not in self.sheets and len(self.sheets) < _MOST_KITS:
            self.sheets.append(who)
        return self.first + self.sheets.index(who) if who in self.sheets else NONE

    def _listed(self, labelled: list[tuple[Label, Move]]) -> Span:
        span = added(self.parts.moves, (move for _, move in labelled))
        self.labels |= {at: label for at, (label, _) in enumerate(labelled, span.first)}
        return span

    def _kit(self, figures: Figures) -> Kit:
        who, rules, needs = figures.who, self.rules, self.needs
        moves = _Moves(figures, self._kit_of)
        held = next((each for each in who.wielded if not each.natural), None)
        disarmed = self._kit_of(_dropping(who, held)) if held and needs.may_be_disarmed else NONE
        advised = needs.advised and who is self.sheets[0]
        weapons = _ranked(list(moves.plain()))
        free = list(moves.uses("nothing")) if needs.chooses else []
        considered = (
            [*moves.tricks(trained=True), *moves.arming(few=True), *moves.uses("action")] if needs.chooses else []
        )
        others = [*moves.throws(), *moves.tricks(trained=False), *moves.arming(few=False)] if advised else []
        aims = needs.aiming or any(move.kind == records.AIM for _, move in (*considered, *others))
        loose = self._listed(moves.loose() if aims else [])
        options = self._listed([*weapons, *considered])
        self._later.append(
            {self.columns[key]: self._listed([(Label("attack"), it)]).first for key, it in moves.later()}
        )
        self.shoots |= not all(move.melee for _, move in weapons) or any(label.thrown for label, _ in others)
        return Kit(
            armor=armor_rating(who, rules).total,
            soak=-soak(who, rules).total,
            evasion=evasion(who, aware=True, rules=rules).total,
            unaware_evasion=evasion(who, aware=False, rules=rules).total,
            initiative=slots.initiative_bonus(who, rules).total,
            walk=speed(who, rules).walk,
            run=speed(who, rules).run,
            checks=NONE,
            later_moves=NONE,
            weapons=Span(options.first, options.first + len(weapons)),
            options=options,
            free=self._listed(free),
            others=self._listed([each for each in others if each[0] not in [label for label, _ in considered]]),
            struck=moves.triggers("struck"),
            round_end=moves.triggers("round-end"),
            loose=loose.first if loose.first < loose.last else NONE,
            first_aid=self._listed([moves.first_aid()]).first,
            disarmed=disarmed,
            one_choice=not (considered or free) and all(move.outclassed for _, move in weapons[1:]),
        )


def _ranked(weapons: list[tuple[Label, Move]]) -> list[tuple[Label, Move]]:
    """With those marked that the first outclasses, for as long as it has not run out."""
    (_, first), *others = weapons

    def outclassed(move: Move) -> bool:
        figures = ((it.roll.bonus + it.damage, it.roll.bonus, it.reach, it.swings) for it in (move, first))
        return move.hits.first == move.hits.last and all(own <= firsts for own, firsts in zip(*figures, strict=True))

    return [weapons[0], *((label, replace(move, outclassed=outclassed(move))) for label, move in others)]


def _dropping(who: Character, weapon: Weapon) -> Character:
    return with_weapon(who, weapon, place=Place.DROPPED)


Labelled = Iterator[tuple[Label, Move]]


class _Moves:
    """Those of one kit."""

    def __init__(self, figures: Figures, kit_of: Callable[[Character], int]) -> None:
        self.figures, self.kit_of, self.who, self.rules = figures, kit_of, figures.who, figures.parts.rules
        reaching = {reach_of(each, self.rules): each for each in reversed(self.who.wielded)}
        self.bow, self.blade = reaching.get(Reach.BOW), reaching.get(Reach.MELEE, BARE_HANDS)

    def _place(self, weapon: Weapon) -> int:
        return NONE if weapon is BARE_HANDS else self.who.weapons.index(weapon)

    def _known(self, fits: Callable[[Known], bool]) -> list[Known]:
        """Each ability's sources, up to the first that never runs out."""
        sources: dict[str, list[Known]] = {}
        for known in filter(fits, abilities(self.who, self.rules)):
            earlier = sources.setdefault(known.ability.id, [])
            if all(each.consumed for each in earlier):
                earlier.append(known)
        return [known for each in sources.values() for known in each]

    def triggers(self, when: str, weapon: Weapon | None = None) -> Span:
        def fits(known: Known) -> bool:
            only, its_own = known.ability.weapon, known.goods not in self.who.weapons or known.goods == weapon
            suits = not weapon or (its_own and (not only or fold(only) == fold(weapon.name)))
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

        def strike(how: Circumstances, surprised: frozenset[str]) -> Strike:
            attacker = Attacker(who, weapon, rules, how.but(thrown=thrown), surprised)
            return making(attacker) if making else attacker.strike(who, move=skill)

        attacker = Attacker(who, weapon, rules, Circumstances(thrown=thrown))
        damage, reach = attacker.damage(who), attack_reach(attacker)
        return Move(
            kind,
            self.figures.attack_roll((skill or attacker.skill).id, lambda *given: strike(*given).contest),
            damage=damage.fixed.total - soak(who, rules).total,
            nonlethal=damage.nonlethal,
            melee=attacker.skill.reach is Reach.MELEE,
            ammunition=self.figures.ammunition(weapon),
            hits=self.triggers("hit", weapon),
            reach=ANY_DISTANCE if reach is None else reach,
            whole_round=kind != records.ATTACK,
        )

    def plain(self) -> Labelled:
        for weapon in (*self.who.wielded, BARE_HANDS):
            move = self._strike(records.ATTACK, weapon)
            opening = Opening.MELEE if weapon in self.who.wielded[1:] else Opening.BLOW
            opening = opening if move.melee else Opening.SHOT
            later = _A_LATER_BLOW * len(slots.follow_ups(self.who, opening, self.rules))
            yield Label("attack", self._place(weapon)), replace(move, opening=OPENINGS[opening], swings=1 + later)

    def later(self) -> Iterator[tuple[Column, Move]]:
        earned = {each: slots.follow_ups(self.who, each, self.rules) for each in (Opening.BLOW, Opening.MELEE)}
        for how in earned[Opening.BLOW]:
            after = sum(OPENINGS[opening] for opening, each in earned.items() if how in each)
            yield (how.kind, how.number), replace(self._strike(records.ATTACK, how.weapon, how.move), opening=after)

    def throws(self) -> Labelled:
        for weapon in self.who.wielded:
            if reach_of(weapon, self.rules) is Reach.MELEE and not weapon.natural:
                move, kit = self._strike(records.ATTACK, weapon, thrown=True), self.kit_of(_dropping(self.who, weapon))
                yield Label("attack", self._place(weapon), thrown=True), replace(move, opening=records.SHOT, kit=kit)

    def loose(self) -> list[tuple[Label, Move]]:
        if not self.bow:
            return []
        skill = archery.own_rank("critical-shot", self.rules)
        move = self._strike(records.LOOSE, self.bow, skill, lambda archer: archery.critical_shot(archer, self.who))
        return [(Label("loose"), move)]

    def tricks(self, *, trained: bool) -> Labelled:
        """Those that it has a rank in, or else those that it may try without one."""
        who, rules, skills = self.who, self.rules, self.rules.book.skills

        def has(skill: str, *, needs_rank: bool = True) -> bool:
            return bool(who.rank(skill)) if trained else rules.rulings.untrained_moves or not needs_rank

        if self.bow and has("critical-shot"):
            yield Label("critical-shot"), replace(self.loose()[0][1], kind=records.AIM)
        if self.bow and has("rapid-shot"):
            skill = archery.own_rank("rapid-shot", rules)
            volley = self._strike(records.RAPID_SHOT, self.bow, skill, lambda it: archery.rapid_shot(it, who, 0))
            yield Label("lay-out-arrows"), replace(volley, kind=records.LAY_OUT, attacks=False)
            yield Label("rapid-shot"), volley
        if has("spin-attack"):
            spin = self._strike(records.SPIN, self.blade, skills["spin-attack"])
            yield Label("spin-attack"), replace(spin, targets=rules.rulings.spin_attack_targets)
        if has("disarm", needs_rank=False):
            disarm = self._grapple(records.DISARM, skills["disarm"], melee_reach(self.blade, rules))
            yield Label("disarm"), replace(disarm, opening=records.MELEE)
        if has("wrestling", needs_rank=False):
            wrestle = self._grapple(records.WRESTLE, skills["wrestling"], rules.rulings.touch_reach_ft)
            yield Label("wrestle"), replace(wrestle, whole_round=True)

    def _grapple(self, kind: int, skill: Skill, reach: int) -> Move:
        who, rules = self.who, self.rules
        roll = self.figures.attack_roll(
            skill.id,
            lambda how, caught: Attacker(who, BARE_HANDS, rules, how, caught).contest(
                who, move=skill, armor_counts=False
            ),
            armor_counts=False,
        )
        return Move(kind, roll, reach=reach, hinders=True)

    def arming(self, *, few: bool) -> Labelled:
        """With `few`, only the most promising spare weapon for melee, and for shooting."""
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
                yield Label(do, self._place(weapon)), Move(records.ARM, kit=kit, attacks=False)

    def first_aid(self) -> tuple[Label, Move]:
        reach = self.rules.rulings.touch_reach_ft
        return Label("first-aid"), Move(records.FIRST_AID, reach=reach, hostile=False, attacks=False)
