"""The journal's routes, and search."""

from collections.abc import Callable
from io import BytesIO
from shutil import copyfileobj
from typing import Annotated, Any, Literal, TypeVar

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from soterion import limits
from soterion.documents import parse_json
from soterion.formats.text.markdown_parser import PICTURE
from soterion.rules.schema.fields import Line, Model, Name, locating
from soterion.web.api_shared import get_viewer, list_entries
from soterion.web.imaging.tiling import make_page_picture
from soterion.web.journal import edits, schemas, search
from soterion.web.journal import pages as journal
from soterion.web.journal import versions as journal_history
from soterion.web.journal.edits import Edit, PageText
from soterion.web.server.routes import Lane, Upload, in_lane
from soterion.web.storage import tables
from soterion.web.storage.tables import LoadedTable
from soterion.web.storage.viewer import Viewer

M = TypeVar("M", bound=Model)
View = Callable[..., Any]
router = Router()
_PAGES, _PAGE = "/tables/{table}/pages", "/tables/{table}/pages/{page}"
_BYTES = {"schema": {"type": "string", "format": "binary"}}


class NewPage(Model):
    title: Name
    text: PageText = ""
    draft: Line = ""


class Readers(Model):
    to: Literal["everyone"] | Annotated[list[Name], Field(max_length=limits.CHARACTERS)]


def _route(method: str, path: str, summary: str, takes: type[Model] | None = None) -> Callable[[View], View]:
    body = takes and {"required": True, "content": {"application/json": {"schema": takes.model_json_schema()}}}
    extra = {"requestBody": body} if body else None
    return lambda view: router.api_operation(
        [method], path, summary=summary, operation_id=view.__name__, openapi_extra=extra
    )(in_lane(Lane.JOURNAL)(view))


def _open_table(request: HttpRequest, *, lock: bool = False) -> tuple[Viewer, LoadedTable]:
    viewer = get_viewer(request)
    return viewer, tables.open_for(viewer, lock=lock)


def _read_body(request: HttpRequest, shape: type[M]) -> M:
    with locating():
        return shape.model_validate(parse_json(request.body))


def _summarize(viewer: Viewer, page: journal.Listed, audiences: dict[str, list[str]]) -> schemas.ListedPage:
    found: schemas.ListedPage = {"id": page.id, "title": page.title, "author": page.author or "narrator"}
    if journal.may_manage(viewer, page.author):
        seats = audiences.get(page.id, [])
        found["shown_to"] = "everyone" if journal.EVERYONE in seats else seats
    return found


def _describe_page(viewer: Viewer, key: str) -> schemas.Page:
    page = journal.read_page(viewer, key)
    summary = _summarize(viewer, page, journal.list_audiences(viewer))
    # mypy wants the optional key `overlapped` beside a **.
    return {**summary, "text": page.text, "deleted": page.deleted}  # type: ignore[typeddict-item]


@_route("GET", _PAGES, "The journal")
def list_pages(request: HttpRequest, table: str, deleted: bool = False) -> schemas.Pages:
    """List the pages that you may read, or with `deleted` those that you may bring back."""
    viewer, _ = _open_table(request)
    audiences = journal.list_audiences(viewer)
    pages = journal.list_pages(viewer, deleted=deleted)
    return {"pages": [_summarize(viewer, each, audiences) for each in pages]}


@_route("POST", _PAGES, "Add a page", NewPage)
def add_page(request: HttpRequest, table: str) -> schemas.Page:
    """Add a private page. `draft` is any id of your own: a request that is repeated with it makes only one page."""
    new, (viewer, _) = _read_body(request, NewPage), _open_table(request)
    ready = edits.prepare(viewer, "", Edit(title=new.title, text=new.text))
    with transaction.atomic():
        saved = edits.add(*_open_table(request, lock=True), ready, new.draft)
    return _describe_page(viewer, saved.id)


@_route("GET", _PAGE, "A page")
def get_page(request: HttpRequest, table: str, page: str) -> schemas.Page:
    """Get a page. The one that everyone may edit has the id `party`."""
    return _describe_page(_open_table(request)[0], page)


@_route("PATCH", _PAGE, "Change a page", Edit)
def change_page(request: HttpRequest, table: str, page: str) -> schemas.Page:
    """Send `title`, or `text` with the `old_text` that you began from. What others wrote since is merged in. With no
    fields, it only brings a deleted page back.
    """
    edit, (viewer, _) = _read_body(request, Edit), _open_table(request)
    ready = edits.prepare(viewer, page, edit)
    with transaction.atomic():
        saved = edits.change(*_open_table(request, lock=True), page, ready)
    return _describe_page(viewer, page) | {"overlapped": saved.overlapped}


@_route("DELETE", _PAGE, "Delete a page")
@transaction.atomic
def delete_page(request: HttpRequest, table: str, page: str) -> schemas.Page:
    """Delete a page. Changing it later brings it back."""
    viewer, _ = _open_table(request, lock=True)
    edits.set_deleted(viewer, page, True)
    return _describe_page(viewer, page)


@_route("GET", _PAGE + "/versions", "A page's history")
def list_versions(request: HttpRequest, table: str, page: str) -> schemas.Versions:
    """List the saved versions of a page that you may edit."""
    old = journal_history.list_versions(_open_table(request)[0], page)
    return {"versions": [{"id": v.id, "writer": v.writer or "narrator", "time": v.time, "title": v.title} for v in old]}


@_route("GET", _PAGE + "/versions/{version}", "A version of a page")
def get_version(request: HttpRequest, table: str, page: str, version: str) -> schemas.Version:
    """Get the title and text that a page had in one version."""
    found = journal_history.read_version(_open_table(request)[0], page, version)
    return {"id": version, "title": found.title, "text": found.text}


@_route("POST", _PAGE + "/versions/{version}/restore", "Restore a version")
def restore_version(request: HttpRequest, table: str, page: str, version: str) -> schemas.Page:
    """Save an old version as the newest. When a seat does this, the Narrator's parts stay as they are."""
    viewer, _ = _open_table(request)
    ready = edits.prepare_restoring(viewer, page, version)
    with transaction.atomic():
        edits.change(*_open_table(request, lock=True), page, ready)
    return _describe_page(viewer, page)


@_route("POST", _PAGE + "/readers", "Show a page", Readers)
@transaction.atomic
def show_page(request: HttpRequest, table: str, page: str) -> schemas.Page:
    """Show a page to "everyone", or to a list of players' characters. Its earlier readers keep it."""
    readers, (viewer, loaded) = _read_body(request, Readers), _open_table(request, lock=True)
    edits.show(viewer, loaded, page, None if readers.to == "everyone" else readers.to)
    return _describe_page(viewer, page)


@_route("DELETE", _PAGE + "/readers", "Make a page private")
@transaction.atomic
def make_page_private(request: HttpRequest, table: str, page: str) -> schemas.Page:
    """Take a page out of the journals of those who were shown it."""
    viewer, _ = _open_table(request, lock=True)
    edits.make_private(viewer, page)
    return _describe_page(viewer, page)


@router.post(
    "/tables/{table}/pictures",
    operation_id="add_picture",
    summary="Add a picture for pages",
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _BYTES}}},
)
@in_lane(Lane.TRANSFER, Upload.PICTURE_OR_MAP)
def add_picture(request: HttpRequest, table: str) -> schemas.PagePicture:
    """Upload a picture. The body is a PNG, JPEG, WebP, GIF, HEIC or AVIF."""
    _open_table(request)
    copyfileobj(request, body := BytesIO())  # `request.body` allows only the size of a usual request
    with locating("the body"):
        made = make_page_picture(body.getvalue())
    with transaction.atomic():
        key = edits.add_picture(*_open_table(request, lock=True), made.content)
    return {"id": key, "address": PICTURE + key}


@router.get(
    "/tables/{table}/pictures/{picture}",
    operation_id="get_picture",
    summary="A page's picture",
    openapi_extra={"responses": {200: {"content": {"image/webp": _BYTES}}}},
)
def get_picture(request: HttpRequest, table: str, picture: str) -> HttpResponse:
    """Get a picture as WebP, if you added it or may read a part of a page that shows it."""
    return HttpResponse(journal.read_picture(_open_table(request)[0], picture), "image/webp")


@router.get("/tables/{table}/search", operation_id="search_table", summary="Search pages and the log")
def search_table(
    request: HttpRequest, table: str, q: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> schemas.Found:
    """Find up to 20 pages and 20 log entries with all the words of `q`, after skipping the first `skip` of each."""
    viewer, loaded = _open_table(request)
    found = search.search(loaded.campaign, viewer, q, skip)
    pages = [
        schemas.FoundPage(id=each.id, title=each.title, excerpt=" ".join(word for word, _ in each.excerpt))
        for each in found.pages
    ]
    entries = [list_entries(loaded.campaign, viewer, after=number - 1, up_to=number)[0] for number in found.entries]
    return {"pages": pages, "entries": entries, "more": found.more}
