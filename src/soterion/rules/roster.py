"""Lists of characters as people type them, where one entry can stand for several."""

from typing import Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold
from soterion.rules.character import Character
from soterion.rules.fields import Whole


class Recruit(Character):
    """A character, or several alike."""

    count: Annotated[int, Field(ge=1, le=limits.CHARACTERS), Whole] | None = None
    """Makes this many, numbered from 1."""

    def character(self, name: str) -> Character:
        fields: dict[str, Any] = {field: getattr(self, field) for field in Character.model_fields}
        return Character.model_construct(**fields).but(name=name)


def mustered(recruits: tuple[Recruit, ...], present: tuple[Character, ...] = ()) -> tuple[Character, ...]:
    """The characters that the recruits stand for. Numbering goes on from those already present."""
    if len(present) + sum(recruit.count or 1 for recruit in recruits) > limits.CHARACTERS:
        raise BadInput(f"a table holds at most {limits.CHARACTERS} characters")
    taken = {fold(character.name) for character in present}
    sides = {fold(character.side): character.side for character in present}
    made = []
    for recruit in recruits:
        number = 0
        for _ in range(recruit.count or 1):
            name = recruit.name
            while recruit.count and (name == recruit.name or fold(name) in taken):
                number += 1
                name = f"{recruit.name[: limits.NAME_LENGTH - 4]} {number}"
            if fold(name) in taken:
                raise BadInput(f"two characters are named {name!r}; names must differ by more than case or accents")
            taken.add(fold(name))
            made.append(recruit.character(name).but(side=sides.setdefault(fold(recruit.side), recruit.side)))
    return tuple(made)
