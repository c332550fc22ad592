"""A map's scenery and windows as one viewer sees them.

Under fog, areas are cut to the explored cells and sent as rectangles. So neither their far corners, nor their number
or order, tell a seat anything about ground that the party has not seen. What changes out of sight stays as
the party last saw it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from operator import and_, xor
from typing import Any

from soterion.play.state.blobs import Kept
from soterion.play.state.layouts import Layout, RememberedLayout
from soterion.play.state.maps import Map
from soterion.play.state.scenery import NO_SCENERY, Patch, RememberedPatch, RememberedScenery, Scenery
from soterion.play.views import replies
from soterion.rules.schema.enums import Ground
from soterion.rules.schema.places import round_point
from soterion.space.cells import Rows, joined_cells
from soterion.space.explored import Explored
from soterion.space.regions import fill_polygon, list_explored_parts, list_rectangles
from soterion.space.stretches import segment_of

_NO_LAYOUT = Kept.of(Layout())
_Cells = list[int]
_Layers = dict[tuple[Ground, int], _Cells]
_Known = Kept[Scenery] | Kept[RememberedScenery] | None


@dataclass(frozen=True)
class SeenScenery:
    fields: replies.Scenery
    digest: str
    """A hash of the fields, or empty if they all are."""


def _add_digest(fields: replies.Scenery) -> SeenScenery:
    return SeenScenery(fields, sha256(json.dumps(fields).encode()).hexdigest() if any(fields.values()) else "")


def _view_whole(kept: Kept[Scenery] | None, layout: Kept[Layout], *, narrator: bool) -> SeenScenery:
    scenery = kept.value if kept else NO_SCENERY
    pins = scenery.pins if narrator else ()
    return _add_digest(
        {
            "windows": list(layout.value.windows),
            "floors": list(scenery.floors),
            "ground": [{"kind": it.kind.value, "corners": it.corners, "depth_ft": it.depth} for it in scenery.ground],
            "lights": [{"name": it.name, "at": it.at, "light_ft": it.light_ft, "lit": it.lit} for it in scenery.lights],
            "props": [{"kind": it.kind.value, "at": it.at} for it in scenery.props],
            "labels": [{"text": it.text, "at": it.at} for it in scenery.labels],
            "pins": [{"number": it.number, "name": it.name, "note": it.note, "at": it.at} for it in pins],
        }
    )


def _fill_floors(kept: _Known, cell_ft: float, rows: int) -> _Cells:
    floor = [0] * rows
    for corners in kept.value.floors if kept else ():
        for row, cells in fill_polygon(corners, cell_ft).items():
            if row < rows:
                floor[row] |= cells
    return floor


def _fill_ground(kept: _Known, cell_ft: float, rows: int) -> _Layers:
    """Return the cells of each kind and depth of ground. Of two areas the later one counts."""
    taken, ground = [0] * rows, _Layers()
    patches: Sequence[Patch | RememberedPatch] = kept.value.ground if kept else ()
    for patch in reversed(patches):
        layer = ground.setdefault((patch.kind, patch.depth), [0] * rows) if patch.kind else [0] * rows
        for row, cells in fill_polygon(patch.corners, cell_ft).items():
            if row < rows:
                layer[row] |= cells & ~taken[row]
                taken[row] |= cells
    return dict(sorted(ground.items()))


@lru_cache(maxsize=16)  # Every move explores more of the same scenery, so it saves 12% of a move by torchlight.
def _fill_scenery(kept: _Known, cell_ft: float, rows: int) -> tuple[_Cells, _Layers]:
    return _fill_floors(kept, cell_ft, rows), _fill_ground(kept, cell_ft, rows)


def _find_changed_cells(old: _Layers, new: _Layers, rows: int) -> Rows:
    firm = [0] * rows
    layers = (enumerate(map(xor, old.get(key, firm), new.get(key, firm))) for key in old.keys() | new.keys())
    return joined_cells(*({row: cells for row, cells in layer if cells} for layer in layers))


def update_scenery_seen(ground: Map, cells: Rows) -> Map:
    """Return the map with the party knowing the scenery in these cells as it is now."""
    if not (kept := ground.scenery_seen):
        return ground
    known, explored = kept.value, ground.seen_ground
    grid = explored.cell_ft, len(explored.rows)
    sight = replace(explored, rows=tuple(cells.get(row, 0) for row in range(len(explored.rows))))
    (was, old_ground), (now, new_ground) = _fill_scenery(kept, *grid), _fill_scenery(ground.kept_scenery, *grid)
    changed = _find_changed_cells(old_ground, new_ground, len(explored.rows))
    is_outdated = any(row & explored.rows[number] & ~sight.rows[number] for number, row in changed.items())
    news: dict[str, Any] = {}
    if was != now:
        floor = [old & ~seen | new & seen for old, new, seen in zip(was, now, sight.rows, strict=True)]
        is_outdated = is_outdated or any(map(and_, map(xor, floor, now), explored.rows))
        if floor != was:
            news["floors"] = tuple(list_rectangles(floor, explored.cell_ft))
    for field in ("lights", "props", "labels"):
        old, new = getattr(known, field), getattr(ground.scenery, field)
        differing = [] if old == new else [it for it in {*old} ^ {*new} if explored.covers(it.at)]
        in_sight = {it for it in differing if sight.covers(it.at)}
        is_outdated = is_outdated or len(in_sight) < len(differing)
        if in_sight:
            news[field] = (*(it for it in old if it not in in_sight), *(it for it in new if it in in_sight))
    if not is_outdated:
        return ground.but(scenery_seen=None)
    if any(fresh := [changed.get(number, 0) & row for number, row in enumerate(sight.rows)]):
        areas = [RememberedPatch(corners=corners) for corners in list_rectangles(fresh, explored.cell_ft)]
        areas += (
            RememberedPatch(kind=kind, corners=corners, depth=depth)
            for (kind, depth), layer in new_ground.items()
            for corners in list_rectangles([*map(and_, layer, fresh)], explored.cell_ft)
        )
        # Of two areas with the same corners only the later one counts, and routes are slower for each.
        news["ground"] = (*known.ground, *{it.corners: it for it in areas}.values())
    return ground.but(scenery_seen=Kept.of(known.but(**news))) if news else ground


@lru_cache(maxsize=16)  # Most actions explore nothing, and each seat's page asks after every one.
def _view_explored(
    known: _Known, layout: Kept[Layout] | Kept[RememberedLayout], kept_explored: Kept[Explored]
) -> SeenScenery:
    scenery, explored = known.value if known else NO_SCENERY, kept_explored.value
    floors, layers = _fill_scenery(known, explored.cell_ft, len(explored.rows))

    def cut(cells: _Cells) -> list[tuple[tuple[float, float], ...]]:
        return list_rectangles([row & seen for row, seen in zip(cells, explored.rows, strict=True)], explored.cell_ft)

    windows = (
        it for each in layout.value.list_window_parts() for it in list_explored_parts(segment_of(*each), explored)
    )
    # Sorted, since their order would tell of changes that the party has not seen.
    lights = sorted({(it.at, it.name) for it in scenery.lights if explored.covers(it.at)})
    props = sorted({(it.at, it.kind.value) for it in scenery.props if explored.covers(it.at)})
    labels = sorted({(it.at, it.text) for it in scenery.labels if explored.covers(it.at)})
    return _add_digest(
        {
            "windows": sorted((round_point(start), round_point(end)) for start, end in windows),
            "floors": cut(floors),
            "ground": [
                {"kind": kind.value, "corners": corners, "depth_ft": depth}
                for (kind, depth), cells in layers.items()
                for corners in cut(cells)
            ],
            # Whether a remembered lamp still burns is not known, so only its light tells.
            "lights": [{"name": name, "at": at} for at, name in lights],
            "props": [{"kind": kind, "at": at} for at, kind in props],
            "labels": [{"text": text, "at": at} for at, text in labels],
            "pins": [],
        }
    )


def view_scenery(ground: Map, *, narrator: bool) -> SeenScenery:
    """Return what the Narrator, or any seat, may know of a map's scenery and windows."""
    if narrator or not ground.fog:
        return _view_whole(ground.kept_scenery, ground.layout, narrator=narrator)
    known, layout = ground.scenery_seen or ground.kept_scenery, ground.layout_seen or ground.layout
    if not (ground.explored and (known or layout.value.windows)):
        return _view_whole(None, _NO_LAYOUT, narrator=False)
    return _view_explored(known, layout, ground.explored)
