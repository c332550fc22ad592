"""The OpenAPI document, and a page drawn from it that needs no scripts."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from pydantic.json_schema import models_json_schema

from soterion.play.actions import ACTIONS
from soterion.web.api.routes import api
from soterion.web.api.schemas import Problem
from soterion.web.live.streams import EVENT_STREAM

_REFERENCE = "#/components/schemas/"
_PROBLEMS = (400, 401, 403, 404, 408, 413, 422, 429, 503)


@cache
def document() -> dict[str, Any]:
    found = dict(api.get_openapi_schema(path_prefix="/api/v1/"))
    # The prefix keeps an action's name from clashing with an answer's.
    refs, actions = models_json_schema(
        [(each, "validation") for each in ACTIONS.values()], ref_template=_REFERENCE + "Typed{model}"
    )
    shapes = found["components"]["schemas"]
    shapes |= {f"Typed{name}": shape for name, shape in actions["$defs"].items()}
    shapes["Action"] = {"oneOf": list(refs.values())}
    for shape in _actions(found):
        shape["required"] = ["do", *shape.get("required", ())]
    # Declared on each route, these would cost a class for each route and status, and 3 MB in all.
    shapes["Problem"], body = (
        Problem.model_json_schema(),
        {"application/json": {"schema": {"$ref": f"{_REFERENCE}Problem"}}},
    )
    for route in (route for path in found["paths"].values() for route in path.values()):
        route["responses"] |= {code: {"description": HTTPStatus(code).phrase, "content": body} for code in _PROBLEMS}
    events = found["paths"]["/api/v1/tables/{table}/stream"]["get"]["responses"][200]["content"]
    events[EVENT_STREAM] = events.pop("application/json")
    del found["paths"]["/api/v1/tables/{table}/evenings/file"]["get"]["responses"][200]["content"]["application/json"]
    picture = found["paths"]["/api/v1/tables/{table}/pictures/{picture}"]["get"]["responses"][200]
    picture["content"] = {"image/webp": {"schema": {"type": "string", "format": "binary"}}}
    return found


def _named(reference: dict[str, Any]) -> str:
    return str(reference["$ref"]).removeprefix(_REFERENCE)


def _actions(found: dict[str, Any]) -> list[dict[str, Any]]:
    shapes = found["components"]["schemas"]
    return [shapes[_named(each)] for each in shapes["Action"]["oneOf"]]


def _kind(shape: dict[str, Any]) -> str:
    if "$ref" in shape:
        return _named(shape).removeprefix("Typed")
    if "anyOf" in shape:
        return " or ".join(_kind(each) for each in shape["anyOf"] if each.get("type") != "null")
    if "enum" in shape or "const" in shape:
        return " | ".join(shape.get("enum") or [shape["const"]])
    if "prefixItems" in shape:
        return f"[{', '.join(map(_kind, shape['prefixItems']))}]"
    kind = shape.get("type", "any")
    return (
        f"list of {_kind(shape['items'])}" if kind == "array" else " or ".join(kind) if isinstance(kind, list) else kind
    )


def _described(name: str, shape: dict[str, Any]) -> dict[str, Any]:
    fields = [
        (field, _kind(inner), field in shape.get("required", ()), inner.get("description", ""))
        for field, inner in shape.get("properties", {}).items()
    ]
    return {"name": name, "help": shape.get("description", "") if fields else _kind(shape), "fields": fields}


def as_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


def _query(route: dict[str, Any]) -> str:
    names = [each["name"] for each in route["parameters"] if each["in"] == "query"]
    return "?" * bool(names) + "&".join(f"{name}=" for name in names)


def page(request: HttpRequest) -> HttpResponse:
    found = document()
    actions, shapes = _actions(found), found["components"]["schemas"]
    routes = [
        route
        | {
            "method": method.upper(),
            "path": path,
            "gives": _kind(next(iter(route["responses"][200]["content"].values()))["schema"]),
        }
        for path, methods in found["paths"].items()
        for method, route in methods.items()
    ]
    others = {name: shape for name, shape in shapes.items() if name != "Action" and shape not in actions}
    sections = {
        "Actions": [_described(shape["properties"]["do"]["const"], shape) for shape in actions],
        "Shapes": [_described(name.removeprefix("Typed"), shape) for name, shape in sorted(others.items())],
    }
    return render(
        request, "api/templates/manual.html", {"title": "The API", "routes": routes, "sections": sections.items()}
    )
