"""Converting the simulator's moves to the engine's actions."""

from collections.abc import Iterator
from typing import Any

from soterion.play.simulator.building import Built, Cast, build, taking_part
from soterion.play.simulator.codes import ACTION_SLOT, BEST, LOOSE_SLOT, NO_AREA, NONE, PASS
from soterion.play.simulator.kernel.slots import choose
from soterion.play.simulator.kernel.tactics import best_free_ability
from soterion.play.simulator.kernel.targets import mark_targets
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Ruleset
from soterion.space.points import length

_NEAREST = 12  # friends, and as many foes: a whole crowd would take seconds to weigh in each slot
_ON_NOBODY = ("pass", "escape", "keep-grip", "lay-out-arrows", "loose", "draw", "pick-up")


def action_fields(built: Built, table: Table, actor: int, move: int, target: int) -> dict[str, Any]:
    """Return the fields of the action for a move, without any walk that must come first."""
    arena, label, cast = built.arena, built.labels[move], built.cast.fighters
    who, record = table[cast[actor].id], arena.moves[move]
    fields: dict[str, Any] = {"do": label.do, "actor": who.name}
    if label.weapon is not None:
        fields["weapon"] = _weapon(who, label.weapon)
    if label.thrown:
        fields["thrown"] = True
    if label.do in _ON_NOBODY:
        return fields
    if label.known:
        fields["ability"] = label.known.ability.id
        fields |= {"item": label.known.goods.name} if label.known.consumed and label.known.goods else {}
    if record.area != NO_AREA and arena.fighters[actor].placed and (place := table.at(cast[target])):
        return fields | {"at": place}
    mark_targets(arena, arena.fighters[actor], record, arena.fighters[target])
    names = [cast[mark.fighter].name for mark in arena.marks[: arena.marked]]
    several = len(names) > 1 or label.do in ("rapid-shot", "spin-attack")
    return fields | ({"targets": names} if several else {"target": names[0]})


def best_moves(table: Table, rules: Ruleset) -> Iterator[tuple[dict[str, Any], Character, int]]:
    """Yield what `best` would do in the current slot: any abilities that take no slot, and then its move.

    Each comes with its target and its reach.
    """
    due = table.due(narrator=True)
    assert due
    fighters = _around(table, table[due.slot.actor], rules)
    built = build(table, rules, Cast(fighters, {who.side: BEST for who in fighters}))
    arena, slot = built.arena, built.arena.slots[built.slots.index(due.slot)]
    who, kit = arena.fighters[slot.fighter], arena.kits[arena.fighters[slot.fighter].kit]

    def order(at: int) -> tuple[dict[str, Any], Character, int]:
        return action_fields(built, table, who.place, at, arena.target), fighters[arena.target], arena.moves[at].reach

    if slot.kind == ACTION_SLOT:
        yield from (order(at) for at in range(kit.free.first, kit.free.last) if best_free_ability(arena, who, at))
    if slot.kind != LOOSE_SLOT and slot.move != NONE and (at := choose(arena, who, slot, slot.move)) != PASS:
        yield order(at)


def _around(table: Table, who: Character, rules: Ruleset) -> tuple[Character, ...]:
    """Return the nearest friends and foes. Hidden ones are left out, since the choice could reveal them."""

    def remoteness(other: Character) -> tuple[bool, bool, float]:
        here, there = table.at(who), table.at(other)
        entangled = other is who or bool(other.state.grip) or bool(who.state.grip and who.state.grip.by == other.id)
        return not entangled, not is_awake(other, rules), length(here, there) if here and there else 0

    seen = [each for each in taking_part(table) if not each.hidden]
    sides = ([each for each in seen if (each.side == who.side) == own] for own in (True, False))
    near = {each.id for side in sides for each in sorted(side, key=remoteness)[:_NEAREST]}
    return tuple(each for each in seen if each.id in near)


def _weapon(who: Character, place: int) -> str:
    """Return a weapon's name, or its id if another has the same name."""
    if place == NONE:
        return "unarmed"
    weapon = who.weapons[place]
    return weapon.id if sum(each.name == weapon.name for each in who.weapons) > 1 else weapon.name
