"""What is worth recalling of an evening. It is taken only from what every player saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from soterion.names import listed
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.events import Event, Rolled, Said, Topic
from soterion.play.views.log import SeenLine, SeenRoll, entry

RECALLED_FACTS = ("scene", "treasure", "experience")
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
class _Recalled:
    lines: dict[str, list[str]] = field(default_factory=dict)
    fights: list[_Fight] = field(default_factory=list)
    fight: _Fight = field(default_factory=_Fight)
    """The one under way, which may have begun on an earlier evening."""
    fighting: bool = False
    rolls: list[SeenRoll] = field(default_factory=list)

    def hear(self, topic: Topic, text: str) -> None:
        if topic == "fight":
            self.fight, self.fighting = _Fight(), True
        elif topic == "fight's end":
            self.fight.ending, self.fighting = text, False
            self.fights.append(self.fight)
        else:
            self.lines.setdefault(topic, []).append(text)

    def add(self, events: Sequence[Event]) -> None:
        self.rolls += entry(events, ONLOOKER).rolls
        for event in events:
            alone = entry([event], ONLOOKER)
            seen = next(iter(alone.lines), None)
            for fact in alone.facts.keys() & RECALLED_FACTS:
                # The points alone do not say who gained them, or why.
                words = seen.text if fact == "experience" and isinstance(seen, SeenLine) else str(alone.facts[fact])
                self.lines.setdefault(fact, []).append(words)
            if isinstance(event, Said) and event.topic and isinstance(seen, SeenLine):
                self.hear(event.topic, seen.text)
            elif isinstance(event, Rolled) and seen and event.contest.is_attack:
                self.fight.attackers[event.contest.actor] = None


def _best_and_worst(rolls: list[SeenRoll]) -> list[str]:
    """A fumble is worse than any other roll, whatever its total."""
    told = [
        ((not each.roll.fumble, each.roll.total), f"roll was {each.roll.total} ({each.title}, {each.verdict})")
        for each in rolls
        if each.roll
    ]
    if not told:
        return []
    best, worst = (pick(told, key=lambda pair: pair[0]) for pick in (max, min))
    return [f"The best {best[1]}"] + [f"The worst {worst[1]}"] * (worst is not best)


def recalled(entries: Iterable[Sequence[Event]]) -> dict[str, list[str]]:
    """Lines under their headings, from the entries that stand, oldest first. No heading is empty."""
    found = _Recalled()
    for events in entries:
        found.add(events)
    # Of one who was dying and then died, only the last is told.
    fallen = {text.rpartition(" is ")[0]: text for text in found.lines.get("fall", ())}
    parts = {
        "Scenes": list(dict.fromkeys(found.lines.get("scene", ()))),
        "Fights": [str(each) for each in found.fights + [found.fight] * found.fighting],
        "Who fell": list(fallen.values()),
        "Treasure": [each for each in found.lines.get("treasure", ()) if each],
        "Experience": found.lines.get("experience", []),
        "The dice": _best_and_worst(found.rolls),
    }
    return {heading: lines for heading, lines in parts.items() if lines}
