"""Adding a new character to the party: at once for the Narrator, and for a player once the Narrator agrees."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from soterion.errors import Refusal
from soterion.formats.files.ready_made import ready_made
from soterion.play.views.known_content import filter_book_for_players
from soterion.play.views.log import Entry
from soterion.rules.characters.character import Character
from soterion.rules.characters.creation import Blueprint
from soterion.rules.characters.health import health_pool
from soterion.rules.characters.scores import score
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import located
from soterion.web.auth import receipts, seat_requests, seats, tokens
from soterion.web.characters.skill_list import add_typed_skills
from soterion.web.forms.inputs import read_answers
from soterion.web.models import HalfMade, SeatRequest
from soterion.web.replies import go_to
from soterion.web.storage import tables
from soterion.web.storage.viewer import Viewer


def read_blueprint(draft: HalfMade, book: Book) -> Blueprint:
    """Read the builder's saved form. A player does not set their own purse."""
    typed = read_answers(QueryDict(draft.form))
    typed = {key: value for key, value in typed.items() if key != "purse" or not draft.digest}
    return located(lambda: Blueprint.model_validate(add_typed_skills(typed), context=book))


def add_to_party(loaded: tables.LoadedTable, recruit: dict[str, Any]) -> tuple[Character, Entry]:
    entry = tables.act(Viewer(loaded.campaign.id), {"do": "join", "characters": [recruit]})
    return tables.open_table(loaded.campaign.id).table.characters[-1], entry


def add_ready_made(loaded: tables.LoadedTable, kind: str) -> tuple[Character, Entry]:
    """Add a ready-made character. A second of one kind is numbered."""
    who = ready_made(kind, loaded.rules)
    namesake = next((each for each in loaded.table.characters if each.name == who.name), None)
    return add_to_party(loaded, who.written() | ({"count": 1} if namesake and not namesake.hidden else {}))


def add_built(loaded: tables.LoadedTable, draft: HalfMade, who: Character) -> Character:
    """Add a character from the builder. Its maker gets its seat, if they are waiting for it."""
    joined, _ = add_to_party(loaded, who.written())
    for asked in seat_requests.waiting(loaded):
        if asked.draft_id == draft.pk:
            seat_requests.grant(loaded, asked, joined.id)
    draft.delete()
    return joined


def admit(loaded: tables.LoadedTable, asked: SeatRequest) -> None:
    """Add the character that a player asked to bring, and give them its seat."""
    if asked.draft:
        plan = read_blueprint(asked.draft, filter_book_for_players(loaded.table, loaded.book))
        add_built(loaded, asked.draft, plan.character(loaded.rules))
    else:
        seat_requests.grant(loaded, asked, add_ready_made(loaded, asked.ready_made)[0].id)


def ask_with_ready_made(request: HttpRequest, loaded: tables.LoadedTable, kind: str) -> HttpResponse:
    summary = f"{ready_made(kind, loaded.rules).name}, the ready-made {kind.strip().lower()}"
    return ask_for_seat(request, loaded, SeatRequest(ready_made=kind, summary=summary))


def ask_with_built(request: HttpRequest, loaded: tables.LoadedTable, draft: HalfMade) -> HttpResponse:
    if seats.is_seated(loaded, request.COOKIES):  # asking would replace this browser's token
        raise Refusal("You have a seat already. The Narrator can finish this character under “Add…”, then “Hero”.")
    plan = read_blueprint(draft, loaded.book)
    who = plan.character(loaded.rules)
    if who.name in (each.name for each in loaded.table.characters if not each.hidden):
        raise Refusal(f"The name {who.name} is taken")
    summary = "\n".join([_describe(who, loaded.rules), *plan.cautions(loaded.rules)])
    return ask_for_seat(request, loaded, SeatRequest(draft=draft, summary=summary))


def _describe(who: Character, rules: Ruleset) -> str:
    """Describe a character with the figures that a player types freely, so the Narrator need not open the sheet."""
    book = rules.book
    kinds = (book.races.get(who.race or ""), book.classes.get(who.class_ or ""))
    kind = " ".join([f"level {who.level}", *(each.name for each in kinds if each)])
    scores = [score(who, each, rules) for each in Attribute]
    return f"{who.name} ({kind}, Health Pool {health_pool(who, rules)}, scores {min(scores)} to {max(scores)})"


def ask_for_seat(request: HttpRequest, loaded: tables.LoadedTable, wanted: SeatRequest) -> HttpResponse:
    """Ask for a taken seat or a new one, and wait on the join page, whose stream then has the new cookie."""
    campaign, asked = loaded.campaign, seat_requests.find_own_request(loaded, request.COOKIES)
    address = reverse("join", args=(campaign.id, seats.join_code(campaign)))
    response = go_to(request, f"{address}?then=shop" if wanted.draft_id else address)
    if asked and asked.waiting and asked.subject == wanted.subject:
        return response
    token = receipts.derive_token(request)
    seat_requests.withdraw(campaign.id, request.COOKIES)
    seat_requests.ask(loaded, wanted, token)
    return tokens.set_token_cookie(response, request, tokens.cookie_name("play", campaign.id), token)
