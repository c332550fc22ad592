"""The outlines of light and sight that a map is drawn with (G10)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from soterion.play.state.maps import Map
from soterion.play.views.light import Source
from soterion.play.views.lit_ground import find_cells_in_reach, find_seen_cells
from soterion.play.views.sight import Eye, look_from
from soterion.space.cells import Rows, common_cells, trace_outlines
from soterion.space.points import Point

Outline = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Glow:
    """A source of light that a viewer knows of, or a party member's dark sight."""

    at: Point
    light_ft: int
    """It is bright this far. A light is dim twice as far, and dark sight ends there."""
    outlines: tuple[Outline, ...]
    """Together they cover the ground that it reaches. For a seat under fog, only as much as the party sees."""
    dark_sight: bool = False


@lru_cache(maxsize=1024)  # A move changes few outlines, and every page asks for all of them.
def _trace(rows: tuple[tuple[int, int], ...], cell: int) -> tuple[Outline, ...]:
    return tuple(trace_outlines(dict(rows), cell))


def _outline(rows: Rows, ground: Map) -> tuple[Outline, ...]:
    return _trace(tuple(rows.items()), ground.seen_ground.cell)


def outline_sight(eyes: tuple[Eye, ...], ground: Map) -> list[Outline]:
    """Return outlines that together cover what these eyes see."""
    if all(eye.sources is None for eye in eyes):
        return [look_from(eye.at, ground).outline for eye in eyes]
    return list(_outline(find_seen_cells(eyes, ground), ground))


def list_glows(
    lights: Iterable[Source], dark_sights: Iterable[Source], ground: Map, eyes: tuple[Eye, ...] | None
) -> list[Glow]:
    """Outline each light and each dark sight. With `eyes`, keep only the ground that they see."""
    seen, glows = None if eyes is None else find_seen_cells(eyes, ground), []
    for sources, dark_sight in ((lights, False), (dark_sights, True)):
        for at, feet, _ in sources:
            cells = find_cells_in_reach(at, feet if dark_sight else 2 * feet, ground)
            if cells := cells if seen is None else common_cells(cells, seen):
                glows.append(Glow(at, feet, _outline(cells, ground), dark_sight))
    return sorted(glows, key=lambda each: (each.at, each.light_ft, each.dark_sight))
