"""An action's events as one viewer reads them. What players may not see is never put in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, cast

from soterion.dice.rolls import Roll
from soterion.play.state.audience import ONLOOKER, Audience, Sight, reaches
from soterion.play.state.events import Acted, Awaiting, Event, Rolled, Said, Told
from soterion.play.views import replies
from soterion.rules.checks.contests import Contest
from soterion.rules.terms import Breakdown


@dataclass(frozen=True, slots=True)
class SeenRoll:
    """A check. Whatever the viewer may not see is None."""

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
    """For the first roll of an opposed pair, its total and bonus. It is a success if the second roll fails."""

    @property
    def verdict(self) -> str:
        if self.roll and self.roll.fumble:
            return "fumble"
        if self.sets is not None:
            return f"sets {self.sets}"
        word = (("failure", "success"), ("miss", "hit"))[self.is_attack][self.success]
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
    text: str
    terms: Breakdown | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One action in the log."""

    lines: tuple[SeenRoll | SeenLine, ...]
    facts: dict[str, Any]
    marks: tuple[str, ...]
    """Such as that it was forced, or that a player typed the dice."""
    folded: bool = False
    """Its lines after the first are details, as at a fight's start."""

    @property
    def rolls(self) -> list[SeenRoll]:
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
    return [
        {"label": term.label, "value": term.value, "origin": term.origin.value, "rule": term.rule, "off": term.off}
        for term in breakdown.terms
    ]


def title(contest: Contest, *, opponent_seen: bool = True) -> str:
    against = f" against {contest.opponent}" if contest.opponent and opponent_seen else ""
    return f"{contest.actor}: {contest.deed}{against}"


def entry(events: Sequence[Event], seat: str | None = None) -> Entry:
    """As the player at a seat reads it, or with no seat as the Narrator does."""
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
                lines.append(_seen(event, events[at + 1 :], narrator=narrator))
        else:
            whole = narrator or event.public == event.text
            if text := event.text if whole else event.public:
                lines.append(SeenLine(text, event.terms if whole and isinstance(event, Said) else None))
            if whole and isinstance(event, Said):
                facts |= event.facts
    folded = bool(events) and isinstance(events[0], Acted) and events[0].do == "start-fight"
    return Entry(tuple(lines), facts, _marks(events, narrator=narrator) if lines else (), folded)


def audience_of(events: Sequence[Event]) -> Audience:
    """The seats in whose log an entry stands."""
    read = [event.audience for event in events if isinstance(event, Told) and _has_a_public_line(event)]
    return None if None in read else tuple(dict.fromkeys(seat for seats in read for seat in seats or ()))


def _has_a_public_line(event: Told) -> bool:
    return event.sight is not Sight.NONE if isinstance(event, Rolled) else bool(event.public)


def _seen(event: Rolled, later: Sequence[Event], *, narrator: bool) -> SeenRoll:
    contest, roll = event.contest, event.roll
    name = title(contest, opponent_seen=narrator or event.opponent_seen)
    outcome = SeenRoll(name, contest.won_by(roll), contest.is_attack)
    own = replace(outcome, roll=roll, bonus=contest.bonus)
    if not contest.target.terms:
        beaten = next((each.contest.won_by(each.roll) for each in later if isinstance(each, Rolled)), False)
        own = replace(own, success=not beaten, sets=contest.margin(roll))
    if narrator or event.sight is Sight.ALL:
        margin, chance = contest.margin(roll), Fraction(event.chance)
        return replace(own, target=contest.target, needed=contest.needed, margin=margin, chance=chance)
    return own if event.sight is Sight.OWN else outcome


def _marks(events: Sequence[Event], *, narrator: bool) -> tuple[str, ...]:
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
        "secret": narrator and audience_of(events) == (),
    }
    return tuple(mark for mark, applies in marks.items() if applies)


def headline(events: Sequence[Event], seat: str | None = None) -> str | None:
    """What an entry is called: its heading, its first roll, or its first line that is no aside."""
    headings = [event for event in events if isinstance(event, Said) and event.heading]
    if heading := headings and entry(headings, seat).lines:
        return heading[0].text if isinstance(heading[0], SeenLine) else None
    seen = entry([event for event in events if not (isinstance(event, Said) and event.aside)], seat)
    # An ability's first roll may be a target's.
    is_a_use = any(isinstance(event, Acted) and event.do == "use" for event in events[:1])
    first = next(iter(seen.lines if is_a_use else seen.rolls or seen.lines), None)
    return None if first is None else first.title if isinstance(first, SeenRoll) else first.text


def mention(events: Sequence[Event], verb: str) -> tuple[str, str | None, Audience]:
    """A line about an entry, such as "Undone: …": the Narrator's text, the players', and who they are."""
    audience = audience_of(events)
    public = headline(events, audience[0] if audience else ONLOOKER)
    return f"{verb}: {headline(events)}", public and f"{verb}: {public}", audience
