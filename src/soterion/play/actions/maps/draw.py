"""Drawing on a map: its floors, ground, lights and marks, and the doors and windows in its walls."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.fog import remember_trap
from soterion.play.map import drawing
from soterion.play.map.known_layout import change_layout, change_lock
from soterion.play.map.shapes import check_corner_count, check_scenery
from soterion.play.state.blobs import Kept
from soterion.play.state.devices import TargetNumber
from soterion.play.state.layouts import Door, Layout, split_into_segments
from soterion.play.state.locks import NO_LOCK
from soterion.play.state.maps import Map
from soterion.play.state.scenery import Patch, Pin, Scenery, SceneryFields
from soterion.rules.combat.distances import SQUARE
from soterion.rules.schema.fields import Whole, Word
from soterion.rules.schema.lookups import MapName
from soterion.rules.schema.places import AsList, Runs, Spot, plain, round_point
from soterion.space.floors import Polygon, cut_out, make_oval
from soterion.space.points import Point, Segment

_FIELDS = tuple(SceneryFields.model_fields)
_MOST = {"floors": limits.AREAS, "ground": limits.AREAS, "lights": limits.LIGHTS}


class NewPin(Pin):
    number: Annotated[int, Field(ge=0, le=limits.MAP_MARKS), Whole] = 0
    """By default, the lowest that is free."""


class Erased(SceneryFields):
    """Things to take off a map, each written as the map has it."""

    windows: Runs = ()


class DrawMap(Action, SceneryFields):
    """Draw and erase on a map. Floors merge, and walls follow their outline. To change a thing, erase and draw it."""

    do: Literal["draw-map"] = "draw-map"
    map: MapName | None = None
    round_floors: Annotated[tuple[tuple[Spot, Spot], ...], Field(max_length=limits.AREAS), AsList] = ()
    """Round rooms, each as two opposite corners of the rectangle that it fills."""
    pins: Annotated[tuple[NewPin, ...], Field(max_length=limits.MAP_MARKS), AsList] = ()
    windows: Runs = ()
    doors: bool = True
    """A corridor, which is a floor one square wide, gets a door where it enters a room."""
    erase: Annotated[Erased, AsList] = Erased()

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        old = draft.map(self.map)
        kept = {field: _erase(getattr(old.scenery, field), getattr(self.erase, field)) for field in _FIELDS}
        drawn: dict[str, Any] = {field: getattr(self, field) for field in _FIELDS}
        drawn["floors"] += tuple(tuple(map(round_point, make_oval(*each))) for each in self.round_floors)
        drawn["pins"] = _number_pins(self.pins, kept["pins"])
        if any(len({x for x, _ in each}) == 1 or len({y for _, y in each}) == 1 for each in drawn["floors"]):
            raise BadInput("floors: each needs some width and some height")
        scenery = old.scenery.but(
            **{field: _merge(field, getattr(old.scenery, field), kept[field], drawn[field]) for field in _FIELDS}
        )
        windows = split_into_segments(self.windows)
        grown = _grow_map(old, [*_list_places(old.scenery.but(**drawn)), *(end for it in windows for end in it)])
        check_scenery(old.scenery.but(**drawn), grown)
        check_corner_count(scenery)
        new = self._change_walls(grown, scenery.floors, windows).with_scenery(scenery)
        if new == old:
            raise Refusal(f"That would change nothing on {old.name}")
        draft.put_map(new)
        if new.width_ft != old.width_ft:
            _resize_in_closed_scenes(draft, old, new)
        made = [field for field in (*_FIELDS, "windows") if drawn.get(field, self.windows)]
        erased = [field for field in (*_FIELDS, "windows") if getattr(self.erase, field)]
        verb = "Changed" if made and erased else "Drew" if made else "Erased"
        draft.say(f"{verb} {' and '.join(dict.fromkeys(made + erased))} on {old.name}", audience=Readers.NARRATOR)

    def _change_walls(self, ground: Map, floors: Sequence[Polygon], windows: Sequence[Segment]) -> Map:
        layout, before = ground.whole_layout, ground.scenery.floors
        taken_out = _find_windows(layout, split_into_segments(self.erase.windows))
        if set(floors) == set(before) and not (windows or taken_out):
            return ground
        changes, erased = drawing.follow_floors(before, floors), list(set(before) - set(floors))
        lost = [each for each in layout.openings if drawing.has_lost_floor(each, erased, floors)]
        layout = _remove_openings(layout, [*lost, *taken_out])
        mended = drawing.add_walls(layout.walls, [each for each in taken_out if drawing.is_on_outline(each, before)])
        walls = drawing.add_walls(cut_out(mended, [*changes.gone, *lost]), changes.new)
        doorways = drawing.pick_doorways(changes.mouths, layout.openings) if self.doors else []
        return change_layout(ground, _rebuild(layout, walls, doorways, windows))


def _erase(things: tuple[Any, ...], erased: tuple[Any, ...]) -> tuple[Any, ...]:
    gone = set(map(_fill_depth, erased))
    if gone - set(map(_fill_depth, things)):
        raise Refusal("That is no longer on the map, or has been changed")
    return tuple(each for each in things if _fill_depth(each) not in gone)


def _fill_depth(thing: Any) -> Any:
    """Fill in a pit's default depth, so that it compares equal to the same pit in a view of the map."""
    return thing.but(depth_ft=thing.depth) if isinstance(thing, Patch) else thing


def _merge(field: str, before: tuple[Any, ...], kept: tuple[Any, ...], drawn: tuple[Any, ...]) -> tuple[Any, ...]:
    """Append what is drawn. A single edited thing keeps its place in the list, since later ground covers earlier."""
    if len(drawn) == 1 == len(before) - len(kept) and drawn[0] not in kept:
        staying = set(kept)
        return tuple(each if each in staying else drawn[0] for each in before)
    again = dict.fromkeys(drawn)
    if field == "ground":
        kept = tuple(each for each in kept if each not in again)
    merged = tuple(dict.fromkeys((*kept, *again)))
    if len(merged) > (most := _MOST.get(field, limits.MAP_MARKS)):
        raise Refusal(f"A map has at most {most:,} {'areas of ground' if field == 'ground' else field}")
    return merged


def _number_pins(pins: Iterable[NewPin], kept: Iterable[Pin]) -> tuple[Pin, ...]:
    taken = Counter(each.number for each in (*kept, *pins) if each.number)
    if twice := next((each.number for each in pins if taken[each.number] > 1), 0):
        raise Refusal(f"Another pin has the number {twice}")
    free = (number for number in range(1, limits.MAP_MARKS + 1) if number not in taken)
    return tuple(Pin(**dict(each.but(number=each.number or next(free, limits.MAP_MARKS)))) for each in pins)


def _find_windows(layout: Layout, erased: Iterable[Segment]) -> list[Segment]:
    by_ends = {frozenset(each): each for each in layout.windows}
    return [by_ends[each] for each in set(by_ends) - set(_erase(tuple(by_ends), tuple(map(frozenset, erased))))]


def _list_places(scenery: Scenery) -> list[Point]:
    outlines = (*scenery.floors, *(each.corners for each in scenery.ground))
    marks = (each.at for part in (scenery.lights, scenery.props, scenery.labels, scenery.pins) for each in part)
    return [*(at for each in outlines for at in each), *marks]


def _grow_map(ground: Map, places: Sequence[Point]) -> Map:
    """Make a map large enough to hold the places, with a square to spare. Only its east and south edges can move."""
    if not (off := [at for at in places if not ground.holds(at)]):
        return ground
    if ground.picture:
        raise Refusal(ground.off(off[0]))
    if stray := next((at for at in off if min(at) < 0 or max(at) > limits.MAP_FEET), None):
        raise Refusal(f"{ground.off(stray)}. It can grow to the east and south, up to {limits.MAP_FEET:,} ft")
    width, height = (
        side if far <= side else min(math.ceil(far / SQUARE + 1) * SQUARE, limits.MAP_FEET)
        for side, far in zip(ground.size, map(max, zip(*off, strict=True)), strict=True)
    )
    explored = ground.explored and Kept.of(ground.seen_ground.enlarged(width, height))
    return ground.but(width_ft=width, height_ft=height, explored=explored)


def _resize_in_closed_scenes(draft: Draft, old: Map, new: Map) -> None:
    """Update the map's width in closed scenes, which would otherwise rescale their tokens' places when opened."""
    for scene in draft.table.scenes.listed:
        places = tuple(
            it.but(width_ft=plain(it.width_ft * new.width_ft / old.width_ft)) if it.map in (old.id, old.name) else it
            for it in scene.cast.places
        )
        if places != scene.cast.places:
            draft.change(scenes=draft.table.scenes.with_scene(scene.with_cast(scene.cast.but(places=places))))


def _remove_openings(layout: Layout, gone: Sequence[Segment]) -> Layout:
    doors = tuple(door for door in layout.doors if door.segment not in gone)
    return Layout(layout.walls, doors, tuple(each for each in layout.windows if each not in gone))


def _rebuild(old: Layout, walls: Sequence[Segment], doors: Sequence[Segment], windows: Sequence[Segment]) -> Layout:
    """Return the layout with these walls, and with these doors and windows added."""
    layout = Layout(
        split_into_segments(map(round_point, wall) for wall in walls),
        (*old.doors, *(Door(round_point(start), round_point(end)) for start, end in doors)),
        tuple({frozenset(each): each for each in (*old.windows, *windows)}.values()),
    )
    if len(layout.doors) > limits.DOORS or max(len(layout.walls), len(layout.windows)) > limits.WALLS:
        raise Refusal(f"A map has at most {limits.WALLS:,} walls, as many windows, and {limits.DOORS:,} doors")
    return layout


class OpeningKind(Word):
    DOOR = "door"
    WINDOW = "window"
    SECRET_DOOR = "secret-door"
    WALL = "wall"


class DrawOpening(Action):
    """Put a door or window, one square wide, in a wall or across a corridor, or change the one that is there."""

    do: Literal["draw-opening"] = "draw-opening"
    map: MapName | None = None
    at: Spot
    """A place within half a square of the wall, or in the corridor."""
    kind: OpeningKind = OpeningKind.DOOR
    """A wall closes the opening up."""
    secret: TargetNumber = 21
    """The target number for finding a secret door."""

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        old = draft.find_map_holding(self.at, self.map)
        layout, kind = old.whole_layout, self.kind
        if not (segment := drawing.find_opening(old, self.at, layout.openings)):
            raise Refusal("There is no wall or corridor there")
        door, bare = (
            next((it for it in layout.doors if it.segment == segment), None),
            _remove_openings(layout, [segment]),
        )
        secret = self.secret if kind is OpeningKind.SECRET_DOOR else None
        if kind is OpeningKind.WALL:
            is_wall = not cut_out([segment], layout.walls)
            new = change_layout(
                old, bare if is_wall else _rebuild(bare, drawing.add_walls(bare.walls, [segment]), [], [])
            )
        elif kind is OpeningKind.WINDOW:
            new = old if segment in layout.windows else change_layout(old, _rebuild(bare, bare.walls, [], [segment]))
        elif door:
            lock = old.locks.get(door.id, NO_LOCK)
            if lock.trap and secret and not lock.hidden:
                remember_trap(draft, draft.device(lock.trap))
                old = draft.map(old.id)
            new = change_lock(old, door, lock.but(secret=secret))
        else:
            # A plain door with no floor behind it may be an entrance, but a secret one is surely a mistake.
            draft.require(
                not (secret and not old.picture and drawing.is_on_outline(segment, old.scenery.floors)),
                "There is only rock behind that wall. Draw a corridor from it first, and tap where they meet",
            )
            layout = _rebuild(bare, bare.walls, [segment], [])
            new = change_layout(old, layout, {layout.doors[-1].id: NO_LOCK.but(secret=secret)})
        if new == old:
            raise Refusal(f"There is already a {kind.label.lower()} there")
        draft.put_map(new)
        draft.say(f"Drew a {kind.label.lower()} on {old.name}", audience=Readers.NARRATOR)
