"""Printing checks, odds, characters and choices as text tables."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from soterion.cli.output import Piece, say
from soterion.dice.odds import percent
from soterion.play.engine.choices import Choice
from soterion.play.engine.odds import Odds
from soterion.play.state.clock import Clock
from soterion.play.views.figures import Figure
from soterion.play.views.log import Entry, SeenRoll
from soterion.rules.equipment.common import Common
from soterion.rules.equipment.inventory import how_many
from soterion.rules.schema.enums import Origin, Status
from soterion.rules.terms import Breakdown, Term

_LABEL_WIDTH = 36
_FIRST_DICE = 3


def pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def format_origin(origin: Origin, rule: str) -> Piece:
    return f"{origin} {rule}".strip(), "yellow" if origin is Origin.RULING else "dim"


def show_terms(added: Breakdown, taken: Breakdown | None = None) -> None:
    """Print terms as a column that adds up. A term that does not count is in brackets."""
    rows: list[tuple[Term, int]] = [(term, term.value) for term in added.terms]
    rows += [(term, -term.value) for term in (taken.terms if taken else ())]
    width = max([_LABEL_WIDTH, *(cell_len(term.label) for term, _ in rows)])
    numbers = [term.format_number(value, signed=place > 0) for place, (term, value) in enumerate(rows)]
    digits = max([6, *(len(number) + 1 for number in numbers)])
    for (term, _), number in zip(rows, numbers, strict=True):
        cell = f"({number})" if term.off else f"{number} "
        line = f"  {pad(term.label, width)} {cell:>{digits}} "
        say((line, "dim" if term.off else ""), format_origin(term.origin, term.rule))


def _describe_need(needed: int, chance: Fraction) -> str:
    return f"  needs {needed} ({percent(chance)})".replace("-", "−")


def _show_check(check: SeenRoll | Odds) -> str:
    say((check.title, "bold"))
    if check.target is not None and not check.target.terms:  # it sets the number for the next roll
        show_terms(check.bonus or Breakdown())
        return ""
    show_terms(check.target or Breakdown(), check.bonus)
    return "" if check.needed is None or check.chance is None else _describe_need(check.needed, check.chance)


def show_odds(odds: Odds) -> None:
    say((_show_check(odds), "bold"), f"     exactly {odds.chance}")


def show_entry(entry: Entry) -> None:
    for line in entry.lines:
        if isinstance(line, SeenRoll):
            needs, dice = _show_check(line), ""
            if roll := line.roll:
                groups = (roll.faces[:_FIRST_DICE], roll.faces[_FIRST_DICE:])
                dice = " + ".join(" ".join(map(str, faces)) for faces in groups if faces) + f" = {roll.total}"
            say(needs, (f"     {dice}     ", "cyan"), (line.verdict, "bold green" if line.success else "bold red"))
        else:
            say(line.text)
            show_terms(line.terms or Breakdown())
    if entry.marks:
        say((f"  ({', '.join(entry.marks)})", "yellow"))


def show_table(heads: Sequence[str], rows: Iterable[Sequence[object]], styles: Iterable[str] = ()) -> None:
    """Print aligned columns. `styles` has a Rich style for each row."""
    lines = [list(map(str, cells)) for cells in (heads, *rows) if cells]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for cells, style in zip_longest(lines, ["bold", *styles] if heads else styles):
        say(("  ".join(map(pad, cells, widths)).rstrip(), style or ""))


def show_characters(figures: Iterable[Figure]) -> None:
    rows, styles = [], []
    for who in figures:
        if known := who.numbers:
            health, core = f"{known.health}/{known.health_pool}", f"{known.core}/{known.full_core}"
            state = ", ".join(dict.fromkeys([who.status, *(["away"] if who.away else []), *who.tags]))
            rows.append((who.name, who.side, health, core, known.armor_rating, known.sheet.purse, state))
            styles.append("" if who.status is Status.STANDING else "red")
    show_table(("Character", "Side", "Health", "Core", "Armor", "Purse", "Status"), rows, styles)


def show_party(clock: Clock, common: Common) -> None:
    """Print the clock and the party's common goods, where they differ from a new table's."""
    if clock != Clock():
        say(str(clock))
    if common.purse:
        say(f"Common purse: {common.purse}")
    if goods := [f"{each.name} ×{how_many(each)}" if how_many(each) > 1 else each.name for each in common.goods]:
        say(f"Common stash: {', '.join(goods)}")


def describe_next_slot(awaited: dict[str, Any]) -> str:
    whose = f"{awaited['actor']}'s {awaited['slot'].replace('-', ' ')}" if awaited["actor"] else "nobody can act"
    return f"Next: {whose}, round {awaited['round']}"


def show_choices(choices: Iterable[Choice]) -> None:
    rows = []
    for choice in choices:
        fields, odds = choice.action.written(), choice.odds
        targets = ", ".join(dict.fromkeys(fields.get("targets") or [fields.get("target", "")]))
        needs = ("", "")
        if odds and odds.chance is not None:
            needs = (str(odds.needed).replace("-", "−"), percent(odds.chance))
        damage = "" if not odds or odds.expected_damage is None else f"{float(odds.expected_damage):.1f}"
        rows.append((choice.label, targets, *needs, damage))
    show_table(("Choice", "Target", "Needs", "Chance", "Expected damage"), rows)
