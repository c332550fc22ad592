"""Writes docs/reference/limits.md from `soterion.limits`."""

from pathlib import Path

from soterion import limits

TEMPLATE = Path(__file__).with_name("limits_template.md")
PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference" / "limits.md"


def page():
    return TEMPLATE.read_text("utf-8").format_map(vars(limits))
