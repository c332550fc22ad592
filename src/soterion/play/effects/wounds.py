"""Dealing damage, bleeding, and logging who falls or wakes."""

from collections.abc import Container

from soterion.names import listed
from soterion.play.draft.draft import Draft
from soterion.play.state.audience import has_open_numbers
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import after_rounds, hurt, is_awake, status, vitals
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.checks.skills import distraction
from soterion.rules.schema.enums import Status
from soterion.rules.terms import Breakdown

_BECOMES = {
    Status.STANDING: "is back on their feet",
    Status.UNCONSCIOUS: "is unconscious",
    Status.DYING: "is dying",
    Status.DEAD: "is dead",
}


def wound(
    draft: Draft,
    victim: str,
    terms: Breakdown,
    *,
    by: Character | None = None,
    nonlethal: bool = False,
    critical: bool = False,
) -> int:
    """Deal the total of `terms` to the character with the id `victim`, log it, and return the amount."""
    who, amount = draft.table[victim], terms.total
    kind = "damage to Health Pool and Core" if critical else "non-lethal damage" if nonlethal else "damage"
    text = f"{who.name} takes {amount} {kind}"
    if by and not has_open_numbers(by) and has_open_numbers(who):
        # The wounded know how much they lost, but not what it was made of.
        draft.say(f"{text} from {by.name}", instead=text, terms=terms)
    else:
        draft.say(text, who, vague="", terms=terms)
    update_character(draft, hurt(who, amount, draft.rules, nonlethal=nonlethal, critical=critical))
    _check_concentration(draft, draft.table[victim], amount)
    return amount


def _check_concentration(draft: Draft, who: Character, damage: int) -> None:
    """Make an archer who is hurt while aiming roll Concentration, or lose the shot (F9)."""
    fighter, rules = draft.fighter(who), draft.rules
    if damage and fighter and fighter.aim and is_awake(who, rules):
        skill = draft.book.skills["concentration"]
        keeping = draft.contest(who, skill, climb_ladder(distraction(damage, skill, rules), (), rules))
        if not keeping.won_by(draft.roll(keeping)):
            draft.change_fighter(who, aim=None)
            draft.say(f"{who.name} loses the aimed shot", who)


def pass_rounds(draft: Draft, rounds: int, only: Container[str] | None = None) -> None:
    """Apply so many rounds of bleeding and conditions, to everyone or `only` to those with these ids."""
    for who in draft.table.characters:
        later = after_rounds(who, rounds, draft.rules) if only is None or who.id in only else who
        if later is who:
            continue
        was, now = vitals(who, draft.rules), vitals(later, draft.rules)
        lost = {"Health": was.health - now.health, "Core": was.core - now.core}
        if losses := [f"{points} {part}" for part, points in lost.items() if points]:
            causes = ["bleeding"] if was.dying else []
            causes += [each.name for each in who.state.conditions if each.damage]
            draft.say(f"{who.name} loses {listed(losses)} to {listed(causes)}", who, vague="")
        for each in who.state.conditions:
            if each.name not in (lasting.name for lasting in later.state.conditions):
                draft.say(f"{who.name} is free of {each.name}", who)
        update_character(draft, later)


def update_character(draft: Draft, who: Character) -> None:
    """Store the character, and log a fall or a waking."""
    was, now = status(draft.table[who.id], draft.rules), status(who, draft.rules)
    draft.put(who)
    if now is not was:
        draft.say(f"{who.name} {_BECOMES[now]}", who, topic=None if now is Status.STANDING else "fall")
