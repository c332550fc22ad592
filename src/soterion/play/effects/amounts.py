"""Dice that are simply added up: a roll at the table, or an amount of damage or healing."""

from collections.abc import Sequence

from soterion.dice.notation import Notation, PlainRoll, parse
from soterion.play.draft.draft import Draft, players_if
from soterion.play.state.audience import has_open_numbers
from soterion.rules.characters.character import Character

NARRATOR = Character.model_construct(name="The Narrator")
"""A placeholder character, for dice that no real character rolls."""


def roll_plain(draft: Draft, notation: Notation, roller: Character | None, purpose: str) -> tuple[PlainRoll, str]:
    """Roll the dice, and return the roll and its wording for the log. With no `roller`, the Narrator rolls."""
    rolled = notation.roll(draft.dice_for(roller or NARRATOR), purpose)
    label = f" ({notation.label})" if notation.label else ""
    faces = f" [{rolled}]" if rolled.faces else ""
    return rolled, f"{notation}{label}: {rolled.total}{faces}"


def roll_amount(draft: Draft, amount: int | str, purpose: str, targets: Sequence[Character]) -> int:
    """Return a fixed amount, or roll it once for all the targets. A roll gives at least 0."""
    if isinstance(amount, int):
        return amount
    rolled, words = roll_plain(draft, parse(amount), None, f"the {purpose}")
    text = f"Rolled for {purpose}, {words}"
    draft.say(text, audience=players_if(all(map(has_open_numbers, targets))), aside=True)
    return max(0, rolled.total)
