"""The roll of a check: 3d8, extra dice and the fumble (D1 to D3)."""

from dataclasses import dataclass
from enum import StrEnum

from soterion.dice.sources import Dice

SIDES = 8
FIRST_DICE = 3
EARNING_FACES = (1, 8)
FUMBLE = (2, 2, 2)


class ExtraDice(StrEnum):
    """Which dice earn another on a 1 or an 8: none, the first three, or extra dice too."""

    NONE = "none"
    ONCE = "once"
    CHAIN = "chain"


@dataclass(frozen=True, slots=True)
class Roll:
    first: tuple[int, ...]
    extra: tuple[int, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return self.first + self.extra

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def fumble(self) -> bool:
        return self.first == FUMBLE


def roll_check(dice: Dice, extra: ExtraDice, purpose: str) -> Roll:
    """Roll three dice, then the extra dice in the order in which they were earned."""
    faces = [dice.roll(SIDES, f"{purpose}, die {die + 1} of {FIRST_DICE}") for die in range(FIRST_DICE)]
    for place, face in enumerate(faces):  # The list grows as dice are earned.
        may_earn = extra == ExtraDice.CHAIN or (extra == ExtraDice.ONCE and place < FIRST_DICE)
        if may_earn and face in EARNING_FACES:
            faces.append(dice.roll(SIDES, f"{purpose}, extra die for the {face}"))
    return Roll(tuple(faces[:FIRST_DICE]), tuple(faces[FIRST_DICE:]))
