"""Converting the simulator's choices to the engine's actions."""

from itertools import pairwise
from typing import Any, NamedTuple

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.building.build import Built
from soterion.play.simulator.building.surveying import to_point
from soterion.play.simulator.codes import CLIMB, NO_AREA, NONE
from soterion.play.simulator.kernel.ground.routes import trace_own_route
from soterion.play.simulator.kernel.targets import mark_targets
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.places import round_point
from soterion.space.points import Point, length
from soterion.space.walls import Walls, meet

Fields = dict[str, Any]


class Order(NamedTuple):
    """What a fighter does in a slot, by indexes and places in an arena."""

    move: int = NONE
    """With none, it chooses for itself once it is at the goal."""
    target: int = NONE
    goal: int = NONE
    """Where it goes first."""
    aim: int = NONE
    """Where an area is aimed."""


def read_order(arena: Arena, actor: int, move: int) -> Order:
    """Return the choice that a tactic has just left in the arena."""
    moves = arena.mapped and arena.goal not in (NONE, arena.fighters[actor].at)
    return Order(move, arena.target, arena.goal if moves else NONE, arena.aim)


def action_fields(built: Built, table: Table, actor: int, order: Order) -> Fields:
    """Return the fields of the action for an order's move, without the walk that comes first."""
    arena, label, cast = built.arena, built.labels[order.move], built.cast.fighters
    who, record, fighter = table[cast[actor].id], arena.moves[order.move], arena.fighters[actor]
    fields: Fields = {"do": label.do, "actor": who.name}
    if label.weapon is not None:
        fields["weapon"] = _name_weapon(who, label.weapon)
    if label.thrown:
        fields["thrown"] = True
    if record.kind == CLIMB:
        fields["skill"] = "climb"
    if not record.aimed or label.do == "loose":
        return fields
    if label.known:
        fields["ability"] = label.known.ability.id
        fields |= {"item": label.known.goods.name} if label.known.consumed and label.known.goods else {}
    if record.area != NO_AREA and arena.mapped:
        return fields | {"at": to_point(order.aim)}
    here, fighter.at = fighter.at, fighter.at if order.goal == NONE else order.goal
    mark_targets(arena, fighter, record, arena.fighters[order.target])
    fighter.at = here
    names = [table[cast[mark.fighter].id].name for mark in arena.marks[: arena.marked]]
    several = len(names) > 1 or label.do in ("rapid-shot", "spin-attack")
    return fields | ({"targets": names} if several else {"target": names[0]})


def list_steps(built: Built, table: Table, actor: int, goal: int) -> list[Fields]:
    """Return the moves that take a fighter to a goal, with the opening of each door on the way."""
    assert table.map and built.survey
    arena, name = built.arena, table[built.cast.fighters[actor].id].name
    count = trace_own_route(arena, arena.fighters[actor], goal)
    shut = (key for key, bit in built.survey.door_bits.items() if not bit & arena.opened)
    doors, steps, path = [table.map.layout.value.doors_by_id[key] for key in shut], list[Fields](), list[Point]()
    for start, end in pairwise(map(to_point, reversed(arena.path[:count]))):
        stops = {it: Walls([it.segment]).stop(start, end) for it in doors if meet(it.segment, (start, end))}
        for door, stop in sorted(stops.items(), key=lambda pair: length(start, pair[1])):
            steps.append({"do": "move", "actor": name, "path": [*path, round_point(stop)]})
            steps.append({"do": "door", "actor": name, "door": door.id})
            doors.remove(door)
            path = []
        path.append(end)
    return [*steps, {"do": "move", "actor": name, "path": path}]


def _name_weapon(who: Character, place: int) -> str:
    """Return a weapon's name, or its id if another has the same name."""
    if place == NONE:
        return "unarmed"
    weapon = who.weapons[place]
    return weapon.id if sum(each.name == weapon.name for each in who.weapons) > 1 else weapon.name
