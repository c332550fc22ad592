"""The journal's routes, and search."""

from collections.abc import Callable
from dataclasses import asdict
from io import BytesIO
from shutil import copyfileobj
from typing import Annotated, Any, Literal, TypeVar

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router
from pydantic import Field

from soterion import limits
from soterion.documents import parse_json
from soterion.formats.text.markdown_parser import PICTURE
from soterion.rules.schema.fields import Line, Model, Name, locating
from soterion.web.api.common import viewer_of
from soterion.web.api.schemas import REFUSED
from soterion.web.api.stream import entry_fields
from soterion.web.imaging.tiling import made_for_a_page
from soterion.web.journal import edits, search
from soterion.web.journal import pages as journal
from soterion.web.journal import schemas as shapes
from soterion.web.journal import versions as journal_history
from soterion.web.journal.edits import Edit, PageText
from soterion.web.server.routes import Lane, Upload, in_lane
from soterion.web.storage import tables
from soterion.web.storage.tables import LoadedTable
from soterion.web.storage.viewer import Viewer

M = TypeVar("M", bound=Model)
Answer = Callable[..., HttpResponse]
router = Router()
_PAGES, _PAGE = "/tables/{table}/pages", "/tables/{table}/pages/{page}"
_BYTES = {"schema": {"type": "string", "format": "binary"}}


class NewPage(Model):
    title: Name
    text: PageText = ""
    draft: Line = ""


class Readers(Model):
    to: Literal["everyone"] | Annotated[list[Name], Field(max_length=limits.CHARACTERS)]


def _route(
    method: str, path: str, summary: str, gives: Any, takes: type[Model] | None = None
) -> Callable[[Answer], Answer]:
    body = takes and {"required": True, "content": {"application/json": {"schema": takes.model_json_schema()}}}
    answers = {200: gives} | ({} if method == "GET" else REFUSED)

    def decorate(answer: Answer) -> Answer:
        extra = {"requestBody": body} if body else None
        options: dict[str, Any] = {"summary": summary, "operation_id": answer.__name__, "openapi_extra": extra}
        return router.api_operation([method], path, response=answers, **options)(answer)

    return decorate


def _opened(request: HttpRequest, *, lock: bool = False) -> tuple[Viewer, LoadedTable]:
    viewer = viewer_of(request)
    return viewer, tables.open_for(viewer, lock=lock)


def _body(request: HttpRequest, shape: type[M]) -> M:
    with locating():
        return shape.model_validate(parse_json(request.body))


def _listing(viewer: Viewer, page: journal.Listed, audiences: dict[str, list[str]]) -> dict[str, Any]:
    fields: dict[str, Any] = {"id": page.id, "title": page.title, "author": page.author or "narrator"}
    if journal.may_manage(viewer, page.author):
        seats = audiences.get(page.id, [])
        fields["shown_to"] = "everyone" if journal.EVERYONE in seats else seats
    return fields


def _whole(viewer: Viewer, key: str, **more: bool) -> HttpResponse:
    page = journal.page(viewer, key)
    listing = _listing(viewer, page, journal.audiences(viewer))
    return JsonResponse(listing | {"text": page.text, "deleted": page.deleted} | more)


@_route("GET", _PAGES, "The journal", shapes.Pages)
@in_lane(Lane.JOURNAL)
def list_pages(request: HttpRequest, table: str, deleted: bool = False) -> HttpResponse:
    """The pages that you may read, or the deleted ones that you may bring back."""
    viewer, _ = _opened(request)
    audiences = journal.audiences(viewer)
    pages = journal.listed(viewer, deleted=deleted)
    return JsonResponse({"pages": [_listing(viewer, each, audiences) for each in pages]})


@_route("POST", _PAGES, "Add a page", shapes.Page, NewPage)
@in_lane(Lane.JOURNAL)
def add_page(request: HttpRequest, table: str) -> HttpResponse:
    """Takes `title` and `text`. It is private. Sent again with the same `draft`, any text, it makes one page."""
    new, (viewer, _) = _body(request, NewPage), _opened(request)
    ready = edits.prepare(viewer, "", Edit(title=new.title, text=new.text))
    with transaction.atomic():
        saved = edits.add(*_opened(request, lock=True), ready, new.draft)
    return _whole(viewer, saved.id)


@_route("GET", _PAGE, "A page", shapes.Page)
@in_lane(Lane.JOURNAL)
def get_page(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """The id of the page that all write is `party`."""
    return _whole(_opened(request)[0], page)


@_route("PATCH", _PAGE, "Change a page", shapes.Page, Edit)
@in_lane(Lane.JOURNAL)
def change_page(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """Takes `title`, or `text` with the `old_text` that you began from. What others wrote since is merged in. With no
    fields, it only brings a deleted page back.
    """
    edit, (viewer, _) = _body(request, Edit), _opened(request)
    ready = edits.prepare(viewer, page, edit)
    with transaction.atomic():
        saved = edits.change(*_opened(request, lock=True), page, ready)
    return _whole(viewer, page, overlapped=saved.overlapped)


@_route("DELETE", _PAGE, "Delete a page", shapes.Page)
@in_lane(Lane.JOURNAL)
@transaction.atomic
def delete_page(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """Any change brings it back."""
    viewer, _ = _opened(request, lock=True)
    edits.set_deleted(viewer, page, True)
    return _whole(viewer, page)


@_route("GET", _PAGE + "/versions", "A page's history", shapes.Versions)
@in_lane(Lane.JOURNAL)
def list_versions(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """For those who may write the page."""
    versions = journal_history.list_versions(_opened(request)[0], page)
    return JsonResponse({"versions": [asdict(each) | {"writer": each.writer or "narrator"} for each in versions]})


@_route("GET", _PAGE + "/versions/{version}", "A version of a page", shapes.Version)
@in_lane(Lane.JOURNAL)
def get_version(request: HttpRequest, table: str, page: str, version: str) -> HttpResponse:
    """Its title and text, as one save left them."""
    found = journal_history.read_version(_opened(request)[0], page, version)
    return JsonResponse({"id": version, "title": found.title, "text": found.text})


@_route("POST", _PAGE + "/versions/{version}/restore", "Restore a version", shapes.Page)
@in_lane(Lane.JOURNAL)
def restore_version(request: HttpRequest, table: str, page: str, version: str) -> HttpResponse:
    """It is saved as the newest version. A seat restores the players' text, and the Narrator's parts stay."""
    viewer, _ = _opened(request)
    ready = edits.prepare_restoring(viewer, page, version)
    with transaction.atomic():
        edits.change(*_opened(request, lock=True), page, ready)
    return _whole(viewer, page)


@_route("POST", _PAGE + "/readers", "Show a page", shapes.Page, Readers)
@in_lane(Lane.JOURNAL)
@transaction.atomic
def show_page(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """`to` is "everyone", or the names of players' characters. Those who had the page already keep it."""
    readers, (viewer, loaded) = _body(request, Readers), _opened(request, lock=True)
    edits.show(viewer, loaded, page, None if readers.to == "everyone" else readers.to)
    return _whole(viewer, page)


@_route("DELETE", _PAGE + "/readers", "Make a page private", shapes.Page)
@in_lane(Lane.JOURNAL)
@transaction.atomic
def make_page_private(request: HttpRequest, table: str, page: str) -> HttpResponse:
    """It leaves the journals of those who were shown it."""
    viewer, _ = _opened(request, lock=True)
    edits.make_private(viewer, page)
    return _whole(viewer, page)


@router.post(
    "/tables/{table}/pictures",
    response={200: shapes.PagePicture} | REFUSED,
    operation_id="add_picture",
    summary="Add a picture for pages",
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _BYTES}}},
)
@in_lane(Lane.TRANSFER, Upload.PICTURE_OR_MAP)
def add_picture(request: HttpRequest, table: str) -> HttpResponse:
    """The body is a PNG, JPEG, WebP, GIF, HEIC or AVIF."""
    _opened(request)
    copyfileobj(request, body := BytesIO())  # `request.body` allows only the size of a usual request
    with locating("the body"):
        made = made_for_a_page(body.getvalue())
    with transaction.atomic():
        key = edits.add_picture(*_opened(request, lock=True), made.content)
    return JsonResponse({"id": key, "address": PICTURE + key})


@_route("GET", "/tables/{table}/pictures/{picture}", "A page's picture", str)
def get_picture(request: HttpRequest, table: str, picture: str) -> HttpResponse:
    """As a WebP, if you added it or may read a part of a page that shows it."""
    return HttpResponse(journal.picture(_opened(request)[0], picture), "image/webp")


@_route("GET", "/tables/{table}/search", "Search pages and the log", shapes.Found)
def search_table(
    request: HttpRequest, table: str, q: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> HttpResponse:
    """Up to 20 pages and 20 entries in which you can read all the words of `q`, without the first `skip` of each."""
    viewer, loaded = _opened(request)
    found = search.search(loaded.campaign, viewer, q, skip)
    pages = [asdict(each) | {"excerpt": " ".join(word for word, _ in each.excerpt)} for each in found.pages]
    entries = [entry_fields(loaded.campaign, viewer, after=number - 1, up_to=number)[0] for number in found.entries]
    return JsonResponse({"pages": pages, "entries": entries, "more": found.more})
