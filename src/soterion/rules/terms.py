"""`Term` and `Breakdown`: a number together with the labelled parts that it is the sum of."""

from dataclasses import dataclass, replace

from soterion.rules.schema.enums import Origin
from soterion.rules.schema.money import Money


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    value: int
    origin: Origin
    rule: str = ""
    off: bool = False
    is_money: bool = False
    """The value is in copper, and is shown as an amount of money."""

    def format_number(self, number: int, *, signed: bool = False) -> str:
        """Return a number in this term's unit, as people read it."""
        text = str(Money(number) if self.is_money else number).replace("-", "−")
        return f"+{text}" if signed and number >= 0 else text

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

    def format_values(self) -> list[tuple[Term, str]]:
        """Return each term with its value as people read it, in a column that adds up."""
        return [(term, term.format_number(term.value, signed=at > 0)) for at, term in enumerate(self.terms)]

    def format_total(self) -> str:
        return self.terms[0].format_number(self.total) if self.terms else "0"

    def __add__(self, other: "Breakdown") -> "Breakdown":
        return Breakdown(self.terms + other.terms) if other.terms else self


_EMPTY = Breakdown()
