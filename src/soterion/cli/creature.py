"""The `creature read` command."""

from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

import typer

from soterion import limits
from soterion.cli.options import AsJson, PackFiles
from soterion.cli.output import say, say_json


def read(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Text with one stat block, or several.")],
    skill: Annotated[
        int | None, typer.Option(metavar="N", help="Its rank in attacking, which stat blocks omit.")
    ] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Read a creature's stat block, and print it as a pack. What cannot be read is kept as notes."""
    from soterion.documents import decode_text, format_document, read_file
    from soterion.formats.imports.stat_blocks import read_stat_blocks
    from soterion.names import slug
    from soterion.packs.loading import open_book
    from soterion.rules.characters.character import read_character
    from soterion.rules.schema.fields import locating

    book = open_book(packs or ())
    with locating(str(file)):
        blocks = read_stat_blocks(decode_text(read_file(file)))
        for each in blocks:
            read_character(each.with_skill(skill), book, each.character["name"])
    found = [{"character": each.with_skill(skill), "unread": each.unread} for each in blocks]
    if as_json:
        say_json(found[0] | ({"others": found[1:]} if found[1:] else {}))
        return
    creatures: dict[str, dict[str, Any]] = {}
    for each in blocks:
        name = each.character["name"]
        names = chain([name], (f"{name[: limits.NAME_LENGTH - 6]} {number}" for number in count(2)))
        name = next(free for free in names if slug(free) not in map(slug, creatures))
        creatures[name] = each.with_skill(skill) | {"name": name}
    for line in format_document({"creatures": creatures}, as_json=False).splitlines():
        say(line)
    for name, each in zip(creatures, blocks, strict=True):
        for note in each.unread:
            say((f"# Kept in the notes of {name}: {note}", "yellow"))
    if skill is None:
        say(("# A stat block gives no attack skill. Add it with --skill.", "yellow"))
