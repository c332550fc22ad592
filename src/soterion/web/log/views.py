"""Drawing the log's entries and its undo buttons. They change with every action, so they use `fill`."""

from dataclasses import dataclass
from functools import lru_cache, partial
from urllib.parse import urlencode

from django.utils.html import escape
from django.utils.safestring import SafeString

from soterion.dice.odds import percent
from soterion.play.views.figures import Figure
from soterion.play.views.log import SeenLine, SeenRoll, summarize_entry
from soterion.rules.terms import Breakdown
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_portrait
from soterion.web.live.fragments import draw, draw_cached, fill, join_html
from soterion.web.log.grouping import Turn, find_group, find_next_turn, list_subjects
from soterion.web.storage.log import Logged, read_log
from soterion.web.storage.log_rows import find_redoable, find_undoable, read_events_or_notice
from soterion.web.storage.tables import ViewKey, build_view
from soterion.web.templatetags.formatting import plain, signed

_PAGE = 40
_MOST_PAGES = 5  # are read to find a page of play behind a long spell of preparing
_LOOK_BACK = 2  # An entry's turn is in the one before it, and it is compared with that one's turn.
_MOST_IN_FULL = 3  # With more rolls than this, an entry keeps their dice folded.


def _draw_terms(of: Breakdown | None, total: str) -> str:
    return draw_cached("components/terms.html", of=of, sum=total) if of is not None else ""


def _draw_roll(line: SeenRoll, *, brief: bool) -> str:
    roll, dice, reasons = line.roll, "", ""
    if roll and line.bonus is not None:
        faces = [draw_cached("log/templates/die.html", face=face, extra=False) for face in roll.first]
        faces += [draw_cached("log/templates/die.html", face=face, extra=True) for face in roll.extra]
        aimed = line.target is not None and line.sets is None
        dice = fill(
            "log/templates/dice.html",
            faces=join_html(faces),
            total=str(roll.total),
            extra=bool(roll.extra),
            needed=plain(line.needed or 0) if aimed else "",
            chance=percent(line.chance) if line.chance is not None else "",
            bonus=signed(line.bonus.total),
        )
        target = line.target if line.target and line.target.terms else None
        reasons = join_html([_draw_terms(target, "Target number"), _draw_terms(line.bonus, "Bonus")])
    result: dict[str, bool | str] = {"title": line.title, "won": line.success, "verdict": line.verdict}
    return fill("log/templates/roll.html", **result, dice=dice, reasons=reasons, brief=brief)


def _draw_line(line: SeenRoll | SeenLine, *, brief: bool, speaker: str | None) -> str:
    if isinstance(line, SeenRoll):
        return _draw_roll(line, brief=brief)
    if speaker and line.text.startswith(opening := f"{speaker}: "):
        words = SafeString(escape(line.text.removeprefix(opening).strip('"“”')).replace("\n", "<br>"))
        return fill("log/templates/speech.html", speaker=speaker, words=words)
    text = SafeString(escape(line.text).replace("\n", "<br>")) if "\n" in line.text else line.text
    return fill("log/templates/line.html", text=text, terms=_draw_terms(line.terms, "Total"))


def _draw_notice(logged: Logged) -> str:
    if not logged.tried:
        return ""
    text = next((each.text for each in reversed(logged.entry.lines) if isinstance(each, SeenLine)), "")
    return fill("log/templates/tried.html", text=text, thing=urlencode([logged.tried]))


def _name_turn(turn: Turn, subjects: list[Figure]) -> str:
    """Name a turn. An entry in which several roll, as when the foes are played, has only the round."""
    alone = turn.actor and len(subjects) < 2
    return f"Round {turn.round} · {turn.actor}" if alone else f"Round {turn.round}"


@lru_cache(maxsize=16)  # Most seats read the same entry, so it saves 2% of an action and its six screens.
def _draw_entry(logged: Logged, turn: Turn | None, viewed: ViewKey, *, follows: bool) -> SafeString:
    """Draw an entry, with portraits from the view that `viewed` names."""
    entry, rolls, figures = logged.entry, logged.entry.rolls, build_view(viewed).characters
    subjects = [] if logged.preparing else list_subjects(entry, figures)
    first = entry.lines[0] if entry.lines else None
    folded = entry.folded and len(entry.lines) > 1
    brief = len(rolls) > _MOST_IN_FULL and not folded
    heading = first.text if isinstance(first, SeenLine) and not first.terms and (folded or brief) else ""
    attacks = [each.success for each in rolls if each.is_attack] if brief else []
    speaker = entry.facts.get("speaker")
    about = tuple(filter(None, [logged.undoes, logged.redoes]))
    strikes, restores = (about, logged.strikes) if logged.undoes else (logged.strikes, about)
    return fill(
        "log/templates/entry.html",
        number=str(logged.number),
        turn=_name_turn(turn, subjects) if turn and not logged.preparing else "",
        follows=follows,
        preparing="preparing" if logged.preparing else "",
        portrait=draw_portrait(subjects[0]) if subjects else "",
        undone=logged.undone or logged.struck,
        undoes=str(logged.undoes or ""),
        strikes=" ".join(map(str, strikes)),
        restores=" ".join(map(str, restores)),
        correctable=logged.correctable,
        time=str(logged.time or ""),
        ends_evening="evening" in entry.facts,
        notice=_draw_notice(logged),
        heading=heading,
        folded=folded and bool(heading),
        brief=brief,
        hits=f"{sum(attacks)} of {len(attacks)}" if attacks else "",
        lines=join_html([_draw_line(each, brief=brief, speaker=speaker) for each in entry.lines[bool(heading) :]]),
        marks=join_html([fill("log/templates/mark.html", mark=each) for each in entry.marks]),
    )


def _read_page(visit: Visit, after: int, up_to: int, look_back: int) -> tuple[int, list[Logged]]:
    """Read back a page from `up_to`, or more if it is mostly preparing.

    Return the number that comes before the page, and the entries, which begin `look_back` earlier.
    """
    read = partial(read_log, visit.loaded.campaign, visit.viewer)
    start, floor = max(after, up_to - _PAGE), max(after, up_to - _MOST_PAGES * _PAGE)
    entries = read(after=max(0, start - look_back), up_to=up_to)
    while start > floor and sum(not each.preparing for each in entries) < _PAGE // 2:
        known, start = max(0, start - look_back), max(floor, start - _PAGE)
        entries = read(after=max(0, start - look_back), up_to=known) + entries
    return start, entries


@dataclass
class _LogReader:
    """Draws the log for one page. It remembers where it ended, so that a stream need not read earlier entries again."""

    last: int = 0
    next_turn: Turn | None = None
    last_group: tuple[Turn | int, bool] | None = None

    def draw_entries(self, visit: Visit, after: int, up_to: int) -> SafeString:
        """Draw a range of entries, newest first. If they are more than a page, a button fetches the rest."""
        goes_on = after == self.last and up_to - after <= _PAGE
        if not goes_on:
            self.next_turn = self.last_group = None
        start, entries = _read_page(visit, after, up_to, 0 if goes_on else _LOOK_BACK)
        viewed = visit.loaded.make_view_key(narrator=visit.viewer.narrator)
        drawn: list[SafeString] = []
        for each in entries:
            group = (find_group(each, self.next_turn), each.preparing)
            if each.number > start:
                drawn.insert(0, _draw_entry(each, self.next_turn, viewed, follows=group == self.last_group))
            self.last, self.next_turn, self.last_group = each.number, find_next_turn(each), group
        if start > after:
            drawn.append(draw("log/templates/earlier.html", after=after, up_to=start, urls=visit.urls))
        return join_html(drawn)


def draw_entries(visit: Visit, after: int, up_to: int) -> SafeString:
    """Draw a range of entries with the request's reader, which lasts as long as a stream does."""
    reader: _LogReader = visit.request.META.setdefault("soterion.log_reader", _LogReader())
    return reader.draw_entries(visit, after, up_to)


def draw_latest(visit: Visit, count: int) -> str:
    """Draw the Narrator's last few entries, for a page with no log."""
    last = visit.loaded.campaign.played
    log = draw_entries(visit, max(0, last - count), last)
    return draw("scenes/templates/prepare/latest.html", log=log) if last else ""


def draw_undo(visit: Visit) -> str:
    last, undone = rows = find_undoable(visit.loaded.campaign), find_redoable(visit.loaded.campaign)
    undo, redo = ((summarize_entry(read_events_or_notice(row)) or "the last action") if row else "" for row in rows)
    numbers = {"number": str(last and last.number), "undone": str(undone and undone.number)}
    return fill("log/templates/undo.html", undo=undo, redo=redo, **numbers)
