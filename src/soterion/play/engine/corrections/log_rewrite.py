"""Which entries a correction strikes through, and the lines that replace them.

The Narrator's log and the players' are handled separately, so correcting a secret changes nothing that players read.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from soterion.play.state.audience import ONLOOKER
from soterion.play.state.events import Amended, Event, Retelling, Rolled, Said
from soterion.play.views.log import entry, find_audience, mention
from soterion.play.views.recap import RECALLED_FACTS

Played = Mapping[int, tuple[Event, ...]]


def _reads_differently(old: tuple[Event, ...], new: tuple[Event, ...], seats: Iterable[str | None]) -> bool:
    return any(entry(old, seat).lines != entry(new, seat).lines for seat in seats)


def _collect_seats(*entries: tuple[Event, ...]) -> set[str]:
    audiences = (getattr(each, "audience", None) or () for events in entries for each in events)
    return {ONLOOKER}.union(*audiences)


def _plan_retelling(differing: set[int], actions: Iterable[int], earlier: Mapping[int, Retelling]) -> Retelling:
    """Choose what to strike and retell. An earlier correction is struck whole, so all its actions are retold."""
    holders = {number: number for number in actions}
    holders |= {number: holder for holder, each in earlier.items() for number in each.retold}
    struck = {holders[number] for number in differing}
    return Retelling(tuple(sorted(struck)), tuple(number for number, holder in holders.items() if holder in struck))


def _with_recalled_facts(said: Said) -> Said:
    return replace(said, facts={name: fact for name, fact in said.facts.items() if name in RECALLED_FACTS})


def retell(
    corrected: int, before: Played, after: Played, earlier: Mapping[int, Amended]
) -> tuple[list[Rolled | Said], Retelling, Retelling]:
    """Return the correction's lines, and what it strikes for the Narrator and for the players."""
    pairs = {number: (old, after.get(number, ())) for number, old in before.items()}
    differing = {number for number, pair in pairs.items() if _reads_differently(*pair, [None])} | {corrected}
    openly = {number for number in differing if _reads_differently(*pairs[number], _collect_seats(*pairs[number]))}
    players = _plan_retelling(openly, before, {key: each.players for key, each in earlier.items()})
    narrator = _plan_retelling(
        differing | {*players.retold}, before, {key: each.narrator for key, each in earlier.items()}
    )
    text, public, audience = mention(before[corrected], "Corrected" if corrected in after else "Struck out")
    if corrected not in openly or not public:
        public, audience = None, ()
    if audience is not None and any(find_audience(events) is None for n in openly for events in pairs[n]):
        public, audience = "A correction", None
    told: list[Rolled | Said] = [Said(text, public, audience=audience, heading=True)]
    for number in narrator.retold:
        lines = [each for each in after.get(number, ()) if isinstance(each, Rolled | Said)]
        if number != corrected:  # the result has the fields of the corrected action alone, and what a recap needs
            lines = [_with_recalled_facts(each) if isinstance(each, Said) else each for each in lines]
        if number != corrected and number in before and number not in after:
            text, public, audience = mention(before[number], "Struck out")
            lines = [Said(text, public, audience=audience)]
        told += lines if number in players.retold else [replace(each, audience=()) for each in lines]
    return told, narrator, players
