"""Previewing a form: its action is tried with no dice, which gives the title, odds, warning and first die to type."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from soterion.dice.sources import DiceWanted, SeededDice
from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal
from soterion.forecast.odds_charts import Chart, roll_chart
from soterion.play.actions import read_action
from soterion.play.actions.base import Action, Move
from soterion.play.actions.combat.attack import Attack
from soterion.play.actions.combat.turns import StartFight
from soterion.play.actions.combat.use_ability import Use
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import Odds, odds
from soterion.play.state.table import Table
from soterion.rules.checks.contests import Challenge
from soterion.rules.schema.book import Book
from soterion.web.forms.inputs import read_answers

_DICE = ("dice", "roll_rest")


@dataclass(frozen=True)
class Preview:
    odds: Odds | None = None
    first_die: DiceWanted | None = None
    rolls: bool = False
    warning: str = ""
    overruled: bool = False
    """The other fields show what would happen if the Narrator overruled the warning."""
    use: str = ""
    """The title for an ability. The title of its first roll will not do, since that roll may be a target's."""
    without_odds: bool = False
    """The odds are missing for some of the ability's targets."""

    @property
    def title(self) -> str:
        return self.use or (self.odds.title if self.odds else "")

    @property
    def chart(self) -> Chart | None:
        return roll_chart(self.odds.needed, self.odds.extra) if self.odds and self.odds.needed is not None else None


def is_a_roll(action: type[Action]) -> bool:
    """Return whether the action's form is laid out for a roll, even before it is filled in."""
    return issubclass(action, Move) and issubclass(action, Challenge)


def preview(table: Table, book: Book, seat: str | None, sent: QueryDict, *, usually_rolls: bool) -> Preview:
    """Preview the action in a form. An incomplete form gives no odds and no warning."""
    try:
        action = read_action({key: value for key, value in read_answers(sent).items() if key not in _DICE}, book)
        try:
            return _try_action(table, action, book, seat)
        except RuleRefusal as refusal:
            if seat:
                raise
            return replace(_try_action(table, action.but(force=True), book, seat), warning=str(refusal), overruled=True)
    except (Refusal, Forbidden) as refusal:
        return Preview(rolls=usually_rolls, warning=str(refusal))
    except BadInput:
        return Preview(rolls=usually_rolls)


def _try_action(table: Table, action: Action, book: Book, seat: str | None) -> Preview:
    found = Preview(odds(table, action, book, seat), warning="" if seat else _warn_of_one_side(table, action))
    if isinstance(action, Attack) and found.odds:
        # Against closed numbers the odds name nobody, but this is the foe that the player chose.
        target = table.find(action.target)
        against = f" against {target.name if target else action.target}"
        if " against " not in found.odds.title:
            found = replace(found, odds=replace(found.odds, title=found.odds.title + against))
    if isinstance(action, Use) and found.odds:
        user, named = table.find(action.actor), len(action.targets) + bool(action.target)
        use = f"{user.name if user else action.actor}: {book.indexes.abilities.find(action.ability).name}"
        found = replace(found, use=use, without_odds=len(found.odds.outlooks) < max(1, named))
    try:
        decide(table, action.but(dice=()), book, SeededDice(0), seat, careful=True)
    except DiceWanted as wanted:
        return replace(found, first_die=wanted, rolls=True)
    return found


def _warn_of_one_side(table: Table, action: Action) -> str:
    fighting = set(action.participants) if isinstance(action, StartFight) else set()
    sides = {who.side for who in table.characters if {who.id, who.name} & fighting}
    if len(sides) != 1:
        return ""
    if any(not (who.side in sides or who.hidden or who.state.away or who.state.dead) for who in table.characters):
        return "Those ticked are all on one side. Under “Who fights”, also tick whoever stands against them."
    return "These are all on one side. Reveal an encounter or add foes, now or once the fight is on."
