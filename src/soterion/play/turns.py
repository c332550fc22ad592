"""Moving a fight on: who joins where, whose slot is next, and the end of a round."""

from itertools import takewhile

from soterion.dice.notation import parse
from soterion.play import grips
from soterion.play.draft import Draft
from soterion.play.fight import Fight, Fighter
from soterion.play.wounds import pass_rounds
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.attacks import reach_of
from soterion.rules.combat.slots import initiative_bonus, tie_break
from soterion.rules.schema.enums import Origin, Reach
from soterion.rules.terms import Breakdown, Term


def roll_initiative(draft: Draft, who: Character) -> int:
    dice = draft.rules.rulings.initiative_dice
    rolled = parse(dice).roll(draft.dice_for(who.name), f"{who.name}'s initiative").total
    terms = Breakdown((Term(dice, rolled, Origin.RULING, "F7"),)) + Breakdown.of(initiative_bonus(who, draft.rules))
    draft.say(f"{who.name}'s initiative is {terms.total}", who, vague="", terms=terms)
    return terms.total


def enlist(draft: Draft, who: Character) -> None:
    """Bring a character into the fight, if there is one. If its count has gone by, it acts from the next round."""
    fight, rules = draft.table.fight, draft.rules
    if not fight or fight.fighter(who.name):
        return
    fighters, own, count = list(fight.fighters), tie_break(who, rules), roll_initiative(draft, who)
    slower = [tie_break(draft.table[each.name], rules) < own for each in fighters]
    # A delay can leave the list out of Agility order, so those on the newcomer's own count are looked at first.
    tied = (at for at, each in enumerate(fighters) if each.count == count)
    ahead = max(takewhile(lambda at: not slower[at], tied), default=-1)
    place = next((at for at in range(ahead + 1, len(fighters)) if slower[at]), len(fighters))
    follows = fighters[place - 1].next_place if place else None
    fighters.insert(place, Fighter(name=who.name, count=count, next_place=follows))
    draft.change(fight=fight.but(fighters=tuple(fighters)))


def settle(draft: Draft) -> None:
    """After any action: end what can no longer last, and move on if the slot is used up or its owner is out."""
    grips.loosen(draft)
    if not draft.table.fight:
        return
    _drop_aims(draft)
    fight = draft.table.fight
    order = fight.order(draft.table.characters, draft.rules)
    if fight.slot is None:
        slot = order[0][1] if order else None
    else:
        # The place in the round is found before anyone is struck off, so a leaver neither skips nor repeats a slot.
        here = fight.position(fight.slot, draft.rules)
        slot = next((each for at, each in order if at > here or (at == here and not draft.slot)), None)
        if slot is None:
            fight = _next_round(draft, fight)
            slot = next((each for _, each in fight.order(draft.table.characters, draft.rules)), None)
    present = {who.name for who in draft.table.characters if not who.state.away}
    draft.change(fight=fight.but(slot=slot, fighters=tuple(each for each in fight.fighters if each.name in present)))


def _drop_aims(draft: Draft) -> None:
    for fighter in draft.table.fight.fighters if draft.table.fight else ():
        if fighter.aim and (who := draft.table.find(fighter.name)):
            target, rules = draft.table.find(fighter.aim.target), draft.rules
            has_bow = any(reach_of(each, rules) is Reach.BOW for each in who.wielded)
            if not (has_bow and is_awake(who, rules) and not who.state.grip and target and not target.state.away):
                draft.change_fighter(who.name, aim=None)
                draft.say(f"{who.name} loses the aimed shot", who)


def _next_round(draft: Draft, fight: Fight) -> Fight:
    pass_rounds(draft, 1)
    grips.loosen(draft)
    draft.announce(f"Round {fight.round + 1}")
    fighters = []
    for fighter in sorted(fight.fighters, key=lambda each: each.next_place or 0):
        count, who = fighter.count if fighter.next_count is None else fighter.next_count, draft.table.find(fighter.name)
        if draft.rules.rulings.initiative_each_round and fighter.next_count is None and who and not who.state.away:
            count = roll_initiative(draft, who)
        fighters.append(Fighter(name=fighter.name, count=count, lost_attack=fighter.lost_attack))
    return Fight(round=fight.round + 1, fighters=tuple(fighters))
