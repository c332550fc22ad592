"""How numbers are written in pages."""

from fractions import Fraction

from django.template import Library

from soterion.dice.odds import percent
from soterion.rules.fields import decimal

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
def share(part: Fraction | int, whole: int = 1) -> str:
    """A bar's length, from 0 to 100."""
    return f"{max(0, min(100, float(100 * part / (whole or 1)))):.1f}"


@register.filter
def words(key: str) -> str:
    return key.replace("-", " ").capitalize()
