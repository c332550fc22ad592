"""Opening and closing doors and chests, picking their locks, and breaking them open (G5, G14)."""

from dataclasses import replace
from typing import Annotated, Literal

from soterion.errors import Forbidden, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Approach, Move, Offered
from soterion.play.actions.locks.reaching import logging_refusals_on_arrival, reach
from soterion.play.draft.draft import Draft, players_if
from soterion.play.effects.fog import sees_door
from soterion.play.effects.traps import set_off_trap
from soterion.play.map.lockables import Lockable, find_chest, find_door, find_to_use
from soterion.play.state.chests import Chest
from soterion.play.state.layouts import Door
from soterion.play.views.chests import is_watched
from soterion.play.views.sight import is_seen, list_viewpoints
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.schema.enums import Attribute, Origin
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import ChestName, MapName, Who
from soterion.rules.terms import Breakdown, Term
from soterion.space.points import TOLERANCE, length, nearest_on

_DOORWAY_FT = 1


def is_in_view(draft: Draft, it: Lockable) -> bool:
    """Return whether the party sees a door or chest just now."""
    if isinstance(it.thing, Chest):
        return is_watched(it.thing, draft.table, draft.rules)
    ground, eyes = draft.map(it.map_id), list_viewpoints(draft.table, draft.rules)
    return draft.is_in_play(ground) and not it.lock.hidden and sees_door(it.thing, ground, eyes)


def _set_off_fitted_trap(draft: Draft, who: Character, it: Lockable) -> None:
    trap = next((each for each in draft.table.devices if each.id == it.lock.trap and not each.disabled), None)
    if trap and not (draft.blind and (draft.dice is None or trap.hidden)):
        set_off_trap(draft, trap, who, triggered=True)


def _require_state(it: Lockable, *, is_open: bool, wanted: bool) -> None:
    if is_open != wanted:
        raise Refusal(f"{it.subject} is already {'open' if is_open else 'closed'}")


def _arrive(draft: Draft, who: Character, it: Lockable, *, approach: bool, is_open: bool) -> bool:
    """Reach a door or chest, and refuse unless its state matches `is_open`. Return whether the action can go on."""
    if approach:
        _require_state(it, is_open=it.seems_open(draft), wanted=is_open)
    if not reach(draft, who, it, approach=approach):
        return False
    if draft.seat and draft.blind and draft.walk_ft:
        return True
    with logging_refusals_on_arrival(draft, who):
        _require_state(it, is_open=it.open, wanted=is_open)
    return it.open == is_open


def _list_in_doorway(draft: Draft, it: Lockable) -> list[Character]:
    if not isinstance(door := it.thing, Door):
        return []
    ground = draft.map(it.map_id)
    placed = ((who, ground.at(who.id)) for who in draft.table.characters if not who.state.away)
    found = [who for who, at in placed if at and length(at, nearest_on(door.segment, at)) <= _DOORWAY_FT + TOLERANCE]
    return [who for who in found if not (draft.seat and draft.blind) or is_seen(who, draft.table, draft.rules)]


def _log_opened_or_closed(draft: Draft, who: Character | None, it: Lockable, how: str = "") -> None:
    """Log that a thing has been opened or closed. Players who see only the thing are not told by whom."""
    verb = "opens" if it.open else "closes"
    alone = f"{it.thing.name or 'A door'} {verb}"
    watched = who and is_seen(who, draft.table, draft.rules)
    instead = alone if not (who and watched) else None if who.in_party else f"{who.name} {verb} {it.name}"
    text, seen = f"{who.name} {verb} {it.name}{how}" if who else alone, is_in_view(draft, it)
    draft.say(text, audience=players_if(seen or (who and who.in_party and watched)), instead=instead, opened=it.open)


def shut(draft: Draft, who: Character | None, it: Lockable) -> Lockable:
    """Close a door or chest, unless somebody stands in the doorway."""
    if blocking := _list_in_doorway(draft, it):
        # A refusal would give away an unseen character at no cost, so the attempt is logged instead.
        known = [each.name for each in blocking if not draft.seat or is_seen(each, draft.table, draft.rules)]
        if not known:
            draft.say(f"Something keeps {it.name} from closing")
            return it
        draft.require(False, f"{it.subject} cannot close with {listed(known)} in the doorway")
    _log_opened_or_closed(draft, who, it := it.store(draft, is_open=False))
    return it


def _remember_lock(draft: Draft, who: Character, it: Lockable) -> Lockable:
    """Have the party remember whether a thing is locked, if they saw it tried."""
    return it if draft.is_unseen(who) else it.store(draft, seems_locked=it.lock.locked)


def swing_open(draft: Draft, who: Character | None, it: Lockable, how: str = "") -> Lockable:
    it = it.store(draft, is_open=True)
    it = it.store(draft, seems_locked=False) if is_in_view(draft, it) else it
    _log_opened_or_closed(draft, who, it, how)
    return it


class _OpenOrClose(Action):
    """Open or close a door or chest. With no actor, the Narrator does it, and any lock or trap is ignored."""

    actor: Who | None = None
    """With nobody named it is the Narrator's doing, from anywhere."""
    open: bool = True
    approach: Approach = False
    """On a map, walk within reach first."""

    has_form = False
    for_players = True
    meets_hidden_traps = True

    def find(self, draft: Draft) -> Lockable:
        raise NotImplementedError

    def play(self, draft: Draft) -> None:
        who, it = draft.who(self.actor) if self.actor else None, self.find(draft)
        if not who:
            _require_state(it, is_open=it.open, wanted=not self.open)
            (swing_open if self.open else shut)(draft, None, it)
            return
        draft.require_able(who)
        draft.require_free(who, "acting")
        if not _arrive(draft, who, it, approach=self.approach, is_open=not self.open):
            draft.say("", who, opened=False)
        elif not self.open:
            with logging_refusals_on_arrival(draft, who):
                shut(draft, who, it)
        elif it.lock.opens_for(who, draft.book):
            swing_open(draft, who, it, f" with the key, {it.lock.key}" if it.lock.locked else "")
        elif it.lock.locked:
            _remember_lock(draft, who, it)
            draft.say(f"{who.name} tries {it.name}, and it is locked", who, opened=False, locked=True)
        else:
            _set_off_fitted_trap(draft, who, swing_open(draft, who, it))


class UseDoor(_OpenOrClose):
    """Open or close a door. It uses no slot. A locked one stays shut, unless the actor carries its key."""

    do: Literal["door"] = "door"
    door: Name
    map: MapName | None = None
    """For the Narrator, with no actor. By default, the one in play."""

    def find(self, draft: Draft) -> Lockable:
        return find_to_use(draft, self.door, None) if self.actor else find_door(draft, self.door, draft.map(self.map))


class UseChest(_OpenOrClose):
    """Open or close a chest. It uses no slot. A locked one stays shut, unless the actor carries its key."""

    do: Literal["chest"] = "chest"
    chest: ChestName

    def find(self, draft: Draft) -> Lockable:
        return find_to_use(draft, None, self.chest) if self.actor else find_chest(draft, self.chest)


class _CheckAgainstLock(Move, Challenge):
    """A check against a shut door or chest."""

    door: Annotated[Name | None, Offered(to="nobody")] = None
    chest: Annotated[ChestName | None, Offered(to="nobody")] = None
    approach: Approach = False
    """On a map, walk within reach first."""

    meets_hidden_traps = True

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.difficulty is not None:
            raise Forbidden("A door or chest has its own number, which only the Narrator can replace")

    def perform(self, draft: Draft, who: Character) -> None:
        it = find_to_use(draft, self.door, self.chest)
        if _arrive(draft, who, it, approach=self.approach, is_open=False):
            self.attempt(draft, draft.table[who.id], it)

    def attempt(self, draft: Draft, who: Character, it: Lockable) -> None:
        raise NotImplementedError


class PickLock(_CheckAgainstLock):
    """Pick the lock of a door or chest. A failure sets off its trap, and makes the next try harder."""

    do: Literal["pick-lock"] = "pick-lock"

    label = "Pick the lock"
    situations_from = "disable-device"

    def attempt(self, draft: Draft, who: Character, it: Lockable) -> None:
        lock, rules, failures = it.lock, draft.rules, it.lock.failed_picks.get(who.id, 0)
        if not (lock.locked or draft.seat):
            raise Refusal(f"{it.subject} is not locked")
        own = Term(f"The lock of {it.name}", lock.lock or 0, Origin.TABLE, "G14")
        harder = Term(f"Failed tries: {failures}", failures * rules.rulings.failed_pick_adds, Origin.RULING, "G14")
        number = self.target_number(own, rules) + Breakdown.of(harder)
        attempt = draft.contest(who, draft.book.skills["disable-device"], number)
        # A player rolls even if it is not locked, since a refusal would tell them that for free.
        attempt = attempt if lock.locked or draft.blind else replace(attempt, foregone=True)
        success = attempt.won_by(draft.roll(attempt, veiled=not (lock.open_numbers and lock.seems_locked)))
        if not lock.locked:
            draft.say(f"{who.name} finds that {it.name} is not locked", who, unlocked=True)
        elif success:
            it = it.store(draft, unlocked=True, failed_picks={})
            draft.say(f"{who.name} picks the lock of {it.name}", who, unlocked=True)
        else:
            it = it.store(draft, failed_picks=lock.failed_picks | {who.id: failures + 1})
            draft.say(f"{who.name} fails to pick the lock of {it.name}", who, unlocked=False)
        _remember_lock(draft, who, it)
        if not success:
            _set_off_fitted_trap(draft, who, it)


class BreakOpen(_CheckAgainstLock):
    """Break a door or chest open with Strength, which ruins its lock. The try sets off its trap."""

    do: Literal["break-open"] = "break-open"

    def attempt(self, draft: Draft, who: Character, it: Lockable) -> None:
        lock, label = it.lock, f"The sturdiness of {it.name}"
        usual = Term(label, draft.rules.rulings.usual_sturdiness, Origin.RULING, "G14")
        own = usual if lock.sturdiness is None else Term(label, lock.sturdiness, Origin.TABLE, "G14")
        attempt = draft.contest(who, Attribute.STRENGTH, self.target_number(own, draft.rules))
        if attempt.won_by(draft.roll(attempt, veiled=not (lock.open_numbers and lock.seems_locked))):
            swing_open(draft, who, it.store(draft, lock=None, key=None, failed_picks={}), " by force")
        else:
            _remember_lock(draft, who, it)
            draft.say(f"{who.name} fails to break {it.name} open", who, opened=False)
        _set_off_fitted_trap(draft, who, it)
