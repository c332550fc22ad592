"""The `map import` command."""

import json
from pathlib import Path
from typing import Annotated

import typer

from soterion import limits
from soterion.cli.options import AsJson
from soterion.cli.output import say, say_json


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .dd2vtt, .uvtt or .df2vtt file.")],
    as_json: AsJson = False,
) -> None:
    """Print a Universal VTT map as a scenario's [map].

    It reads the size, walls and doors, at 5 ft a square.
    """
    from soterion.documents import read_file
    from soterion.formats.imports.universal_vtt import read_universal_vtt
    from soterion.rules.schema.fields import locating

    with locating(str(file)):
        fields = read_universal_vtt(read_file(file, limits.MAP_FILE_BYTES)).fields()
    if as_json:
        say_json(fields)
        return
    # tomli_w would give each number of a wall a line of its own. These values are written alike in JSON and TOML.
    doors = (", ".join(f"{key} = {json.dumps(value)}" for key, value in door.items()) for door in fields["doors"])
    for line in (
        "[map]",
        f"width_ft = {fields['width_ft']}",
        f"height_ft = {fields['height_ft']}",
        "walls = [",
        *(f"  {json.dumps(run)}," for run in fields["walls"]),
        "]",
        "doors = [",
        *(f"  {{ {door} }}," for door in doors),
        "]",
    ):
        say(line)
