"""The odds of an action before its dice are rolled, as one viewer may see them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from soterion.dice.rolls import ExtraDice
from soterion.play.actions.base import Action
from soterion.play.actions.crafts.jobs import Craft
from soterion.play.draft.draft import Draft, Prospect
from soterion.play.engine.decide import preview
from soterion.play.state.audience import Sight
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.play.views.log import list_terms, title
from soterion.rules.abilities.odds import Outlook, TooManyWays
from soterion.rules.abilities.strike_odds import expected_damage
from soterion.rules.checks.skills import opposed_chance
from soterion.rules.equipment import crafting
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.terms import Breakdown


@dataclass(frozen=True, slots=True)
class Odds:
    """The odds of an action's first check. If the viewer may not see the target number, only the bonus is given."""

    title: str
    deed: str
    bonus: Breakdown
    target: Breakdown | None = None
    """The terms of the target number."""
    needed: int | None = None
    """The total that the dice must reach."""
    chance: Fraction | None = None
    expected_damage: Fraction | None = None
    """The mean over all the action's strikes and the effects of their hits, against each target as it is now."""
    extra: ExtraDice = ExtraDice.ONCE
    opposed_by: Breakdown | None = None
    """In an opposed check, the bonus of the roll that will set the target number. `target` is then None."""
    outlooks: tuple[tuple[str, Outlook], ...] = ()
    """For an ability, what it is likely to do to each target whose numbers the viewer may know."""
    walk_ft: int = 0
    """How far the actor walks first, to get within reach."""
    materials_copper: int | None = None
    """For a `craft` action, what the job's materials cost. The odds are those of the check that ends it."""
    days: int | None = None
    """For a `craft` action, the days of work."""

    def fields(self) -> replies.Odds:
        """Return the odds as JSON has them.

        >>> game.odds({"do": "attack", "actor": "Maren", "target": "Guard"}).fields()["needed"]
        4
        """
        found: replies.Odds = {"title": self.title, "bonus": self.bonus.total, "bonus_terms": list_terms(self.bonus)}
        if self.target is not None:
            found |= {"target_number": self.target.total, "target_terms": list_terms(self.target)}
            found |= {"needed": self.needed, "chance": str(self.chance)}
        if self.opposed_by is not None:
            found |= {"opposed_by": list_terms(self.opposed_by), "chance": str(self.chance)}
        if self.expected_damage is not None:
            found["expected_damage"] = str(self.expected_damage)
        if self.outlooks:
            found["targets"] = {name: _describe_outlook(each) for name, each in self.outlooks}
        if self.walk_ft:
            found["walk_ft"] = self.walk_ft
        if self.days is not None and self.materials_copper is not None:
            found |= {"materials_copper": self.materials_copper, "days": self.days}
        return found


def _describe_outlook(outlook: Outlook) -> replies.Outlook:
    chances = {label: str(chance) for label, chance in outlook.outcomes.items()}
    return {"expected_damage": str(outlook.damage), "expected_healing": str(outlook.healing), "chances": chances}


def odds(table: Table, action: Action, book: Book, seat: str | None = None) -> Odds | None:
    """Return the odds of an action's first check, or None if it has none. It raises whatever `decide` would."""
    prospects = preview(table, action, book, seat)
    if isinstance(action, Craft):
        return _assess_job(action, Draft(table, book, None, seat=seat, force=action.force))
    return assess_prospects(prospects, Ruleset(book, table.rulings), narrator=seat is None)


def _assess_job(action: Craft, draft: Draft) -> Odds:
    who = draft.who(action.actor)
    job = action.plan(draft, who)
    check = crafting.build_check(who, job, draft.rules)
    found = Odds(title(check), check.deed, check.bonus, check.target, check.needed, check.chance, extra=check.extra)
    return replace(found, materials_copper=job.materials.copper, days=job.days)


def assess_prospects(prospects: list[Prospect], rules: Ruleset, *, narrator: bool) -> Odds | None:
    found = _assess_first_roll(prospects, rules, narrator=narrator)
    return replace(found, walk_ft=prospects[0].walk_ft) if found and prospects[0].walk_ft else found


def _assess_first_roll(prospects: list[Prospect], rules: Ruleset, *, narrator: bool) -> Odds | None:
    if not prospects or not (narrator or prospects[0].sight in (Sight.ALL, Sight.OWN)):
        return None
    first = prospects[0].contest
    if not narrator and any(each.sight is not Sight.ALL for each in prospects):
        return Odds(title(first, opponent_seen=False), first.deed, first.bonus)
    build = partial(Odds, title(first), first.deed, first.bonus, extra=first.extra)
    if (outlooks := prospects[0].outlooks) is not None:
        damage = sum((each.damage for _, each in outlooks), Fraction(0)) or None
        if not first.target.terms:
            return build(expected_damage=damage, outlooks=outlooks)
    elif setting := prospects[0].opposed:
        return build(chance=opposed_chance(first, setting, rules), opposed_by=setting.bonus)
    else:
        damage = _estimate_damage(prospects, rules)
    return build(first.show_target(narrator=narrator), first.needed, first.chance, damage, outlooks=outlooks or ())


def _estimate_damage(prospects: list[Prospect], rules: Ruleset) -> Fraction | None:
    strikes = [each.strike for each in prospects if each.strike]
    try:
        return expected_damage(strikes, rules) if strikes else None
    except TooManyWays:
        return None
