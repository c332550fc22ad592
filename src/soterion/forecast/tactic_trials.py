"""Trying `best` against the plain tactics before a forecast. It does not look ahead, so one of them may do better."""

from dataclasses import dataclass
from math import sqrt
from time import monotonic

from soterion import limits
from soterion.forecast.runner import Batch, Runner
from soterion.play.simulator.codes import BEST, FIRST_STANDING, RANDOM, WEAKEST_FIRST
from soterion.play.simulator.starts import Cast
from soterion.rules.characters.character import PARTY

SHARE_OF_THE_TIME = 0.4
_FIRST_LOOK, _MOST_FIGHTS = 250, 20_000
_DEVIATIONS = 2
_WORTH_FINDING = 0.005  # of the chance to win
_OTHER_DICE = limits.FIGHTS  # the first fight's number: on the forecast's own dice, the winner would be flattered


@dataclass
class _Rival:
    """A plain tactic, with the fights that it alone won, and that `best` alone won."""

    tactic: int
    ahead: int = 0
    behind: int = 0

    @property
    def lead(self) -> int:
        return self.ahead - self.behind

    @property
    def error(self) -> float:
        return _DEVIATIONS * sqrt(self.ahead + self.behind + 1)


def tried_out(runner: Runner, cast: Cast, fights: int, seconds: float) -> tuple[int, ...]:
    """Return the tactic that each side should play in a forecast of so many fights."""
    most = min(2 * fights, _MOST_FIGHTS)  # to find any gap that the forecast itself could show
    tactics, choosing = tuple(cast.tactics[side] for side in cast.sides), _choosing(cast)
    for at in map(cast.sides.index, choosing):
        tactics = _with(tactics, at, _winner(runner, tactics, at, most, seconds / len(choosing)))
    return tactics


def _choosing(cast: Cast) -> list[str]:
    """Return the sides that run trials. The party comes last, so that it knows its foes' tactics."""
    sides = [side for side in cast.sides if cast.tactics[side] == BEST]
    if len(cast.sides) > 2 and len(sides) > 1:
        # A change that gains one side next to nothing can decide between two others, so their answers never settle.
        return [side for side in sides if side == PARTY]
    return sorted(sides, key=lambda side: side == PARTY)


def _with(tactics: tuple[int, ...], side: int, tactic: int) -> tuple[int, ...]:
    return (*tactics[:side], tactic, *tactics[side + 1 :])


def _winner(runner: Runner, tactics: tuple[int, ...], side: int, most: int, seconds: float) -> int:
    rivals, done, look = [_Rival(each) for each in (FIRST_STANDING, WEAKEST_FIRST, RANDOM)], 0, _FIRST_LOOK
    deadline = monotonic() + seconds
    while rivals and done < most and monotonic() < deadline:
        more = min(runner.batch_size // 4 + 1, look - done, most - done)
        tried = (_with(tactics, side, each) for each in (BEST, *(rival.tactic for rival in rivals)))
        own, *theirs = runner.wins([Batch(_OTHER_DICE + done, more, each) for each in tried], side)
        for rival, won in zip(rivals, theirs, strict=True):
            rival.ahead += (won & ~own).bit_count()
            rival.behind += (own & ~won).bit_count()
        done += more
        # Rivals drop out only at set counts, so that a seed gives the same choice however the fights were shared out.
        if done == look:
            rivals, look = [each for each in rivals if each.lead + each.error > _WORTH_FINDING * done], 2 * look
    better = [each for each in rivals if each.lead > each.error]
    return max(better, key=lambda each: each.lead).tactic if better else BEST
