"""The character builder. A newcomer opens it with the join code, and the Narrator from the table."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from soterion import limits
from soterion.dice.sources import SystemDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.ready_made import kinds, ready_made
from soterion.rules.characters import creation
from soterion.rules.characters.creation import Blueprint
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import located
from soterion.rules.validation import problems
from soterion.web.addresses import TableUrls
from soterion.web.auth import seats, tokens
from soterion.web.auth.access import PAGES, Visit, at_table, go_to, played, remember, seat_taken
from soterion.web.errors import error_response
from soterion.web.forms.inputs import answers
from soterion.web.forms.skill_list import progress, with_learned
from soterion.web.models import Campaign, HalfMade
from soterion.web.storage import campaigns
from soterion.web.storage.viewer import Viewer

_NOT_CHOICES = ("id", "roll", "finish", "allow", "discard", "kind", "csrfmiddlewaretoken")
_COOKIE = "builder"


@dataclass(frozen=True)
class _Editing:
    request: HttpRequest
    loaded: campaigns.LoadedTable
    draft: HalfMade
    narrator: bool

    @property
    def looking_on(self) -> bool:
        """The Narrator may allow, finish or discard a player's character, but never saves over their work."""
        return self.narrator and bool(self.draft.digest)

    @property
    def form(self) -> QueryDict:
        return QueryDict(self.draft.form)

    def blueprint(self) -> Blueprint:
        typed = {key: value for key, value in answers(self.form).items() if self.narrator or key != "purse"}
        return located(lambda: Blueprint.model_validate(with_learned(typed), context=self.loaded.book))


def _start(campaign: Campaign, digest: str = "") -> HalfMade:
    if HalfMade.objects.filter(campaign=campaign).count() >= limits.HALF_MADE:
        raise Refusal(f"A table keeps at most {limits.HALF_MADE} half-made characters; the Narrator can discard some")
    return HalfMade.objects.create(campaign=campaign, digest=digest)


def _address(campaign: Campaign, draft: HalfMade) -> str:
    return reverse("builder", args=(campaign.id, draft.pk))


def _own(request: HttpRequest, table: str) -> HalfMade | None:
    token = request.COOKIES.get(tokens.cookie_name(_COOKIE, table))
    return HalfMade.objects.filter(campaign_id=table, digest=tokens.digest(token)).first() if token else None


def newcomer_starts(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """One who has begun before goes on from there."""
    if draft := _own(request, campaign.id):
        return go_to(request, _address(campaign, draft))
    token = tokens.new_token()
    response = go_to(request, _address(campaign, _start(campaign, tokens.digest(token))))
    return remember(response, request, tokens.cookie_name(_COOKIE, campaign.id), token)


@at_table
def choose(visit: Visit) -> HttpResponse:
    """The Narrator's ways to add to the party."""
    request, campaign = visit.request, visit.loaded.campaign
    if request.method == "POST" and "kind" in request.POST:
        add_ready_made(visit.loaded, request.POST)
        return played()
    if request.method == "POST":
        return go_to(request, _address(campaign, _start(campaign)))
    drafts = HalfMade.objects.filter(campaign=campaign).order_by("pk")
    return visit.render(
        "builder/choose.html",
        kinds=kinds().items(),
        drafts=[(_address(campaign, each), QueryDict(each.form).get("name"), each.digest) for each in drafts],
    )


def add_ready_made(loaded: campaigns.LoadedTable, sent: QueryDict) -> str:
    """Gives its name. A second of one kind is numbered."""
    who = ready_made(sent.get("kind", ""), loaded.rules)
    namesake = next((each for each in loaded.table.characters if each.name == who.name), None)
    return _join(loaded, who.written() | ({"count": 1} if namesake and not namesake.hidden else {}), sent.get("id"))


@transaction.atomic
def _join(loaded: campaigns.LoadedTable, recruit: dict[str, Any], sent_as: str | None = None) -> str:
    campaigns.act(Viewer(loaded.campaign.id), {"do": "join", "characters": [recruit], "id": sent_as})
    return campaigns.open_table(loaded.campaign.id).table.characters[-1].name


def _shown(editing: _Editing) -> dict[str, Any]:
    rules, form, slip = editing.loaded.rules, editing.form, ""
    try:
        plan = editing.blueprint()
        who = plan.character(rules)
    except BadInput as fault:
        plan, slip = Blueprint(), str(fault)
        who = plan.character(rules)
    shown = progress(who, rules, form, plan.points_left(rules), plan.cautions(rules))
    race = rules.book.races.get(plan.race or "")
    return shown | {
        "slip": slip,
        "form": form,
        "race": race,
        "scores": [
            (row, form.get(f"scores.{row.attribute}", ""), creation.attribute_dice(plan.race, row.attribute, rules))
            for row in shown["sheet"].attributes
        ],
        "allowed": editing.draft.allowed.splitlines(),
        "narrator": editing.narrator,
        "theirs": editing.looking_on,
    }


def page(request: HttpRequest, table: str, number: int) -> HttpResponse:
    own, narrator = _own(request, table), tokens.viewer_from_cookies("tables", table, request.COOKIES)
    if own and own.pk == number:
        editing = _Editing(request, campaigns.open_table(table), own, narrator=False)
    elif narrator and (draft := HalfMade.objects.filter(campaign_id=table, pk=min(number, 2**31)).first()):
        editing = _Editing(request, campaigns.open_table(table), draft, narrator=True)
    else:
        return error_response(
            request, "This character has joined the party, or was discarded. Scan the table's code.", 404
        )
    if request.method == "POST":
        return _answer(editing)
    book = editing.loaded.book
    fixed = {"title": editing.loaded.campaign.name, "races": book.races.values(), "sizes": list(Size)}
    around = {"urls": TableUrls("tables", table), "pages": PAGES, "page": "builder"} if editing.narrator else {}
    return render(request, "builder/page.html", fixed | around | _shown(editing))


def _answer(editing: _Editing) -> HttpResponse:
    request, draft, rules = editing.request, editing.draft, editing.loaded.rules
    sent, form = request.POST, request.POST.copy()
    if "discard" in sent:
        draft.delete()
        return go_to(request, TableUrls("tables", editing.loaded.campaign.id).to("table"))
    mine = HalfMade.objects.filter(pk=draft.pk)  # updated, so that a late save cannot bring back a finished one
    if "allow" in sent:
        if not editing.narrator:
            raise Forbidden("Only the Narrator can allow that")
        draft.allowed = "\n".join(problems(editing.blueprint().character(rules), rules))
        mine.update(allowed=draft.allowed)
    if not editing.looking_on:
        for key in [key for key in form if key in _NOT_CHOICES or not form.get(key)]:
            del form[key]
        rolled = creation.roll_scores(form.get("race"), SystemDice(), rules) if "roll" in sent else {}
        for attribute, score in rolled.items():
            form[f"scores.{attribute}"] = str(score)
        draft.form = form.urlencode()
        if len(draft.form) > limits.FORM_BYTES:
            raise BadInput(f"A half-made character holds at most {limits.FORM_BYTES:,} bytes")
        mine.update(form=draft.form)
    if "finish" in sent:
        return _finish(editing)
    return render(request, "builder/derived.html", _shown(editing) | {"rolled": "roll" in sent})


@transaction.atomic
def _finish(editing: _Editing) -> HttpResponse:
    plan, rules, table = editing.blueprint(), editing.loaded.rules, editing.loaded.campaign.id
    if not plan.name:
        raise BadInput("Give the character a name first")
    lacks = [what for what, has in (("attributes", plan.scores), ("starting skills", plan.first)) if not has]
    if lacks and editing.request.POST.get("finish") != "anyway":
        return render(editing.request, "builder/unfinished.html", {"lacks": lacks})
    who = plan.character(rules)
    broken = [each for each in problems(who, rules) if each not in editing.draft.allowed.splitlines()]
    if broken and not editing.narrator:
        raise Refusal("Mend the broken limits, or ask the Narrator to allow them under “Add a character”")
    if not HalfMade.objects.filter(pk=editing.draft.pk).delete()[0]:
        raise Refusal("This character has already joined")
    name = _join(editing.loaded, who.written())
    if editing.narrator:
        return go_to(editing.request, TableUrls("tables", table).to("shop", name=name))
    return seat_taken(editing.request, table, seats.take(table, who.name), "shop", name=name)
