"""Triggered abilities, which run by themselves (E5). One never sets off another."""

from soterion.play.draft.draft import Draft
from soterion.play.effects.abilities import AbilityRun, conditionally
from soterion.play.state.events import Rolled
from soterion.rules.abilities.triggers import hit_triggers, triggers
from soterion.rules.characters.gifts import Known, pay_for_ability, shortfall
from soterion.rules.combat.attacks import Strike


def run_hit_triggers(draft: Draft, strike: Strike, margin: int) -> int:
    """Run the abilities that a weapon's hit triggers, and return their damage to its target."""
    attacker, target, weapon = strike.contest.actor_id, strike.contest.opponent_id, strike.weapon
    if not (draft.book.abilities and target and weapon):
        return 0
    damage = run_triggers(draft, attacker, hit_triggers(draft.table[attacker], weapon, draft.rules, margin), target)
    if strike.melee:
        run_triggers(draft, target, triggers(draft.table[target], "struck", draft.rules), attacker)
    return damage


def run_triggers(draft: Draft, owner: str, set_off: list[Known], target: str) -> int:
    """Run the triggered abilities that the owner can pay for, and return their damage to the target."""
    damage = 0
    for known in set_off:
        who = draft.table[owner]
        if not shortfall(who, known.ability, draft.book):
            before, told = draft.table, len(draft.told)
            draft.put(pay_for_ability(who, known))
            draft.say(f"{who.name}'s {known.ability.name} takes effect", who)
            running = AbilityRun(draft, known.ability.name, who)
            with conditionally(draft):
                running.run(known.ability.steps, [draft.table[target]])
            if draft.table == before and not any(isinstance(each, Rolled) for each in draft.told[told:]):
                del draft.told[told:]  # such as healing with no wound, round after round
            damage += running.damage.get(target, 0)
    return damage
