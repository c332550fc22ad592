"""The packs that a table uses, and the rulings that they override.

Each version of a pack is stored once, under its hash, so changing a pack is a small event that undo reverses.
"""

from collections.abc import Collection, Iterable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field

from soterion import limits
from soterion.names import fold
from soterion.rules.schema.fields import Model, Name
from soterion.rules.schema.rulings import Rulings


def normalize_rulings(rulings: Any) -> dict[str, Any]:
    """Validate typed rulings, and return them with standard names and values."""
    return Rulings.model_validate(rulings).model_dump(mode="json", exclude_unset=True)


Settings = Annotated[dict[str, Any], AfterValidator(normalize_rulings)]
_REMEMBERED = limits.ITEMS - limits.PACKS  # a file must be able to name them all


class UsedPack(Model):
    name: Name
    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    """The hash of its content."""
    rulings: Settings = Field(default={})
    """Those of its rulings that the Narrator has not changed since."""


class Packs(Model):
    used: tuple[UsedPack, ...] = Field(default=(), max_length=limits.PACKS)
    """Later packs override earlier ones."""
    overridden: Settings = Field(default={})
    """The table's own value of each ruling that a pack sets, unless that is the default."""
    gone: tuple[Name, ...] = Field(default=(), max_length=_REMEMBERED)
    """Removed packs whose content characters may still hold. Saved files list them."""

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(each.digest for each in self.used)

    def named(self, name: str) -> UsedPack | None:
        return next((each for each in reversed(self.used) if fold(each.name) == fold(name)), None)

    def setter(self, ruling: str) -> UsedPack | None:
        """Return the pack that sets this ruling, if any."""
        return next((each for each in reversed(self.used) if ruling in each.rulings), None)

    def over(self, own: Rulings) -> tuple[Self, Rulings]:
        """Apply the packs' rulings over the table's own. Return the updated packs and the rulings in effect."""
        laid = {name: value for each in self.used for name, value in each.rulings.items()}
        hidden = {name: value for name, value in own.stored().items() if name in laid}
        return self.but(overridden=hidden), own.changed(laid)

    def lifted(self, now: Rulings) -> tuple[Self, Rulings]:
        """Reverse `over`. A ruling that was changed after its pack set it counts as the table's own."""
        values = now.model_dump(mode="json")
        held = [name for name in values if (pack := self.setter(name)) and pack.rulings[name] == values[name]]
        beneath = Rulings().changed(self.overridden)
        return self.keep_only_rulings(held), now.but(**{name: getattr(beneath, name) for name in held})

    def keep_only_rulings(self, rulings: Collection[str]) -> Self:
        """Return the packs with only these of their rulings."""
        kept = (each.but(rulings={k: v for k, v in each.rulings.items() if k in rulings}) for each in self.used)
        return self.but(used=tuple(kept))

    def with_pack(self, pack: UsedPack, unchanged: Collection[str]) -> Self:
        """Add a pack, or replace the one with its name. Rulings that are `unchanged` in it are not applied again."""
        old = self.named(pack.name)
        if not old:
            gone = tuple(name for name in self.gone if fold(name) != fold(pack.name))
            return self.but(used=(*self.used, pack), gone=gone)
        pack = pack.but(rulings={k: v for k, v in pack.rulings.items() if k in old.rulings or k not in unchanged})
        ending = " (an earlier version)"
        earlier = [old.name[: limits.NAME_LENGTH - len(ending)].strip() + ending] if pack.digest != old.digest else []
        return self.but(used=tuple(pack if each is old else each for each in self.used)).remember_gone(earlier)

    def without(self, pack: UsedPack) -> Self:
        return self.but(used=tuple(each for each in self.used if each is not pack)).remember_gone([pack.name])

    def remember_gone(self, names: Iterable[str]) -> Self:
        """Add to `gone` those of these packs that are not in use."""
        gone = dict.fromkeys((*self.gone, *(name for name in names if not self.named(name))))
        return self.but(gone=tuple(gone)[-_REMEMBERED:])
