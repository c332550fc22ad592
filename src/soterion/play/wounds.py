"""Dealing damage in play, and telling the table what it did."""

from soterion.play.draft import Draft, numbers_open
from soterion.play.events import Said
from soterion.rules.character import Character
from soterion.rules.health import hurt, status
from soterion.rules.terms import Breakdown
from soterion.rules.words import Status

_BECOMES = {
    Status.STANDING: "is back on their feet",
    Status.UNCONSCIOUS: "is unconscious",
    Status.DYING: "is dying",
    Status.DEAD: "is dead",
}


def wound(
    draft: Draft,
    name: str,
    terms: Breakdown,
    *,
    by: Character | None = None,
    nonlethal: bool = False,
    critical: bool = False,
) -> int:
    who, amount = draft.table[name], terms.total
    kind = "damage to Health Pool and Core" if critical else "non-lethal damage" if nonlethal else "damage"
    text = f"{name} takes {amount} {kind}"
    if by and not numbers_open(by) and numbers_open(who):
        # The wounded know how much they lost, but not what it was made of.
        draft.told.append(Said(f"{text} from {by.name}", None if draft.secret else text, terms=terms))
    else:
        draft.say(text, who, vague="", terms=terms)
    become(draft, hurt(who, amount, draft.rules, nonlethal=nonlethal, critical=critical))
    return amount


def become(draft: Draft, who: Character) -> None:
    """Put a character down as it now is, and say so if it fell or woke."""
    was, now = status(draft.table[who.name], draft.rules), status(who, draft.rules)
    draft.put(who)
    if now is not was:
        draft.say(f"{who.name} {_BECOMES[now]}", who)
