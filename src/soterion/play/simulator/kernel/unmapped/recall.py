"""Remembering what `best` has worked out. It only saves time, and never changes a choice.

With two sides, no map and good light, what a move is worth on one target depends on little but that target's Health.
So each attacker, target and Health has a number, its "cell". It is below RANKS only while both fighters have their
usual kits and the usual numbers for a blow, and nothing is stored for any other cell.
"""

from soterion.play.simulator.arena import Arena, Fighter, Recalled
from soterion.play.simulator.codes import NONE, RANKS, RECALLED

MANY_STATES = 2**32
"""A state from here on is not remembered."""
_CELLS = 4 * RANKS  # more than any cell
_CELL_BITS = _CELLS.bit_length() - 1
_SPREAD = 20_251  # the golden section of RECALLED, which keeps the states' entries apart


def start_remembering(arena: Arena) -> None:
    """Give the fighters their cells at the next `set_up`, if this fight allows it. Their starts must stay."""
    healths = 0
    for at in range(arena.headcount):
        healths = max(healths, arena.starts[at].pool + 1, arena.starts[at].health + 1)
        arena.fighters[at].changed = True
    allowed = arena.side_count == 2 and not (arena.mapped or arena.adverse)
    arena.healths = healths if allowed and healths * arena.headcount * arena.headcount <= RANKS else 0


def cell_of(who: Fighter, target: Fighter) -> int:
    return who.row + target.cell


def find_key(who: Fighter, target: Fighter, state: int) -> int:
    """Return the key in `arena.recalled` for a cell and a number for all else that counts."""
    return min(state, MANY_STATES) * _CELLS + cell_of(who, target)


def claim(entry: Recalled, key: int) -> None:
    """Give an entry to a key, or to none if what the key stands for is not to be remembered."""
    entry.key = key if (key % _CELLS < RANKS) & (key < MANY_STATES * _CELLS) else NONE


def find_entry(arena: Arena, key: int) -> Recalled:
    """Return the one entry that a key may be stored in. Another key may have taken it."""
    return arena.recalled[(key + (key >> _CELL_BITS) * _SPREAD) & (RECALLED - 1)]
