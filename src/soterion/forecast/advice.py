"""Advice: ranking the current fighter's possible actions by its side's chance to win."""

from dataclasses import dataclass, field
from math import inf, sqrt
from statistics import NormalDist
from time import monotonic

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.candidates import Candidate, candidates
from soterion.forecast.not_modelled import left_out
from soterion.forecast.results import Estimate
from soterion.forecast.runner import Batch, Runner, some_seed
from soterion.play.actions.base import Action
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.rules.schema.book import Book, Ruleset

WITHIN = 0.01
"""By default, fights are played until every chance is known this closely."""
_ENOUGH = 9_700  # for that, whatever the chance
_LOOKS_EVERY = 2_500
_BATCHES_A_LOOK = 8


@dataclass(frozen=True)
class Advised:
    """One thing that the fighter could do."""

    label: str
    action: Action
    wins: Estimate
    """Its side's chance, if everybody plays `best` afterwards."""
    rank: int
    """From 1. Choices share a rank unless the first of them is shown to be better."""


@dataclass(frozen=True)
class Advice:
    actor: str
    side: str
    choices: tuple[Advised, ...]
    """Best first."""
    fights: int
    """For each choice, all on the same dice."""
    seed: int
    not_modelled: tuple[str, ...]

    def fields(self) -> replies.Advice:
        """Return the advice as JSON has it.

        >>> result = game.play({"do": "start-fight", "dice": [7, 2]})
        >>> game.advise(fights=20, seed=1).fields()["choices"][0]["rank"]
        1
        """
        choices = [
            replies.Advised(
                label=each.label,
                action={"do": each.action.do} | each.action.written(),
                wins=each.wins.value,
                interval=[each.wins.low, each.wins.high],
                rank=each.rank,
            )
            for each in self.choices
        ]
        return {
            "actor": self.actor,
            "side": self.side,
            "choices": choices,
            "fights": self.fights,
            "seed": self.seed,
            "not_modelled": list(self.not_modelled),
        }


@dataclass
class _Trial:
    candidate: Candidate
    won: int = field(default=0, repr=False)
    """A bit for each fight."""


def advise(
    table: Table,
    book: Book,
    *,
    seed: int | None = None,
    fights: int | None = None,
    threads: int | None = None,
    seconds: float = inf,
) -> Advice:
    """Rank the current fighter's choices.

    Without `fights`, it plays until each chance is known to one percentage point. It stops early after `seconds`.
    """
    if fights is not None and not 1 <= fights <= limits.ADVICE_FIGHTS:
        raise BadInput(f"fights: should be from 1 to {limits.ADVICE_FIGHTS:,}")
    deadline, chosen, rules = monotonic() + seconds, some_seed(seed), Ruleset(book, table.rulings)
    who, listed = candidates(table, rules)
    trials, most, done = [_Trial(each) for each in listed], fights or _ENOUGH, 0
    arenas = {id(each.built): each.built.arena for each in listed}
    runners = {key: Runner(arena, chosen, most * len(listed), threads) for key, arena in arenas.items()}
    built = listed[0].built
    while done < most:
        room = min(each.batch_size for each in runners.values()) * _BATCHES_A_LOOK // len(trials) + 1
        more = min(room, most - done, _LOOKS_EVERY - done % _LOOKS_EVERY)
        for key, runner in runners.items():
            own = [each for each in trials if id(each.candidate.built) == key]
            batches = [Batch(done, more, order=each.candidate.order) for each in own]
            for trial, won in zip(own, runner.wins(batches, built.cast.sides.index(who.side)), strict=True):
                trial.won |= won << done
        done += more
        spread = max(Estimate.share(each.won.bit_count(), done).spread for each in trials)
        # It stops only at set counts, so that a seed gives the same advice however the fights were shared out.
        if monotonic() > deadline or (not fights and done % _LOOKS_EVERY == 0 and spread <= WITHIN):
            break
    caveats = left_out(table, rules, built)
    return Advice(who.name, who.side, _ranked(trials, done), done, chosen, caveats)


def is_clearly_better(one: int, other: int, comparisons: int) -> bool:
    """Compare two choices' wins on the same dice by McNemar's test.

    The leader was picked for having done best, so the threshold rises with the number of choices (Bonferroni).
    """
    ahead, behind = (one & ~other).bit_count(), (other & ~one).bit_count()
    return ahead - behind - 1 > NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons)) * sqrt(ahead + behind)


def _ranked(trials: list[_Trial], fights: int) -> tuple[Advised, ...]:
    ordered = sorted(trials, key=lambda each: -each.won.bit_count())
    found, leader, rank = [], ordered[0], 1
    for place, each in enumerate(ordered, 1):
        if is_clearly_better(leader.won, each.won, len(trials) - 1):
            leader, rank = each, place
        wins = Estimate.share(each.won.bit_count(), fights)
        found.append(Advised(each.candidate.label, each.candidate.action, wins, rank))
    return tuple(found)
