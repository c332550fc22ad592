"""Reading uploaded files, and building downloads."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from soterion import limits
from soterion.documents import format_document, parse_document
from soterion.errors import BadInput
from soterion.names import slug
from soterion.rules.schema.fields import locating

T = TypeVar("T")


def read_uploads(request: HttpRequest, field: str, read: Callable[[dict[str, Any]], T]) -> list[tuple[str, T]]:
    """Return the name and parsed content of each uploaded file. An error message names the file."""
    found = []
    for file in request.FILES.getlist(field):
        with locating(name := file.name or "the file"):
            found.append((name, read(parse_document(file.read(limits.FILE_BYTES + 1)))))
    return found


def read_upload(request: HttpRequest, read: Callable[[dict[str, Any]], T]) -> tuple[str, T]:
    found = read_uploads(request, "file", read)
    if not found:
        raise BadInput("Choose a file first")
    return found[0]


def read_upload_bytes(request: HttpRequest, most: int) -> tuple[str, bytes]:
    """Return the file's name and its first `most` + 1 bytes, so that the caller can tell if it is too long."""
    file = next(iter(request.FILES.getlist("file")), None)
    if not file:
        raise BadInput("Choose a file first")
    return file.name or "the file", file.read(most + 1)


def read_picture_upload(request: HttpRequest, make: Callable[[bytes], T]) -> T:
    name, data = read_upload_bytes(request, limits.PICTURE_BYTES)
    with locating(f"“{name}”"):
        return make(data)


def build_attachment_headers(name: str, ending: str) -> dict[str, str]:
    stem = slug(name).replace("/", "-").strip("-.") or "soterion"
    return {"Content-Disposition": content_disposition_header(True, f"{stem}.{ending}") or ""}


def send_pdf(name: str, content: bytes) -> HttpResponse:
    return HttpResponse(content, "application/pdf", headers=build_attachment_headers(name, "pdf"))


def send_document(request: HttpRequest, name: str, fields: dict[str, Any]) -> HttpResponse:
    ending = "json" if request.GET.get("as") == "json" else "toml"
    text = format_document(fields, as_json=ending == "json")
    return HttpResponse(text, f"application/{ending}; charset=utf-8", headers=build_attachment_headers(name, ending))
