"""Previews on the map: routes, movement ranges, areas and distances. A seat's use only what the party knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from soterion.errors import Forbidden, Refusal
from soterion.play.draft.draft import Draft
from soterion.play.effects import movement, pits
from soterion.play.map import areas
from soterion.play.state.table import Table
from soterion.play.views.ground import find_known_obstacles, find_known_terrain
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.distances import margin, speed
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.places import round_point
from soterion.space.points import Point, gap, whole
from soterion.space.terrain.walking_range import outline_ranges

Outline = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Way:
    path: tuple[Point, ...]
    """For the `path` of a `move`."""
    feet: int
    """As counted over bad ground."""
    pace: Literal["free", "walk", "run", "too far", "fall"]
    """Outside a fight, moving is free. A way that has to enter a pit ends there, in a fall."""


@dataclass(frozen=True, slots=True)
class Ground:
    """Outlines that together cover where a fighter can still go in its action slot."""

    walk: tuple[Outline, ...] = ()
    run: tuple[Outline, ...] = ()


@dataclass(frozen=True, slots=True)
class Aimed:
    outline: Outline
    ids: tuple[str, ...]
    why_not: str = ""


def _open_draft(table: Table, book: Book, seat: str | None, actor: str) -> tuple[Draft, Character]:
    draft = Draft(table, book, None, seat=seat, force=False)
    who = draft.who(actor)
    if seat not in (None, who.id):
        raise Forbidden(f"You act only for {table[str(seat)].name}")
    return draft, who


def preview_route(table: Table, book: Book, seat: str | None, actor: str, to: Point) -> Way | None:
    """Return the shortest route around walls, windows and pits, or None if there is none."""
    draft, who = _open_draft(table, book, seat, actor)
    ground, here = movement.require_place(draft, who)
    pits.require_out_of_pit(draft, who)
    goals = [round_point(to)] if ground.holds(to) else []
    terrain = find_known_terrain(ground, draft.rules, narrator=not seat)
    is_in_pit = terrain.find_depth(to) > terrain.find_depth(here)
    path = None if is_in_pit else movement.find_shortest_path(draft, who, goals)
    if path is None and any(each.depth for each in terrain.regions):
        path = movement.find_shortest_path(draft, who, goals, over_any_ground=True)
    if path is None:
        return None
    trace, own = movement.foresee_path(draft, who, path), speed(who, draft.rules)
    path, feet = tuple(trace.passed[1:]), trace.feet
    total = whole(movement.get_feet_moved(draft, who) + feet)
    if trace.fall_ft and (total <= own.run or not draft.fighter(who)):
        return Way(path, whole(feet), "fall")
    if not draft.fighter(who):
        return Way(path, whole(feet), "free")
    return Way(path, whole(feet), "walk" if total <= own.walk else "run" if total <= own.run else "too far")


def preview_range(table: Table, book: Book, seat: str | None, actor: str) -> Ground:
    """Return where a fighter can walk or run. It is empty unless this is its action slot and it can move."""
    draft, who = _open_draft(table, book, seat, actor)
    due, here = table.due(narrator=not seat), table.at(who)
    in_turn = due and (due.slot.actor, due.slot.kind) == (who.id, SlotKind.ACTION)
    if not (table.map and here and in_turn and is_awake(who, draft.rules) and movement.is_free_to_move(draft, who)):
        return Ground()
    walls, size = find_known_obstacles(table.map, narrator=not seat), table.map.size
    own, terrain = speed(who, draft.rules), find_known_terrain(table.map, draft.rules, narrator=not seat)
    left = [movement.count_feet_left(draft, who, feet) for feet in (own.walk, own.run)]
    return Ground(*outline_ranges(here, walls, size, terrain, left))


def preview_area(table: Table, book: Book, seat: str | None, actor: str, ability: str, at: Point) -> Aimed:
    """Return whom an ability's area would cover, or why it cannot be aimed there."""
    draft, who = _open_draft(table, book, seat, actor)
    named = book.indexes.abilities.get(ability)
    kind = next((each.ability for each in abilities(who, draft.rules) if each.ability is named), None)
    if not (kind and kind.area):
        raise Refusal(f"{who.name} has no such ability with an area")
    try:
        shape = areas.aim_area(draft, who, kind, kind.area, round_point(at))
    except Refusal as refusal:
        return Aimed((), (), str(refusal))
    return Aimed(shape.outline(), tuple(each.id for each in areas.find_in_area(draft, who, shape)))


def measure_distance(table: Table, book: Book, one: Point, other: Point, standing: Iterable[str] = ()) -> int:
    """Return the feet between two places. `standing` has the ids of the characters at them, whose sizes count."""
    return gap(one, other, sum(margin(table[key], Ruleset(book, table.rulings)) for key in standing))
