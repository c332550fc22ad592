"""Printing to the terminal. Text is never read as markup, and control characters are removed from it."""

import json
import re
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import ParamSpec

import typer

from soterion.errors import BadInput, Refusal, Unavailable

P = ParamSpec("P")
Piece = str | tuple[str, str]  # Text, or text and its Rich style.

# Control characters, line separators, marks that reorder the text after them, and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def sanitize(text: str) -> str:
    return _UNSAFE.sub(lambda sign: " " if sign[0] in "\t\n\r" else "\ufffd", text)


def say(*pieces: Piece) -> None:
    """Print one line. Rich is slow to load, so it is used only when a terminal will show its styles."""
    styled = [(sanitize(piece), "") if isinstance(piece, str) else (sanitize(piece[0]), piece[1]) for piece in pieces]
    if sys.stdout.isatty() and any(style for _, style in styled):
        from rich.console import Console
        from rich.text import Text

        Console(markup=False, emoji=False, highlight=False, soft_wrap=True).print(Text.assemble(*styled))
    else:
        print("".join(text for text, _ in styled))


def say_json(document: object) -> None:
    print(json.dumps(document))


def complain(message: str) -> None:
    for line in message.split("\n"):
        print(sanitize(line), file=sys.stderr)


def draw_bar(share: Fraction | float, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def format_fraction(chance: Fraction) -> str:
    """Write a chance as a fraction, with a denominator even if it is 0 or 1."""
    return f"{chance.numerator}/{chance.denominator}"


def format_examples(*commands: str) -> str:
    """Return the end of a help page. The \\b keeps its lines from being joined."""
    return "\n  ".join(["\b\nExamples:", *commands])


def report_errors(command: Callable[P, None]) -> Callable[P, None]:
    """Wrap a command, so that bad input prints its message and exits with 2, and a refusal with 1."""

    @wraps(command)
    def run(*args: P.args, **options: P.kwargs) -> None:
        try:
            command(*args, **options)
        except (BadInput, Unavailable) as fault:
            complain(str(fault))
            raise typer.Exit(2) from None
        except Refusal as refusal:
            if options.get("as_json"):
                say_json({"refused": str(refusal)})
            else:
                complain(f"refused: {refusal}")
            raise typer.Exit(1) from None

    return run
