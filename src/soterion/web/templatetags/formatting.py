"""How numbers and short lists are written in pages."""

from collections.abc import Iterator
from fractions import Fraction

from django.template import Library

from soterion.dice.odds import percent
from soterion.forecast.odds_charts import Chart
from soterion.forecast.results import Estimate
from soterion.formats.reports.sheet import WeaponRow
from soterion.rules.abilities.odds import Outlook
from soterion.rules.combat.slots import SlotKind
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.fields import decimal

_ORIGINS = {"book*": "book excerpt", "derived": "worked out", "table": "this table"}

register = Library()
register.filter("percent", percent)
register.filter("decimal", decimal)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@register.filter
def plain(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def tenths(number: Fraction) -> str:
    return f"{float(number):.1f}"


@register.filter
def outcomes(likely: Outlook) -> list[tuple[str, Fraction]]:
    """List the outcomes and their chances. In a template, `.items` would add an outcome called "items"."""
    return list(likely.outcomes.items())


@register.filter
def share(part: Fraction | float, whole: Fraction | int = 1) -> str:
    """Return a bar's length, from 0 to 100."""
    return f"{max(0, min(100, float(100 * part / (whole or 1)))):.1f}"


@register.filter
def words(key: str) -> str:
    return key.replace("-", " ").capitalize()


@register.filter
def origin_words(origin: str) -> str:
    return _ORIGINS.get(origin, origin)


@register.filter
def slot_words(kind: str) -> str:
    return SlotKind(kind).words


@register.filter
def columns(chart: Chart) -> Iterator[dict[str, object]]:
    """Lay out the bars, in percent of the picture. Every fifth is labelled, and so is the first that is marked."""
    step, first = 96 / len(chart.bars), next((at for at, bar in enumerate(chart.bars) if bar.marked), -9)
    top = chart.top
    for at, bar in enumerate(chart.bars):
        height = max(0.8 if bar.value else 0, 76 * float(bar.value / top))
        sizes = {"x": 2 + at * step, "middle": 2 + (at + 0.43) * step, "width": 0.86 * step, "y": 78 - height}
        yield {name: f"{size:.2f}" for name, size in (sizes | {"height": height}).items()} | {
            "bar": bar,
            "first_marked": at == first,
            "labelled": at == first or (at % 5 == 0 and abs(at - first) > 2),
        }


@register.filter
def plus_minus(estimate: Estimate) -> str:
    return estimate.margin


@register.filter
def whole_percent(estimate: Estimate) -> str:
    return estimate.format_percent(0)


@register.filter
def times(count: int) -> str:
    return "" if count == 1 else f" ×{count}"


@register.filter
def counted(goods: list[tuple[str, int]]) -> str:
    return ", ".join(name + times(count) for name, count in goods)


@register.filter
def piece_names(suit: Suit) -> str:
    return ", ".join(armor.name for armor, _ in suit.worn)


@register.filter
def weapon_note(row: WeaponRow) -> str:
    uncounted = "shots not counted" if row.weapon.ammunition else ""
    left = uncounted if row.shots is None else f"{row.shots} left"
    maker = row.weapon.maker and f"made by {row.weapon.maker}"
    damage = f"damage {row.weapon.damage}"
    if row.damage != row.weapon.damage:
        damage += f" ({row.damage} with bonuses)".replace("-", "−")
    return ", ".join(filter(None, (damage, row.weapon.place, left, maker)))


@register.filter
def piece_word(armor_id: str) -> str:
    return armor_id.partition("/")[2].replace("-", " ")
