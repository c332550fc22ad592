"""The nearest wall in every direction from a viewer at 0, 0. Coordinates are whole hundredths of a foot.

A direction is ordered by its `turn`: one correctly rounded division of whole numbers. So equal directions have equal
turns, and no crack opens where two walls share an end.
"""

import math
from bisect import bisect_left, bisect_right

from soterion.space.wall_tree import Wall

Direction = tuple[int, int]
# A wall as the viewer sees it: a, b and c of its line a·x + b·y = c, with a·x + b·y < c on the viewer's side;
# the squared distance of its further end; and its ends, in clockwise order.
Face = tuple[int, int, int, float, Wall]

FULL_TURN = 4.0
OPEN: Face = (0, 0, 1, math.inf, (0, 0, 0, 0))  # behind everything
BLIND: Face = (0, 0, -1, 0, (0, 0, 0, 0))  # in front of everything


def turn(x: int, y: int) -> float:
    """Return a pseudo-angle, which grows from 0 to 4 as a direction turns from east through south."""
    size = abs(x) + abs(y)
    return (size - x) / size if y >= 0 else (3 * size + x) / size


def make_face(px: int, py: int, qx: int, qy: int) -> Face | None:
    """Return a wall's face, or None if the wall is seen edge on and so hides nothing."""
    c = px * qy - py * qx
    if c < 0:
        px, py, qx, qy, c = qx, qy, px, py, -c
    return (qy - py, px - qx, c, max(px * px + py * py, qx * qx + qy * qy), (px, py, qx, qy)) if c else None


class Envelope:
    """Divides the view into sectors, each with the nearest wall (its face) in those directions."""

    def __init__(self, directions: dict[float, Direction] | None = None) -> None:
        self.turns = [0.0, FULL_TURN]  # where each sector starts, and the last one ends
        self.faces = [OPEN]
        self.directions = directions or {0.0: (1, 0), FULL_TURN: (1, 0)}  # the exact direction for each turn

    def between(self, first: float, last: float) -> list[Face]:
        start, end = bisect_right(self.turns, first) - 1, bisect_left(self.turns, last)
        return self.faces[start:end] if first <= last else self.faces[start:] + self.faces[:end]

    def add(self, face: Face, most_sectors: float = math.inf) -> bool | None:
        """Add a face, and return whether any of it is in front of, or in line with, those already there.

        Return None without adding it if it would have to be compared with more than `most_sectors`.
        """
        px, py, qx, qy = face[4]
        first, last = turn(px, py), turn(qx, qy)
        if len(self.faces) > most_sectors and len(self.between(first, last)) > most_sectors:
            return None
        if first < last:
            shows = self._insert_face(face, first, last)
        else:
            shows = self._insert_face(face, first, FULL_TURN)
            shows |= last > 0 and self._insert_face(face, 0.0, last)
        if shows:
            self.directions[first], self.directions[last] = (px, py), (qx, qy)
        return shows

    def add_all(self, faces: list[Face]) -> None:
        """Add many faces by merging halves, which takes about n log n however many sectors each one spans."""
        for half in faces[::2], faces[1::2]:
            part = Envelope(self.directions)
            if len(half) > 8:
                part.add_all(half)
            else:
                for face in half:
                    part.add(face)
            for index, face in reversed(list(enumerate(part.faces))):
                if face is not OPEN:
                    self._insert_face(face, part.turns[index], part.turns[index + 1])

    def sectors(self) -> list[tuple[Direction, Direction, Face]]:
        """Return each sector's first and last direction and its face, joining neighbours on one line."""
        joined: list[tuple[Direction, Direction, Face]] = []
        for start, end, face in zip(self.turns, self.turns[1:], self.faces, strict=False):
            first = joined.pop()[0] if joined and _is_in_line(joined[-1][2], face) else self.directions[start]
            joined.append((first, self.directions[end], face))
        if len(joined) > 1 and _is_in_line(joined[0][2], joined[-1][2]):
            joined[0] = joined.pop()[0], *joined[0][1:]
        return joined

    def _insert_face(self, face: Face, first: float, last: float) -> bool:
        """Insert a face wherever it is the nearest between two turns, and return whether it shows."""
        turns, faces = self.turns, self.faces
        px, py, qx, qy = face[4]
        shows = False
        # Backwards, so that splitting a sector does not move those still to come.
        for index in range(bisect_left(turns, last) - 1, bisect_right(turns, first) - 2, -1):
            a, b, c, _, _ = old = faces[index]
            p_behind, q_behind = a * px + b * py - c, a * qx + b * qy - c
            if p_behind >= 0 and q_behind >= 0:
                shows |= p_behind == q_behind == 0
                continue
            start, end = max(turns[index], first), min(turns[index + 1], last)
            if p_behind > 0 or q_behind > 0:
                # The wall crosses the old line, in this direction.
                crossing = px * abs(q_behind) + qx * abs(p_behind), py * abs(q_behind) + qy * abs(p_behind)
                at = turn(*crossing)
                if start < at < end:
                    self.directions.setdefault(at, crossing)
                    start, end = (at, end) if p_behind > 0 else (start, at)
                elif (p_behind > 0) != _comes_before(at, start, turn(px, py)):
                    continue
            shows = True
            if end < turns[index + 1]:
                turns.insert(index + 1, end)
                faces.insert(index + 1, old)
            elif index + 1 < len(faces) and faces[index + 1] is face:
                del turns[index + 1], faces[index + 1]
            if start > turns[index]:
                turns.insert(index + 1, start)
                faces.insert(index + 1, face)
            else:
                faces[index] = face
        return shows


def _comes_before(one: float, other: float, since: float) -> bool:
    """Return whether `one` is reached no later than `other` when turning from `since`."""
    return (one < since, one) <= (other < since, other)


def _is_in_line(one: Face, other: Face) -> bool:
    if one is BLIND or other is BLIND:
        return one is other
    return one[0] * other[2] == other[0] * one[2] and one[1] * other[2] == other[1] * one[2]
