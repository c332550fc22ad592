"""Validating scenery: no area may be flat or cross itself, and nothing may be off the map."""

from collections.abc import Sequence

from soterion import limits
from soterion.errors import BadInput
from soterion.play.state.maps import Plan
from soterion.play.state.scenery import SceneryFields
from soterion.rules.schema.places import round_point
from soterion.space.points import Point
from soterion.space.terrain.polygons import Polygon


def check_outline(corners: Sequence[Point], plan: Plan, field: str) -> None:
    """Raise `BadInput` for an impossible area. The message begins with `field`, and names a corner."""
    if off := next((at for at in corners if not plan.holds(at)), None):
        raise BadInput(f"{field}: {plan.off(off)}")
    shape = Polygon(corners)
    if shape.is_flat:
        raise BadInput(f"{field}: the shape at {list(round_point(corners[0]))} has no area; it is only a line")
    if at := shape.find_crossing():
        advice = "list its corners in order round its edge"
        raise BadInput(f"{field}: the edge from {list(round_point(at))} crosses or touches another; {advice}")


def check_corner_count(scenery: SceneryFields) -> None:
    if (corners := sum(len(each.corners) for each in scenery.ground)) > limits.GROUND_CORNERS:
        raise BadInput(f"ground: has {corners:,} corners in all, past the limit of {limits.GROUND_CORNERS:,}")


def check_scenery(scenery: SceneryFields, plan: Plan) -> None:
    """Raise `BadInput` for the first impossible part of a map's scenery."""
    check_corner_count(scenery)
    for field, outlines in ("floors", scenery.floors), ("ground", [each.corners for each in scenery.ground]):
        for number, outline in enumerate(outlines, 1):
            check_outline(outline, plan, f"{field}[{number}]")
    for field in "lights", "props", "labels", "pins":
        for number, mark in enumerate(getattr(scenery, field), 1):
            if not plan.holds(mark.at):
                raise BadInput(f"{field}[{number}]: {plan.off(mark.at)}")
