"""Finding entries of the log by the words that one viewer reads in them.

The words are stored for a run of entries at a time, by the first search that needs them. So an action costs no more,
and entries of any age are found.
"""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Max

from soterion.formats.text.word_search import make_searchable
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.events import Told
from soterion.play.views.log import Entry, SeenRoll, entry
from soterion.web.journal.pages import NARRATOR
from soterion.web.models import Campaign, LogEntry, LogWords
from soterion.web.storage.log_rows import list_rows, read_events_or_notice
from soterion.web.storage.viewer import Viewer

_RUN = 50
_RUNS_AT_A_TIME = 20


def _extract_words(seen: Entry) -> str:
    lines = (f"{line.title} {line.verdict}" if isinstance(line, SeenRoll) else line.text for line in seen.lines)
    return make_searchable(" ".join([*lines, *seen.marks]))


def _index_entries(rows: list[LogEntry], wanted: list[str] | None = None) -> dict[str, str]:
    """Return the text for `LogWords.lines` by reader: for every reader, or for those who are `wanted`."""
    found: dict[str, dict[str, list[str]]] = {NARRATOR: {}}
    for row in rows:
        events = read_events_or_notice(row)
        singled_out = {seat for event in events if isinstance(event, Told) for seat in event.audience or ()}
        for reader in {NARRATOR, ONLOOKER, *singled_out}:
            if (wanted is None or reader in wanted) and (words := _extract_words(entry(events, reader or None))):
                found.setdefault(reader, {}).setdefault(words, []).append(str(row.number))
    return {
        reader: "\n".join(",".join(numbers) + words for words, numbers in wordings.items())
        for reader, wordings in found.items()
    }


def catch_up(campaign: Campaign) -> int:
    """Store the words of every complete run, and return the number of the last entry in those."""
    stored = LogWords.objects.filter(campaign=campaign, reader=NARRATOR).aggregate(last=Max("up_to"))["last"] or 0
    ends = iter(range(stored + _RUN, campaign.played + 1, _RUN))
    while some := list(islice(ends, _RUNS_AT_A_TIME)):
        runs = [
            LogWords(campaign=campaign, reader=reader, up_to=end, lines=lines)
            for end in some
            for reader, lines in _index_entries(list_rows(campaign.id, "number", end - _RUN, end)).items()
        ]
        LogWords.objects.bulk_create(runs, ignore_conflicts=True)  # another search may be doing the same
    return campaign.played - campaign.played % _RUN


def _find_runs(campaign: Campaign, reader: str, wanted: list[str], up_to: int) -> Iterator[str]:
    """Yield the stored runs that have all the words somewhere, newest first."""
    runs = LogWords.objects.filter(campaign=campaign, reader=reader).order_by("-up_to")
    for word in wanted:
        runs = runs.filter(lines__contains=word.strip())  # a database looks more slowly for what begins with a space
    at_a_time = _RUNS_AT_A_TIME
    while True:
        some = list(runs.filter(up_to__lte=up_to).values_list("up_to", "lines")[:at_a_time])
        yield from (lines for _, lines in some)
        if len(some) < at_a_time:
            return
        up_to, at_a_time = some[-1][0] - 1, 25 * _RUNS_AT_A_TIME


def _find_matches(run: str, wanted: list[str]) -> list[int]:
    lines = run.split("\n")
    for word in wanted:
        lines = [line for line in lines if word in line]
    return sorted((int(each) for line in lines for each in line.partition(" ")[0].split(",")), reverse=True)


def find(campaign: Campaign, viewer: Viewer, wanted: list[str], most: int) -> list[int]:
    """Return the newest entries that have all the words, by the Narrator's numbers."""
    readers = [ONLOOKER, viewer.seat] if viewer.seat else [NARRATOR]
    up_to = catch_up(campaign)
    latest = _index_entries(list_rows(campaign.id, "number", up_to, campaign.played), readers)
    found: set[int] = set()
    for reader in readers:
        older = (number for run in _find_runs(campaign, reader, wanted, up_to) for number in _find_matches(run, wanted))
        found.update(_find_matches(latest.get(reader, ""), wanted), islice(older, most))
    return sorted(found, reverse=True)[:most]
