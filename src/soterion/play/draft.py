"""The working copy on which one action is played. If the action is refused, the draft is simply dropped."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from soterion import limits
from soterion.dice.rolls import Roll, roll_check
from soterion.dice.sources import Dice, TypedDice
from soterion.errors import BadInput, Refusal, RuleRefusal
from soterion.names import Index
from soterion.play.events import Rolled, Said, Sight
from soterion.play.fight import Slot
from soterion.play.table import Device, Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake, status
from soterion.rules.checks.contests import Contest, contest
from soterion.rules.combat.attacks import Damage, Strike
from soterion.rules.combat.slots import Opening
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Status
from soterion.rules.terms import Breakdown

_FOR_THE_FALLEN = {
    Status.UNCONSCIOUS: "healing or rest will wake them",
    Status.DYING: "another can give First Aid",
    Status.DEAD: "act with another character",
}


@dataclass(frozen=True, slots=True)
class Prospect:
    """A roll that an action is about to make."""

    contest: Contest
    sight: Sight
    damage: Damage | None = None


class Paused(Exception):
    """Stops a draft without dice at its first roll."""


def numbers_open(who: Character) -> bool:
    return not who.hidden and (who.in_party or who.open)


class Draft:
    def __init__(self, table: Table, book: Book, dice: Dice | None, *, player: str | None, force: bool) -> None:
        self.table = table
        self.book = book
        self.player = player
        self.force = force
        self.forced = False
        self.secret = False
        self.told: list[Rolled | Said] = []
        self.prospects: list[Prospect] = []
        self.typed: TypedDice | None = None
        self.typed_only_for: str | None = None
        self.slot: Slot | None = None
        """The slot that the action uses up."""
        self.opening: Opening | None = None
        self._dice = dice
        self._actor_has_rolled = False

    @contextmanager
    def as_the_narrator(self) -> Iterator[None]:
        was = self.player, self.force, self.forced
        self.player, self.force = None, True
        yield
        self.player, self.force, self.forced = was

    @property
    def surprised(self) -> frozenset[str]:
        return frozenset(
            each.name for each in (self.table.fight.fighters if self.table.fight else ()) if each.surprised
        )

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.book, self.table.rulings)

    def who(self, name: str, field: str = "actor") -> Character:
        """A character by a name as typed. To a player, a hidden one is no different from one that is not there."""
        known = {each.name: each for each in self.table.characters if not (self.player and each.hidden)}
        try:
            return known.get(name) or Index("character", known).find(name)
        except BadInput as fault:
            raise fault.at(field) from None

    def device(self, name: str) -> Device:
        known = Index("device", {each.name: each for each in self.table.devices if not (self.player and each.hidden)})
        device = known.get(name)
        if not device:
            raise Refusal(f"There is no device called {name!r}{known.hint(name)}")
        return device

    def change(self, **parts: Any) -> None:
        self.table = replace(self.table, **parts)

    def put(self, who: Character) -> Character:
        self.change(characters=tuple(who if each.name == who.name else each for each in self.table.characters))
        return who

    def put_device(self, device: Device) -> None:
        same = Index("device", {each.name: each for each in self.table.devices}).get(device.name)
        kept = tuple(device if each is same else each for each in self.table.devices)
        self.change(devices=kept if same else (*kept, device))

    def make_way(self, name: str, *, device: bool = False) -> None:
        """A player has chosen a name. Whatever bears it in hiding is renamed, since a refusal would give it away."""
        things = self.table.devices if device else self.table.characters
        taken = Index("name", {each.name: each for each in things})
        same = taken.get(name)
        if same and same.hidden:
            spare = next(new for n in count(2) if not taken.get(new := f"{same.name[: limits.NAME_LENGTH - 6]} ({n})"))
            self.table = (self.table.device_renamed if device else self.table.renamed)(same.name, spare)
            self.say(f"The hidden {same.name} is now called {spare}", public=False)

    def change_fighter(self, name: str, **changes: Any) -> None:
        if self.table.fight:
            self.change(fight=self.table.fight.changing(name, **changes))

    def require_able(self, who: Character) -> None:
        state = status(who, self.rules)
        instead = _FOR_THE_FALLEN.get(state)
        self.require(is_awake(who, self.rules), f"{who.name} is {state} and cannot act; {instead}")
        self.require(not who.state.away, f"{who.name} has left the scene, and must join it again")

    def require(self, allowed: object, otherwise: str) -> None:
        """A game rule, which the Narrator can force past."""
        if not allowed:
            if not self.force:
                raise RuleRefusal(otherwise)
            self.forced = True

    def dice_for(self, roller: str) -> Dice:
        if self._dice is None:
            raise Paused
        own = self.typed_only_for in (None, roller)
        self._actor_has_rolled |= own
        if self.typed is not None and (own or (self._actor_has_rolled and not self.typed.spent)):
            return self.typed
        return self._dice

    def contest(
        self, who: Character, using: Skill | Attribute, target: Breakdown, *, opponent: Character | None = None
    ) -> Contest:
        return contest(who, using, target, self.rules, opponent=opponent, surprised=who.name in self.surprised)

    def sight(self, contest: Contest, *, veiled: bool = False) -> Sight:
        actor, opponent = self.table[contest.actor], self.table.find(contest.opponent)
        if self.secret or actor.hidden or (opponent and opponent.hidden and not actor.in_party):
            return Sight.NONE
        if not numbers_open(actor):
            return Sight.OUTCOME if contest.target.terms else Sight.NONE
        return Sight.OWN if veiled or (opponent and not numbers_open(opponent)) else Sight.ALL

    def foresee(self, strikes: Iterable[Strike]) -> None:
        """Announce the strikes to come, for the odds. Playing the action needs none of it."""
        if self._dice is None:
            self.prospects = [Prospect(each.contest, self.sight(each.contest), each.damage) for each in strikes]

    def roll(self, contest: Contest, *, veiled: bool = False) -> Roll:
        """Make a check. It is veiled when its target number holds a secret that is nobody's own, such as a trap's."""
        self.prospects = self.prospects or [Prospect(contest, self.sight(contest, veiled=veiled))]
        roll = roll_check(self.dice_for(contest.actor), contest.extra, f"{contest.actor}'s {contest.deed}")
        self.measure(contest, roll, veiled=veiled)
        return roll

    def measure(self, contest: Contest, roll: Roll, *, veiled: bool = False) -> None:
        opponent, sight = self.table.find(contest.opponent), self.sight(contest, veiled=veiled)
        self.told.append(Rolled(contest, roll, str(contest.chance), sight, not (opponent and opponent.hidden)))

    def say(
        self,
        text: str,
        /,
        *about: Character,
        vague: str | None = None,
        public: bool = True,
        terms: Breakdown | None = None,
        **facts: bool | int | str | None,
    ) -> None:
        """Log a line. If it holds numbers of those it is about, `vague` is what players read while these are closed."""
        seen: str | None = text
        if self.secret or not public or any(who.hidden for who in about):
            seen = None
        elif vague is not None and not all(map(numbers_open, about)):
            seen = vague or None
        self.told.append(Said(text, seen, facts, terms))

    def announce(self, text: str, *about: Character, **facts: bool | int | str | None) -> None:
        """Log what everyone can see, even if a secret roll led to it."""
        self.told.append(Said(text, None if any(who.hidden for who in about) else text, facts))

    def report(self, *about: Character, **facts: bool | int | str | None) -> None:
        """Fields of the result that are these characters' numbers."""
        self.say("", *about, vague="", public=True, terms=None, **facts)
