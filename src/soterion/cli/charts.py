"""Printing bar charts."""

from fractions import Fraction

from soterion.cli.breakdowns import show_table
from soterion.cli.output import draw_bar, say
from soterion.dice.odds import percent
from soterion.forecast.odds_charts import Chart
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Category


def show_chart(chart: Chart) -> None:
    say((chart.title, "bold"))
    top = chart.top
    rows = [
        (f"{'►' if each.marked else ' '} {each.label}", each.text, draw_bar(each.value / top, 24), each.note)
        for each in chart.bars
    ]
    show_table((), rows, ("cyan" if each.marked else "" for each in chart.bars))
    if chart.note:
        say(chart.note)


def show_chances(chances: dict[int, list[Fraction]], rules: Ruleset) -> None:
    heads = ("Bonus", *(f"{each.label} {rules.book.ladder[each]}" for each in Category))
    rows = [(f"{bonus:+}", *(f"{percent(it):>4} {draw_bar(it, 5)}" for it in row)) for bonus, row in chances.items()]
    show_table(heads, rows)
