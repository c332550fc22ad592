"""Lookup tables of dice totals and chances, derived from `soterion.dice`."""

from itertools import product

from soterion.dice.odds import chance
from soterion.dice.rolls import EARNING_FACES, FIRST_DICE, FUMBLE, SIDES, ExtraDice
from soterion.play.simulator.kernel.dice import FUMBLED
from soterion.play.simulator.kernel.odds import TOTALS

_CASES = list(product(range(1, SIDES + 1), repeat=FIRST_DICE))
_COUNTS = range(FIRST_DICE + 1)

SUMS = [sum(faces[:count]) for count in _COUNTS for faces in _CASES]
FIRST_TOTALS = [FUMBLED if faces == FUMBLE else sum(faces) for faces in _CASES]
EARNED = [len(_CASES) * sum(face in EARNING_FACES for face in faces[:count]) for count in _COUNTS for faces in _CASES]
CHANCES = [float(chance(needed, extra)) for extra in ExtraDice for needed in range(TOTALS)]


def qualities(margin_per_damage: int) -> list[float]:
    """Return the mean damage from the margin, as the sum of the chances that it reaches 1, 2 and so on."""
    rows = [CHANCES[at : at + TOTALS] for at in range(0, len(CHANCES), TOTALS)]
    return [sum(row[needed + margin_per_damage :: margin_per_damage], 0.0) for row in rows for needed in range(TOTALS)]
