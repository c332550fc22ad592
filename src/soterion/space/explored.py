"""What has been seen of a map: the cells of ground that were wholly in sight, and the stretches of wall that were."""

import base64
import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_

from soterion.space import stretches
from soterion.space.cells import Rows, wholly_inside
from soterion.space.points import Point, Segment, hundredths
from soterion.space.sight import Sight, Stretch
from soterion.space.stretches import Interval, Line, Stretches
from soterion.space.walls import exact

CELLS = (50, 100, 125, 250, 500)  # in hundredths; each divides a 5 ft square
CELLS_A_SIDE = 800
LONGEST_SIDE = CELLS[-1] * CELLS_A_SIDE
STORED_BYTES = 8_000_000
_SIZE = struct.Struct("<II")
_STRETCH = struct.Struct("<iiqii")
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class Explored:
    size: tuple[int, int]  # in hundredths
    rows: tuple[int, ...] = field(repr=False)  # see `cells`
    stretches: Stretches = field(hash=False, repr=False)

    @classmethod
    def nothing(cls, width: float, height: float) -> "Explored":
        size = hundredths((width, height))
        return cls(size, (0,) * -(-size[1] // _cell(size)), {})

    def seeing(self, sight: Sight, but: Iterable[Segment] = ()) -> "Explored":
        """Add all that is in sight. The segments in `but` are not remembered as walls."""
        return self.adding(dict(enumerate(wholly_inside(sight.edges, self.cell, self.size))), sight.stretches, but)

    def adding(self, cells: Rows, walls: Iterable[Stretch], but: Iterable[Segment] = ()) -> "Explored":
        """Add cells and stretches of wall. The segments in `but` are not remembered as walls."""
        left_out = {exact(ends) for a, b in but for ends in ((a, b), (b, a))}
        found = ((line, interval) for wall, line, interval in walls if wall not in left_out)
        rows = [old | cells.get(number, 0) for number, old in enumerate(self.rows)]
        return self._with(rows, stretches.added(self.stretches, found))

    def revealing(self, corner: Point, opposite: Point, segments: Iterable[Segment]) -> "Explored":
        """Add the ground in a rectangle, and the parts of the segments that lie in it."""
        bounds = west, north, east, south = self._bounds(corner, opposite)
        cell, (width, height) = self.cell, self.size
        first, last = -(-west // cell), self._columns if east == width else east // cell
        rows = range(-(-north // cell), len(self.rows) if south == height else south // cell)
        columns = (1 << last) - (1 << first) if first < last else 0
        found = (
            (line, part)
            for line, intervals in stretches.of_walls(map(exact, segments)).items()
            if (window := stretches.in_rectangle(line, bounds))
            for part in stretches.overlaps(intervals, *window)
        )
        ground = [row | columns if index in rows else row for index, row in enumerate(self.rows)]
        return self._with(ground, stretches.added(self.stretches, found))

    def hiding(self, corner: Point, opposite: Point) -> "Explored":
        """Forget the ground and walls in a rectangle."""
        bounds = west, north, east, south = self._bounds(corner, opposite)
        cell = self.cell
        columns, rows = (1 << -(-east // cell)) - (1 << west // cell), range(north // cell, -(-south // cell))
        left: list[tuple[Line, Interval]] = []
        for line, (low, high) in stretches.each(self.stretches):
            first, last = stretches.in_rectangle(line, bounds, outwards=True) or (high, high)
            left += ((line, part) for part in ((low, min(high, first)), (max(low, last), high)) if part[0] < part[1])
        ground = [row & ~columns if index in rows else row for index, row in enumerate(self.rows)]
        return self._with(ground, stretches.added({}, left))

    def has_erased(self, segments: Iterable[Segment]) -> bool:
        """Return whether a stretch of wall lies on none of the segments."""
        return any(stretches.subtract(stretches.each(self.stretches), stretches.of_walls(map(exact, segments))))

    def correcting(self, segments: Iterable[Segment], is_seen: Callable[[Segment], bool]) -> "Explored":
        """Forget each foot of wall that lies on none of the segments, if it is seen."""
        known = [*stretches.each(self.stretches)]
        standing = [*stretches.keep_within(known, stretches.of_walls(map(exact, segments)))]
        return self._with(self.rows, stretches.added({}, stretches.update(known, standing, is_seen)))

    def enlarged(self, width: float, height: float) -> "Explored":
        """Return the same knowledge of a map that has grown to the east and south, and so may have larger cells."""
        blank = Explored.nothing(width, height)
        spans = [
            range(at * blank.cell // self.cell, -(-(at + 1) * blank.cell // self.cell))
            for at in range(max(blank._columns, len(blank.rows)))
        ]
        masks = [(1 << span.stop) - (1 << span.start) for span in spans[: blank._columns]]
        old = [*self.rows, *[0] * spans[-1].stop]
        merged = [reduce(and_, old[span.start : span.stop]) for span in spans[: len(blank.rows)]]
        new = {row: sum(1 << at for at, mask in enumerate(masks) if row & mask == mask) for row in set(merged)}
        return blank._with((new[row] for row in merged), self.stretches)

    def covers(self, point: Point) -> bool:
        """Return whether a point is in a cell that was seen, or on the edge of one."""
        (x, y), cell = hundredths(point), self.cell
        if not (0 <= x <= self.size[0] and 0 <= y <= self.size[1]):
            return False
        columns = 1 << x // cell | 1 << max(x - 1, 0) // cell
        return any(row & columns for row in self.rows[max(y - 1, 0) // cell : y // cell + 1])

    @property
    def cell_ft(self) -> float:
        return self.cell / 100

    @property
    def walls(self) -> tuple[Segment, ...]:
        """The stretches of wall that were seen. Those that meet in a straight line are one."""
        return tuple(stretches.segment_of(*stretch) for stretch in stretches.each(self.stretches))

    def mask(self) -> tuple[int, int, float, bytes]:
        """Return the columns, the rows, a cell's size in feet, and a bitmap: high bit first, rows padded to bytes."""
        return self._columns, len(self.rows), self.cell / 100, self._bitmap.translate(_REVERSED_BITS)

    def text(self) -> str:
        walls = (_STRETCH.pack(*line, *interval) for line, interval in stretches.each(self.stretches))
        return base64.b64encode(zlib.compress(b"".join((_SIZE.pack(*self.size), self._bitmap, *walls)), 3)).decode()

    @classmethod
    def read(cls, text: str) -> "Explored":
        """Decode what `text` returned. Raises `ValueError` if it is damaged."""
        try:
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(base64.b64decode(text, validate=True), STORED_BYTES)
            width, height = _SIZE.unpack_from(data)
            blank = cls.nothing(width / 100, height / 100)
            stride = blank._stride
            end = _SIZE.size + stride * len(blank.rows)
            found = [((a, b, c), (low, high)) for a, b, c, low, high in _STRETCH.iter_unpack(data[end:])]
            rows = tuple(int.from_bytes(data[at : at + stride], "little") for at in range(_SIZE.size, end, stride))
            sound = all(line[:2] > (0, 0) and low < high for line, (low, high) in found)
            if sound and unpacker.eof and len(data) >= end and not max(rows) >> blank._columns:
                return cls(blank.size, rows, stretches.added({}, found))
        except (ValueError, zlib.error, struct.error):
            pass
        raise ValueError("the record of explored ground is damaged")

    @property
    def cell(self) -> int:
        """The side of a cell, in hundredths."""
        return _cell(self.size)

    @property
    def _columns(self) -> int:
        return -(-self.size[0] // self.cell)

    @property
    def _stride(self) -> int:
        return -(-self._columns // 8)

    @property
    def _bitmap(self) -> bytes:
        stride = self._stride
        return b"".join([row.to_bytes(stride, "little") for row in self.rows])

    def _bounds(self, corner: Point, opposite: Point) -> tuple[int, int, int, int]:
        (west, east), (north, south) = (
            sorted(min(max(at, 0), side) for at in pair)
            for *pair, side in zip(hundredths(corner), hundredths(opposite), self.size, strict=True)
        )
        return west, north, east, south

    def _with(self, rows: Iterable[int], seen: Stretches) -> "Explored":
        changed = replace(self, rows=tuple(rows), stretches=seen)
        return self if changed == self else changed


def _cell(size: tuple[int, int]) -> int:
    if min(size) <= 0 or max(size) > LONGEST_SIDE:
        raise ValueError(f"a map's sides should be above 0 and at most {LONGEST_SIDE // 100:,} ft")
    return next(cell for cell in CELLS if max(size) <= cell * CELLS_A_SIDE)
