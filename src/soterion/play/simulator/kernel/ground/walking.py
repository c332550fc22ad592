"""Reach, facing, and moving within a fighter's speed (G2 to G4)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BURST, MOVING, NONE
from soterion.play.simulator.kernel.ground.lines import DOORS, TURN, is_passed
from soterion.play.simulator.kernel.ground.places import is_within, x_of, y_of
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route
from soterion.play.simulator.records import Move
from soterion.rules.formulas import motion_step
from soterion.space.gaps import is_wider

# A total is rounded down, so almost one more foot fits. The rest allows for a move being split at a door.
_SPARE = 0.9


def margin_for(who: Fighter, move: Move, target: Fighter) -> int:
    """Return what comes off the distance for the sizes of both. A burst is aimed at a place, and not at a body."""
    return who.margin + target.margin * (move.area != BURST)


def is_in_reach(arena: Arena, who: Fighter, move: Move, target: Fighter) -> bool:
    return not arena.mapped or reaches_on_map(arena, who, move, target)


def reaches_on_map(arena: Arena, who: Fighter, move: Move, target: Fighter) -> bool:
    if who.place == target.place:
        return True
    near = is_within(who.at, target.at, margin_for(who, move, target), move.reach)
    return near and is_passed(arena, who.at, target.at, arena.opened, move.by_hand)


def is_behind(arena: Arena, place: int, target: Fighter) -> bool:
    east, south = x_of(place) - x_of(target.at), y_of(place) - y_of(target.at)
    return is_wider(float(east), float(south), target.face_east, target.face_south, arena.settings.behind_cosine)


def _look_along(who: Fighter, start: int, end: int) -> None:
    if start != end:
        who.face_east, who.face_south = float(x_of(end) - x_of(start)), float(y_of(end) - y_of(start))


def face(who: Fighter, place: int) -> None:
    _look_along(who, who.at, place)


def can_move(who: Fighter) -> bool:
    return (who.held_by == NONE) & (not who.prevents & MOVING) & (who.run > 0) & (who.climb_ft == 0)


def walk_left(who: Fighter) -> float:
    return who.walk + _SPARE - who.moved


def run_left(who: Fighter) -> float:
    return who.run + _SPARE - who.moved


def can_go(arena: Arena, who: Fighter, route: int) -> bool:
    """Return whether a route fits in this slot. A run ends the slot, so it cannot pause to open a door."""
    return feet_of(arena, route) <= (walk_left(who) if arena.lines[route + DOORS] & ~arena.opened else run_left(who))


def go_to(arena: Arena, who: Fighter, goal: int) -> None:
    """Take the shortest way to a place, and open the doors on it."""
    route = find_own_route(arena, who, goal)
    _look_along(who, arena.lines[route + TURN], goal)
    arena.opened |= arena.lines[route + DOORS]
    who.at, who.moved, arena.stirred = goal, who.moved + feet_of(arena, route), True
    who.motion = motion_step(int(who.moved), arena.settings.free_step_ft, who.walk)
