"""The character builder. A newcomer opens it with the join code, and the Narrator from the table."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse

from soterion import limits
from soterion.dice.sources import SystemDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.ready_made import kinds
from soterion.names import listed
from soterion.play.views.known_content import filter_book_for_players
from soterion.rules.characters import creation
from soterion.rules.characters.creation import Blueprint
from soterion.rules.schema.enums import Attribute, Size
from soterion.rules.validation import breaches
from soterion.web.auth import receipts, seat_requests, tokens
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters import builder_drafts as drafts
from soterion.web.characters.skill_list import describe_progress
from soterion.web.errors import error_response, reword_error
from soterion.web.links import TableUrls
from soterion.web.models import Campaign, HalfMade
from soterion.web.replies import go_to, report_played
from soterion.web.seats.newcomers import add_built, add_ready_made, ask_with_built, read_blueprint
from soterion.web.storage import tables
from soterion.web.storage.stale_forms import Stale

_GONE = "This character has joined the party, or was discarded. Scan the table's code."
_COOKIE = "builder"


@dataclass(frozen=True)
class _Editing:
    request: HttpRequest
    loaded: tables.LoadedTable
    draft: HalfMade
    narrator: bool

    @property
    def looking_on(self) -> bool:
        """Whether this is the Narrator in a player's draft, who may allow, finish or discard it but not edit it."""
        return self.narrator and bool(self.draft.digest)

    @property
    def form(self) -> QueryDict:
        return QueryDict(self.draft.form)

    def blueprint(self) -> Blueprint:
        return read_blueprint(self.draft, self.loaded.book)


def _start(campaign: Campaign, digest: str = "") -> HalfMade:
    if HalfMade.objects.filter(campaign=campaign).count() >= limits.HALF_MADE:
        raise Refusal(f"A table keeps at most {limits.HALF_MADE} half-made characters; the Narrator can discard some")
    return HalfMade.objects.create(campaign=campaign, digest=digest)


def _make_url(campaign: Campaign, draft: HalfMade) -> str:
    return reverse("builder", args=(campaign.id, draft.pk))


def find_own_draft(request: HttpRequest, table: str) -> HalfMade | None:
    held = tokens.list_held(request.COOKIES, tokens.cookie_name(_COOKIE, table))
    drafts = (HalfMade.objects.filter(campaign_id=table, digest=tokens.digest(token)).first() for token in held)
    return next(filter(None, drafts), None)


def open_builder(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Send a newcomer to the builder, with the draft that they began earlier if there is one."""
    if draft := find_own_draft(request, campaign.id):
        return go_to(request, _make_url(campaign, draft))
    token = receipts.derive_token(request)
    response = go_to(request, _make_url(campaign, _start(campaign, tokens.digest(token))))
    return tokens.set_token_cookie(response, request, tokens.cookie_name(_COOKIE, campaign.id), token)


@at_table
def add_character(visit: Visit) -> HttpResponse:
    """Show the Narrator's ways to add to the party, or carry out the chosen one."""
    request, campaign = visit.request, visit.loaded.campaign
    if request.method == "POST" and "kind" in request.POST:
        return report_played(add_ready_made(visit.loaded, request.POST.get("kind", ""))[1])
    if request.method == "POST":
        return go_to(request, _make_url(campaign, _start(campaign)))
    half_made = HalfMade.objects.filter(campaign=campaign).order_by("pk")
    scene = visit.loaded.table.scenes.find(request.GET.get("scene"))  # where the dialog's other choices add to
    return visit.render(
        "characters/templates/builder/choose.html",
        scene_urls=visit.urls._replace(scene=scene.id if scene else ""),
        kinds=kinds().items(),
        drafts=[(_make_url(campaign, each), QueryDict(each.form).get("name"), each.digest) for each in half_made],
    )


def _make_context(editing: _Editing) -> dict[str, Any]:
    rules, form, mistake = editing.loaded.rules, editing.form, ""
    try:
        plan = editing.blueprint()
        who = plan.character(rules)
    except BadInput as fault:
        plan, mistake = Blueprint(), reword_error(fault)
        who = plan.character(rules)
    shown = describe_progress(who, rules, form, plan.points_left(rules), plan.cautions(rules))
    race, broken = rules.book.races.get(plan.race or ""), breaches(who, rules)
    return shown | {
        "mistake": mistake,
        "form": form,
        "race": race,
        "scores": [
            (row, form.get(f"scores.{row.attribute}", ""), creation.attribute_dice(plan.race, row.attribute, rules))
            for row in shown["sheet"].attributes
        ],
        "saved": urlencode(drafts.read_choices(form)),
        "not_allowed": drafts.list_not_allowed(broken, editing.draft.allowed.splitlines()),
        "allow": urlencode({"allow": "true", "shown.breach": drafts.list_allowances(broken)}, doseq=True),
        "narrator": editing.narrator,
        "theirs": editing.looking_on,
    }


def show_page(request: HttpRequest, table: str, number: int) -> HttpResponseBase:
    return receipts.apply_once(request, lambda: _serve_page(request, table, number))


def _serve_page(request: HttpRequest, table: str, number: int) -> HttpResponse:
    own, narrator = find_own_draft(request, table), tokens.viewer_from_cookies("tables", table, request.COOKIES)
    mine = bool(own and own.pk == number)
    if not (mine or narrator):
        return error_response(request, _GONE, 404)
    loaded = tables.open_table(table, lock=request.method == "POST")
    draft = HalfMade.objects.filter(campaign_id=table, pk=min(number, 2**31)).first()  # as it is under the lock
    if not draft:
        return error_response(request, _GONE, 404)
    loaded = replace(loaded, book=filter_book_for_players(loaded.table, loaded.book)) if mine else loaded
    editing = _Editing(request, loaded, draft, narrator=not mine)
    if request.method == "POST":
        return _handle_post(editing)
    fixed = {"title": loaded.campaign.name, "races": loaded.book.races.values(), "sizes": list(Size)}
    around = {"urls": TableUrls("tables", table), "page": "builder"} if editing.narrator else {}
    return render(request, "characters/templates/builder/page.html", fixed | around | _make_context(editing))


def _handle_post(editing: _Editing) -> HttpResponse:
    """Save the form and act on its button. What was typed is saved even if the button is refused."""
    sent, saved = editing.request.POST, drafts.read_choices(editing.form)
    shown = drafts.read_choices(QueryDict(sent["shown.draft"])) if "shown.draft" in sent else saved
    typed = shown if editing.looking_on else drafts.read_choices(sent)
    kept = drafts.merge(shown, typed, saved)
    said: dict[str, Any] = {"set_aside": list(drafts.describe_lost_edits(shown, typed, kept, editing.loaded.book))}
    elsewhere, outdated = kept != typed, drafts.find_outdated_scores(saved, kept, editing.loaded.rules)
    kept = {name: value for name, value in kept.items() if name not in outdated}
    said["cleared"] = () if "roll" in sent else outdated.values()
    if not editing.looking_on:
        _save(editing, kept)
    try:
        with transaction.atomic():
            if elsewhere and sent.keys() & {"finish", "discard", "roll"}:
                raise Stale("This character was changed elsewhere. Here it is as it now stands: look it over first.")
            if "discard" in sent:
                seat_requests.withdraw_draft(editing.draft)
                editing.draft.delete()
                return go_to(editing.request, TableUrls("tables", editing.loaded.campaign.id).to("table"))
            if "roll" in sent and not editing.looking_on:
                rolled = creation.roll_scores(kept.get("race"), SystemDice(), editing.loaded.rules)
                _save(editing, kept | {f"scores.{attribute}": str(score) for attribute, score in rolled.items()})
            if "allow" in sent:
                _allow(editing)
            if "finish" in sent:
                said["lacks"] = _list_missing(editing.blueprint()) if sent["finish"] != "anyway" else []
                if not said["lacks"]:
                    return _finish(editing)
    except (Refusal, BadInput) as refusal:
        said["message"] = reword_error(refusal)
    return render(editing.request, "characters/templates/builder/reply.html", _make_context(editing) | said)


def _save(editing: _Editing, fields: dict[str, str]) -> None:
    form = urlencode(fields)
    if len(form) > limits.FORM_BYTES:
        raise BadInput(f"A half-made character holds at most {limits.FORM_BYTES:,} bytes")
    if fields != drafts.read_choices(editing.form):  # the Narrator must not let in what they were not shown
        seat_requests.withdraw_draft(editing.draft)
    editing.draft.form = form
    editing.draft.save(update_fields=["form"])


def _allow(editing: _Editing) -> None:
    if not editing.narrator:
        raise Forbidden("Only the Narrator can allow that")
    rules, draft = editing.loaded.rules, editing.draft
    broken = breaches(editing.blueprint().character(rules), rules)
    if drafts.list_not_allowed(broken, [*editing.request.POST.getlist("shown.breach"), *draft.allowed.splitlines()]):
        raise Stale("The broken limits have changed, so nothing was allowed. Here they are as they now stand.")
    draft.allowed = "\n".join(drafts.list_allowances(broken))
    draft.save(update_fields=["allowed"])


def _list_missing(plan: Blueprint) -> list[str]:
    """List the blank parts to ask about before finishing. A missing name is refused later instead."""
    blank = [each.label for each in Attribute if each not in plan.scores]
    scores = f"scores for {listed(blank)}" if plan.scores else "attributes"
    return [what for what, has in ((scores, not blank), ("starting skills", plan.first)) if plan.name and not has]


def _finish(editing: _Editing) -> HttpResponse:
    plan, rules, request = editing.blueprint(), editing.loaded.rules, editing.request
    if not plan.name:
        raise BadInput("Give the character a name first")
    who, table = plan.character(rules), editing.loaded.campaign.id
    broken = drafts.list_not_allowed(breaches(who, rules), editing.draft.allowed.splitlines())
    if broken and not editing.narrator:
        raise Refusal("Mend the broken limits, or ask the Narrator to allow them under “Add…”, then “Hero”")
    if not editing.narrator:
        return ask_with_built(request, editing.loaded, editing.draft)
    joined = add_built(editing.loaded, editing.draft, who)
    return go_to(request, TableUrls("tables", table).to("shop", name=joined.id))
