"""The loop's moves as the engine's actions."""

from collections.abc import Iterator
from typing import Any

from soterion.play.simulator.building import Built, Cast, build, taking_part
from soterion.play.simulator.loop.slots import choose
from soterion.play.simulator.loop.tactics import best_free_ability
from soterion.play.simulator.loop.targets import mark_targets
from soterion.play.simulator.records import ACTION_SLOT, BEST, LOOSE_SLOT, NO_AREA, NONE, PASS
from soterion.play.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset

_ON_NOBODY = ("pass", "escape", "keep-grip", "lay-out-arrows", "loose", "draw", "pick-up")


def action_fields(built: Built, table: Table, actor: int, move: int, target: int) -> dict[str, Any]:
    """For a move as the arena now stands. It leaves out any walk that must come first."""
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
    """What `best` would do in the slot that is due: any abilities that take no slot, and then its move.

    Each comes with its target and its reach. The hidden are left out, since what is done could give them away.
    """
    fighters, due = tuple(who for who in taking_part(table) if not who.hidden), table.due(narrator=True)
    built = build(table, rules, Cast(fighters, {who.side: BEST for who in fighters}))
    assert due
    arena, slot = built.arena, built.arena.slots[built.slots.index(due.slot)]
    who, kit = arena.fighters[slot.fighter], arena.kits[arena.fighters[slot.fighter].kit]

    def order(at: int) -> tuple[dict[str, Any], Character, int]:
        return action_fields(built, table, who.place, at, arena.target), fighters[arena.target], arena.moves[at].reach

    if slot.kind == ACTION_SLOT:
        yield from (order(at) for at in range(kit.free.first, kit.free.last) if best_free_ability(arena, who, at))
    if slot.kind != LOOSE_SLOT and slot.move != NONE and (at := choose(arena, who, slot, slot.move)) != PASS:
        yield order(at)


def _weapon(who: Character, place: int) -> str:
    """By name, unless another has the same."""
    if place == NONE:
        return "unarmed"
    weapon = who.weapons[place]
    return weapon.id if sum(each.name == weapon.name for each in who.weapons) > 1 else weapon.name
