"""Whom a side attacks."""

from soterion.rules.schema.fields import Word


class Tactic(Word):
    FIRST_STANDING = "first-standing"
    WEAKEST_FIRST = "weakest-first"
    RANDOM = "random"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.value, self.value.partition("-")[0])
