"""Torches and lanterns burn down as the game's time passes (G10)."""

from collections.abc import Container

from soterion.play.draft.draft import Draft, Readers
from soterion.rules.equipment.lights import burn_down, describe_light, find_kind


def burn_lights(draft: Draft, rounds: int, bearers: Container[str] | None = None) -> None:
    """Burn everyone's lights for so many rounds, or only those of the characters with these ids."""
    burning = (who for who in draft.table.characters if rounds > 0 and any(item.lit for item in who.gear))
    later = [(who, *burn_down(who, rounds, draft.book)) for who in burning if bearers is None or who.id in bearers]
    # Log before the lights go out, or the party could not see whose they were.
    for who, _, spent in later:
        for item in spent:
            name, kind = describe_light(item, draft.book).name.lower(), find_kind(item, draft.book)
            how = "runs dry and goes out" if kind and kind.fuel else "burns out"
            text, vague = f"{who.name}'s {name} {how}", f"{who.name}'s light goes out"
            draft.say(text, who, vague=vague, audience=Readers.EVERYONE, aside=True)
    for who, burnt, _ in later:
        if burnt != who:
            draft.put(burnt)


def advance_clock(draft: Draft, rounds: int) -> None:
    draft.change(clock=draft.table.clock.after(rounds))
    burn_lights(draft, rounds)
