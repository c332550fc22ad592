"""What lies on the straight line between two places (G5).

The answer is a set of bits: one for each closed door on the line, `FENCE` for what stops feet, `WINDOW` for what
stops hands too, or `WALL`.
"""

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import FENCE, LINE_SIZE, LINES, NONE, WALL, WINDOW
from soterion.play.simulator.kernel.ground.places import x_of, y_of
from soterion.play.simulator.records import Barrier

# The parts of an entry in `Arena.lines`. The last four are those of the route, and are filled in by `routes`.
FROM, TO, CROSSED, LENGTH, TURN, DOORS, BARRED = range(7)
OVER_OPEN_GROUND = LINES * LINE_SIZE
# Large odd numbers. The high bits of their products spread places evenly over the table.
_MIX_START, _MIX_END = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F


def _touches(wall: Barrier, ax: int, ay: int, bx: int, by: int) -> bool:
    # Play the foes runs this as plain Python, where `min` and `max` are slow, so they come last.
    one = (bx - ax) * (wall.ay - ay) - (by - ay) * (wall.ax - ax)
    other = (bx - ax) * (wall.by - ay) - (by - ay) * (wall.bx - ax)
    if ((one > 0) & (other > 0)) | ((one < 0) & (other < 0)):
        return False
    one = (wall.bx - wall.ax) * (ay - wall.ay) - (wall.by - wall.ay) * (ax - wall.ax)
    other = (wall.bx - wall.ax) * (by - wall.ay) - (wall.by - wall.ay) * (bx - wall.ax)
    if ((one > 0) & (other > 0)) | ((one < 0) & (other < 0)):
        return False
    if max(ax, bx) < min(wall.ax, wall.bx) or min(ax, bx) > max(wall.ax, wall.bx):
        return False
    return max(ay, by) >= min(wall.ay, wall.by) and min(ay, by) <= max(wall.ay, wall.by)


def find_rows(ax: int, ay: int, bx: int, by: int, column: int, size: int) -> tuple[int, int]:
    """Return the first and the last row of cells that a line may touch within one column."""
    if ax != bx:
        enters, leaves = max(min(ax, bx), column * size), min(max(ax, bx), (column + 1) * size)
        ay, by = ay + (by - ay) * (enters - ax) // (bx - ax), ay + (by - ay) * (leaves - ax) // (bx - ax)
    return (min(ay, by) - 1) // size, (max(ay, by) + 1) // size


def trace_line(arena: Arena, start: int, end: int) -> int:
    """Test the line against the barriers in the cells that it passes."""
    ax, ay, bx, by, size, crossed = x_of(start), y_of(start), x_of(end), y_of(end), arena.cell_size, 0
    way = 1 if bx >= ax else -1
    for column in range(ax // size, bx // size + way, way):
        top, bottom = find_rows(ax, ay, bx, by, column, size)
        first, last = column * arena.rows + max(0, top), column * arena.rows + min(arena.rows - 1, bottom)
        for at in range(arena.cell_starts[first], arena.cell_starts[last + 1]):
            wall = arena.barriers[arena.cell_barriers[at]]
            if _touches(wall, ax, ay, bx, by):
                if wall.bit == WALL:
                    return WALL
                crossed |= wall.bit
    return crossed


def _is_open_ground(arena: Arena, start: int, end: int) -> bool:
    """Return whether the rectangle round a line is clear of all barriers and patches."""
    bits, stride = arena.tile_bits, arena.tile_stride
    ax, ay, bx, by = x_of(start) >> bits, y_of(start) >> bits, x_of(end) >> bits, y_of(end) >> bits
    west, east, north, south = min(ax, bx) * stride, (max(ax, bx) + 1) * stride, min(ay, by), max(ay, by) + 1
    sums = arena.tile_sums
    return sums[east + south] + sums[west + north] == sums[east + north] + sums[west + south]


def find_line(arena: Arena, start: int, end: int) -> int:
    """Return where the line's entry begins in `arena.lines`. It is valid until another line is asked for."""
    if _is_open_ground(arena, start, end):  # as most are, and they would crowd the others out of the table
        return OVER_OPEN_GROUND
    at = ((start * _MIX_START ^ end * _MIX_END) >> 48 & (LINES - 1)) * LINE_SIZE
    if (arena.lines[at + FROM] != start + 1) | (arena.lines[at + TO] != end):
        _enter_line(arena, at, start, end)
    return at


def _enter_line(arena: Arena, at: int, start: int, end: int) -> None:
    arena.lines[at + FROM], arena.lines[at + TO] = start + 1, end  # an empty entry is all 0, which is a place too
    arena.lines[at + CROSSED], arena.lines[at + LENGTH] = trace_line(arena, start, end), NONE


def is_clear(arena: Arena, start: int, end: int, opened: int) -> bool:
    """Return whether one can see along a line, once the doors `opened` are open."""
    return not arena.lines[find_line(arena, start, end) + CROSSED] & ~(opened | FENCE | WINDOW)


def is_passed(arena: Arena, start: int, end: int, opened: int, by_hand: bool) -> bool:
    """Return whether a shot gets along a line or, if `by_hand`, a blow or a touch, which a window stops (G13)."""
    return not arena.lines[find_line(arena, start, end) + CROSSED] & ~(opened | FENCE | WINDOW * (not by_hand))
