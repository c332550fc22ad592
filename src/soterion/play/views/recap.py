"""The draft of an evening's recap, made only from what every player saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from soterion.names import listed
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.events import CharacterChanged, Event, Rolled, Said, Topic
from soterion.play.views.log import SeenLine, SeenRoll, entry
from soterion.play.views.people import is_person
from soterion.rules.schema.spans import format_count

RECALLED_FACTS = ("scene", "treasure", "experience", "days_passed")
_MOST_NAMED = 8


@dataclass
class _Fight:
    attackers: dict[str, None] = field(default_factory=dict)
    ending: str = "The fight is not over"

    def __str__(self) -> str:
        names = list(self.attackers)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        return f"{listed(names)} fought. {self.ending}" if names else self.ending


@dataclass
class _Recap:
    lines: dict[str, list[str]] = field(default_factory=dict)
    fights: list[_Fight] = field(default_factory=list)
    fight: _Fight = field(default_factory=_Fight)
    """The fight under way, which may have begun on an earlier evening."""
    fighting: bool = False
    rolls: list[SeenRoll] = field(default_factory=list)
    met: dict[str, str] = field(default_factory=dict)
    """The names of the people who came into view, by id."""

    def add_people(self, changes: list[CharacterChanged]) -> None:
        known = {each.before.id for each in changes if each.before and not each.before.hidden}
        for who in (each.after for each in changes if each.after and not each.after.unseen):
            if who.id in self.met or (who.id not in known and is_person(who, narrator=False) and not who.state.away):
                self.met[who.id] = who.name

    def add_line(self, topic: Topic, text: str) -> None:
        if topic == "fight":
            self.fight, self.fighting = _Fight(), True
        elif topic == "fight's end":
            self.fight.ending, self.fighting = text, False
            self.fights.append(self.fight)
        else:
            self.lines.setdefault(topic, []).append(text)

    def add(self, events: Sequence[Event]) -> None:
        self.rolls += entry(events, ONLOOKER).rolls
        self.add_people([event for event in events if isinstance(event, CharacterChanged)])
        for event in events:
            alone = entry([event], ONLOOKER)
            seen = next(iter(alone.lines), None)
            for fact in alone.facts.keys() & RECALLED_FACTS:
                # The points alone do not say who gained them, or why.
                words = seen.text if fact == "experience" and isinstance(seen, SeenLine) else str(alone.facts[fact])
                self.lines.setdefault(fact, []).append(words)
            if isinstance(event, Said) and event.topic and isinstance(seen, SeenLine):
                self.add_line(event.topic, seen.text)
            elif isinstance(event, Rolled) and seen and event.contest.is_attack:
                self.fight.attackers[event.contest.actor] = None


def _describe_best_and_worst(rolls: list[SeenRoll]) -> list[str]:
    """Describe the best and the worst roll. A fumble is worse than any other, whatever its total."""
    told = [
        ((not each.roll.fumble, each.roll.total), f"roll was {each.roll.total} ({each.title}, {each.verdict})")
        for each in rolls
        if each.roll
    ]
    if not told:
        return []
    best, worst = (pick(told, key=lambda pair: pair[0]) for pick in (max, min))
    return [f"The best {best[1]}"] if worst is best else [f"The best {best[1]}", f"The worst {worst[1]}"]


def draft_recap_lines(entries: Iterable[Sequence[Event]]) -> dict[str, list[str]]:
    """Return the recap's lines by heading, with no heading empty. `entries` are those not undone, oldest first."""
    found = _Recap()
    for events in entries:
        found.add(events)
    # For a character who was dying and then died, keep only the last line.
    fallen = {text.rpartition(" is ")[0]: text for text in found.lines.get("fall", ())}
    fights = [*found.fights, found.fight] if found.fighting else found.fights
    days = sum(map(int, found.lines.get("days_passed", ())))
    parts = {
        "Time": [f"{format_count(days, 'day')} passed"] if days else [],
        "Scenes": list(dict.fromkeys(found.lines.get("scene", ()))),
        "Who was met": [listed(sorted(found.met.values(), key=str.casefold))] if found.met else [],
        "Fights": [str(each) for each in fights],
        "Who fell": list(fallen.values()),
        "Treasure": [each for each in found.lines.get("treasure", ()) if each],
        "Bought": found.lines.get("purchase", []),
        "Sold": found.lines.get("sale", []),
        "Made": found.lines.get("made", []),
        "Experience": found.lines.get("experience", []),
        "The dice": _describe_best_and_worst(found.rolls),
    }
    return {heading: lines for heading, lines in parts.items() if lines}
