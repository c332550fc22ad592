"""A fighter's kits: its numbers and moves for each set of weapons that it may come to hold."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from soterion.play.simulator import codes
from soterion.play.simulator.building.figures import Figures, Supply
from soterion.play.simulator.building.kit_moves import Column, KitMoves, Label, dropping
from soterion.play.simulator.building.parts import Numbering, Parts, added
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.records import Dice, Effect, Kit, Move, Roll, Span
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import Condition, State
from soterion.rules.combat import slots
from soterion.rules.combat.attacks import armor_rating, evasion, soak
from soterion.rules.combat.distances import speed
from soterion.rules.equipment.lights import measure_light
from soterion.rules.schema.book import Ruleset

_MOST_KITS = 24  # Past these, it takes up no other weapon and is not disarmed.
_FIXED = {codes.PASS: "pass", codes.ESCAPE: "escape", codes.KEEP_GRIP: "keep-grip"}
_NO_BEARING_ON_MOVES = {"name", "state", "purse", "notes", "health_pool", "encounter", "hidden", "open", "experience"}
_UNHURT, _DEAD = State(), State(dead=True)


@dataclass(frozen=True)
class Needs:
    """Which parts of a fighter's kits must be built. The others are skipped to save time."""

    chooses: bool
    """It does more than plain attacks."""
    advised: bool
    """It is to be told of every move, and not only of those that it would consider."""
    may_be_disarmed: bool
    aiming: bool
    surprise: bool
    mapped: bool
    adverse: bool


class Kits:
    """All the kits of one fighter. Identical fighters share them."""

    def __init__(self, who: Character, parts: Parts, labels: dict[int, Label], needs: Needs) -> None:
        self.parts, self.labels, self.needs, self.rules = parts, labels, needs, parts.rules
        self.supplies, self.first = Numbering[Supply](), len(parts.kits)
        self.sheets, self.columns = [who], Numbering[Column]()
        self.shoots = False
        """Whether it may have a second shot."""
        self._rolls: dict[object, Roll] = {}
        self._later: list[dict[int, int]] = []
        for sheet in self.sheets:  # Building one may add others.
            added(parts.kits, [self._kit(self._figures(sheet))])

    def finish(self) -> None:
        """Add the kits' checks. Call it once every fighter's steps have been built."""
        parts = self.parts
        for at, (sheet, later) in enumerate(zip(self.sheets, self._later, strict=True), self.first):
            figures = self._figures(sheet)
            parts.kits[at] = replace(
                parts.kits[at],
                checks=added(parts.checks, map(figures.check, parts.rolled)).first,
                later_moves=added(parts.later_moves, (later.get(it, NONE) for it in self.columns.values())).first,
            )

    @property
    def aims(self) -> bool:
        return any(kit.loose != NONE for kit in self.parts.kits[self.first : self.first + len(self.sheets)])

    @property
    def ends_rounds(self) -> bool:
        own = self.parts.kits[self.first : self.first + len(self.sheets)]
        return any(kit.round_end.first < kit.round_end.last for kit in own)

    def _figures(self, sheet: Character) -> Figures:
        return Figures(sheet, self.parts, self.supplies, self.needs.surprise, self.needs.mapped, self.needs.adverse)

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
        moves = KitMoves(figures, self._kit_of, self._rolls)
        held = next((each for each in who.wielded if not each.natural), None)
        disarmed = self._kit_of(dropping(who, held)) if held and needs.may_be_disarmed else NONE
        advised = needs.advised and who is self.sheets[0]
        weapons = _ranked(list(moves.plain()))
        free = list(moves.uses("nothing")) if needs.chooses else []
        considered = (
            [*moves.tricks(trained=True), *moves.arming(few=True), *moves.uses("action")] if needs.chooses else []
        )
        others = [*moves.throws(), *moves.tricks(trained=False), *moves.arming(few=False)] if advised else []
        aims = needs.aiming or any(move.kind == codes.AIM for _, move in (*considered, *others))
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
            light_ft=measure_light(who, rules) if needs.adverse else 0,
            light_ft_when_dead=measure_light(who.but(state=_DEAD), rules) if needs.adverse else 0,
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
            climb=self._listed([moves.climb()]).first if needs.adverse else codes.PASS,
            disarmed=disarmed,
            lands_at=figures.lies_at(held) if held and disarmed != NONE else NONE,
            one_choice=not (considered or free) and all(move.outclassed for _, move in weapons[1:]),
        )


class AllKits(NamedTuple):
    """Every fighter's kits, and the records that they refer to. Arenas and threads share it, so never change it."""

    kits: list[Kits]
    """By fighter."""
    parts: Parts
    labels: dict[int, Label]
    effects: list[Effect]
    initiative: Dice


def build_all_kits(fighters: Iterable[tuple[Character, Needs]], rules: Ruleset) -> AllKits:
    """Build the kits, or return those of an earlier fight that differed only in wounds, places and supplies."""
    listed = list(fighters)
    stages = (stage for who, _ in listed for each in who.state.conditions for stage in each.stages)
    borne = tuple(dict.fromkeys(stage.but(rounds=None) for stage in stages))
    return _build_all_kits(tuple((_without_wear(who), needs) for who, needs in listed), borne, rules)


def _without_wear(who: Character) -> Character:
    """Return the sheet with no wounds or conditions, and with at most one of each thing that is counted."""
    return who.but(
        state=_UNHURT,
        last_seen=None,
        gear=tuple(
            each.but(quantity=min(1, each.quantity), rounds_left=None)
            if each.quantity > 1 or each.rounds_left
            else each
            for each in who.gear
        ),
        weapons=tuple(each.but(count=1) if each.count else each for each in who.weapons),
    )


@lru_cache(maxsize=32)  # Every forecast and every Play the foes needs them, and they take longer than a round to build.
def _build_all_kits(
    fighters: tuple[tuple[Character, Needs], ...], borne: tuple[Condition, ...], rules: Ruleset
) -> AllKits:
    parts, labels = Parts(rules), {at: Label(do) for at, do in _FIXED.items()}
    parts.moves += [Move(kind, attacks=False, aimed=False, whole_round=kind == codes.KEEP_GRIP) for kind in _FIXED]
    for condition in borne:
        parts.effect(condition)
    shared, kits = dict[object, Kits](), []
    for who, needs in fighters:
        key = needs, who.without_ids().model_dump_json(exclude=_NO_BEARING_ON_MOVES, exclude_defaults=True)
        if key not in shared:
            shared[key] = Kits(who, parts, labels, needs)
        kits.append(shared[key])
    effects = parts.effects()
    for each in shared.values():
        each.finish()
    return AllKits(kits, parts, labels, effects, parts.dice(rules.rulings.initiative_dice))


def _ranked(weapons: list[tuple[Label, Move]]) -> list[tuple[Label, Move]]:
    """Mark the weapons that are no better than the first in any way."""
    (_, first), *others = weapons

    def outclassed(move: Move) -> bool:
        figures = ((it.roll.bonus + it.damage, it.roll.bonus, it.reach, it.swings) for it in (move, first))
        return move.hits.first == move.hits.last and all(own <= firsts for own, firsts in zip(*figures, strict=True))

    return [weapons[0], *((label, replace(move, outclassed=outclassed(move))) for label, move in others)]
