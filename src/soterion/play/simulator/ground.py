"""`Ground`: the part of the `Arena` that holds the map."""

from dataclasses import dataclass, field
from typing import Annotated

from soterion import limits
from soterion.play.simulator.codes import CELLS, CORNERS, FIGHTERS, LINE_SIZE, LINES, SPOT_SIZE, SPOTS, TILES, WAYS
from soterion.play.simulator.records import Barrier, Edge, Int8, Int32, Lamp, Patch

MOST_BARRIERS = 2 * limits.WALLS + limits.DOORS + 4 * limits.DEVICES


@dataclass(slots=True, kw_only=True)
class Ground:
    """The map, and the lines and routes that have been worked out on it. It is empty for a fight with no map."""

    width: int = 0
    height: int = 0
    grid_x: int = 0
    grid_y: int = 0
    barriers: Annotated[list[Barrier], MOST_BARRIERS] = field(default_factory=list)
    cell_size: int = 0
    rows: int = 0
    cell_starts: Annotated[list[Int32], (CELLS + 1) ** 2 + 1] = field(default_factory=list)
    cell_barriers: Annotated[list[Int32], 16 * MOST_BARRIERS] = field(default_factory=list)
    """The barriers in each cell, column by column."""
    tile_bits: int = 0
    """A tile's side is 2 to this power."""
    tile_stride: int = 0
    tile_sums: Annotated[list[Int32], (TILES + 1) ** 2] = field(default_factory=list)
    """A summed-area table of the tiles that touch a barrier or a patch, with `tile_stride` sums to a column."""
    corner_count: int = 0
    corners: Annotated[list[int], CORNERS] = field(default_factory=list)
    links: Annotated[list[Int8], CORNERS**2] = field(default_factory=list)
    """By two corners: whether one can walk straight between them, if that is known yet."""
    link_feet: Annotated[list[float], CORNERS**2] = field(default_factory=list)
    """On a map with patches, the feet that this counts."""
    patch_count: int = 0
    patches: Annotated[list[Patch], limits.AREAS] = field(default_factory=list)
    edges: Annotated[list[Edge], limits.GROUND_CORNERS] = field(default_factory=list)
    keyed: int = 0
    """The bits of the locked doors to which some fighter has the key. Other locked doors are walls."""
    lamp_count: int = 0
    lamps: Annotated[list[Lamp], limits.LIGHTS + FIGHTERS] = field(default_factory=list)

    spots: Annotated[list[int], SPOTS * SPOT_SIZE] = field(default_factory=list)
    lines: Annotated[list[int], (LINES + 1) * LINE_SIZE] = field(default_factory=list)
    """The last entry stands for every line over open ground."""
    origin_count: int = 0
    origins: Annotated[list[int], WAYS] = field(default_factory=list)
    """The places whose ways to every corner are remembered in the next three lists."""
    origins_barred: Annotated[list[int], WAYS] = field(default_factory=list)
    corner_feet: Annotated[list[float], WAYS] = field(default_factory=list)
    came_from: Annotated[list[Int32], WAYS] = field(default_factory=list)
    ends: Annotated[list[int], WAYS] = field(default_factory=list)
    end_links: Annotated[list[Int8], WAYS] = field(default_factory=list)
    """As `links`, by one of the places in `ends` and a corner."""

    # Room to work in.
    barred: int = 0
    """The doors that the route being looked for may not pass."""
    near: Annotated[list[int], limits.AREAS] = field(default_factory=list)
    settled: Annotated[list[Int8], CORNERS] = field(default_factory=list)
    path: Annotated[list[int], CORNERS + 2] = field(default_factory=list)
    course: Annotated[list[int], CORNERS + 2] = field(default_factory=list)
