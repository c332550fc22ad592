"""Moving on a map: distance, routes, and what slows or stops a move (G4, G5, G9, G12, G13)."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, inf
from typing import NamedTuple

from soterion.errors import Refusal
from soterion.play.draft.draft import Draft, players_if
from soterion.play.effects.glimpses import is_seen_on_the_way, list_looks
from soterion.play.effects.pits import fall_into_pit
from soterion.play.effects.traps import set_off_trap
from soterion.play.map.placing import Crowd, is_free, list_grid_points
from soterion.play.map.reach import explain_out_of_reach
from soterion.play.state.devices import Device
from soterion.play.state.layouts import fence_traps
from soterion.play.state.maps import Map
from soterion.play.views.ground import count_feet_to_climb, find_known_obstacles, find_known_terrain
from soterion.play.views.sight import (
    find_known_barriers,
    is_seen,
    list_known_places,
)
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act
from soterion.rules.combat.distances import SQUARE, distance, margin, motion_after, speed
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.places import plain, round_point
from soterion.space.points import Point, bearing, between, exact_gap, first_within, length, path_length, step, whole
from soterion.space.routes import route
from soterion.space.terrain.regions import FIRM

Path = tuple[Point, ...]
_SHORT_OF_THE_LIMIT = 0.5  # feet, so that rounding cannot take a move past it
_ROUNDING = 0.02  # a move that a device ended may stop this far outside its circle


class Trace(NamedTuple):
    """The points that a move passes, including its start, and what ended it early."""

    passed: list[Point]
    feet: float
    """The distance, with bad ground counted extra."""
    trap: Device | None = None
    fall_ft: int = 0
    bogged: bool = False
    """The move ran out of feet on bad ground that the player had not seen."""


def require_place(draft: Draft, who: Character) -> tuple[Map, Point]:
    """Return the map in play and the character's place on it, or refuse if there is none."""
    ground, here = draft.table.map, draft.table.at(who)
    if not ground:
        raise Refusal("No map is in play")
    if not here:
        raise Refusal(f"{who.name} is not on the map; the Narrator can place them")
    return ground, here


def is_free_to_move(draft: Draft, who: Character) -> bool:
    return not (who.state.grip or who.state.preventing("moving") or count_feet_to_climb(draft.table.map, who.id))


def get_feet_moved(draft: Draft, who: Character) -> float:
    fighter = draft.fighter(who)
    return fighter.moved if fighter else 0


def count_feet_left(draft: Draft, who: Character, allowed: int) -> float:
    """Return how many of the `allowed` feet remain. Totals are rounded down, so almost one more foot fits."""
    return allowed + 0.99 - get_feet_moved(draft, who) if draft.fighter(who) else inf


def _find_live_traps(draft: Draft, ground: Map) -> list[tuple[Device, Point]]:
    return [
        (each, ground.traps[each.id]) for each in draft.table.devices if each.id in ground.traps and not each.disabled
    ]


def find_shortest_path(
    draft: Draft, who: Character, goals: Sequence[Point], most: float = inf, *, over_any_ground: bool = False
) -> Path | None:
    """Find a path around the walls, windows and pits that the viewer knows of, avoiding known traps if possible."""
    ground, here = require_place(draft, who)
    walls = find_known_obstacles(ground, narrator=not draft.seat)
    terrain = FIRM if over_any_ground else find_known_terrain(ground, draft.rules, narrator=not draft.seat)
    clear = float(draft.rules.rulings.trap_radius_ft) + margin(who, draft.rules) + 0.1
    places = ground.known_traps if who.in_party else ground.traps
    traps = map(Device.as_last_seen, draft.table.list_known_devices()) if who.in_party else draft.table.devices
    known = [places[each.id] for each in traps if each.id in places and not each.disabled]
    fences = fence_traps(known, clear)
    for barriers in (walls.plus(fences), walls) if fences else (walls,):
        if (found := route(here, goals, barriers, ground.width_ft, ground.height_ft, most, terrain)) is not None:
            return tuple(map(round_point, found))
    return None


def list_tokens_to_avoid(draft: Draft, who: Character) -> Crowd:
    """List the tokens to avoid. Unseen ones are left out where avoiding them would show players where they are."""
    return list_known_places(
        draft.table, draft.rules, narrator=not (draft.seat or is_seen(who, draft.table, draft.rules))
    )


def find_path_into_reach(draft: Draft, who: Character, target: Character, reach: int, most: float) -> Path | None:
    """Find a path to the nearest free square within reach of the target, or else to any place within reach."""
    (ground, here), there, rules = require_place(draft, who), draft.table.at(target), draft.rules
    apart = margin(who, rules) + margin(target, rules)
    if not there or length(here, there) - 1.5 * apart - reach - 1 > most:
        return None
    walls = find_known_obstacles(ground, narrator=not draft.seat)

    def reaches(at: Point) -> bool:
        return ground.holds(at) and distance(who, at, target, there, rules) <= reach and not walls.blocks(at, there)

    crowd = [
        (each, at) for each, at in list_tokens_to_avoid(draft, who) if length(at, there) < 2 * (reach + apart + SQUARE)
    ]
    squares = [
        at for at in list_grid_points(there, min(4, ceil((reach + apart) / SQUARE)), apart % SQUARE) if reaches(at)
    ]
    edge = round_point(step(there, bearing(there, here), reach + apart + 0.9))
    free = [at for at in squares if is_free(who, at, crowd, rules)]
    for goals in (free, [*squares, edge] if reaches(edge) else squares):
        if goals and (found := find_shortest_path(draft, who, goals, most)) is not None:
            return found
    return None


def approach(draft: Draft, who: Character, target: Character, reach: int | None) -> bool:
    """Walk into reach, if that is needed and a walk is enough. Return False if the walk was interrupted."""
    in_time = not draft.table.fight or (draft.slot and draft.slot.kind is SlotKind.ACTION)
    may_walk, walk = in_time and is_free_to_move(draft, who), speed(who, draft.rules).walk
    if reach is None or not (may_walk and explain_out_of_reach(draft, who, target, reach, "")):
        return True
    way = find_path_into_reach(draft, who, target, reach, count_feet_left(draft, who, walk))
    if not way or (draft.seat and not is_seen(target, draft.table, draft.rules)):
        return True
    draft.walk_ft = whole(foresee_path(draft, who, way).feet)
    if not (arrived := travel(draft, who, way, walk)):
        draft.due = None  # the walk was free, and nothing else was done
    return arrived


def check_path(draft: Draft, who: Character, path: Path) -> None:
    """Refuse a path that is off the map, too long, or through a wall or window that the viewer knows of."""
    ground, here = require_place(draft, who)
    if off := next((at for at in path if not ground.holds(at)), None):
        raise Refusal(ground.off(off))
    walls = find_known_barriers(ground, narrator=not draft.seat)
    draft.require(not any(walls.blocks(*leg) for leg in pairwise((here, *path))), "A wall or door is in the way")
    walls = find_known_obstacles(ground, narrator=not draft.seat)
    draft.require(not any(walls.blocks(*leg) for leg in pairwise((here, *path))), "A window is in the way")
    total, run = whole(get_feet_moved(draft, who) + foresee_path(draft, who, path).feet), speed(who, draft.rules).run
    draft.require(not draft.slot or total <= run, f"That makes {total} ft in this round, and {who.name} runs {run}")


def foresee_path(draft: Draft, who: Character, path: Path) -> Trace:
    """Follow a path over the bad ground and into the pits that the viewer knows of."""
    ground, here = require_place(draft, who)
    terrain, passed = find_known_terrain(ground, draft.rules, narrator=not draft.seat), [here]
    for goal in path:
        fall = terrain.find_fall(passed[-1], goal)
        passed.append(round_point(fall.at) if fall else goal)
        if fall:
            return Trace(passed, terrain.count_path(passed), fall_ft=fall.depth)
    return Trace(passed, terrain.count_path(passed))


def _trace_path(draft: Draft, who: Character, path: Path, allowed: int) -> Trace:
    """Follow a path over the map as it really is. A player goes no further than the feet `allowed` in a round."""
    ground, here = require_place(draft, who)
    if draft.blind:
        return foresee_path(draft, who, path)
    terrain, feet = find_known_terrain(ground, draft.rules, narrator=True), 0.0
    left = count_feet_left(draft, who, allowed) if draft.seat and draft.slot else inf
    radius, size, passed = float(draft.rules.rulings.trap_radius_ft), margin(who, draft.rules), [here]

    def is_on(place: Point, trap_at: Point) -> bool:
        return exact_gap(place, trap_at, size) <= radius + _ROUNDING and not ground.barriers.blocks(place, trap_at)

    def find_entry_point(start: Point, end: Point, trap_at: Point) -> Point | None:
        edge = first_within(start, end, trap_at, radius, size)
        edge = edge and ground.barriers.first_in_line(trap_at, edge, end)
        return round_point(edge) if edge and is_on(edge, trap_at) else None

    # A character who starts on a trap can step off without setting it off.
    traps = [(trap, at) for trap, at in _find_live_traps(draft, ground) if not is_on(here, at)]
    for goal in path:
        start = passed[-1]
        end = round_point(ground.obstacles.stop(start, goal)) if draft.seat else goal
        if fall := terrain.find_fall(start, end):
            end = round_point(fall.at)
        if bogged := feet + terrain.count_feet(start, end) > left + _ROUNDING:
            share = terrain.find_share(start, end, max(left - feet - _SHORT_OF_THE_LIMIT, 0), terrain.split(start, end))
            end, fall = round_point(ground.obstacles.stop(start, between(start, end, share))), None
        if sprung := [(trap, edge) for trap, at in traps if (edge := find_entry_point(start, end, at))]:
            trap, edge = min(sprung, key=lambda pair: length(start, pair[1]))
            fall_ft = fall.depth if fall and terrain.find_depth(edge) and length(edge, end) < 1 else 0
            return Trace([*passed, edge], terrain.count_path([*passed, edge]), trap, fall_ft)
        passed.append(end)
        feet += terrain.count_feet(start, end)
        if fall or end != goal:
            return Trace(passed, terrain.count_path(passed), fall_ft=fall.depth if fall else 0, bogged=bogged)
    return Trace(passed, terrain.count_path(passed))


def travel(draft: Draft, who: Character, path: Path, allowed: int | None = None) -> bool:
    """Move along a path that has been checked. Return False if a trap, a pit or anything unseen ended the move.

    `allowed` is the feet that a player may go in this round, by default a run.
    """
    seen_before = is_seen(who, draft.table, draft.rules)
    allowed = speed(who, draft.rules).run if allowed is None else allowed
    passed, feet, trap, fall_ft, bogged = _trace_path(draft, who, path, allowed)
    end, plain_feet = passed[-1], whole(path_length(passed))
    ground = require_place(draft, who)[0].with_token(who.id, at=end, climb_ft=0)
    if leg := next((leg for leg in reversed(list(pairwise(passed))) if leg[0] != leg[1]), None):
        ground = ground.with_token(who.id, facing=plain(bearing(*leg)) % 360)
    draft.put_map(ground)
    if draft.slot:
        total = get_feet_moved(draft, who) + feet
        draft.change_fighter(who, moved=total, motion=motion_after(who, total, draft.rules))
    if ground.fog and who in draft.table.party and can_act(who, draft.rules) and not draft.blind:
        draft.passed += list_looks(draft, who, passed)
    seen = is_seen(who, draft.table, draft.rules)
    news = f"{who.name} {'comes into' if seen else 'moves out of'} sight" if seen != seen_before else None
    if ground.fog and not (seen or seen_before) and is_seen_on_the_way(draft, who, passed):
        draft.glimpsed.add(who.id)
        everyone = draft.table.characters
        draft.change(characters=tuple(each.but(last_seen=None) if each.id == who.id else each for each in everyone))
        news = None if who.hidden else f"{who.name} is seen for a moment"
    ran = draft.slot and whole(get_feet_moved(draft, who)) > speed(who, draft.rules).walk
    text = told = f"{who.name} {'runs' if ran else 'moves'} {plain_feet} ft"
    if whole(feet) > plain_feet:
        text += f", which bad ground makes {whole(feet)}"
        # Players are not told of bad ground that another crossed out of their sight.
        if who.in_party or find_known_terrain(ground, draft.rules, narrator=False).count_path(passed) >= feet - 0.5:
            told = text
    public = told if seen and seen_before else news
    draft.say(text, audience=players_if(public), instead=public, feet=whole(feet), at=list(end))
    if trap or fall_ft:
        draft.secret, was_secret = not seen, draft.secret
        if fall_ft:
            fall_into_pit(draft, draft.table[who.id], fall_ft)
        if trap:
            set_off_trap(draft, trap, who)
        draft.secret = was_secret
    elif end != path[-1]:
        draft.say(f"{who.name} {'gets no further in this round' if bogged else 'finds the way blocked'}", who)
    return not (trap or fall_ft) and end == path[-1]
