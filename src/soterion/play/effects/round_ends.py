"""The ends of rounds: bleeding, conditions and round-end abilities, in a fight, a wait or a rest (H2, E2, E5)."""

from collections.abc import Collection

from soterion.dice.notation import parse
from soterion.names import listed
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.burning import advance_clock
from soterion.play.effects.triggers import run_triggers
from soterion.play.effects.wounds import pass_rounds, update_character
from soterion.rules.abilities.triggers import triggers
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, shortfall
from soterion.rules.characters.health import healed, is_awake, run_down, vitals
from soterion.rules.schema.steps import CheckStep, HealStep, ResistStep, every_step

_PLAYED_IN_ALL = 2_000
_PLAYED_FOR_EACH = 100


def end_rounds(draft: Draft, rounds: int) -> None:
    """Move the clock on, and end so many rounds for everyone."""
    advance_clock(draft, rounds)
    RoundEnds(draft).play(rounds, [who.id for who in draft.table.characters])


class RoundEnds:
    """Plays all the ends of rounds that one action causes.

    A wait may last millions of rounds, so those that would only repeat the last one are taken together. Dice can keep
    rounds from ever repeating, so there is a limit to how many are played one by one.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        everyone = draft.table.characters if draft.book.abilities else ()
        self.owners = [who.id for who in everyone if triggers(who, "round-end", draft.rules)]
        """The ids of the characters who have a round-end ability."""
        self._allowed = {owner: max(_PLAYED_FOR_EACH, _PLAYED_IN_ALL // len(self.owners)) for owner in self.owners}

    def play(self, rounds: int, characters: Collection[str]) -> None:
        """End so many rounds for the characters with these ids. The clock is left to the caller."""
        draft, owners = self.draft, [owner for owner in self.owners if owner in characters]
        draft.between_rounds = True
        if owners and rounds:
            self._play_one_round(characters, owners)
            rounds -= 1
        pass_rounds(draft, rounds, {*characters} - {*owners})
        # A round-end ability touches only its owner, so each can be played to the end in turn.
        for owner in owners if rounds else ():
            self._play_many_rounds(owner, rounds)
        draft.between_rounds = False

    def _list_usable(self, owner: str) -> list[Known]:
        who, rules = self.draft.table[owner], self.draft.rules
        own = triggers(who, "round-end", rules) if is_awake(who, rules) and not who.state.away else []
        return [each for each in own if not shortfall(who, each.ability, rules.book)]

    def _play_one_round(self, characters: Collection[str], owners: list[str]) -> None:
        pass_rounds(self.draft, 1, characters)
        for owner in owners:
            run_triggers(self.draft, owner, self._list_usable(owner), owner)

    def _play_many_rounds(self, owner: str, rounds: int) -> None:
        """Play many rounds for one character, and log only the overall result."""
        draft = self.draft
        start, told, secret, first_used = draft.table[owner], len(draft.told), draft.secret, self._list_usable(owner)
        draft.secret, cut_short = True, False  # so that no player is asked to resist in every round
        while rounds and (usable := self._list_usable(owner)):
            if self._allowed[owner] <= 0 and rounds > 1:
                draft.put(run_down(draft.table[owner], rounds - 1))
                rounds, cut_short = 1, True
            before, dice = draft.table[owner], self._count_dice()
            self._play_one_round([owner], [owner])
            self._allowed[owner] -= 1
            rounds -= 1
            if rounds > 1 and (self._count_dice() == dice or _has_nothing_to_heal(before, usable)):
                rounds -= self._repeat(before, usable, rounds - 1)
        end = draft.table[owner]
        del draft.told[told:]
        draft.secret = secret
        self._log_overall_change(start, end, first_used)
        if cut_short:
            draft.say(
                f"{end.name}'s round-end abilities never settle, so its Health was left as it was after a time",
                audience=Readers.NARRATOR,
                aside=True,
            )
        pass_rounds(draft, rounds, {owner})

    def _count_dice(self) -> int:
        return len(self.draft.dice.rolled) if self.draft.dice else 0

    def _repeat(self, before: Character, usable: list[Known], most: int) -> int:
        """Apply the last round's result as many times as it would recur, up to `most`. Return that number."""
        now, rules = self.draft.table[before.id], self.draft.rules
        gain, conditions = before.state.wounds - now.state.wounds, now.state.conditions
        if gain < 0 or len(conditions) != len(before.state.conditions):
            return 0
        if healed(before, rules, pool=gain).having(conditions=conditions) != now:
            return 0
        # Rounds can be skipped only if each condition stayed the same or merely lost one round of its time.
        counting = [(old, new) for old, new in zip(before.state.conditions, conditions, strict=True) if old != new]
        if any(not old.rounds or new != old.but(rounds=old.rounds - 1) for old, new in counting):
            return 0
        limits = [most, *((new.rounds or 0) - 1 for _, new in counting)]
        if gain:
            limits.append((now.state.wounds - _sum_highest_healing(usable)) // gain)
        rounds = max(0, min(limits))
        later = (each if each in before.state.conditions else each.after(rounds) for each in conditions)
        self.draft.put(healed(now, rules, pool=gain * rounds).having(conditions=tuple(later)))
        return rounds

    def _log_overall_change(self, start: Character, end: Character, used: list[Known]) -> None:
        draft = self.draft
        if gain := vitals(end, draft.rules).health - vitals(start, draft.rules).health:
            causes = [each.ability.name for each in used]
            causes += [each.name for each in start.state.conditions if each.damage]
            change = f"{'regains' if gain > 0 else 'loses'} {abs(gain)} Health"
            draft.say(f"In the later rounds {end.name} {change}, with {listed(causes)}", end, vague="")
        lasting = {each.name for each in end.state.conditions}
        for each in start.state.conditions:
            if each.name not in lasting:
                draft.say(f"{end.name} is free of {each.name}", end)
        draft.put(start)
        update_character(draft, end)


def _sum_highest_healing(usable: list[Known]) -> int:
    steps = (step for each in usable for step, _ in every_step(each.ability.steps))
    return sum(max(0, parse(step.heal).highest) for step in steps if isinstance(step, HealStep))


def _has_nothing_to_heal(who: Character, usable: list[Known]) -> bool:
    """Return whether the abilities only heal and their owner is unhurt, so that their dice cannot matter."""
    steps = (step for each in usable for step, _ in every_step(each.ability.steps))
    unhurt = not who.state.wounds and not any(each.damage for each in who.state.conditions)
    return unhurt and all(isinstance(step, HealStep | CheckStep | ResistStep) for step in steps)
