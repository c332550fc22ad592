"""An amount of damage or healing, which is a whole number or dice."""

import re
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter, WithJsonSchema

from soterion import limits
from soterion.dice.notation import parse
from soterion.errors import BadInput
from soterion.rules.schema.fields import Line, Points, located

_DICE, _POINTS = TypeAdapter[str](Line), TypeAdapter[int](Points)


def _points_or_dice(typed: Any) -> Any:
    dice = isinstance(typed, str) and bool(re.search(r"[dDｄＤ] ?[\d%]", typed))
    try:
        amount = located(lambda: (_DICE if dice else _POINTS).validate_python(typed))
    except BadInput as fault:
        raise BadInput(str(fault).replace("a whole number", "a whole number or dice such as 2d8+3")) from None
    if dice and not 0 < parse(str(amount)).highest <= limits.HEALTH:
        raise BadInput(f"should be dice whose highest total is from 1 to {limits.HEALTH:,}")
    return amount


PointsOrDice = Annotated[
    int | str,
    PlainValidator(_points_or_dice),
    PlainSerializer(lambda amount: amount),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 0, "maximum": limits.HEALTH}, {"type": "string"}]}),
]
