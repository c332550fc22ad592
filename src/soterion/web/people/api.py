"""The route that lists the campaign's people."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router

from soterion.play.views import replies
from soterion.play.views.people import list_people, search_people
from soterion.web.api_shared import get_viewer
from soterion.web.storage.tables import open_for

router = Router()


class People(replies.Reply):
    people: list[replies.Person]
    """In the order of their names."""


@router.get("/tables/{table}/people", operation_id="people", summary="The people")
def get_people(request: HttpRequest, table: str, q: Annotated[str, Query(max_length=200)] = "") -> People:
    """List the people of every scene, or for a seat those whom the party has met. `q` is words to search for."""
    viewer = get_viewer(request)
    people = list_people(open_for(viewer).table, narrator=viewer.narrator)
    return {"people": [each.fields() for each in search_people(people, q)]}
