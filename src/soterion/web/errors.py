"""Turning errors into responses."""

import re

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN, REASON_CSRF_TOKEN_MISSING
from django.shortcuts import render

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal, Unavailable
from soterion.rules.schema.ruling_words import WORDINGS

STATUS: dict[type[Exception], int] = {Forbidden: 403, Refusal: 409, BadInput: 422, Unavailable: 503}
# A field's path before a cause, as in "characters[1].purse: ". An error in a named file keeps its path as it is.
_FIELD = re.compile(r"(?![^:]*\.(?i:toml|jsonl?|txt): )([a-z_]+(?:\[\d+\]|\.[^.:\[]+)*): ")
# A form's own label before a cause, as in "Wolf: Name: is missing".
_LABELLED = re.compile(r"((?:^|: )[A-Z][^:]*): (is (?:missing|blank|too large)$|should |needs |has |holds )")
# Steps of a field's path that are left out, since the step after them says enough.
_UNSAID = {"set", "state", "scores", "attributes", "ranks", "skills", "rulings", "characters", "check"}
_WORDS = {name: ruling.subject for name, ruling in WORDINGS.items()} | {
    "actor": "character",
    "actors": "characters",
    "disable": "number to disable",
    "do": "action",
    "find": "number to find",
    "first": "first skill",
    "health_pool": "Health Pool",
    "makes": "name of what it makes",
    "resist": "difficulty to resist",
    "steps": "categories harder",
    "second": "second skill",
}


def find_status(error: Exception) -> int | None:
    return next((status for kind, status in STATUS.items() if isinstance(error, kind)), None)


def reword_error(message: object) -> str:
    """Reword an error for a page: "scores.agility: should be…" becomes "Agility must be…"."""
    return "\n".join(map(_reword_line, str(message).splitlines()))


def _reword_line(line: str) -> str:
    steps: list[str] = []
    while field := _FIELD.match(line):
        steps, line = [*steps, *field[1].split(".")], line[field.end() :]
    if not steps:
        in_a_file = re.search(r"\.(?i:toml|jsonl?|txt): ", line)
        return line if in_a_file else _LABELLED.sub(lambda at: f"{at[1]} {at[2].replace('should', 'must')}", line)
    *outer, last = steps
    subject = ": ".join(map(_label_field, [*(step for step in outer if step.partition("[")[0] not in _UNSAID), last]))
    if line.startswith(f"unknown {subject.removesuffix('s')} "):
        sentence = line
    elif re.match("(should|is|has|holds|needs|cannot be) ", line):
        sentence = f"{subject} {re.sub('^should', 'must', line)}"
    else:
        sentence = f"{subject}: {line}"
    return sentence[0].upper() + sentence[1:]


def _label_field(step: str) -> str:
    name, _, number = step.replace("]", "").partition("[")
    words = _WORDS.get(name) or re.sub("[-_/]", " ", re.sub("_(ft|lb)$", "", name))
    return f"{words.removesuffix('s')} {number.replace('[', ', ')}" if number else words


def error_response(request: HttpRequest, message: str, status: int, *, forceable: bool = False) -> HttpResponse:
    """Return an error as JSON for the API, as a fragment for an htmx form, or else as a whole page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    message = reword_error(message)
    template = "errors/refusal.html" if "HX-Request" in request.headers else "errors/page.html"
    waiting = request.method == "GET" and status in (403, 503)  # as when a seat's character is hidden for a while
    context = {"message": message, "forceable": forceable, "waiting": waiting, "signed_out": status == 401}
    return render(request, template, context, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, "There is nothing here.", 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFieldsSent):
        return error_response(request, f"A form has at most {limits.FORM_FIELDS:,} fields.", 400)
    return error_response(request, "This request cannot be read.", 400)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(REASON_BAD_ORIGIN.partition("%")[0]):
        advice = "If a tunnel's address has changed, the host must enter the new one under Seats."
    elif reason == REASON_CSRF_TOKEN_MISSING:  # a page's scripts add it
        advice = "If the page was still loading, go back and try again."
    else:
        advice = "Allow cookies, reload, and try again."
    return error_response(request, f"This form did not come from this site's pages, and changed nothing. {advice}", 403)


def failed(request: HttpRequest) -> HttpResponse:
    where = "The server's terminal says why, or, if it has none, errors.txt in the folder of its tables."
    return error_response(request, f"Soterion itself has failed here, and changed nothing. {where}", 500)
