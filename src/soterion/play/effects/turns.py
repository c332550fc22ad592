"""Turn order in a fight: joining it, moving to the next slot, and starting a new round."""

from itertools import takewhile

from soterion.dice.notation import parse
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects import grips
from soterion.play.effects.round_ends import end_rounds
from soterion.play.state.fight import Due, Fight, Fighter, Leaver, Position, Slot
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.attacks import reach_of
from soterion.rules.combat.slots import SlotKind, initiative_bonus, tie_break
from soterion.rules.schema.enums import Motion, Origin, Reach
from soterion.rules.terms import Breakdown, Term

_Slots = list[tuple[Position, Slot]]


def roll_initiative(draft: Draft, who: Character) -> int:
    dice = draft.rules.rulings.initiative_dice
    rolled = parse(dice).roll(draft.dice_for(who), f"{who.name}'s initiative").total
    terms = Breakdown((Term(dice, rolled, Origin.RULING, "F7"),)) + initiative_bonus(who, draft.rules)
    draft.say(f"{who.name}'s initiative is {terms.total}", who, vague="", terms=terms)
    return terms.total


def enlist(draft: Draft, who: Character) -> None:
    """Bring a character into the fight, if there is one. If its count has gone by, it acts from the next round."""
    fight, rules = draft.table.fight, draft.rules
    if not fight or fight.fighter(who.id):
        return
    fighters, own, count = list(fight.fighters), tie_break(who, rules), roll_initiative(draft, who)
    slower = [tie_break(draft.table[each.actor], rules) < own for each in fighters]
    # A delay can leave the list out of Agility order, so first compare with those who have the same count.
    tied = (at for at, each in enumerate(fighters) if each.count == count)
    ahead = max(takewhile(lambda at: not slower[at], tied), default=-1)
    place = next((at for at in range(ahead + 1, len(fighters)) if slower[at]), len(fighters))
    follows = fighters[place - 1].next_place if place else None
    fighters.insert(place, Fighter(actor=who.id, count=count, next_place=follows))
    draft.change(fight=fight.but(fighters=tuple(fighters), left=tuple(e for e in fight.left if e.actor != who.id)))
    if leaver := next((each for each in fight.left if each.actor == who.id), None):
        _keep_one_action(draft, who, count, has_acted=leaver.has_acted)


def _keep_one_action(draft: Draft, who: Character, count: int, *, has_acted: bool) -> None:
    """Adjust the count of a fighter who rejoins in the round they left, so that they act exactly once (F8)."""
    fight, action = draft.table.fight, Slot(actor=who.id)
    if not (fight and fight.slot):
        return
    here = fight.position(fight.slot, draft.rules)
    if has_acted == (fight.position(action, draft.rules) < here):
        return
    if fight.slot.kind is SlotKind.LOOSE:
        draft.change(fight=_postpone(fight, fight.round, [action]))
    else:
        draft.change_fighter(who, count=-here[1] + (1 if has_acted else -1), next_count=count)
    draft.say(f"{who.name} {'has acted' if has_acted else 'is still to act'} in this round", who)


def advance_fight(draft: Draft) -> None:
    """After an action, end grips and aims that cannot last, and move on if the slot is used or its owner is out."""
    grips.end_broken_grips(draft)
    if not draft.table.fight:
        return
    _drop_aims(draft)
    fight = _record_leavers(draft, _update_postponed(draft, draft.table.fight))
    slots = fight.order(draft.table.characters, draft.rules)
    if fight.slot is None:
        fight = _advance_to_visible_slot(draft, fight, slots, slots)
    else:
        # Find the position before removing those who left, so that no slot is skipped or repeated.
        here = fight.position(fight.slot, draft.rules)
        used = draft.due is not None and draft.due not in draft.table.fight.postponed
        coming = [(at, each) for at, each in slots if at > here or (at == here and not used)]
        fight = _advance_to_visible_slot(draft, fight, slots, coming)
        if fight.slot is None:
            fight = _start_next_round(draft, fight)
            slots = fight.order(draft.table.characters, draft.rules)
            fight = _advance_to_visible_slot(draft, fight, slots, slots)
    present = {who.id for who in draft.table.characters if not who.state.away}
    postponed = tuple(due for due in fight.postponed if any(due.slot == slot for _, slot in slots))
    fighters = tuple(each for each in fight.fighters if each.actor in present)
    draft.change(fight=_reset_motion(fight.but(fighters=fighters, postponed=postponed), slots))


def _reset_motion(fight: Fight, slots: _Slots) -> Fight:
    """Mark as still each fighter whose action slot is beginning, or who has none (G4)."""
    waiting = (fight.slot, *(due.slot for due in fight.postponed))
    beginning = {slot.actor for slot in waiting if slot and slot.kind is SlotKind.ACTION}
    acting = {slot.actor for _, slot in slots}
    for each in fight.fighters:
        begins = each.actor in beginning and not each.moved
        if each.motion is not Motion.STILL and (begins or each.actor not in acting):
            fight = fight.with_fighter(each.actor, motion=Motion.STILL)
    return fight


def _record_leavers(draft: Draft, fight: Fight) -> Fight:
    def has_acted(actor: str) -> bool:
        action = Slot(actor=actor)
        gone_by = fight.slot and fight.position(action, draft.rules) < fight.position(fight.slot, draft.rules)
        return bool(gone_by) and Due(round=fight.round, slot=action) not in fight.postponed

    away = {who.id for who in draft.table.characters if who.state.away}
    leaving = (
        Leaver(actor=each.actor, has_acted=has_acted(each.actor)) for each in fight.fighters if each.actor in away
    )
    return fight.but(left=(*(each for each in fight.left if draft.table.find(each.actor)), *leaving))


def _advance_to_visible_slot(draft: Draft, fight: Fight, slots: _Slots, coming: _Slots) -> Fight:
    """Advance to the next visible fighter's slot, postponing those before it. If nobody is visible, skip none."""

    def is_unseen(slot: Slot) -> bool:
        return draft.table[slot.actor].unseen

    ahead = [slot for _, slot in coming]
    passed = [] if all(is_unseen(slot) for _, slot in slots) else list(takewhile(is_unseen, ahead))
    return _postpone(fight, fight.round, passed).but(slot=next(iter(ahead[len(passed) :]), None))


def _postpone(fight: Fight, number: int, slots: list[Slot]) -> Fight:
    """Postpone these slots of round `number`, except any that is postponed already."""
    if not slots:
        return fight
    owed = [due.slot for due in fight.postponed]
    return fight.but(postponed=(*fight.postponed, *(Due(round=number, slot=s) for s in slots if s not in owed)))


def _update_postponed(draft: Draft, fight: Fight) -> Fight:
    """Remove a postponed slot that was just played, and postpone any follow-up slots of it that have gone by."""
    played, rules = draft.due, draft.rules
    if not played or played not in fight.postponed:
        return fight
    start = fight.position(played.slot, rules)
    end = fight.position(fight.slot, rules) if fight.slot and played.round == fight.round else None
    order = {slot: at for at, slot in fight.order(draft.table.characters, rules)}
    earned = [s for s, at in order.items() if s.actor == played.slot.actor and start < at and (not end or at < end)]
    others = tuple(due for due in fight.postponed if due != played and due.slot in order)
    fight = _postpone(fight.but(postponed=others), played.round, earned)
    return fight.but(postponed=tuple(sorted(fight.postponed, key=lambda due: (due.round, order[due.slot]))))


def _drop_aims(draft: Draft) -> None:
    for fighter in draft.table.fight.fighters if draft.table.fight else ():
        if fighter.aim and (who := draft.table.find(fighter.actor)):
            target, rules = draft.table.find(fighter.aim.target), draft.rules
            target = target and (target.as_last_seen() if who.in_party else target)
            has_bow = any(reach_of(each, rules) is Reach.BOW for each in who.wielded)
            if not (has_bow and is_awake(who, rules) and not who.state.grip and target and not target.state.away):
                draft.change_fighter(who, aim=None)
                draft.say(f"{who.name} loses the aimed shot", who)


def _start_next_round(draft: Draft, fight: Fight) -> Fight:
    end_rounds(draft, 1)
    grips.end_broken_grips(draft)
    draft.say(f"Round {fight.round + 1}", audience=Readers.EVERYONE)
    fighters = []
    for fighter in sorted(fight.fighters, key=lambda each: each.next_place or 0):
        count = fighter.count if fighter.next_count is None else fighter.next_count
        who = draft.table.find(fighter.actor)
        if draft.rules.rulings.initiative_each_round and fighter.next_count is None and who and not who.state.away:
            count = roll_initiative(draft, who)
        fresh = Fighter(actor=fighter.actor, count=count, lost_attack=fighter.lost_attack, motion=fighter.motion)
        behind = any(due.slot.actor == fighter.actor for due in fight.postponed)
        fighters.append(fresh.but(opening=fighter.opening, aim=fighter.aim, moved=fighter.moved) if behind else fresh)
    return Fight(round=fight.round + 1, fighters=tuple(fighters), postponed=fight.postponed)
