"""The names of the tactics that a side can play. How each chooses its moves is in `play/simulator/kernel/`."""

from collections.abc import Mapping

from soterion.names import Index
from soterion.play.simulator import codes
from soterion.rules.schema.fields import Word


class Tactic(Word):
    BEST = "best"
    FIRST_STANDING = "first-standing"
    WEAKEST_FIRST = "weakest-first"
    RANDOM = "random"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.value, self.value.partition("-")[0])

    @property
    def code(self) -> int:
        """The simulator's number for this tactic."""
        return int(getattr(codes, self.name))


_TACTICS = Index("tactic", {each.value: each for each in Tactic}, [(s, e.value) for e in Tactic for s in e.spellings])


def by_side(tactics: str | Mapping[str, str], sides: list[str]) -> dict[str, Tactic]:
    """Return each side's tactic, given one for all or a mapping in which "" stands for the other sides."""
    typed = {"": tactics} if isinstance(tactics, str) else dict(tactics)
    usual = _TACTICS.find(typed.pop("", Tactic.BEST))
    own = {Index.of("side", sides).find(side): _TACTICS.find(tactic) for side, tactic in typed.items()}
    return {side: own.get(side, usual) for side in sides}
