"""Seeing through a disguise, and taking one off (S7)."""

from dataclasses import replace
from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action, Menu, Move
from soterion.play.actions.finding import find_other
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.checks.skills import disguise_margin, disguise_row, observer_base, observer_row
from soterion.rules.schema.content import Situation
from soterion.rules.schema.enums import Attribute, Category, Origin
from soterion.rules.schema.lookups import Who
from soterion.rules.terms import Breakdown, Term


class SeeThrough(Move, Challenge):
    """A suspicious observer tests a disguise. The difficulty is how well the observer knows the face."""

    do: Literal["see-through"] = "see-through"
    target: Who

    menu = Menu.CHECKS
    situations_from = "disguise"

    @staticmethod
    def rolled_against(situation: Situation) -> Situation:
        return observer_row(situation)

    def perform(self, draft: Draft, who: Character) -> None:
        rules, target = draft.rules, find_other(draft, who, self.target)
        skill, disguise = draft.book.skills["disguise"], target.state.disguise
        usual = disguise_row(disguise, skill, rules) if disguise else Category.AVERAGE
        # A disguise stores only its target number, which several situations may share, so none is named.
        unnamed = usual.but(name="By the disguise's difficulty") if isinstance(usual, Situation) else usual
        base = self.base(unnamed, skill, rules)
        number = self.target_number(observer_base(base), rules)
        if not draft.seat:
            draft.require(disguise, f"{target.name} has made no Disguise check")
        # A player always rolls and never sees the number, so that a look goes the same way with or without a disguise.
        known = not draft.seat and target.in_party and disguise and disguise == target.state.believed.disguise
        foregone = None if disguise else False
        if disguise:
            margin = disguise_margin(disguise, base, rules)
            quality = Term("The disguise's margin", margin * rules.rulings.disguise_adds_margin, Origin.FRAGMENT, "S7")
            number += Breakdown.of(quality)
            if rules.rulings.failed_disguise_is_obvious and (margin < 0 or disguise.fumble):
                foregone = True
                flaw = "was fumbled" if disguise.fumble else f"falls {-margin} short for this observer"
                draft.say(f"{target.name}'s disguise {flaw}, so it is obvious", audience=players_if(known))
        seen = True
        if draft.seat or not foregone:
            looking = draft.contest(who, Attribute.COGNIZANCE, number, opponent=target)
            looking = replace(looking, deed="Seeing through a disguise", foregone=foregone)
            seen = looking.won_by(draft.roll(looking, veiled=not known))
        if seen or known:
            verdict = "sees through" if seen else "is taken in by"
            draft.say(f"{who.name} {verdict} {target.name}'s disguise", who, target, seen_through=seen)
            return
        draft.say(f"{who.name} notices nothing amiss about {target.name}", who, target, seen_through=False)
        draft.say(f"{target.name} {'is in' if disguise else 'wears no'} disguise", audience=Readers.NARRATOR)


class RemoveDisguise(Action):
    """Take off a disguise."""

    do: Literal["remove-disguise"] = "remove-disguise"
    actor: Who

    label = "Take off a disguise"
    menu = Menu.CHECKS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        known = who.in_party and who.state.believed.disguise
        if not (known or (who.state.disguise and not draft.seat)):
            raise Refusal(f"{who.name} wears no disguise")
        draft.put(who.but(state=who.state.after_roll(seen=True, disguise=None)))
        draft.say(f"{who.name} takes off the disguise", who, audience=players_if(known))
