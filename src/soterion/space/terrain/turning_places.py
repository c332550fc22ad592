"""The places where a route may turn among slow ground and pits."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache, partial

from soterion.space.corners import CLEARANCE_FT
from soterion.space.points import Point, length, rounded
from soterion.space.terrain.regions import Region, Terrain
from soterion.space.walls import Walls

_CLOSE_FT = 0.1
_ROUND_A_PIT_FT = CLEARANCE_FT, 0.5, _CLOSE_FT  # distances from a pit's corner, tried in order
_ALONG_AN_EDGE = 500  # hundredths between the places at which a route may bend to cross slow ground more squarely
_MOST_ALONG_EDGES = 4_000
_NEAREST_CORNERS = 60
_NEAREST_ON_EDGES = 30


class TurningPlaces:
    """Turning places just outside each region. Each depends only on adjacent ground, so none reveals unseen ground."""

    def __init__(self, terrain: Terrain, walls: Walls) -> None:
        self._terrain, self._walls = terrain, walls
        self.corners: dict[Point, Point] = {}
        """The corner that each place goes round."""
        on_edges: dict[Point, None] = {}
        for region in terrain.regions:
            self.corners.update(self._find_places_at_corners(region))
            if region.cost > 1 and len(on_edges) < _MOST_ALONG_EDGES:
                on_edges.update(dict.fromkeys(self._find_places_along_edges(region)))
        self.on_edges = on_edges.keys() - self.corners.keys()
        """The places at which a route only bends, to cross slow ground more squarely."""
        self._sorted = sorted(self.corners), sorted(on_edges)

    def list_near(self, place: Point) -> list[Point]:
        (corners, on_edges), away = self._sorted, partial(length, place)
        return heapq.nsmallest(_NEAREST_CORNERS, corners, away) + heapq.nsmallest(_NEAREST_ON_EDGES, on_edges, away)

    def _is_better_ground(self, place: Point, region: Region) -> bool:
        there = self._terrain.find_region(place)
        return not there or (not there.depth and (region.depth > 0 or there.cost < region.cost))

    def _is_edge_seen(self, point: Point, inwards: Point, region: Region) -> bool:
        """Return whether a point of a region's edge has been seen, with the region's own ground beside it."""
        there = self._terrain.find_region(_shift(point, inwards, _CLOSE_FT))
        return bool(there and (there.cost, there.depth) == (region.cost, region.depth)) and self._terrain.is_seen(point)

    def _find_places_at_corners(self, region: Region) -> Iterator[tuple[Point, Point]]:
        edges = region.shape.edges
        for index, (x, y, next_x, next_y) in enumerate(edges):
            before_x, before_y = edges[index - 1][:2]
            if ((x - before_x) * (next_y - y) - (y - before_y) * (next_x - x)) * region.shape.double_area <= 0:
                continue
            one, other = _normalize(x - before_x, y - before_y), _normalize(x - next_x, y - next_y)
            corner, out = (x / 100, y / 100), _normalize(one[0] + other[0], one[1] + other[1])
            if not self._is_edge_seen(corner, (-out[0], -out[1]), region):
                continue
            for feet in _ROUND_A_PIT_FT if region.depth else (_CLOSE_FT,):
                place, beyond = _shift(corner, out, feet), _shift(corner, out, 2 * feet)
                if self._is_better_ground(place, region) and self._is_better_ground(beyond, region):  # noqa: SIM102
                    if not self._walls.blocks(corner, beyond):
                        yield place, corner
                        break

    def _find_places_along_edges(self, region: Region) -> Iterator[Point]:
        side = 1 if region.shape.double_area > 0 else -1
        for px, py, qx, qy in region.shape.edges:
            out = _normalize(side * (qy - py), side * (px - qx))
            start, end = (px, qx) if abs(qx - px) >= abs(qy - py) else (py, qy)
            for mark in range(min(start, end) // _ALONG_AN_EDGE, max(start, end) // _ALONG_AN_EDGE + 1):
                share = ((mark + 0.5) * _ALONG_AN_EDGE - start) / ((end - start) or 1)
                point = (px + (qx - px) * share) / 100, (py + (qy - py) * share) / 100
                place = _shift(point, out, _CLOSE_FT)
                if (
                    0 < share < 1
                    and self._is_better_ground(place, region)
                    and self._is_edge_seen(point, (-out[0], -out[1]), region)
                ):
                    yield place


def _normalize(east: float, south: float) -> Point:
    size = math.hypot(east, south) or 1
    return east / size, south / size


def _shift(point: Point, direction: Point, feet: float) -> Point:
    return rounded((point[0] + direction[0] * feet, point[1] + direction[1] * feet))


# Every step of a search needs them. Without the cache, a move under fog takes three times as long.
find_turning_places = lru_cache(maxsize=8)(TurningPlaces)
