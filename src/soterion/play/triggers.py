"""Abilities that run by themselves (E5). What one does sets off no other."""

from soterion.play.draft import Draft
from soterion.play.events import Rolled
from soterion.play.steps import Running, conditionally
from soterion.play.wounds import pass_rounds
from soterion.rules.abilities.triggers import hit_triggers, triggers
from soterion.rules.characters.gifts import Known, paid, shortfall
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.attacks import Strike

ROUNDS_OF_A_WAIT = 20
"""Round-end abilities run only in the first rounds of a wait, which may last for millions."""


def after_a_hit(draft: Draft, strike: Strike, margin: int) -> int:
    """Runs what a weapon's hit sets off, and gives the further damage to its target."""
    attacker, target, weapon = strike.contest.actor_id, strike.contest.opponent_id, strike.weapon
    if not (draft.book.abilities and target and weapon):
        return 0
    damage = _run(draft, attacker, hit_triggers(draft.table[attacker], weapon, draft.rules, margin), target)
    if strike.melee:
        _run(draft, target, triggers(draft.table[target], "struck", draft.rules), attacker)
    return damage


def end_rounds(draft: Draft, rounds: int) -> None:
    """The clock, bleeding and conditions, then the abilities that run as a round ends."""
    draft.change(clock=draft.table.clock.after(rounds))
    owners = [
        who.id for who in draft.table.characters if draft.book.abilities and triggers(who, "round-end", draft.rules)
    ]
    one_by_one = min(rounds, ROUNDS_OF_A_WAIT) if owners else 0
    draft.between_rounds = True
    for _ in range(one_by_one):
        pass_rounds(draft, 1)
        for owner in owners:
            if is_awake(who := draft.table[owner], draft.rules) and not who.state.away:
                _run(draft, owner, triggers(who, "round-end", draft.rules), owner)
    pass_rounds(draft, rounds - one_by_one)
    draft.between_rounds = False


def _run(draft: Draft, owner: str, set_off: list[Known], target: str) -> int:
    damage = 0
    for known in set_off:
        who = draft.table[owner]
        if not shortfall(who, known.ability, draft.book):
            before, told = draft.table, len(draft.told)
            draft.put(paid(who, known))
            draft.say(f"{who.name}'s {known.ability.name} takes effect", who)
            running = Running(draft, known.ability.name, who)
            with conditionally(draft):
                running.run(known.ability.steps, [draft.table[target]])
            if draft.table == before and not any(isinstance(each, Rolled) for each in draft.told[told:]):
                del draft.told[told:]  # such as healing with no wound, round after round
            damage += running.damage.get(target, 0)
    return damage
