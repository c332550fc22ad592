"""Turning a map's bad ground and pits into the simulator's patches, and finding where routes turn round them."""

from collections.abc import Iterator

from soterion.play.simulator.building.parts import FOOTING_ROWS
from soterion.play.simulator.codes import FIRM, FOOT
from soterion.play.simulator.records import Edge, Patch, Span
from soterion.play.state.blobs import Kept
from soterion.play.state.scenery import Scenery
from soterion.play.views.ground import FOOTING
from soterion.space.corners import corner_at
from soterion.space.points import Point, length
from soterion.space.terrain.regions import Terrain
from soterion.space.walls import Walls


def list_patches(terrain: Terrain, scenery: Kept[Scenery]) -> tuple[list[Patch], list[Edge]]:
    patches, edges = list[Patch](), list[Edge]()
    for shape, cost, depth, number in terrain.regions:
        footing = FIRM if depth else FOOTING_ROWS.index(FOOTING[scenery.value.ground[number].kind])
        patches.append(Patch(*shape.bounds, Span(len(edges), len(edges) + len(shape.edges)), cost, depth, footing))
        edges += (Edge(*each) for each in shape.edges)
    return patches, edges


def find_turns(terrain: Terrain, walls: Walls, centre: Point, *, round_pits: bool) -> Iterator[tuple[Point, float]]:
    """Yield the places just off the corners of pits, or else of bad ground, each with its corner's feet from `centre`.

    The nearest come first. Ground that is laid over a pit is a bridge: it counts with the pits, and is turned on too.
    """
    bridges = {
        each.number
        for each in terrain.regions
        if not each.depth and any(it.depth and it.number < each.number for it in terrain.find_near(*each.shape.bounds))
    }
    regions = [each for each in terrain.regions if bool(each.depth or each.number in bridges) == round_pits]
    ends = sorted(
        (length(centre, _in_feet(*end)), end, at) for at, each in enumerate(regions) for end in each.shape.corners
    )
    outlined: dict[int, Walls] = {}
    for feet, end, at in ends:
        if at not in outlined:
            edges = regions[at].shape.edges
            outlined[at] = walls.plus([(_in_feet(ax, ay), _in_feet(bx, by)) for ax, ay, bx, by in edges])
        for x, y in corner_at(end, outlined[at]).places:
            yield (x, y), feet
            if regions[at].number in bridges:
                yield (2 * end[0] / FOOT - x, 2 * end[1] / FOOT - y), feet


def _in_feet(x: int, y: int) -> Point:
    return x / FOOT, y / FOOT
