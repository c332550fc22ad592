"""Advice: ranking the current fighter's possible actions by what then becomes of its side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import ceil, inf
from time import monotonic

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.candidates import Candidate, candidates
from soterion.forecast.not_modelled import left_out
from soterion.forecast.ranking import Outcomes, Ranking
from soterion.forecast.results import Estimate, is_life_the_stake
from soterion.forecast.runner import Batch, Runner, choose_seed
from soterion.play.actions.base import Action
from soterion.play.simulator.building.build import Built
from soterion.play.simulator.codes import BATCH
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.rules.schema.book import Book, Ruleset

WITHIN, WITHIN_ON_A_MAP = 0.01, 0.02
"""The default margin of error for each chance. It is wider on a map, where fights are slower to play."""
_LOOKS_EVERY, _LOOKS_EVERY_ON_A_MAP = 2_500, 500  # fights between checks of which choices need more
_TO_PART_THE_LEADERS = 1_600  # least fights for tied leaders: chances near 0 or 1 settle long before their order does
_SHORTEST_LOOK = 5  # the next check may come this many times sooner, if a choice needs only a few more fights
_BATCHES_A_LOOK = 8
_STRETCH = 1.25  # batches may grow by this factor, so that no tiny batch is left to keep the threads waiting
_FIRST_FEW = 3


@dataclass(frozen=True)
class Advised:
    """One thing that the fighter could do."""

    label: str
    action: Action
    wins: Estimate
    """Its side's chance, if everybody plays `best` afterwards."""
    deaths: Estimate
    """The chance that one of its side dies, in the fight or by bleeding after it."""
    rank: int
    """From 1. Choices that share a rank are not clearly different in wins, deaths or cost."""
    reason: str
    """What sets it apart, such as "Bram lives (9 in 10)". It may be empty."""
    fights: int


@dataclass(frozen=True)
class Advice:
    actor: str
    side: str
    choices: tuple[Advised, ...]
    """Best first."""
    fights: int
    """The most fights that were played for any one choice. All choices are played on the same dice."""
    seed: int
    not_modelled: tuple[str, ...]

    @property
    def life_is_the_stake(self) -> bool:
        """Whether the best choices almost surely win, so that the chance of a death is the more useful figure."""
        first = self.choices[:_FIRST_FEW]
        wins = min((each.wins for each in first), key=lambda each: each.value)
        return is_life_the_stake(wins, max((each.deaths for each in first), key=lambda each: each.value))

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
                deaths=each.deaths.value,
                deaths_interval=[each.deaths.low, each.deaths.high],
                rank=each.rank,
                reason=each.reason,
                fights=each.fights,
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

    Without `fights`, it plays until each chance is known within a point, or two on a map. It stops early after
    `seconds`.
    """
    if fights is not None and not 1 <= fights <= limits.ADVICE_FIGHTS:
        raise BadInput(f"fights: should be from 1 to {limits.ADVICE_FIGHTS:,}")
    deadline, chosen, rules = monotonic() + seconds, choose_seed(seed), Ruleset(book, table.rulings)
    who, listed = candidates(table, rules)
    built, playing = listed[0].built, {Outcomes(): each for each in listed}
    side, played = built.cast.sides.index(who.side), dict(playing)
    within, look = (WITHIN_ON_A_MAP, _LOOKS_EVERY_ON_A_MAP) if built.arena.mapped else (WITHIN, _LOOKS_EVERY)
    ranking = _prepare_ranking(built, side, list(played), within)
    most, done, next_look = fights or limits.ADVICE_FIGHTS, 0, look
    arenas = {id(each.built): each.built.arena for each in listed}
    runners = {key: Runner(arena, chosen, (fights or look) * len(listed), threads) for key, arena in arenas.items()}
    read, threads = partial(Outcomes.read, friends=list(ranking.friends)), runners[id(built)].threads
    while playing and done < most:
        room = min(each.batch_size for each in runners.values()) * _BATCHES_A_LOOK // len(playing) + 1
        more = min(most, next_look) - done
        more = more if more <= min(_STRETCH * room, BATCH) else room
        shares = list(_share_out(list(playing), done, more, threads))
        batches = ((runners[id(playing[it].built)], Batch(*span, playing[it].order, side)) for it, span in shares)
        for (total, _), (_, outcomes) in zip(shares, Runner.play_together(batches, read, threads), strict=True):
            total.add(outcomes)
        done += more
        if monotonic() > deadline:
            break
        # Choices stop only at set counts, so that a seed gives the same advice however the fights were shared out.
        if done == next_look:
            playing = playing if fights else {each: playing[each] for each in _list_unsettled(ranking, list(playing))}
            next_look += look if fights or not playing else _count_to_next_look(list(playing), done, within, look)
    return Advice(who.name, who.side, _rank_choices(ranking, played), done, chosen, left_out(table, rules, built))


def _share_out(
    choices: list[Outcomes], done: int, more: int, threads: int
) -> Iterator[tuple[Outcomes, tuple[int, int]]]:
    """Yield each choice's next fights as (first, count), split so that the threads finish together."""
    for at, each in enumerate(choices):
        parts = min(threads, more) if at < len(choices) % threads else 1
        for first, last in pairwise(more * part // parts for part in range(parts + 1)):
            yield each, (done + first, last - first)


def _prepare_ranking(built: Built, side: int, choices: list[Outcomes], within: float) -> Ranking:
    arena = built.arena
    living = [each for each in arena.starts if each.side == side and not each.dead]
    supplies = (at for each in living for at in range(each.supplies.first, each.supplies.last))
    goods = sum(arena.prices[at] * arena.start_supplies[at] for at in supplies)
    return Ranking(choices, {each.place: built.cast.fighters[each.place].name for each in living}, goods, within)


def _find_least_worth(playing: list[Outcomes]) -> float:
    return min(each.share_won.worth for each in playing)


def _list_unsettled(ranking: Ranking, playing: list[Outcomes]) -> list[Outcomes]:
    """Return the choices that need more fights. Those that may be best continue together, so that their dice match."""
    rough = [each for each in playing if max(each.wins.spread, each.deaths.spread) > ranking.within]
    leading = ranking.keep_safest(ranking.choices)
    close = len(leading) > 1 and _find_least_worth(playing) < _TO_PART_THE_LEADERS
    wanted = {*rough, *(leading if close or any(each in rough for each in leading) else ())}
    return [each for each in playing if each in wanted]


def _count_to_next_look(playing: list[Outcomes], done: int, within: float, look: int) -> int:
    """Estimate how many more fights will settle the next choice, up to `look`."""
    needs = [done * (max(each.wins.spread, each.deaths.spread) / within) ** 2 for each in playing]
    needs.append(done * _TO_PART_THE_LEADERS / _find_least_worth(playing))
    soonest = min((each for each in needs if each > done), default=done + look)
    step = look // _SHORTEST_LOOK
    return min(look, ceil((soonest - done) / step) * step)


def _rank_choices(ranking: Ranking, played: dict[Outcomes, Candidate]) -> tuple[Advised, ...]:
    def order_within_a_rank(each: Outcomes) -> tuple[bool, float, float]:
        # Among equal choices, doing nothing comes last, whatever the dice happened to give.
        return played[each].action.is_idle, each.deaths.value - each.wins.value, -each.health_left.value

    ranks, found = [sorted(each, key=order_within_a_rank) for each in ranking.list_ranks()], list[Advised]()
    for sharing in ranks:
        rank = len(found) + 1
        for each in sharing:
            choice, reason = played[each], ranking.explain(each, ranks)
            found.append(Advised(choice.label, choice.action, each.wins, each.deaths, rank, reason, each.fights))
    return tuple(found)
