"""Places, facings and walls, as people type them (G1)."""

import json
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index
from soterion.rules.schema.fields import Whole

DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_DEGREES = Index(
    "direction",
    {name: str(45 * at) for at, name in enumerate(DIRECTIONS)},
    [("".join(word[0] for word in re.findall("north|south|east|west", name)), name) for name in DIRECTIONS],
)
_FAR = 10 * limits.MAP_FEET


def plain(number: float) -> float:
    """Round to a hundredth, and return an int if the result is whole."""
    near = round(number, 2)
    return int(near) if near == int(near) else near


def round_point(point: tuple[float, float]) -> tuple[float, float]:
    """Round a point to the precision at which it is stored."""
    return plain(point[0]), plain(point[1])


def from_json(typed: Any) -> Any:
    """Parse a list or a table that a form sent as JSON text."""
    try:
        return json.loads(typed) if isinstance(typed, str) else typed
    except (ValueError, RecursionError):
        raise BadInput("should be a list, in square brackets") from None


def _pair(typed: Any) -> Any:
    if isinstance(typed, str):
        typed = re.split(r"\s*[,;]\s*|\s+", typed.strip("[]() "))
    if not isinstance(typed, list | tuple) or len(typed) != 2:
        raise BadInput("should be a place: feet east and feet south, such as [10, 25]")
    return typed


def _degrees(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    return re.sub(r"°|\s*degrees$", "", typed) if re.search(r"\d", typed) else _DEGREES.find(typed)


def _few_walls(runs: tuple[tuple[Any, ...], ...]) -> Any:
    if sum(len(run) - 1 for run in runs) > limits.WALLS:
        raise BadInput(f"has more than the limit of {limits.WALLS:,} walls")
    return runs


AsList = BeforeValidator(from_json)
_Number = Annotated[float, Field(ge=-_FAR, le=_FAR), Whole, AfterValidator(plain), PlainSerializer(plain)]
Spot = Annotated[tuple[_Number, _Number], BeforeValidator(_pair)]
Facing = Annotated[
    _Number,
    BeforeValidator(_degrees, json_schema_input_type=float | str),
    AfterValidator(lambda degrees: plain(degrees % 360)),
]
Length = Annotated[_Number, Field(ge=5, le=limits.MAP_FEET)]
Path = Annotated[tuple[Spot, ...], Field(max_length=limits.PATH_POINTS), AsList]
Runs = Annotated[
    tuple[Annotated[tuple[Spot, ...], Field(min_length=2, max_length=limits.WALLS + 1)], ...],
    Field(max_length=limits.WALLS),
    AsList,
    AfterValidator(_few_walls),
]
