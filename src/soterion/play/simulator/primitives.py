"""Small operations that the compiler replaces by the processor's own. See `forecast.compiler_tuning`."""

from dataclasses import fields
from operator import attrgetter

from soterion.play.simulator.arena import Fighter

LANES = 16
"""How many keys are compared at once."""
_read_fighter = attrgetter(*(each.name for each in fields(Fighter)))


def overwrite(who: Fighter, source: Fighter) -> None:
    """Copy every field. Compiled, it leaves out the `UNCHANGING`."""
    Fighter.__init__(who, *_read_fighter(source))


def find_lowest_bit(bits: int) -> int:
    """Return the place of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def count_below(keys: list[int], first: int, key: int) -> int:
    """Return how many of the `LANES` keys from `first` on are less than `key`. Each has at most 32 bits."""
    return len([each for each in keys[first : first + LANES] if each < key])
