"""A map's scenery and windows as one viewer sees them.

Under fog, areas are cut to the explored cells and sent as rectangles. So neither their far corners, nor their number
or order, tell a seat anything about ground that the party has not seen.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from soterion.play.state.blobs import Kept
from soterion.play.state.maps import Layout, Map
from soterion.play.state.scenery import NO_SCENERY, Scenery
from soterion.play.views import replies
from soterion.rules.schema.enums import Ground
from soterion.space.explored import Explored
from soterion.space.regions import fill_polygon, list_explored_parts, list_rectangles

_PIT_FEET = 10
_NO_LAYOUT = Kept.of(Layout())
_Cells = list[int]


@dataclass(frozen=True)
class SeenScenery:
    fields: replies.Scenery
    digest: str
    """A hash of the fields, or empty if they all are."""


def _add_digest(fields: replies.Scenery) -> SeenScenery:
    return SeenScenery(fields, sha256(json.dumps(fields).encode()).hexdigest() if any(fields.values()) else "")


def _find_depth(kind: Ground, typed: int) -> int:
    return typed or (_PIT_FEET if kind is Ground.PIT else 0)


def _view_whole(kept: Kept[Scenery] | None, layout: Kept[Layout], *, narrator: bool) -> SeenScenery:
    scenery = kept.value if kept else NO_SCENERY
    pins = scenery.pins if narrator else ()
    return _add_digest(
        {
            "windows": list(layout.value.windows),
            "floors": list(scenery.floors),
            "ground": [
                {"kind": it.kind.value, "corners": it.corners, "depth_ft": _find_depth(it.kind, it.depth_ft)}
                for it in scenery.ground
            ],
            "lights": [{"name": it.name, "at": it.at, "light_ft": it.light_ft, "lit": it.lit} for it in scenery.lights],
            "props": [{"kind": it.kind.value, "at": it.at} for it in scenery.props],
            "labels": [{"text": it.text, "at": it.at} for it in scenery.labels],
            "pins": [{"number": it.number, "name": it.name, "note": it.note, "at": it.at} for it in pins],
        }
    )


@lru_cache(maxsize=8)  # Every move explores more of the same scenery, so it saves 12% of a move by torchlight.
def _fill_areas(kept: Kept[Scenery] | None, cell_ft: float, rows: int) -> tuple[_Cells, dict[tuple[str, int], _Cells]]:
    """Return the cells of floor, and those of each kind and depth of ground. Of two areas the later one counts."""
    scenery = kept.value if kept else NO_SCENERY
    floor, taken = [0] * rows, [0] * rows
    ground: dict[tuple[str, int], _Cells] = {}
    for corners in scenery.floors:
        for row, cells in fill_polygon(corners, cell_ft).items():
            if row < rows:
                floor[row] |= cells
    for patch in reversed(scenery.ground):
        layer = ground.setdefault((patch.kind.value, _find_depth(patch.kind, patch.depth_ft)), [0] * rows)
        for row, cells in fill_polygon(patch.corners, cell_ft).items():
            if row < rows:
                layer[row] |= cells & ~taken[row]
                taken[row] |= cells
    return floor, dict(sorted(ground.items()))


@lru_cache(maxsize=16)  # Most actions explore nothing, and each seat's page asks after every one.
def _view_explored(kept: Kept[Scenery] | None, layout: Kept[Layout], kept_explored: Kept[Explored]) -> SeenScenery:
    whole, explored = _view_whole(kept, layout, narrator=False).fields, kept_explored.value
    floor, ground = _fill_areas(kept, explored.cell_ft, len(explored.rows))

    def cut(cells: _Cells) -> list[tuple[tuple[float, float], ...]]:
        return list_rectangles([row & seen for row, seen in zip(cells, explored.rows, strict=True)], explored.cell_ft)

    return _add_digest(
        {
            "windows": sorted(part for each in whole["windows"] for part in list_explored_parts(each, explored)),
            "floors": cut(floor),
            "ground": [
                {"kind": kind, "corners": corners, "depth_ft": depth}
                for (kind, depth), cells in ground.items()
                for corners in cut(cells)
            ],
            # Whether a remembered lamp still burns is not known, so only its light tells.
            "lights": [{"name": it["name"], "at": it["at"]} for it in whole["lights"] if explored.covers(it["at"])],
            "props": [it for it in whole["props"] if explored.covers(it["at"])],
            "labels": [it for it in whole["labels"] if explored.covers(it["at"])],
            "pins": [],
        }
    )


def view_scenery(ground: Map, *, narrator: bool) -> SeenScenery:
    """Return what the Narrator, or any seat, may know of a map's scenery and windows."""
    if narrator or not ground.fog:
        return _view_whole(ground.kept_scenery, ground.layout, narrator=narrator)
    if not (ground.explored and (ground.kept_scenery or ground.layout.value.windows)):
        return _view_whole(None, _NO_LAYOUT, narrator=False)
    return _view_explored(ground.kept_scenery, ground.layout, ground.explored)
