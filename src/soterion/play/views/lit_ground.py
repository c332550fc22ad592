"""The ground and walls that are both in line and lit, as cells and as stretches of wall (G8, G10).

Cells say nothing of what lies beyond them, so an outline that is traced from them gives away no wall in the dark.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from soterion.play.state.maps import Map
from soterion.play.views.light import Source
from soterion.play.views.sight import Eye, look_once
from soterion.space import stretches
from soterion.space.cells import Rows, common_cells, in_circle, joined_cells, wholly_inside
from soterion.space.points import Point, hundredths
from soterion.space.sight import Sight, Stretch
from soterion.space.stretches import Interval
from soterion.space.wall_tree import Wall
from soterion.space.walls import Walls

_ROUNDING = 0.99  # distances are rounded down, so almost one more foot is within any reach


class _Shone(NamedTuple):
    """What is in line with a place and within some feet of it."""

    cells: Rows
    stretches: tuple[Stretch, ...]


def _cut_to_circle(sight: Sight, in_line: Rows, feet: float, cell: int) -> _Shone:
    centre, radius = hundredths(sight.origin), round((feet + _ROUNDING) * 100)
    parts = (
        Stretch(wall, line, part)
        for wall, line, interval in sight.stretches
        if (window := stretches.in_circle(line, centre, radius))
        for part in stretches.overlaps([interval], *window)
    )
    return _Shone(in_circle(in_line, centre, radius, cell), tuple(parts))


@lru_cache(maxsize=64)  # Those who stand still look again whenever a light moves.
def _survey(at: Point, walls: Walls, size: Point, cell: int) -> tuple[Sight, Rows]:
    """Return what is in line with a place, exactly and as cells."""
    sight = look_once(at, walls, *size)
    return sight, {number: row for number, row in enumerate(wholly_inside(sight.edges, cell, hundredths(size))) if row}


@lru_cache(maxsize=1024)  # A lamp's ground changes only when a door moves.
def _shine(at: Point, feet: float, walls: Walls, size: Point, cell: int) -> _Shone:
    return _cut_to_circle(*_survey(at, walls, size, cell), feet, cell)


def _list_sources_about(sight: Sight, sources: Iterable[Source]) -> Iterator[Source]:
    """Yield the sources that are near enough to light some of what is in line."""
    xs, ys = zip(sight.origin, *sight.outline, strict=True)
    west, east, north, south = min(xs) - 1, max(xs) + 1, min(ys) - 1, max(ys) + 1
    for source in sources:
        (x, y), reach = source.at, 2 * source.light_ft
        if west - reach <= x <= east + reach and north - reach <= y <= south + reach:
            yield source


def _list_shared_stretches(sight: Sight, lamp: Point, lit: Iterable[Stretch]) -> Iterator[Stretch]:
    """Yield the stretches of wall in sight that a lamp shines on from the same side."""
    (x, y), (lamp_x, lamp_y) = hundredths(sight.origin), hundredths(lamp)
    in_sight: dict[Wall, list[Interval]] = {}
    for wall, _, interval in sight.stretches:
        in_sight.setdefault(wall, []).append(interval)
    for wall, line, interval in lit:
        a, b, c = line
        if wall in in_sight and (a * x + b * y - c) * (a * lamp_x + b * lamp_y - c) > 0:
            yield from (Stretch(wall, line, part) for part in stretches.overlaps(in_sight[wall], *interval))


@lru_cache(maxsize=64)  # Every viewer's page draws what the last action has already looked at.
def _see_by_light(at: Point, feet: float, lights: tuple[Source, ...], walls: Walls, size: Point, cell: int) -> _Shone:
    """Return what is in line with a place, and either within some feet of it or lit."""
    sight, in_line = _survey(at, walls, size, cell)
    cells, seen = _cut_to_circle(sight, in_line, feet, cell)
    for light in lights:
        lit = _shine(light.at, 2 * light.light_ft, walls, size, cell)
        if shared := common_cells(lit.cells, in_line):
            cells = joined_cells(cells, shared)
            seen += tuple(_list_shared_stretches(sight, light.at, lit.stretches))
    return _Shone(cells, seen)


def find_seen(eye: Eye, ground: Map) -> tuple[Rows, tuple[Stretch, ...]]:
    """Return the cells and the stretches of wall that one party member sees."""
    cell = ground.seen_ground.cell
    sight, in_line = _survey(eye.at, ground.barriers, ground.size, cell)
    if eye.sources is None:
        return in_line, sight.stretches
    own = max([eye.near_ft + eye.margin, *(2 * each.light_ft for each in eye.sources if each.at == eye.at)])
    others = tuple(each for each in _list_sources_about(sight, eye.sources) if each.at != eye.at)
    return _see_by_light(eye.at, own, others, ground.barriers, ground.size, cell)


def find_seen_cells(eyes: Iterable[Eye], ground: Map) -> Rows:
    return joined_cells(*(find_seen(eye, ground)[0] for eye in eyes))


def find_cells_in_reach(at: Point, feet: int, ground: Map) -> Rows:
    """Return the cells that are in line with a place and within some feet of it."""
    return _shine(at, feet, ground.barriers, ground.size, ground.seen_ground.cell).cells
