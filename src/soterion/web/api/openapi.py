"""The OpenAPI document, generated from the routes' return types and from the action classes."""

from functools import reduce
from http import HTTPStatus
from operator import or_
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from pydantic import TypeAdapter
from pydantic.json_schema import models_json_schema
from typing_extensions import is_typeddict

from soterion.play.actions import ACTIONS
from soterion.play.views.replies import Reply
from soterion.web.api.stream import Event

_SCHEMAS = "#/components/schemas/"
_PROBLEMS = (400, 401, 403, 404, 408, 413, 422, 429, 503)


class Problem(Reply):
    error: str


class Refused(Reply):
    refused: str
    """Why the game refuses. Nothing has changed."""


def refer_to(name: str, media_type: str = "application/json") -> dict[str, Any]:
    """Return the part of a request or response which says that its body has the named schema."""
    return {"content": {media_type: {"schema": {"$ref": _SCHEMAS + name}}}}


def _describe_actions() -> dict[str, Any]:
    # The prefix keeps an action's name from clashing with a reply's.
    template = _SCHEMAS + "Typed{model}"
    refs, found = models_json_schema([(each, "validation") for each in ACTIONS.values()], ref_template=template)
    schemas = {f"Typed{name}": schema for name, schema in found["$defs"].items()}
    for ref in refs.values():
        action = schemas[ref["$ref"].removeprefix(_SCHEMAS)]
        action["required"] = ["do", *action.get("required", ())]
    return schemas | {"Action": {"oneOf": list(refs.values())}}


class Document(OpenAPISchema):
    """Reads each reply's type from the route's annotation. Ninja's `response=` would validate and copy every reply."""

    def __init__(self, api: NinjaAPI, path_prefix: str) -> None:
        self.replies: list[Any] = [Problem, Refused, Event]
        super().__init__(api, path_prefix)
        any_reply = TypeAdapter(reduce(or_, self.replies))
        replies = any_reply.json_schema(ref_template=_SCHEMAS + "{model}")["$defs"]
        self["components"]["schemas"] |= replies | _describe_actions()

    def responses(self, operation: Operation) -> dict[int, dict[str, Any]]:
        bodies = {200: {}, 409: refer_to("Refused")} | {status: refer_to("Problem") for status in _PROBLEMS}
        if is_typeddict(reply := operation.view_func.__annotations__["return"]):
            self.replies.append(reply)
            bodies[200] = refer_to(reply.__name__)
        return {status: {"description": HTTPStatus(status).phrase} | bodies[status] for status in sorted(bodies)}
