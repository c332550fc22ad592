"""The dice of one action: choosing between typed faces and the program's rolls, and recording every die."""

from dataclasses import dataclass

from soterion.dice.sources import Dice, DiceWanted, TypedDice
from soterion.play.state.audience import Sight
from soterion.play.state.events import Acted, Die
from soterion.rules.characters.character import Character


@dataclass(frozen=True, slots=True)
class _Recorded:
    source: Dice
    roller: str
    rolled: list[Die]

    def roll(self, sides: int, purpose: str) -> int:
        face = self.source.roll(sides, purpose)
        self.rolled.append(Die(self.roller, sides, face))
        return face


@dataclass(frozen=True, slots=True)
class _Leftovers:
    """Gives the typed faces while they fit the die, and then the program's rolls. It never refuses."""

    typed: TypedDice
    program: Dice

    def roll(self, sides: int, purpose: str) -> int:
        fits = self.typed.left and 1 <= self.typed.left[0] <= sides
        return (self.typed if fits else self.program).roll(sides, purpose)


class ActionDice:
    """Hands typed faces to the character `only_for`, or to everyone if that is None. The program rolls the rest.

    A refusal is not logged, so it must not tell a player how a roll against a secret number went. After such a roll
    only the checks that were `planned` can still ask for a die, and spare dice are left out. `lenient` dice
    have been tried already, and refuse nothing.
    """

    def __init__(
        self,
        program: Dice,
        typed: TypedDice | None = None,
        *,
        only_for: str | None = None,
        player: bool = False,
        lenient: bool = False,
    ) -> None:
        self.rolled: list[Die] = []
        self.planned = 1
        """How many checks the actor has still to roll, whatever the earlier ones give."""
        self.conditional = False
        """The present roll happens only because of an earlier result, so it is not one of the `planned`."""
        self._program, self._typed, self._only_for, self._player = program, typed, only_for, player
        self._lenient = lenient
        self._actor_has_rolled = self._secret_touched = False

    def of(self, roller: Character, sight: Sight | None = None) -> Dice:
        """Return the dice for one roll. For a check, `sight` is how much of it the players see."""
        own = self._only_for in (None, roller.id) and not (self.conditional and self._secret_touched)
        secret = self._player and sight not in (None, Sight.ALL)
        self._secret_touched |= secret and not own
        source = self._source(roller, own=own)
        self._actor_has_rolled |= own
        self._secret_touched |= secret
        self.planned -= own and sight is not None
        return _Recorded(source, roller.id, self.rolled)

    def _source(self, roller: Character, *, own: bool) -> Dice:
        if self._typed is None or (self._player and roller.unseen):
            return self._program
        typed = _Leftovers(self._typed, self._program) if self._lenient else self._typed
        if not self._secret_touched:
            return typed if own or (self._actor_has_rolled and self._typed.left) else self._program
        if self.planned > 0:
            return typed if own else self._program
        return _Leftovers(self._typed, self._program)

    @property
    def any_typed(self) -> bool:
        return self._typed is not None

    def must_ask(self, roller: Character) -> bool:
        """Return whether a check that follows a secret roll must wait, because its player has no typed dice left."""
        out_of_dice = self._typed is not None and not self._typed.left and self._typed.strict
        return out_of_dice and self._secret_touched and roller.id == self._only_for

    def finish(self) -> int:
        """Refuse unused faces. If a refusal would give away a secret, return their number instead."""
        if self._typed is None:
            return 0
        if not (self._secret_touched or self._lenient):
            self._typed.finish()
        return len(self._typed.left)


@dataclass(frozen=True, slots=True)
class _Remembered:
    left: list[Die]
    roller: str | None
    then: Dice | None

    def roll(self, sides: int, purpose: str) -> int:
        for die in self.left:
            if die.sides == sides and self.roller in (None, die.roller):
                self.left.remove(die)
                return die.face
        if not self.then:
            raise DiceWanted(sides, purpose)
        return self.then.roll(sides, purpose)


class EarlierDice(ActionDice):
    """The recorded dice of an action that is played again: by roller if `by_roller`, and otherwise in order."""

    def __init__(self, acted: Acted, *, by_roller: bool, then: Dice | None = None) -> None:
        super().__init__(_Remembered(list(acted.dice), None, then))
        self._acted, self._by_roller, self._then, self._left = acted, by_roller, then, list(acted.dice)

    def of(self, roller: Character, sight: Sight | None = None) -> Dice:
        source = _Remembered(self._left, roller.id if self._by_roller else None, self._then)
        return _Recorded(source, roller.id, self.rolled)

    @property
    def any_typed(self) -> bool:
        return (self._acted.request or {}).get("dice") is not None

    def must_ask(self, roller: Character) -> bool:
        return self.any_typed and roller.id == self._acted.seat and all(each.roller != roller.id for each in self._left)
