"""The `rules` command."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from soterion.cli.options import AsJson, PackFiles, load_rules
from soterion.cli.output import say, say_json

if TYPE_CHECKING:
    from soterion.formats.reports.reference import Record

_SHOWN_IN_FULL = 8


def _complete_name() -> list[str]:
    from soterion.formats.reports.reference import records
    from soterion.packs.loading import built_in

    return list(dict.fromkeys(record.id for record in records(built_in())))


def rules(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="A name, or part of one.", autocompletion=_complete_name)
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="Only topic, skill, armor, armor-piece, weapon, gear, race, class, profession, ability, condition, "
            "tier, creature or ruling.",
        ),
    ] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Look up a topic such as poison, or a skill, armor, weapon, race, class, ability, condition or ruling.

    With no name, list them all.
    """
    from soterion.formats.reports.reference import KINDS, TOPIC
    from soterion.formats.reports.reference_search import search

    found = search(load_rules(packs).book, " ".join(name or ()), kind)
    if as_json:
        say_json({"records": [record.fields() for record in found]})
        return
    topics = [record for record in found if name and record.kind == TOPIC]
    in_full = found if len(found) <= _SHOWN_IN_FULL else topics[:_SHOWN_IN_FULL]
    for record in in_full:
        _show(record)
        if record is not in_full[-1] or in_full != found:
            say()
    for each in KINDS:
        if ids := [record.id for record in found if record.kind == each and record not in in_full]:
            say((f"{each.capitalize()} ({len(ids)})", "bold"))
            for line in textwrap.wrap(", ".join(ids), 78, break_on_hyphens=False):
                say("  ", line)


def _show(record: "Record") -> None:
    from soterion.cli.breakdowns import format_origin, pad

    kind = "" if record.kind == "ruling" else f" ({record.kind})"  # its origin says so
    say((record.name, "bold"), f"{kind}  ", format_origin(record.origin, record.rule))
    width = max((len(fact.label) for fact in record.facts), default=0)
    for fact in record.facts:
        own = ("  ", format_origin(fact.origin, "")) if fact.origin and fact.origin != record.origin else ()
        say((f"  {pad(fact.label, width)}  ", "cyan"), fact.value, *own)
