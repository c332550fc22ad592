"""`Term` and `Breakdown`: a number together with the labelled parts that it is the sum of."""

from dataclasses import dataclass, replace

from soterion.rules.schema.enums import Origin


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    value: int
    origin: Origin
    rule: str = ""
    off: bool = False

    def switched_off(self, why: str, origin: Origin | None = None) -> "Term":
        """Return a copy that does not count. It is still listed, with the reason."""
        return replace(self, label=f"{self.label} ({why})", off=True, origin=origin or self.origin)


@dataclass(frozen=True, slots=True)
class Breakdown:
    terms: tuple[Term, ...] = ()

    @staticmethod
    def of(*terms: Term | None) -> "Breakdown":
        """Build a breakdown, leaving out terms that are None or 0."""
        kept = [term for term in terms if term and term.value]
        return Breakdown(tuple(kept)) if kept else _EMPTY

    @property
    def total(self) -> int:
        return sum([term.value for term in self.terms if not term.off])

    def __add__(self, other: "Breakdown") -> "Breakdown":
        return Breakdown(self.terms + other.terms) if other.terms else self


_EMPTY = Breakdown()
