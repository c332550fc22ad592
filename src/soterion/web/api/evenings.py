"""The routes for a table's evenings, its room's screen, and erasing it."""

from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router

from soterion.errors import Forbidden
from soterion.formats.evenings import evening_markdown
from soterion.web.api.common import PROBLEMS, REFUSED, viewer_of
from soterion.web.api.schemas import Shape
from soterion.web.auth import room, tokens
from soterion.web.storage import campaigns, evenings, table_list

router = Router()


class Evening(Shape):
    number: int
    title: str
    recap: str
    """In Markdown. For the evening under way, it is the draft."""
    ended: int | None
    """In seconds since 1970; null for the evening under way."""
    after: int
    """Its entries in your log come after this number."""
    last: int
    """The number of its last entry."""


class Evenings(Shape):
    evenings: list[Evening]
