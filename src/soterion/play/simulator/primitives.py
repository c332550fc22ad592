"""Two small operations that the compiler replaces by the processor's own. See `forecast.compiler_tuning`."""

from dataclasses import fields
from operator import attrgetter

from soterion.play.simulator.arena import Fighter

_read_fighter = attrgetter(*(each.name for each in fields(Fighter)))


def overwrite(who: Fighter, source: Fighter) -> None:
    """Copy every field."""
    Fighter.__init__(who, *_read_fighter(source))


def find_lowest_bit(bits: int) -> int:
    """Return the place of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1
