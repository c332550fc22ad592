"""Parsing the JSON that other programs export maps in, with a message that names what is wrong."""

import codecs
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from soterion import limits
from soterion.errors import BadInput

M = TypeVar("M", bound=BaseModel)

# Values are counted first, since each takes far more memory than its text. The largest valid map has a tenth of this.
_MOST_VALUES = 100 * limits.WALLS
_NOT_A_MAP = "is not a Universal VTT map (.dd2vtt, .uvtt or .df2vtt), nor One Page Dungeon's JSON"


def parse_map_json(data: bytes, model: type[M]) -> M:
    if len(data) > limits.MAP_FILE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.MAP_FILE_BYTES:,} bytes")
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInput("is not UTF-8 text; save it again with the encoding UTF-8")
    if not data[:1000].lstrip().startswith(b"{"):
        raise BadInput(_NOT_A_MAP if data else "is empty")
    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise BadInput(f"holds far more than the limit of {limits.WALLS:,} walls and {limits.DOORS:,} doors")
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
    if fault["type"] == "json_invalid":
        cause = fault["ctx"]["error"]
        raise BadInput("is cut short; export or copy it again" if "EOF" in cause else f"is not valid JSON: {cause}")
    if fault["loc"] == ("resolution",):
        raise BadInput(f"{_NOT_A_MAP}: it has no resolution or rects")
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
    if fault["type"] in ("too_short", "too_long"):
        raise BadInput(f"{place}: should be the door's two ends")
    raise BadInput(
        f"{place}: "
        + (
            "is missing"
            if fault["type"] == "missing"
            else fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
        )
    )
