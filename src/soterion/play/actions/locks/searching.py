"""One Search roll against every secret door, secret chest and hidden device near the searcher (G15)."""

from dataclasses import dataclass, replace
from typing import Literal

from soterion.dice.rolls import Roll
from soterion.names import listed
from soterion.play.actions.base import Menu, Move
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.unique_names import take_plainest_name
from soterion.play.map.lockables import Lockable, Site, collect_fitted_traps, list_lockables
from soterion.play.state.devices import Device
from soterion.play.views.chests import is_present
from soterion.play.views.light import find_light_for
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Contest
from soterion.rules.combat.distances import margin
from soterion.rules.schema.enums import Light, Origin
from soterion.rules.terms import Breakdown, Term
from soterion.space.points import gap


@dataclass(frozen=True, slots=True)
class _Secret:
    name: str
    number: int
    thing: Lockable | Device


def _is_searched(draft: Draft, who: Character, site: Site | None) -> bool:
    """Return whether a search covers a site. It covers things that are not on a map, unless the scene is dark."""
    if not site:
        return find_light_for(who, None, draft.table, draft.rules) is not Light.DARK
    if not (here := draft.table.at(who)):
        return False
    nearest, walls = site.nearest_to(here), draft.map().barriers
    if gap(here, nearest, margin(who, draft.rules)) > draft.rules.rulings.search_ft or not site.is_in_line(here, walls):
        return False
    # A secret door is in a wall, and only the light on the searcher's side of that counts.
    return find_light_for(who, walls.stop(here, nearest), draft.table, draft.rules) is not Light.DARK


def _list_secrets(draft: Draft, who: Character) -> list[_Secret]:
    """List what the character could find from where they stand, the easiest first."""
    table, fitted = draft.table, collect_fitted_traps(draft.table)
    near = [each for each in list_lockables(table) if _is_searched(draft, who, each.site)]
    found = [_Secret(it.thing.name or "a secret door", it.lock.secret, it) for it in near if it.lock.secret is not None]
    for device in (each for each in table.devices if each.hidden and table.is_in_play(each)):
        if device.id in fitted:
            # A trap is not found before the door or chest that it is on.
            numbers = [max(device.find, it.lock.secret or device.find) for it in near if it.lock.trap == device.id]
            found += [_Secret(device.name, min(numbers), device)] if numbers else []
        elif is_present(device.id, "traps", table):
            site = Site.at(table.map.traps.get(device.id) if table.map else None)
            found += [_Secret(device.name, device.find, device)] if _is_searched(draft, who, site) else []
    return sorted(found, key=lambda each: each.number)


def search_around(draft: Draft, who: Character, contest: Contest, roll: Roll) -> list[str]:
    """Compare a Search roll with everything hidden nearby, reveal what it finds, and return the names."""
    secrets, total = [] if draft.blind else _list_secrets(draft, who), roll.total + contest.bonus.total
    found = [each for each in secrets if total >= each.number and not roll.fumble]
    # If the roll or the searcher is secret, nothing is revealed: that is left to the Narrator.
    names = [each.name for each in found]
    for at, each in enumerate(() if draft.secret or draft.is_unseen(who) else found):
        if isinstance(each.thing, Device):
            device = take_plainest_name(draft, next(it for it in draft.table.devices if it.id == each.thing.id))
            draft.put_device(device.but(hidden=False))
            names[at] = device.name
        else:
            each.thing.store(draft, secret=None)
    # Sort by name, since the order of their target numbers is a secret.
    if names := sorted(names):
        draft.say(f"{who.name} finds {listed(names)}", who, found=names)
    if missed := [f"{each.name} ({each.number})" for each in secrets if each not in found]:
        draft.say(f"With {total}, {who.name} misses {listed(missed)}", audience=Readers.NARRATOR, aside=True)
    return names


def roll_search(draft: Draft, who: Character) -> bool:
    """Roll a Search with no set difficulty against what is hidden nearby, and return whether it finds anything."""
    easiest = next(iter(_list_secrets(draft, who)), None)
    label, number = (f"Finding {easiest.name}", easiest.number) if easiest else ("Nothing to find", 0)
    target = Breakdown((Term(label, number, Origin.TABLE, "G15"),))
    attempt = draft.contest(who, draft.book.skills["search"], target)
    attempt = attempt if easiest else replace(attempt, foregone=False)
    if not (found := search_around(draft, who, attempt, draft.roll(attempt, veiled=True))):
        is_dark = find_light_for(who, draft.table.at(who), draft.table, draft.rules) is Light.DARK
        draft.say(f"{who.name} finds nothing{' in the dark' if is_dark else ''}", who, found=[])
    return bool(found)


class Search(Move):
    """Search for secret doors, secret chests and hidden devices: those nearby, and any that have no place."""

    do: Literal["search"] = "search"

    menu = Menu.CHECKS

    def perform(self, draft: Draft, who: Character) -> None:
        roll_search(draft, who)
