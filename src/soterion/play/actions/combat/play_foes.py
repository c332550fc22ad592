"""Playing the slots of the Narrator's fighters automatically."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise
from math import ceil
from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import DECLARED, Action
from soterion.play.actions.combat.archery import Loose
from soterion.play.actions.combat.attack import Attack
from soterion.play.actions.combat.turns import Draw, Pass, PickUp, require_fight
from soterion.play.actions.combat.use_ability import Use
from soterion.play.actions.combat.wrestling import Escape, KeepGrip
from soterion.play.actions.maps.move import MoveTo
from soterion.play.draft.draft import Draft, Paused
from soterion.play.effects import grips, movement
from soterion.play.effects.fog import settle_and_look
from soterion.play.map.placing import is_free
from soterion.play.state.events import Said
from soterion.play.state.maps import round_point
from soterion.play.views.log import find_audience
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.distances import SQUARE, speed
from soterion.rules.combat.slots import SlotKind
from soterion.space.points import Point, between, length, path_length

_HEADING = "The foes act"


class PlayFoes(Action):
    """Play the Narrator's fighters up to the next player's slot. Each closes with the nearest foe, and attacks."""

    do: Literal["play-foes"] = "play-foes"
    best: bool = False
    """Each picks among all that it can do, as in a forecast with the tactic `best`."""

    has_form = False

    def play(self, draft: Draft) -> None:
        first_round, who = require_fight(draft).round, _find_next_foe(draft)
        if not who:
            raise Refusal("It is not the slot of a foe who is in the open and has someone to fight")
        used = set[tuple[object, ...]]()
        # A whole round at most, since the Narrator's sides may have only each other to fight.
        while who and require_fight(draft).round <= first_round + 1:
            before = draft.table
            placed = before.at(who) or not any(map(before.at, _list_enemies(draft, who)))
            draft.caution(placed, f"{who.name} is not on the map, and would strike from anywhere; place them first")
            options = chain(_propose_best(draft, who, used) if self.best else (), _propose_simple(draft, who))
            next((each for each in options if _is_legal(draft, each)), Pass(actor=who.id)).play(draft)
            settle_and_look(draft, before)
            draft.due = draft.opening = None
            who = _find_next_foe(draft)
        # The heading alone would tell that foes out of sight had acted.
        draft.told.insert(0, Said(_HEADING, None if find_audience(draft.told) == () else _HEADING, heading=True))


def _list_enemies(draft: Draft, who: Character) -> list[Character]:
    """Return the standing enemies in the fight: nearest first on a map, and otherwise in the table's order."""
    table, here = draft.table, draft.table.at(who)
    fighting = (each for each in table.characters if draft.fighter(each) and not (each.hidden or each.state.away))
    standing = (each for each in fighting if each.side != who.side and is_awake(each, draft.rules))
    return sorted(standing, key=lambda each: length(here, there) if here and (there := table.at(each)) else 0)


def _find_next_foe(draft: Draft) -> Character | None:
    """Return the foe whose slot is due. A hidden one is never played, as the Narrator decides when it appears."""
    due = draft.table.due(narrator=True)
    who = draft.table[due.slot.actor] if due else None
    return who if who and not (who.in_party or who.hidden) and _list_enemies(draft, who) else None


def _propose_best(draft: Draft, who: Character, used: set[tuple[object, ...]]) -> Iterator[Action]:
    """Yield the simulator's choices, and a walk into reach after each. `used` records once-a-round actions."""
    from soterion.play.simulator.orders import best_moves  # slow to load, and seldom wanted

    number = require_fight(draft).round
    for fields, target, reach in best_moves(draft.table, draft.rules):
        action = DECLARED[fields.pop("do")](**fields)
        if isinstance(action, Use) and not action.needs_slot(draft):
            if (key := (number, who.id, action.ability)) not in used:
                used.add(key)
                yield action
            continue
        yield action
        walk = movement.count_feet_left(draft, who, speed(who, draft.rules).walk)
        if draft.table.at(who) and (key := (number, who.id, "move")) not in used:
            used.add(key)
            path = movement.find_path_into_reach(draft, who, target, reach, walk) or plan_approach(draft, who, target)
            if path:
                yield MoveTo(actor=who.id, path=path)


def _propose_simple(draft: Draft, who: Character) -> Iterator[Action]:
    """Yield the simple tactic's actions, in order of preference."""
    enemies, due = _list_enemies(draft, who), draft.table.due(narrator=True)
    if due and due.slot.kind is SlotKind.LOOSE:
        yield Loose(actor=who.id)
    if who.state.grip:
        yield Escape(actor=who.id)
    if grips.list_held_by(draft, who):
        yield KeepGrip(actor=who.id)
    if not who.wielded:
        yield from (PickUp(actor=who.id), Draw(actor=who.id))
    yield from (Attack(actor=who.id, target=each.id, approach=True) for each in enemies)
    if any(each.escape for each in who.state.conditions):
        yield Escape(actor=who.id)
    if due and due.slot.kind is SlotKind.ACTION and draft.table.at(who) and not movement.get_feet_moved(draft, who):
        for each in enemies:
            if path := plan_approach(draft, who, each):
                yield MoveTo(actor=who.id, path=path)
                break


def plan_approach(draft: Draft, who: Character, target: Character) -> tuple[Point, ...]:
    """Return as much of the path to the target as a run covers, ending on a place that is free if possible."""
    rules, here = draft.rules, movement.require_place(draft, who)[1]
    way = movement.find_path_into_reach(draft, who, target, rules.rulings.touch_reach_ft, float("inf")) or ()
    run = speed(who, rules).run - movement.get_feet_moved(draft, who)
    if path_length((here, *way)) <= run:
        return way
    crowd = movement.list_tokens_to_avoid(draft, who)
    shorter = (_shorten_path(here, way, run - back) for back in range(0, ceil(run), SQUARE))
    return next((path for path in shorter if is_free(who, path[-1], crowd, rules)), _shorten_path(here, way, run))


def _shorten_path(here: Point, way: tuple[Point, ...], left: float) -> tuple[Point, ...]:
    path = list[Point]()
    for start, end in pairwise((here, *way)):
        leg = length(start, end)
        if left > 0:
            path.append(end if leg <= left else round_point(between(start, end, left / leg)))
        left -= leg
    return tuple(path)


def _is_legal(draft: Draft, action: Action) -> bool:
    trial = Draft(draft.table, draft.book, None, seat=None, force=False)
    trial.wants_odds = False
    try:
        with suppress(Paused):
            action.play(trial)
    except Refusal:
        return False
    return True
