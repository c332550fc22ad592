"""Log entries: an action's events, as one viewer may read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, cast

from soterion.dice.rolls import Roll
from soterion.play.state.audience import ONLOOKER, Audience, Sight, reaches
from soterion.play.state.events import Acted, Awaiting, Event, Rolled, Said, Told
from soterion.play.views import replies
from soterion.rules.checks.contests import Contest
from soterion.rules.terms import Breakdown, Term


@dataclass(frozen=True, slots=True)
class SeenRoll:
    """A rolled check. Whatever the viewer may not see is None."""

    title: str
    success: bool
    is_attack: bool = False
    roll: Roll | None = None
    bonus: Breakdown | None = None
    target: Breakdown | None = None
    needed: int | None = None
    margin: int | None = None
    chance: Fraction | None = None
    sets: int | None = None
    """For the first roll of an opposed pair, the target number that it sets. It succeeds if the second roll fails."""

    @property
    def verdict(self) -> str:
        """The outcome in words.

        >>> game.play({"do": "attack", "actor": "Maren", "target": "Guard", "dice": [4, 4, 4]}).rolls[0].verdict
        'hit by 8'
        """
        if self.roll and self.roll.fumble:
            return "fumble"
        if self.sets is not None:
            return f"sets {self.sets}"
        good, bad = ("hit", "miss") if self.is_attack else ("success", "failure")
        word = good if self.success else bad
        return f"{word} by {abs(self.margin)}" if self.margin and (self.margin > 0) == self.success else word

    def fields(self) -> replies.Roll:
        """Return the roll as JSON has it.

        >>> game.play({"do": "check", "actor": "Maren", "skill": "axes", "dice": [4, 4, 4]}).rolls[0].fields()["total"]
        12
        """
        found: replies.Roll = {"title": self.title, "success": self.success}
        if self.roll and self.bonus is not None:
            found |= {"dice": list(self.roll.faces), "total": self.roll.total, "fumble": self.roll.fumble}
            found |= {"bonus": self.bonus.total, "bonus_terms": list_terms(self.bonus)}
        if self.target is not None:
            found |= {"target_number": self.target.total, "target_terms": list_terms(self.target)}
            found |= {"needed": self.needed, "margin": self.margin, "chance": str(self.chance)}
        return found


@dataclass(frozen=True, slots=True)
class SeenLine:
    """A line of text, with the terms behind its number if it has one."""

    text: str
    terms: Breakdown | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """The result of one action, as the log shows it."""

    lines: tuple[SeenRoll | SeenLine, ...]
    facts: dict[str, Any]
    """The action's own results for programs, such as `damage` or `feet`."""
    marks: tuple[str, ...]
    """Notes on how it was played, such as "forced" or "Ann typed the dice"."""
    folded: bool = False
    """True if pages should collapse the lines after the first, as at a fight's start."""

    @property
    def rolls(self) -> list[SeenRoll]:
        """The checks that were rolled, in order.

        >>> result = game.play({"do": "attack", "actor": "Maren", "target": "Guard", "dice": [4, 4, 4]})
        >>> [(each.roll.total, each.needed) for each in result.rolls]
        [(12, 4)]
        """
        return [line for line in self.lines if isinstance(line, SeenRoll)]

    def fields(self) -> replies.Result:
        """Return the result as JSON has it: `rolls`, `lines`, `marks` and the action's own facts.

        >>> result = game.play({"do": "attack", "actor": "Maren", "target": "Guard", "dice": [4, 4, 4]}).fields()
        >>> result["rolls"][0]["success"], result["damage"]
        (True, 13)
        """
        lines: list[replies.Line] = [
            {"text": line.text, "terms": list_terms(line.terms)} if line.terms else {"text": line.text}
            for line in self.lines
            if isinstance(line, SeenLine)
        ]
        result = replies.Result(rolls=[roll.fields() for roll in self.rolls], lines=lines, marks=list(self.marks))
        return cast(replies.Result, {**result, **self.facts})


def list_terms(breakdown: Breakdown) -> list[replies.Term]:
    return [_describe_term(term) for term in breakdown.terms]


def _describe_term(term: Term) -> replies.Term:
    found = replies.Term(label=term.label, value=term.value, origin=term.origin.value, rule=term.rule, off=term.off)
    if term.is_money:
        found["unit"] = "copper"
    return found


def title(contest: Contest, *, opponent_seen: bool = True) -> str:
    against = f" against {contest.opponent}" if contest.opponent and opponent_seen else ""
    return f"{contest.actor}: {contest.deed}{against}"


def entry(events: Sequence[Event], seat: str | None = None) -> Entry:
    """Return an action's log entry as the player at `seat` reads it, or with no seat as the Narrator does."""
    lines: list[SeenRoll | SeenLine] = []
    facts: dict[str, Any] = {}
    narrator = seat is None
    for at, event in enumerate(events):
        if isinstance(event, Awaiting):
            facts["next"] = event.next if narrator else event.public
        elif not isinstance(event, Told) or not reaches(event.audience, seat):
            continue
        elif isinstance(event, Rolled):
            if narrator or event.sight is not Sight.NONE:
                lines.append(_describe_roll(event, events[at + 1 :], narrator=narrator))
        else:
            whole = narrator or event.public == event.text
            if text := event.text if whole else event.public:
                lines.append(SeenLine(text, event.terms if whole and isinstance(event, Said) else None))
            if whole and isinstance(event, Said):
                facts |= event.facts
    folded = bool(events) and isinstance(events[0], Acted) and events[0].layout == "folded"
    return Entry(tuple(lines), facts, _list_marks(events, narrator=narrator) if lines else (), folded)


def find_audience(events: Sequence[Event]) -> Audience:
    """Return the seats whose logs show an entry, or None for all."""
    read = [event.audience for event in events if isinstance(event, Told) and _has_a_public_line(event)]
    return None if None in read else tuple(dict.fromkeys(seat for seats in read for seat in seats or ()))


def _has_a_public_line(event: Told) -> bool:
    return event.sight is not Sight.NONE if isinstance(event, Rolled) else bool(event.public)


def _describe_roll(event: Rolled, later: Sequence[Event], *, narrator: bool) -> SeenRoll:
    contest, roll = event.contest, event.roll
    name = title(contest, opponent_seen=narrator or event.opponent_seen)
    if not (narrator or event.sight in (Sight.ALL, Sight.OWN)):
        return SeenRoll(name, contest.won_by(roll), contest.is_attack)
    success, sets = contest.won_by(roll), None
    if not contest.target.terms:
        beaten = next((each.contest.won_by(each.roll) for each in later if isinstance(each, Rolled)), False)
        success, sets = not beaten, contest.margin(roll)
    own = partial(SeenRoll, name, success, contest.is_attack, roll, contest.bonus, sets=sets)
    if narrator and contest.foregone is not None and not contest.target.total:
        return own()  # it was against nothing, as a Search of an empty room is
    if narrator or event.sight is Sight.ALL:
        margin, chance = contest.margin(roll), Fraction(event.chance)
        target = contest.show_target(narrator=narrator)
        return own(target=target, needed=contest.needed, margin=margin, chance=chance)
    return own()


def _list_marks(events: Sequence[Event], *, narrator: bool) -> tuple[str, ...]:
    acted = events[0]
    if not isinstance(acted, Acted):
        return ()
    typed = ", ".join(acted.typed).replace("_", " ").replace("steps", "steps of difficulty")
    addressed = "to" in (acted.request or {})
    marks = {
        f"{acted.player} typed the {typed}": typed,
        f"{acted.spare_dice} spare {'die' if acted.spare_dice == 1 else 'dice'} left out": acted.spare_dice,
        "private": addressed and all(each.audience for each in events if isinstance(each, Told)),
        "forced": narrator and acted.forced,
        "secret": narrator and find_audience(events) == (),
    }
    return tuple(mark for mark, applies in marks.items() if applies)


def summarize_entry(events: Sequence[Event], seat: str | None = None) -> str | None:
    """Return a short name for an entry: its heading, its first roll, or its first line that is not an aside."""
    headings = [event for event in events if isinstance(event, Said) and event.heading]
    if heading := headings and entry(headings, seat).lines:
        return heading[0].text if isinstance(heading[0], SeenLine) else None
    seen = entry([event for event in events if not (isinstance(event, Said) and event.aside)], seat)
    line_first = any(isinstance(event, Acted) and event.layout == "line first" for event in events[:1])
    first = next(iter(seen.lines if line_first else seen.rolls or seen.lines), None)
    return None if first is None else first.title if isinstance(first, SeenRoll) else first.text


def mention(events: Sequence[Event], verb: str) -> tuple[str, str | None, Audience]:
    """Word a line about an entry, such as "Undone: …". Return the Narrator's text, the players' and its audience."""
    audience = find_audience(events)
    public = summarize_entry(events, audience[0] if audience else ONLOOKER)
    return f"{verb}: {summarize_entry(events)}", public and f"{verb}: {public}", audience
