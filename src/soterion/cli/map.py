"""The `map import` and `map generate` commands."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from soterion import limits
from soterion.cli.options import AsJson
from soterion.cli.output import say, say_json


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .dd2vtt, .uvtt or .df2vtt file, or One Page Dungeon's .json.")
    ],
    as_json: AsJson = False,
) -> None:
    """Print a Universal VTT map or a One Page Dungeon as a scenario's [map].

    A square is 5 ft.
    """
    from soterion.documents import read_file
    from soterion.formats.imports.one_page_dungeon import is_one_page_dungeon, read_one_page_dungeon
    from soterion.formats.imports.universal_vtt import read_universal_vtt
    from soterion.rules.schema.fields import locating

    with locating(str(file)):
        data = read_file(file, limits.MAP_FILE_BYTES)
        fields = read_one_page_dungeon(data) if is_one_page_dungeon(data) else read_universal_vtt(data).fields()
    (say_json if as_json else _say_scenario)(fields)


def generate(
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed and rooms give the same dungeon.")
    ] = None,
    rooms: Annotated[int, typer.Option("--rooms", metavar="N", help=f"From 2 to {limits.ROOMS}.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Print a new dungeon as a scenario's [map], with its chests and traps.

    It is dark and under fog. Every room can be reached from the first with the keys that lie in its chests.
    """
    from secrets import randbelow

    from soterion.play.map.dungeons import generate_dungeon

    chosen = randbelow(10**9) if seed is None else seed
    fields = generate_dungeon(chosen, rooms)
    if as_json:
        say_json(fields)
    else:
        say(f"# soterion map generate --seed {chosen} --rooms {rooms}")
        _say_scenario(fields)


def _say_scenario(fields: dict[str, Any]) -> None:
    """Print a map as TOML, with a line for each thing. tomli_w would give each number a line of its own."""
    apart = ("rooms", "chests", "devices")
    for room in fields.get("rooms", ()):
        say(f"# {room['name']} is at {room['at']}")
    say("[map]")
    for field, value in fields.items():
        if field not in apart and isinstance(value, list):
            for line in (f"{field} = [", *(f"  {_format_value(each)}," for each in value), "]"):
                say(line)
        elif field not in apart:
            say(f"{field} = {_format_value(value)}")
    for field in apart[1:]:
        for thing in fields.get(field, ()):
            for line in ("", f"[[{field}]]", *(f"{key} = {_format_value(value)}" for key, value in thing.items())):
                say(line)


def _format_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_format_value(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
