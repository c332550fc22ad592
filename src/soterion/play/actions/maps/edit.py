"""The Narrator's work on the maps themselves: adding and showing them, their walls, and their fog."""

from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import spelling
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects import fittings
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.effects.unique_names import find_free_name
from soterion.play.map.known_layout import change_layout, learn_all_changes, update_layout_seen
from soterion.play.map.known_traps import update_traps_seen
from soterion.play.map.placing import place_with_sides
from soterion.play.map.shapes import check_scenery
from soterion.play.state import layouts
from soterion.play.state.blobs import Kept
from soterion.play.state.chests import TypedChests
from soterion.play.state.devices import MapDevices
from soterion.play.state.layouts import Door, DoorLocks, Layout, TypedDoors
from soterion.play.state.maps import Map
from soterion.play.state.scenery import SceneryFields
from soterion.play.views.scenery import update_scenery_seen
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Digest, Name, located
from soterion.rules.schema.lookups import MapName
from soterion.rules.schema.places import AsList, Length, Runs, Spot, plain, round_point
from soterion.space.explored import Explored
from soterion.space.points import Point, Segment, between, length

_SNAP = 1  # feet


def show_map(draft: Draft, ground: Map | None, *, place_all: bool = False) -> None:
    """Bring a map into play, or put it away with None. Place the party, or with `place_all` everyone, on it."""
    table = draft.table
    if ground:
        here = [who for who in table.characters if not (who.hidden or who.state.away or ground.at(who.id))]
        ground = place_with_sides(ground, [who for who in here if who.in_party or place_all], table, draft.rules)
    draft.change(map=ground, other_maps=tuple(each for each in table.maps if not ground or each.id != ground.id))
    draft.say(f"The map is now {ground.name}" if ground else "The map is put away")


class AddMap(Action, SceneryFields):
    """Add a map. With no fields it is a blank grid, in play, with both sides placed."""

    do: Literal["add-map"] = "add-map"
    name: Name = "Blank grid"
    """One that is taken gets a number."""
    width_ft: Length = 100
    height_ft: Length = 70
    fog: bool = False
    light: Light = Light.BRIGHT
    walls: Runs = ()
    """Each a run of points."""
    doors: TypedDoors = ()
    windows: Runs = ()
    chests: TypedChests = ()
    devices: MapDevices = ()
    """These and the chests belong to the map, whichever scene is open."""
    picture: Digest = ""
    """The hash of a picture that the table holds."""
    show: bool = True
    """Bring it into play, with the party on it."""
    place: bool = True
    """If it is shown, put the other sides on it too."""

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        if len(draft.table.maps) >= limits.MAPS:
            raise Refusal(f"A table keeps at most {limits.MAPS} maps; remove one first")
        name = find_free_name(self.name, (each.name for each in draft.table.maps))
        given = {field: getattr(self, field) for field in ("width_ft", "height_ft", "fog", "light", "picture")}
        given |= layouts.build_layout_fields(self.walls, self.doors, self.windows, (self.width_ft, self.height_ft))
        new = Map(name=name, **given).with_scenery(self.to_scenery())
        check_scenery(self, new)
        draft.change(other_maps=(*draft.table.other_maps, new))
        draft.identify()
        new = fittings.furnish_map(draft, draft.table.other_maps[-1], self.devices, self.chests)
        if self.show:
            show_map(draft, new, place_all=self.place)
        draft.say("" if self.show else f"The map {name} is added", audience=Readers.NARRATOR, map=new.id)


class ShowMap(Action):
    """Bring a map into play, or with none named put the present one away."""

    do: Literal["show-map"] = "show-map"
    map: MapName | None = None

    has_form = False

    def play(self, draft: Draft) -> None:
        ground = draft.map(self.map)
        if self.map and draft.is_in_play(ground):
            raise Refusal(f"{ground.name} is already in play")
        party = draft.table.party
        has_start = bool(ground.scenery.floors) or any(ground.at(who.id) for who in party)
        safe = has_start or not (self.map and ground.fog and party)
        advice = f"Place the party on {ground.name} first, or they will start in the middle and see what is there"
        draft.caution(safe, advice)
        show_map(draft, ground if self.map else None)


class RemoveMap(Action):
    """Take a map off the table altogether."""

    do: Literal["remove-map"] = "remove-map"
    map: MapName | None = None

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        ground = draft.map(self.map)
        if draft.is_in_play(ground):
            show_map(draft, None)
        draft.change(other_maps=tuple(each for each in draft.table.other_maps if each.id != ground.id))
        own = [each for part in (draft.table.devices, draft.table.chests) for each in part if each.map == ground.id]
        draft.table = remove_from_table(draft.table, {each.id for each in own})
        draft.say(f"The map {ground.name} is removed", audience=Readers.NARRATOR)


class EditMap(Action):
    """Rename a map, turn its fog on or off, or set its light, scale and grid."""

    do: Literal["edit-map"] = "edit-map"
    map: MapName | None = None
    name: Name | None = None
    fog: bool | None = None
    light: Light | None = None
    width_ft: Length | None = None
    """All that is on it is scaled with it, and the party forgets what it has seen."""
    grid: Spot | None = None
    """A corner of one of its squares, at the new scale."""

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        old = draft.map(self.map)
        new = _scale_map(old, self.width_ft / old.width_ft) if self.width_ft and self.width_ft != old.width_ft else old
        new = new.but(**self.model_dump(include={"name", "fog", "light", "grid"}, exclude_none=True))
        if any(spelling(each.name) == spelling(new.name) for each in draft.table.maps if each.id != old.id):
            raise Refusal(f"Another map is called {new.name}")
        changes = {
            f"it is now called {new.name}": new.name != old.name,
            f"fog is {'on' if new.fog else 'off'}": new.fog != old.fog,
            f"it is now {new.light}": new.light != old.light,
            f"it is {new.width_ft} by {new.height_ft} ft": new.width_ft != old.width_ft,
            "its grid is moved": new.grid != old.grid,
        }
        if not any(changes.values()):
            raise Refusal(f"That would change nothing about {old.name}")
        draft.put_map(new)
        told = "; ".join(change for change, made in changes.items() if made)
        draft.say(f"The map {old.name}: {told}", audience=players_if(draft.is_in_play(old)))


def _scale_map(old: Map, factor: float) -> Map:
    def scaled(at: Point) -> Point:
        return round_point((at[0] * factor, at[1] * factor))

    width, height = scaled((old.width_ft, old.height_ft))
    if not 5 <= height <= limits.MAP_FEET:
        raise Refusal(f"That would make it {height} ft high, and a map's sides are 5 to {limits.MAP_FEET:,} ft")

    def inside(at: Point) -> Point:
        return min(max(plain(at[0] * factor), 0), width), min(max(plain(at[1] * factor), 0), height)

    layout = old.whole_layout
    doors = {key: Door(inside(door.start), inside(door.end), door.name) for key, door in layout.doors_by_id.items()}
    walls, windows = (
        layouts.split_into_segments(map(inside, it) for it in each) for each in (layout.walls, layout.windows)
    )
    locks = {doors[key].id: lock for key, lock in old.locks.items()}
    scenery = old.scenery.with_places(inside)
    located(lambda: check_scenery(scenery, old.but(width_ft=width, height_ft=height)), "at that width")
    return learn_all_changes(old.with_scenery(scenery)).but(
        width_ft=width,
        height_ft=height,
        grid=inside(old.grid),
        layout=Kept.of(Layout(walls, tuple(doors.values()), windows).hiding(locks).joined((width, height))),
        kept_locks=DoorLocks.keep(doors.values(), locks),
        open_doors=tuple(doors[key].id for key in old.open_doors),
        tokens={key: token.but(at=inside(token.at)) for key, token in old.tokens.items()},
        traps={key: inside(at) for key, at in old.traps.items()},
        chests={key: inside(at) for key, at in old.chests.items()},
        dropped=tuple(each.but(at=inside(each.at)) for each in old.dropped),
        explored=None,
        doors_seen={},
    )


class DrawWalls(Action):
    """Draw and erase walls and doors. An end within a foot of a wall or the edge joins it, and a door cuts its gap."""

    do: Literal["draw-walls"] = "draw-walls"
    map: MapName | None = None
    walls: Runs = ()
    """Each a run of points."""
    doors: TypedDoors = ()
    erase: Runs = ()
    erase_doors: Annotated[tuple[Name, ...], Field(max_length=limits.DOORS), AsList] = ()
    """Their ids or names."""
    locks_from: Annotated[tuple[Name, ...], Field(max_length=limits.DOORS), AsList] = ()
    """To move doors: for each of `doors` in turn, the id of the erased door whose lock, trap and secret it keeps."""

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        ground = draft.map(self.map)
        if set(self.locks_from) - set(self.erase_doors) or len(set(self.locks_from)) < len(self.locks_from):
            raise BadInput("locks_from: each should be among erase_doors, and be given once")
        walls, doors = self._erase(ground.whole_layout)
        ends = [end for segment in (*walls, *(door.segment for door in doors)) for end in segment]
        joined = _Ends(ends).joined
        new_walls = tuple(tuple(map(joined, run)) for run in self.walls)
        new_doors = tuple(each.but(start=joined(each.start), end=joined(each.end)) for each in self.doors)
        new = layouts.build_layout(new_walls, new_doors)
        layout = Layout(tuple(dict.fromkeys((*walls, *new.walls))), (*doors, *new.doors), ground.layout.value.windows)
        names = [door.name for door in layout.doors if door.name]
        if len(layout.walls) > limits.WALLS or len(layout.doors) > limits.DOORS:
            raise Refusal(f"A map has at most {limits.WALLS:,} walls and {limits.DOORS:,} doors")
        if len(layout.doors_by_id) < len(layout.doors) or len(set(names)) < len(names):
            raise Refusal("There is already a door in that place, or of that name")
        locks = {
            key: fittings.link_trap(draft, lock, ground.id) for key, lock in layouts.collect_locks(new_doors).items()
        }
        moved = zip(new_doors, self.locks_from, strict=False)
        locks |= {each.door.id: ground.locks[key] for each, key in moved if key in ground.locks}
        drawn = change_layout(ground, layout, locks)
        if (drawn.layout, drawn.kept_locks) == (ground.layout, ground.kept_locks):
            raise Refusal("That would change no wall or door")
        kept, opened = {door.id for door in doors}, (each.door.id for each in new_doors if each.open)
        draft.put_map(drawn.but(open_doors=(*(key for key in drawn.open_doors if key in kept), *opened)))
        draft.say(f"The walls of {ground.name} are changed", audience=Readers.NARRATOR)

    def _erase(self, layout: Layout) -> tuple[list[Segment], list[Door]]:
        erased = {frozenset(segment) for segment in layouts.split_into_segments(self.erase)}
        doors = [door for key, door in layout.doors_by_id.items() if not {key, door.name} & set(self.erase_doors)]
        if erased - set(map(frozenset, layout.walls)) or len(layout.doors) - len(doors) < len(set(self.erase_doors)):
            raise Refusal("That wall or door is no longer there")
        return [wall for wall in layout.walls if frozenset(wall) not in erased], doors


class _Ends:
    """The ends of walls, by the square foot that each is in."""

    def __init__(self, ends: list[Point]) -> None:
        self._squares: dict[tuple[int, int], set[Point]] = {}
        for end in ends:
            self._add(end)

    def _add(self, end: Point) -> None:
        self._squares.setdefault((int(end[0] // _SNAP), int(end[1] // _SNAP)), set()).add(end)

    def joined(self, end: Point) -> Point:
        """Return the nearest known end within a foot, or else remember this one and return it."""
        column, row = int(end[0] // _SNAP), int(end[1] // _SNAP)
        near = (at for x in (-1, 0, 1) for y in (-1, 0, 1) for at in self._squares.get((column + x, row + y), ()))
        feet, nearest = min(((length(end, at), at) for at in near), default=(0, end))
        self._add(found := nearest if feet < _SNAP else end)
        return found


class Fog(Action):
    """Show the players a rectangle of ground, or have them forget it. What they see just now stays."""

    has_form = False
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)
    other_spellings: ClassVar[dict[str, str]] = {"from": "start"}

    do: Literal["fog"] = "fog"
    map: MapName | None = None
    start: Spot = Field(validation_alias="from", serialization_alias="from")
    """One corner."""
    to: Spot
    """The opposite corner."""
    reveal: bool = True

    def play(self, draft: Draft) -> None:
        ground = draft.map(self.map)
        if not ground.fog:
            raise Refusal(f"{ground.name} has no fog")
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self.start, self.to, strict=True))
        layout, explored = ground.layout.value, ground.seen_ground
        middles = {key: between(*door.segment, 0.5) for key, door in ground.known_doors.items()}
        inside = [key for key, (x, y) in middles.items() if left <= x <= right and top <= y <= bottom]
        if self.reveal:
            explored = explored.revealing(self.start, self.to, layout.walls)
            doors = ground.doors_seen | {key: key in ground.open_doors for key in inside}
        else:
            explored = explored.hiding(self.start, self.to)
            doors = {key: was_open for key, was_open in ground.doors_seen.items() if key not in inside}
        ground = update_layout_seen(
            ground.but(explored=Kept.of(explored), doors_seen=doors),
            lambda at: self.reveal and left <= at[0] <= right and top <= at[1] <= bottom,
            [door for key, door in layout.doors_by_id.items() if self.reveal and key in inside],
        )
        if self.reveal:
            shown = Explored.nothing(*ground.size).revealing(self.start, self.to, ())
            ground = update_traps_seen(draft.table, ground, lambda site: shown.covers(between(*site, 0.5)))
            chests = tuple(each for each in ground.chests_seen if not (each.at and shown.covers(each.at)))
            ground = update_scenery_seen(ground.but(chests_seen=chests), dict(enumerate(shown.rows)))
        draft.put_map(ground)
        draft.say(f"Ground is {'revealed' if self.reveal else 'hidden'} on {ground.name}", audience=Readers.NARRATOR)
