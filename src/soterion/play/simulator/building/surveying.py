"""Turning a map into the simulator's `Ground`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import merge
from itertools import accumulate, chain, islice, pairwise
from operator import add, itemgetter
from statistics import fmean
from typing import NamedTuple

from soterion.play.simulator.building.terrain import find_turns, list_patches
from soterion.play.simulator.codes import (
    CELLS,
    CORNERS,
    FENCE,
    FOOT,
    LINE_SIZE,
    LINES,
    OPENABLE,
    SLOW_CORNERS,
    SPOT_SIZE,
    SPOTS,
    TILES,
    WALL,
    WAYS,
    WINDOW,
)
from soterion.play.simulator.ground import MOST_BARRIERS, Ground
from soterion.play.simulator.kernel.ground.lines import find_rows
from soterion.play.simulator.kernel.ground.places import pack, x_of, y_of
from soterion.play.simulator.records import Barrier, Lamp
from soterion.play.state.blobs import Kept
from soterion.play.state.layouts import Layout, fence_traps
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views.ground import find_known_terrain
from soterion.play.views.light import list_sources
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light
from soterion.rules.schema.places import round_point
from soterion.space.corners import corner_at
from soterion.space.points import Point, Segment, exact_gap, hundredths, length
from soterion.space.terrain.regions import Terrain
from soterion.space.walls import exact

_LEAST_CELL = 20 * FOOT
_LEAST_TILE_BITS = 8
_CENTRE_STEP = 50  # feet by which a fight must shift before other corners and doors count as its nearest


class Survey(NamedTuple):
    ground: Ground
    door_bits: dict[str, int]
    """By the id of each closed door that can be opened."""
    is_whole: bool
    """No corner or door was left out."""
    barred: Mapping[str, int] = {}
    """By a fighter's id, the bits of the doors that only others can unlock."""


class _Doors(NamedTuple):
    """The ids of a map's doors that are not simply closed."""

    open: tuple[str, ...]
    keyed: frozenset[str]
    """Locked, and some fighter has the key."""
    keyless: frozenset[str]


def to_place(point: Point) -> int:
    return pack(*hundredths(point))


def to_point(place: int) -> Point:
    return round_point((x_of(place) / FOOT, y_of(place) / FOOT))


def survey(table: Table, rules: Ruleset, fighters: Sequence[Character]) -> Survey:
    """Return the map in play, for a fight among these. No line or route is known on it yet."""
    assert table.map
    plan, places = table.map, [at for who in fighters if (at := table.at(who))]
    x, y = (round(fmean(along) / _CENTRE_STEP) * _CENTRE_STEP for along in zip(*places, strict=True))
    fences = tuple(_fence_live_traps(table, plan, rules, places))
    locked = {key: lock for key, lock in plan.locks.items() if lock.locked and key not in plan.open_doors}
    keys = {who.id: {key for key, lock in locked.items() if lock.opens_for(who, rules.book)} for who in fighters}
    keyed, terrain = frozenset[str]().union(*keys.values()), find_known_terrain(plan, rules, narrator=True)
    doors = _Doors(plan.open_doors, keyed, frozenset(locked) - keyed)
    found = _survey_walls(plan.layout, doors, fences, terrain, plan.size, (x, y))
    patches, edges = list_patches(terrain, plan.kept_scenery) if plan.kept_scenery else ([], [])
    sources = () if plan.light is Light.BRIGHT else list_sources(table, rules)
    lamps = [Lamp(to_place(each.at), each.light_ft) for each in sources if each.bearer not in keys]
    corners, (grid_x, grid_y) = found.ground.corner_count, hundredths(plan.grid)
    origins = min(2_003, WAYS // max(1, corners))
    ground = replace(
        found.ground,
        grid_x=grid_x,
        grid_y=grid_y,
        patch_count=len(patches),
        patches=patches,
        edges=edges,
        near=[0] * len(patches),
        lamp_count=len(lamps),
        lamps=lamps,
        spots=[0] * SPOTS * SPOT_SIZE if patches or lamps else [],
        lines=[0] * ((LINES + 1) * LINE_SIZE),
        origin_count=origins,
        origins=[0] * origins,
        origins_barred=[0] * origins,
        corner_feet=[0.0] * origins * corners,
        came_from=[0] * origins * corners,
        ends=[0] * origins,
        end_links=[0] * origins * corners,
        settled=[0] * corners,
        path=[0] * (corners + 2),
        course=[0] * (corners + 2),
    )
    barred = {who: sum(found.door_bits.get(key, 0) for key in keyed - own) for who, own in keys.items()}
    return found._replace(ground=ground, barred=barred)


def _fence_live_traps(table: Table, plan: Map, rules: Ruleset, places: Sequence[Point]) -> list[Segment]:
    """Return a square around each live trap that can be walked round, and that nobody stands on."""
    clear, fences = float(rules.rulings.trap_radius_ft) + 0.1, list[Segment]()
    for at in (plan.traps[each.id] for each in table.devices if each.id in plan.traps and not each.disabled):
        (x, y), room = at, clear + 0.5
        sides = [plan.barriers.blocks(at, to) for to in ((x - room, y), (x + room, y), (x, y - room), (x, y + room))]
        if not (all(sides[:2]) or all(sides[2:]) or any(not exact_gap(at, each, clear) for each in places)):
            fences += fence_traps([at], clear)
    return fences


@lru_cache(maxsize=8)  # Finding the corners, and which of them are linked, takes most of a second in a large dungeon.
def _survey_walls(
    layout: Kept[Layout], doors: _Doors, fences: tuple[Segment, ...], terrain: Terrain, size: Point, centre: Point
) -> Survey:
    shut = [door for key, door in layout.value.doors_by_id.items() if key not in doors.open]
    shut.sort(key=lambda door: length(centre, door.start))
    openable = [door.id for door in shut if door.id not in doors.keyless]
    bits = {key: 1 << at for at, key in enumerate(openable[:OPENABLE])}
    barriers = [
        *(Barrier(*exact(each), WALL) for each in layout.value.walls),
        *(Barrier(*exact(each.segment), bits.get(each.id, WALL)) for each in shut),
        *(Barrier(*exact(each), FENCE) for each in fences),
        *(Barrier(*exact(each), FENCE | WINDOW) for each in layout.value.windows),
    ]
    corners, is_whole = _find_corners(layout.value, (*fences, *layout.value.windows), terrain, size, centre)
    width, height = hundredths(size)
    cell_size = max(_LEAST_CELL, max(width, height) // CELLS + 1)
    while sum(map(len, cells := _sort_into_cells(barriers, width, height, cell_size))) > 16 * MOST_BARRIERS:
        cell_size *= 2
    count, tile_bits = len(corners), max(_LEAST_TILE_BITS, (max(width, height) // TILES).bit_length())
    ground = Ground(
        width=width,
        height=height,
        barriers=barriers,
        cell_size=cell_size,
        rows=height // cell_size + 1,
        cell_starts=[0, *accumulate(map(len, cells))],
        cell_barriers=list(chain(*cells)),
        tile_bits=tile_bits,
        tile_stride=(height >> tile_bits) + 2,
        tile_sums=_sum_tiles(barriers, terrain, width, height, 2**tile_bits),
        corner_count=count,
        corners=sorted(corners),
        links=[0] * count * count,
        link_feet=[0.0] * count * count if terrain.regions else [],
        keyed=sum(bits.get(key, 0) for key in doors.keyed),
    )
    return Survey(ground, bits, is_whole and len(openable) <= OPENABLE)


def _find_corners(
    layout: Layout, fences: tuple[Segment, ...], terrain: Terrain, size: Point, centre: Point
) -> tuple[list[int], bool]:
    """Return the nearest places at which a route may turn, and whether none round a wall or a pit was left out."""
    width, height = size
    walls = layout.indexed.plus([*fences, *pairwise(((0, 0), (width, 0), (width, height), (0, height), (0, 0)))])
    ends = sorted({end for wall in (*layout.walls, *fences) for end in wall}, key=lambda at: (length(centre, at), at))
    at_walls = ((place, length(centre, end)) for end in ends for place in corner_at(hundredths(end), walls).places)

    def take(turns: Iterable[tuple[Point, float]], most: int) -> list[int]:
        on_map = ((x, y) for (x, y), _ in turns if 0 <= x <= width and 0 <= y <= height)
        return list(islice((to_place(at) for at in on_map if not terrain.find_depth(at)), most))

    needed = take(merge(at_walls, find_turns(terrain, walls, centre, round_pits=True), key=itemgetter(1)), CORNERS + 1)
    room = max(0, min(SLOW_CORNERS, CORNERS - len(needed)))
    return needed[:CORNERS] + take(find_turns(terrain, walls, centre, round_pits=False), room), len(needed) <= CORNERS


def _sort_into_cells(barriers: list[Barrier], width: int, height: int, size: int) -> list[list[int]]:
    columns, rows = width // size + 1, height // size + 1
    cells: list[list[int]] = [[] for _ in range(columns * rows)]
    for at, wall in enumerate(barriers):
        for column in range(max(0, min(wall.ax, wall.bx) // size), min(columns, max(wall.ax, wall.bx) // size + 1)):
            top, bottom = find_rows(wall.ax, wall.ay, wall.bx, wall.by, column, size)
            for row in range(max(0, top), min(rows, bottom + 1)):
                cells[column * rows + row].append(at)
    return cells


def _sum_tiles(barriers: list[Barrier], terrain: Terrain, width: int, height: int, size: int) -> list[int]:
    """Return `Ground.tile_sums`."""
    touched, rows = list(map(bool, _sort_into_cells(barriers, width, height, size))), height // size + 1
    for west, north, east, south in (each.shape.bounds for each in terrain.regions):
        top, bottom = max(0, north // size), min(rows, south // size + 1)
        for column in range(max(0, west // size), min(width, east) // size + 1 if top < bottom else 0):
            touched[column * rows + top : column * rows + bottom] = [True] * (bottom - top)
    sums = [0] * (rows + 1)
    for first in range(0, len(touched), rows):
        sums += map(add, sums[-rows - 1 :], accumulate(touched[first : first + rows], initial=0))
    return sums
