"""Who may know what. A viewer is a `seat`: the id of a player's character, or None for the Narrator."""

from collections.abc import Iterable
from enum import StrEnum

from soterion.play.text.narrator_parts import for_players
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import State

Audience = tuple[str, ...] | None
"""The seats that may know a fact besides the Narrator, or None for everyone."""

ONLOOKER = "onlooker"
"""A seat that knows only what everyone does."""

# A field that is not listed here never reaches a player.
_OPEN_FIELDS = (
    *("id", "name", "side", "open", "tier", "race", "size", "level", "height_ft", "attributes", "modifiers"),
    *("initiative", "health_pool", "skills", "craft_start", "weapons", "armor", "natural_armor", "gear", "purse"),
    *("class_", "profession", "abilities", "pools", "speed", "experience", "bystander", "light_ft", "dark_sight_ft"),
    "attitude",
    "job",
)
_OPEN_STATE = (
    *("wounds", "nonlethal", "core_wounds", "stable", "dead"),
    *("rested_hours", "conditions", "spent", "arrows_laid_out", "away", "work"),
)
_NOBODY = Character.model_construct(set(Character.model_fields), name="")
_NO_STATE = State.model_construct(set(State.model_fields))


class Sight(StrEnum):
    """How much of a roll the players were allowed to see when it was made."""

    ALL = "all"
    OWN = "own"  # the dice, the bonus and the outcome, but nothing of the target number
    OUTCOME = "outcome"
    NONE = "none"


def reaches(audience: Audience, seat: str | None) -> bool:
    return seat is None or audience is None or seat in audience


def has_open_numbers(who: Character) -> bool:
    """Return whether players may see the character's numbers, such as Health and ranks."""
    return not who.unseen and (who.in_party or who.open)


def list_known_characters(characters: Iterable[Character], *, narrator: bool) -> list[Character]:
    """List the characters that a viewer knows of. Players get foes sorted by name, to hide when each was added."""
    if narrator:
        return list(characters)
    return sorted(
        (who for who in characters if not who.hidden),
        key=lambda who: () if who.in_party else _make_sort_key(who.known_name),
    )


def _make_sort_key(name: str) -> tuple[str, ...]:
    return tuple(word.zfill(9) if word.isdecimal() else word for word in name.casefold().split())


def make_known_sheet(who: Character, seat: str | None) -> Character:
    """Return the fields of an open sheet that a viewer may see. Only its own player gets the notes."""
    if seat is None:
        return who
    believed = who.state.believed
    state = _NO_STATE.but(
        **{field: getattr(who.state, field) for field in _OPEN_STATE},
        ascent=believed.ascent and believed.ascent.but(wall=None),
        disguise=believed.disguise if who.in_party else None,
    )
    notes = for_players(who.notes) if who.id == seat else ""
    texts = {"notes": notes, "description": who.description and for_players(who.description)}
    return _NOBODY.but(**{field: getattr(who, field) for field in _OPEN_FIELDS}, **texts, state=state)
