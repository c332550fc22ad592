"""What keeps a door or chest shut or secret: its lock, key, sturdiness and trap (G14, G15)."""

import re
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index
from soterion.play.state.devices import TargetNumber
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Model, Name, Whole

_ARTICLE = re.compile(r"^\s*(?:an?|the)\s+(?=\S)", re.IGNORECASE)


class Lock(Model):
    """The fields that doors and chests share. With none of them given, the thing simply opens."""

    lock: TargetNumber | None = None
    """The target number for picking it. With one, it starts locked."""
    key: Name | None = None
    """The name of the goods that open it."""
    sturdiness: TargetNumber | None = None
    """The target number for breaking it open. By default, the table's ruling."""
    trap: Name | None = None
    """The device that goes off on whoever opens it without the key, fails to pick it, or tries to break it."""
    secret: TargetNumber | None = None
    """The target number for finding it. Until then it is not there for the players."""
    open_numbers: bool = False
    """Players may see the numbers for picking and breaking it."""
    unlocked: bool = False
    seems_locked: bool = False
    """It was locked when the party last tried it, as saving writes it."""
    failed_picks: dict[Name, Annotated[int, Field(ge=1, le=limits.QUANTITY), Whole]] = Field(
        default={}, max_length=limits.CHARACTERS
    )
    """How often each character has failed to pick it, as saving writes it."""

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        if self.key and self.lock is None:
            raise BadInput("key: needs a lock, such as lock = 21")
        if self.hidden and getattr(self, "open", False):
            raise BadInput("open: what is secret is shut until it is found")
        return self

    @property
    def locked(self) -> bool:
        return self.lock is not None and not self.unlocked

    @property
    def hidden(self) -> bool:
        return self.secret is not None

    def opens_for(self, who: Character, book: Book) -> bool:
        """Return whether the character has goods of the key's name, however either is typed, and "a" or "the" aside."""
        names = (name for each in inventory.possessions(who) for name in (each.name, inventory.title(each, book)))
        if not self.key:
            return False
        key = Index.of("key", [self.key, _ARTICLE.sub("", self.key)])
        return any(key.get(name) or key.get(_ARTICLE.sub("", name)) for name in names)

    def to_lock(self) -> "Lock":
        return Lock.model_construct(**{field: getattr(self, field) for field in Lock.model_fields})

    def with_lock(self, number: int, key: str | None = None) -> Self:
        """Return it with a new lock, which is locked and which nobody has yet tried to pick."""
        return self.but(lock=number, key=key, unlocked=False, failed_picks={})

    def with_mentions(self, character: Callable[[str], str | None], device: Callable[[str], str | None]) -> Self:
        """Rewrite its references to characters and to its trap. One that becomes None is dropped."""
        picks = {new: count for old, count in self.failed_picks.items() if (new := character(old))}
        return self.but(trap=self.trap and device(self.trap), failed_picks=picks)


NO_LOCK = Lock()
