"""`rules`."""

import textwrap
from typing import Annotated

import typer

from soterion.cli.options import AsJson, PackFiles, chosen_rules, starting
from soterion.cli.output import say, say_json

_SHOWN_IN_FULL = 8


def _names(incomplete: str) -> list[str]:
    from soterion.formats.reference import records
    from soterion.packs.loading import built_in

    return starting(incomplete, (record.id for record in records(built_in())))


def rules(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="A name, or part of one.", autocompletion=_names)
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="Only skill, armor, armor-piece, weapon, gear, race, tier, creature or ruling.",
        ),
    ] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Look up a skill, armor, weapon, race, tier or ruling.

    With no name, list them all.
    """
    from soterion.cli.breakdowns import origin_mark, padded
    from soterion.formats.reference import KINDS, search

    found = search(chosen_rules(packs).book, " ".join(name or ()), kind)
    if as_json:
        say_json({"records": [record.fields() for record in found]})
    elif len(found) > _SHOWN_IN_FULL:
        for each in KINDS:
            if ids := [record.id for record in found if record.kind == each]:
                say((f"{each.capitalize()} ({len(ids)})", "bold"))
                for line in textwrap.wrap(", ".join(ids), 78, break_on_hyphens=False):
                    say("  ", line)
    else:
        for place, record in enumerate(found):
            if place:
                say()
            say((record.name, "bold"), f" ({record.kind})  ", origin_mark(record.origin, record.rule))
            width = max((len(fact.label) for fact in record.facts), default=0)
            for fact in record.facts:
                own = ("  ", origin_mark(fact.origin, "")) if fact.origin and fact.origin != record.origin else ()
                say((f"  {padded(fact.label, width)}  ", "cyan"), fact.value, *own)
