"""`creature read`."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.options import AsJson, PackFiles
from soterion.cli.output import say, say_json


def read(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Text with one stat block, or several.")],
    skill: Annotated[int | None, typer.Option(metavar="N", help="The attack skill, which no block gives.")] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Read a creature's stat block, and print it as a pack's entry. What cannot be read is kept as notes."""
    from soterion.documents import decoded, document_text, read_file
    from soterion.formats.stat_blocks import read_stat_blocks
    from soterion.packs.loading import open_book
    from soterion.rules.characters.character import read_character
    from soterion.rules.schema.fields import locating

    book = open_book(packs or ())
    with locating(str(file)):
        blocks = read_stat_blocks(decoded(read_file(file)))
        for each in blocks:
            read_character(each.with_skill(skill), book, each.character["name"])
    found = [{"character": each.with_skill(skill), "unread": each.unread} for each in blocks]
    if as_json:
        say_json(found[0] | ({"others": found[1:]} if found[1:] else {}))
        return
    for each in blocks:
        entry = {"creatures": {each.character["name"]: each.with_skill(skill)}}
        say(document_text(entry, as_json=False).partition("\n\n")[2])
    if skill is None:
        say(("# A stat block gives no attack skill. Add it with --skill.", "yellow"))
