"""A fight in progress, and the order of its slots. It refers to characters by id, or in a file by name."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field

from soterion import limits
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act
from soterion.rules.characters.state import Total
from soterion.rules.combat import slots
from soterion.rules.combat.attacks import Circumstances
from soterion.rules.combat.slots import Opening, SlotKind
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Motion
from soterion.rules.schema.fields import Model, Name, Rank, Whole

RoundNumber = Annotated[int, Field(ge=1), Whole]
Position = tuple[bool, int, int, int, int]


class Aim(Model):
    """A Critical Shot that has been declared."""

    target: Name
    how: Circumstances = Field(default_factory=Circumstances)


class Fighter(Model):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)
    other_spellings: ClassVar[dict[str, str]] = {"name": "actor"}

    actor: Name = Field(validation_alias="name", serialization_alias="name")
    count: Total
    next_count: Total | None = None
    """The count from the next round on, where it differs."""
    next_place: Rank | None = None
    """Its place among the fighters from the next round on, after a delay that does not last."""
    surprised: bool = False
    opening: Opening | None = None
    lost_attack: bool = False
    aim: Aim | None = None
    moved: Annotated[float, Field(ge=0, le=limits.COPPER)] = 0
    """The feet that it has gone so far in its action slot."""
    motion: Motion = Motion.STILL
    """How it counts as moving, until its next action slot begins."""


class Slot(Model):
    actor: Name
    kind: SlotKind = SlotKind.ACTION
    number: Rank = 0


class Due(Model):
    """A slot of a given round."""

    round: RoundNumber
    slot: Slot


_ANY_DUE = Due(round=1, slot=Slot(actor="anyone"))  # Copying it is much quicker than validating a new one.


class Leaver(Model):
    """A fighter who left during this round."""

    actor: Name
    has_acted: bool


class Fight(Model):
    round: RoundNumber = 1
    fighters: tuple[Fighter, ...] = Field(default=(), max_length=limits.CHARACTERS)
    """In the order that breaks ties. It is settled on joining, so a newcomer never reorders the others."""
    slot: Slot | None = None
    """None while nobody can act."""
    postponed: tuple[Due, ...] = ()
    """Hidden fighters' slots that were skipped and are still to be played. Waiting for them would reveal them."""
    left: tuple[Leaver, ...] = ()
    third_attack_delay: Rank | None = None
    """That ruling's value at the start of the round, if it has been changed since."""

    @property
    def waiting(self) -> tuple[Due, ...]:
        return (*self.postponed, _ANY_DUE.but(round=self.round, slot=self.slot)) if self.slot else self.postponed

    def fighter(self, actor: str) -> Fighter | None:
        for each in self.fighters:
            if each.actor == actor:
                return each
        return None

    def with_fighter(self, actor: str, **changes: Any) -> "Fight":
        return self.but(fighters=tuple(each.but(**changes) if each.actor == actor else each for each in self.fighters))

    def position(self, slot: Slot, rules: Ruleset) -> Position:
        """Return the key by which a slot is sorted within the round."""
        at = next(at for at, each in enumerate(self.fighters) if each.actor == slot.actor)
        return _find_position(self.fighters[at], at, slot.kind, slot.number, self._freeze_rulings(rules))

    def order(self, characters: Iterable[Character], rules: Ruleset) -> list[tuple[Position, Slot]]:
        """Return this round's slots with their positions, first to last."""
        present, rules = {who.id: who for who in characters if not who.state.away}, self._freeze_rulings(rules)
        found = []
        for at, fighter in enumerate(self.fighters):
            if who := present.get(fighter.actor):
                for slot in _list_slots(id(who), who, fighter.opening, bool(fighter.aim), rules):
                    found.append((_find_position(fighter, at, slot.kind, slot.number, rules), slot))
        return sorted(found, key=itemgetter(0))

    def _freeze_rulings(self, rules: Ruleset) -> Ruleset:
        """Return the rules as they were when the round began, so that a new ruling does not reorder it."""
        if self.third_attack_delay is None:
            return rules
        return Ruleset(rules.book, rules.rulings.but(third_attack_delay=self.third_attack_delay))


@lru_cache(maxsize=512)  # A slot changes only one or two fighters.
def _list_slots(_: int, who: Character, opening: Opening | None, aims: bool, rules: Ruleset) -> tuple[Slot, ...]:
    """The first argument is `id(who)`, since comparing two copies of a sheet takes longer than listing its slots."""
    if not can_act(who, rules):
        return ()
    kinds = [(SlotKind.ACTION, 0), *[(SlotKind.LOOSE, 0)] * aims]
    if opening and not who.state.grip:
        kinds += [(each.kind, each.number) for each in slots.follow_ups(who, opening, rules)]
    return tuple(Slot(actor=who.id, kind=kind, number=number) for kind, number in kinds)


def _find_position(fighter: Fighter, at: int, kind: SlotKind, number: int, rules: Ruleset) -> Position:
    return (kind is SlotKind.LOOSE, slots.delay(kind, rules) - fighter.count, at, kind.step, number)
