"""Sources of die faces: a seed, the system's randomness, or real dice that were typed in."""

import re
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Protocol

from soterion.errors import Refusal

_MARKED_WITH_ZEROS = (10, 100)  # their highest faces read 0 and 00


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> int:
        """Return one face, from 1 to `sides`. The purpose reads like "Regis's Bluff"."""


class DiceWanted(Refusal):
    """The typed faces ran out: one more die has to be rolled."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(sides, purpose)
        self.sides = sides
        self.purpose = purpose

    @property
    def count(self) -> int:
        """How many dice the roll begins with, if this is the first of them. Otherwise it is 1."""
        first = re.search(r", die 1 of (\d+)$", self.purpose)
        return int(first[1]) if first else 1

    @property
    def earned_by(self) -> int | None:
        """The face that earned this die, if it is a check's extra die."""
        extra = re.search(r", extra die for the (\d)$", self.purpose)
        return int(extra[1]) if extra else None

    def __str__(self) -> str:
        return f"another d{self.sides} is wanted for {self.purpose}"


def check_face(face: int, sides: int, purpose: str) -> None:
    if not 1 <= face <= sides:
        raise Refusal(f"a d{sides} cannot show {face}: a face from 1 to {sides} is wanted for {purpose}")


class SeededDice:
    """The same seed gives the same faces."""

    def __init__(self, seed: int) -> None:
        # As text, because Random ignores the sign of a number.
        self._random = Random(str(seed))

    def roll(self, sides: int, purpose: str) -> int:
        # Python promises a lasting sequence for random() alone, not for randint().
        return int(self._random.random() * sides) + 1


class SystemDice:
    """Faces that nobody can predict."""

    def roll(self, sides: int, purpose: str) -> int:
        return SystemRandom().randint(1, sides)


class TypedDice:
    """Faces read off real dice, used in order."""

    def __init__(self, faces: Sequence[int], then: Dice | None = None) -> None:
        self._faces = tuple(faces)
        self._then = then
        self._used = 0

    @property
    def strict(self) -> bool:
        """Whether it refuses once its faces have run out."""
        return self._then is None

    @property
    def left(self) -> tuple[int, ...]:
        return self._faces[self._used :]

    def roll(self, sides: int, purpose: str) -> int:
        if not self.left:
            if self._then:
                return self._then.roll(sides, purpose)
            raise DiceWanted(sides, purpose)
        face = self._faces[self._used]
        if face == 0 and sides in _MARKED_WITH_ZEROS:
            face = sides
        check_face(face, sides, purpose)
        self._used += 1
        return face

    def finish(self) -> None:
        """Raise a refusal if faces are left over, since the dice were then misread."""
        if self.left:
            wanted = "1 die was" if self._used == 1 else f"{self._used or 'no'} dice were"
            raise Refusal(f"too many dice: {len(self._faces)} given, but {wanted} wanted")
