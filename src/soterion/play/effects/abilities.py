"""Playing the steps of an ability, a trigger or a trap (E4, E5)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from soterion import limits
from soterion.dice.notation import parse
from soterion.errors import Refusal
from soterion.play.draft.draft import Draft
from soterion.play.effects.wounds import update_character, wound
from soterion.play.map.reach import find_positions
from soterion.play.state.checks import Asked, CheckParameters, Pending
from soterion.play.state.fight import Due, Slot
from soterion.rules.abilities.conditions import apply_condition, condition_of, find_condition, remove_condition
from soterion.rules.abilities.rolls import Casting
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import healed, vitals
from soterion.rules.combat.attacks import Circumstances, Positions
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.schema.steps import (
    AttackStep,
    CheckStep,
    ConditionStep,
    DamageStep,
    HealStep,
    LiftStep,
    Resistance,
    ResistStep,
    RollingStep,
    Step,
    Steps,
    amount_of,
)
from soterion.rules.terms import Breakdown


def lay_condition(draft: Draft, who: Character, step: ConditionStep, *, replace: bool = False) -> None:
    condition = condition_of(step, draft.book, turn_gone=_has_had_turn(draft, who))
    under = apply_condition(who, condition, draft.book, replace=replace)
    if len(under.state.conditions) > limits.CONDITIONS:
        raise Refusal(f"{who.name} already has {limits.CONDITIONS} conditions, which is the limit")
    now = draft.put(under).state.conditions[-1]
    draft.say(f"{who.name} is under {now.described}", who, vague=f"{who.name} is under {now.name}")


def _has_had_turn(draft: Draft, who: Character) -> bool:
    """Return whether the character's action slot in this round is over, or is being played."""
    fight, action = draft.table.fight, Slot(actor=who.id)
    if not (fight and fight.slot and fight.fighter(who.id)) or draft.between_rounds:
        return False
    if draft.slot == action:
        return True
    owed = Due(round=fight.round, slot=action) in fight.postponed
    return not owed and fight.position(action, draft.rules) < fight.position(fight.slot, draft.rules)


class AbilityRun:
    """An ability or trap being played, and what it has done so far. A trap has no `user`."""

    def __init__(self, draft: Draft, name: str, user: Character | None, how: Circumstances | None = None) -> None:
        self.draft, self._user_id = draft, user.id if user else None
        places = find_positions(draft, user) if user and how else Positions()
        self.casting = Casting(name, draft.rules, how or Circumstances(), draft.surprised, places)
        self.damage: dict[str, int] = {}
        """The damage dealt so far, by the id of the character who took it."""
        self.healed: dict[str, int] = {}
        self.laid: set[str] = set()
        self.waiting = False
        """A target has been asked to resist."""

    @property
    def user(self) -> Character | None:
        return self.draft.table.find(self._user_id)

    def run(self, steps: Steps, targets: Sequence[Character]) -> None:
        for step in steps:
            user = self.user
            aimed_at = [user] if step.on == "self" and user else targets
            if isinstance(step, CheckStep):
                assert user, "a trap makes no checks"
                trying = self.casting.check(step, user)
                self._run_branch(step, trying.won_by(self.draft.roll(trying)), targets)
            elif living := [who.id for who in aimed_at if not self.draft.table[who.id].state.dead]:
                amount = self._roll_amount(step, user or aimed_at[0])
                for each in living:
                    self._apply(step, self.draft.table[each], amount, targets if step.on == "self" else None)

    def resume(self, pending: Pending, who: Character) -> None:
        self._apply(pending.step, who, pending.amount, None, may_wait=False)

    def _roll_amount(self, step: Step, roller: Character) -> int:
        notation = parse(amount_of(step) or "0")
        if not notation.dice:
            return max(0, notation.bonus)
        rolled = notation.roll(self.draft.dice_for(roller), f"{self.casting.name}'s {notation}")
        self.draft.say(f"{self.casting.name} rolls {notation} ({rolled}): {rolled.total}", roller, vague="")
        return max(0, rolled.total)

    def _apply(
        self, step: Step, who: Character, amount: int, targets: Sequence[Character] | None, *, may_wait: bool = True
    ) -> None:
        """Apply one step to one character. Its branches go on with `targets`, or else with that character."""
        draft, user = self.draft, self.user
        resistance = step if isinstance(step, ResistStep) else step.halved_by if isinstance(step, DamageStep) else None
        resisted = False
        if resistance:
            resisting = self.casting.resistance(resistance, user, who)
            if resisting.foregone is False:
                draft.say(f"{who.name} is in no state to resist", who)
            elif may_wait and self._must_ask(who):
                self._ask(who, step, resistance, amount)
                return
            else:
                resisted = resisting.won_by(draft.roll(resisting))
        if isinstance(step, ResistStep):
            if resisted and not step.success:
                draft.say(f"{who.name} shakes off {self.casting.name}", who, *filter(None, [user]))
            self._run_branch(step, resisted, targets or [who])
        elif isinstance(step, AttackStep):
            assert user, "a trap makes no attacks"
            strike = self.casting.strike(step, user, who, amount)
            roll = draft.roll(strike.contest)
            if (hit := strike.contest.won_by(roll)) and step.damage is not None:
                self._wound(who, strike.damage.terms(strike.contest.margin(roll)), user)
            self._run_branch(step, hit, targets or [who])
        elif isinstance(step, DamageStep):
            self._wound(who, self.casting.damage(step, who, amount, halved=resisted), user)
        elif isinstance(step, HealStep):
            self._heal(who, amount)
        elif isinstance(step, ConditionStep):
            lay_condition(draft, who, step)
            self.laid.add(who.id)
        elif isinstance(step, LiftStep) and (old := find_condition(who, step.lift, draft.book)):
            draft.put(remove_condition(who, old))
            draft.say(f"{who.name} is free of {old.name}", who)

    def _run_branch(self, step: RollingStep, success: bool, targets: Sequence[Character]) -> None:
        with conditionally(self.draft):
            self.run(step.success if success else step.failure, targets)

    def _wound(self, who: Character, terms: Breakdown, by: Character | None) -> None:
        self.damage[who.id] = self.damage.get(who.id, 0) + wound(self.draft, who.id, terms, by=by)

    def _heal(self, who: Character, amount: int) -> None:
        rules = self.draft.rules
        mended = healed(who, rules, pool=amount)
        gain = vitals(mended, rules).health - vitals(who, rules).health
        self.healed[who.id] = self.healed.get(who.id, 0) + gain
        self.draft.say(f"{who.name} regains {gain} Health", who, vague=f"{who.name} is healed")
        update_character(self.draft, mended)

    def _must_ask(self, who: Character) -> bool:
        """Return whether to wait for the character's player to roll to resist, instead of rolling for them."""
        draft = self.draft
        if not draft.dice or draft.secret or not who.in_party or who.hidden:
            return False
        return draft.dice.must_ask(who) or (
            draft.players_roll_to_resist and (draft.seat != who.id if draft.seat else not draft.dice.any_typed)
        )

    def _ask(self, who: Character, step: Step, resistance: Resistance, amount: int) -> None:
        name, attribute, user = self.casting.name, ATTRIBUTES.get(resistance.resist), self.user
        what = "something unseen" if user and self.draft.is_unseen(user) else name
        check = CheckParameters(
            attribute=attribute, skill=None if attribute else resistance.resist, purpose=f"To resist {what}"
        )
        pending = Pending(source=name, user=self._user_id, step=step, amount=amount)
        self.draft.change(asks=(*self.draft.table.asks, Asked(actor=who.id, check=check, resisting=pending)))
        self.draft.say(f"{who.name} must resist {what}", who)
        self.waiting = True


@contextmanager
def conditionally(draft: Draft) -> Iterator[None]:
    """Mark the dice rolled in this block as depending on the outcome of an earlier roll."""
    if not draft.dice:
        yield
        return
    was, draft.dice.conditional = draft.dice.conditional, True
    yield
    draft.dice.conditional = was
