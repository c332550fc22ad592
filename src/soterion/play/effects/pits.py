"""Falling into a pit, and climbing out (G12)."""

from soterion.dice.notation import parse
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.wounds import wound
from soterion.play.views.ground import count_feet_to_climb, find_patch
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act
from soterion.rules.checks.difficulty import Step
from soterion.rules.combat.attacks import soak
from soterion.rules.combat.distances import distance
from soterion.rules.schema.enums import Origin
from soterion.rules.terms import Breakdown, Term

_FEET_A_ROLL = 10
_ROPE = "rope"


def require_out_of_pit(draft: Draft, who: Character) -> None:
    left = count_feet_to_climb(draft.table.map, who.id)
    draft.require(not left, f"{who.name} is in a pit, with {left} ft to climb; make a Climb check")


def fall_into_pit(draft: Draft, who: Character, depth: int) -> None:
    draft.put_map(draft.map().with_token(who.id, climb_ft=depth))
    draft.say(f"{who.name} falls {depth} ft into a pit", who, fell_ft=depth)
    if depth < _FEET_A_ROLL or who.state.dead:
        return
    rules, dice = draft.rules, draft.dice_for(who)
    notation = parse(rules.rulings.fall_dice)
    rolls = [max(0, notation.roll(dice, f"the fall's {notation}").total) for _ in range(depth // _FEET_A_ROLL)]
    label = f"A fall of {depth} ft, {notation} for each {_FEET_A_ROLL} ({', '.join(map(str, rolls))})"
    soaked = max(-sum(rolls), soak(who, rules).total) if rules.rulings.armor_soaks_falls else 0
    terms = Breakdown((Term(label, sum(rolls), Origin.RULING, "G12"),))
    terms += Breakdown.of(Term(f"{who.name}'s armor", soaked, Origin.RULING, "G12"))
    draft.say("", who, vague="", damage=wound(draft, who.id, terms))


def list_rope_steps(draft: Draft, who: Character) -> list[Step]:
    """Return the difficulty step for a rope, if an ally within reach and outside any pit carries one."""
    table, rules, here = draft.table, draft.rules, draft.table.at(who)
    if not (here and count_feet_to_climb(table.map, who.id)):
        return []
    for friend in table.characters:
        there = table.at(friend)
        if not there or friend.side != who.side or friend.state.away or count_feet_to_climb(table.map, friend.id):
            continue
        near = distance(who, here, friend, there, rules) <= rules.rulings.touch_reach_ft
        able = can_act(friend, rules) and (draft.is_unseen(who) or not draft.is_unseen(friend))
        has_rope = any(item.name == _ROPE and item.quantity for item in friend.gear)
        if near and able and has_rope and not draft.map().obstacles.blocks(here, there):
            return [Step(f"{friend.name}'s rope", -rules.rulings.rope_steps, Origin.RULING, "G12")]
    return []


def climb_pit(draft: Draft, who: Character, feet: int, went: str) -> None:
    """Move a character up their pit by the feet of a Climb check. `went` describes the climb for the log."""
    ground = draft.map()
    patch = find_patch(ground, ground.tokens[who.id].at)
    assert patch, "the climber is in a pit"
    if draft.secret and not draft.is_unseen(who):
        # Players see how far up a token is, so a secret roll cannot move it.
        text = f"{who.name} {went}, which does not count in a pit while the roll is secret"
        draft.say(text, audience=Readers.NARRATOR, feet=feet)
        return
    left = min(max(count_feet_to_climb(ground, who.id) - feet, 0), patch.depth)
    draft.put_map(ground.with_token(who.id, climb_ft=left))
    where = f"and has {left} ft of the pit to go" if left else "and is out of the pit"
    draft.say(f"{who.name} {went}, {where}", who, feet=feet, climbed_ft=patch.depth - left, at_top=not left)
