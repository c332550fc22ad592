"""A map, simplified: fighters close in straight lines, and a wall between two costs them a detour (G1, G2, G4)."""

from math import cos, hypot, radians, sqrt

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BURST, CONE, MOVING, NONE, RUNNING, STILL, WALKING
from soterion.play.simulator.records import Move
from soterion.space.points import TOLERANCE

_WELL_WITHIN = 0.5  # feet short of the end of a reach, which is rounded down


def _apart(one: Fighter, other: Fighter, less: float) -> float:
    east, south = max(abs(one.x - other.x) - less, 0.0), max(abs(one.y - other.y) - less, 0.0)
    return sqrt(east * east + south * south)


def _detour(arena: Arena, one: Fighter, other: Fighter) -> float:
    return max(0.0, arena.detours[one.place * arena.headcount + other.place] - one.walked - other.walked)


def feet_to_go(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    """Return how far the fighter must go for a move to reach. It is 0 if either has no place on the map."""
    if not (who.placed and target.placed):
        return 0.0
    less = who.margin if move.area == BURST else who.margin + target.margin
    if _apart(who, target, less) + TOLERANCE < move.reach + 1:
        return _detour(arena, who, target)
    return _detour(arena, who, target) + _apart(who, target, 0.0) - less - move.reach - _WELL_WITHIN


def walk_of(arena: Arena, who: Fighter) -> int:
    return max(0, arena.kits[who.kit].walk + who.speed)


def run_of(arena: Arena, who: Fighter) -> int:
    """Return the feet that a fighter can run, which is 0 if it cannot move."""
    if who.held_by != NONE or who.prevents & MOVING:
        return 0
    return max(walk_of(arena, who), arena.kits[who.kit].run + who.speed)


def _on_the_way(start: float, end: float, share: float) -> float:
    """Interpolate between two coordinates, to a hundredth of a foot."""
    return int(100 * (start + share * (end - start)) + 0.5) / 100


def close_in(arena: Arena, who: Fighter, target: Fighter, wanted: float) -> bool:
    """Move towards the target, at most a run. Return whether the fighter arrived and can still act."""
    feet = max(0.0, min(wanted, run_of(arena, who) - who.moved))
    ahead, arrives = feet - _detour(arena, who, target), feet == wanted
    if ahead > 0:
        share, x, y = ahead / _apart(who, target, 0.0), who.x, who.y
        who.x, who.y = _on_the_way(who.x, target.x, share), _on_the_way(who.y, target.y, share)
        feet += hypot(who.x - x, who.y - y) - ahead
    who.walked += feet
    who.moved += feet + TOLERANCE
    ran = int(who.moved) > walk_of(arena, who)
    who.motion = STILL if int(who.moved) <= arena.settings.free_step_ft else RUNNING if ran else WALKING
    return arrives and not ran


def in_area(arena: Arena, who: Fighter, move: Move, aimed_at: Fighter, other: Fighter) -> bool:
    if not other.placed:
        return False
    if move.area == BURST:
        return _apart(aimed_at, other, other.margin) <= move.feet + TOLERANCE and not _detour(arena, aimed_at, other)
    axis, feet = _apart(who, aimed_at, 0.0), _apart(who, other, 0.0)
    if other.place == who.place or _detour(arena, who, other) or not axis:
        return False
    ahead = ((other.x - who.x) * (aimed_at.x - who.x) + (other.y - who.y) * (aimed_at.y - who.y)) / axis + TOLERANCE
    less = who.margin + other.margin
    if move.area == CONE:
        in_reach = _apart(who, other, less) <= move.feet + TOLERANCE
        return in_reach and ahead >= feet * cos(radians(arena.settings.cone_degrees / 2))
    east = max(abs(aimed_at.x - who.x) * ahead / axis - less, 0.0)
    south = max(abs(aimed_at.y - who.y) * ahead / axis - less, 0.0)
    half = arena.settings.line_width_ft / 2
    return ahead >= 0 and hypot(east, south) <= move.feet + 2 * TOLERANCE and feet * feet - ahead * ahead <= half * half
