"""Getting within reach of a door, chest or trap, on foot if the action asks for that."""

from collections.abc import Iterator
from contextlib import contextmanager

from soterion.errors import Refusal
from soterion.play.draft.draft import Draft
from soterion.play.effects import movement
from soterion.play.map.lockables import Lockable, Site
from soterion.play.map.placing import is_free, list_grid_points
from soterion.play.state.layouts import Door
from soterion.play.views.ground import find_known_obstacles
from soterion.play.views.sight import find_known_barriers
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import SQUARE, margin, speed
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.places import round_point
from soterion.space.points import Point, bearing, between, gap, length, path_length, step, whole


def _explain_out_of_reach(draft: Draft, who: Character, here: Point, site: Site, most: int) -> str:
    if (feet := gap(here, site.nearest_to(here), margin(who, draft.rules))) > most:
        return f"is {feet} ft away; move within {most} ft first"
    if site.is_in_line(here, find_known_obstacles(draft.map(), narrator=not draft.seat)):
        return ""
    if site.is_in_line(here, find_known_barriers(draft.map(), narrator=not draft.seat)):
        return "is behind a window"
    return "is behind a wall or door" if site.is_point else "is behind a wall"


def _list_places_beside(site: Site, apart: float) -> list[list[Point]]:
    """List the places from which to handle a thing, in groups from the best to the worst."""
    if site.is_point:
        return [[at for at in list_grid_points(site.ends[0], 2, apart % SQUARE) if at != site.ends[0]]]
    squares, along = max(1, min(8, round(length(*site.ends) / SQUARE))), bearing(*site.ends)

    def list_beside(numbers: range) -> list[Point]:
        marks = (between(*site.ends, (number + 0.5) / squares) for number in numbers)
        return [round_point(step(at, along + turn, SQUARE / 2 + apart)) for at in marks for turn in (90, 270)]

    return [list_beside(range(squares)), list_beside(range(-1, squares + 1))]


def _find_way(draft: Draft, who: Character, site: Site, most: int) -> movement.Path | None:
    """Find a walk to a place within reach, and to a free one if there is any."""
    ground, crowd = draft.map(), movement.list_tokens_to_avoid(draft, who)
    groups = [
        [at for at in group if ground.holds(at) and not _explain_out_of_reach(draft, who, at, site, most)]
        for group in _list_places_beside(site, margin(who, draft.rules))
    ]
    free = ([at for at in group if is_free(who, at, crowd, draft.rules)] for group in groups)
    left = movement.count_feet_left(draft, who, speed(who, draft.rules).walk)
    ways = [
        way for goals in (*free, groups[-1]) if goals and (way := movement.find_shortest_path(draft, who, goals, left))
    ]
    here = movement.require_place(draft, who)[1]
    # Prefer a free square, but not if that means walking round to the other side of the door.
    shortest = min((path_length((here, *way)) for way in ways), default=0)
    return next((way for way in ways if path_length((here, *way)) <= shortest + 2 * SQUARE), None)


def _walk(draft: Draft, who: Character, site: Site, most: int) -> bool:
    """Walk into reach, if the character may walk now and a walk is enough. Return False if it was interrupted."""
    due = draft.table.due(narrator=not draft.seat)
    in_time = not draft.table.fight or (due and (due.slot.actor, due.slot.kind) == (who.id, SlotKind.ACTION))
    if not (in_time and movement.is_free_to_move(draft, who)):
        return True
    if not (way := _find_way(draft, who, site, most)):
        here = movement.require_place(draft, who)[1]
        # Being told to move closer is no help if no walk gets there.
        if not draft.table.fight and gap(here, site.nearest_to(here), margin(who, draft.rules)) > most:
            draft.require(False, f"{who.name} has no way there; a door may have to be opened first")
        return True
    draft.walk_ft = whole(movement.foresee_path(draft, who, way).feet)
    claimed, draft.due = draft.due, due  # the feet count in this slot, even if the action does not use it up
    arrived = movement.travel(draft, who, way, speed(who, draft.rules).walk)
    draft.due = claimed if arrived else None
    return arrived


def reach_site(draft: Draft, who: Character, name: str, site: Site | None, most: int, *, approach: bool) -> bool:
    """Refuse unless the character is within reach, or can walk there. Return False if the walk was interrupted."""
    if not (site and (here := draft.table.at(who))):
        return True
    if approach and _explain_out_of_reach(draft, who, here, site, most) and not _walk(draft, who, site, most):
        return False
    here = draft.table.at(who) or here
    why_not = _explain_out_of_reach(draft, who, here, site, most)
    draft.require(not why_not, f"{name} {why_not}")
    if not (why_not or draft.blind or site.is_in_line(here, draft.map().obstacles)):
        draft.due = None
        draft.say(f"{who.name} finds the way blocked", who)
        return False
    return True


def reach(draft: Draft, who: Character, it: Lockable, *, approach: bool) -> bool:
    """Do `reach_site` for a door or chest. Also return False if it turns out to be gone."""
    rulings = draft.rules.rulings
    most = rulings.door_reach_ft if isinstance(it.thing, Door) else rulings.touch_reach_ft
    arrived = reach_site(draft, who, it.subject, it.site, most, approach=approach)
    if arrived and it.gone:
        draft.due = None
        draft.say(f"{it.subject} is no longer there", who)
    return arrived and not it.gone


@contextmanager
def logging_refusals_on_arrival(draft: Draft, who: Character) -> Iterator[None]:
    """Log a refusal that follows a player's walk. Raising it would undo the walk, yet reveal what is at its end."""
    table = draft.table
    try:
        yield
    except Refusal as refusal:
        if not (draft.seat and draft.walk_ft):
            raise
        draft.table, draft.due = table, None
        draft.say(str(refusal), who)
