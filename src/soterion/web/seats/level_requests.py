"""Levels that experience has not earned: a player asks for one, and the Narrator allows or refuses it."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.sheet import choose_book, list_missing_packs
from soterion.play.actions.characters.edit import Edit
from soterion.play.effects.player_edits import count_missing_experience, explain_hindrance
from soterion.play.engine.decide import preview
from soterion.play.views.sheet_diff import describe_sheet_changes
from soterion.rules.characters.character import Character, overlaid, read_character
from soterion.rules.characters.creation import Blueprint, next_level
from soterion.rules.characters.state import State
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.fields import located
from soterion.web.auth import seats
from soterion.web.auth.visit import Visit
from soterion.web.characters.skill_list import add_typed_skills
from soterion.web.forms.inputs import read_answers
from soterion.web.models import LevelRequest
from soterion.web.storage import sql
from soterion.web.storage.tables import LoadedTable

_CHOICES = ("ranks", "health_pool", "learn", "class", "profession")


def read_level(who: Character, sent: QueryDict, rules: Ruleset) -> dict[str, object]:
    """Return the changes to a sheet that the level's form asks for."""
    typed = read_answers(sent)
    chosen: dict[str, Any] = {field: typed[field] for field in _CHOICES if field in typed}
    book = choose_book(list_missing_packs([who], rules.book), rules.book)
    return next_level(who, located(lambda: Blueprint.model_validate(add_typed_skills(chosen), context=book)), rules)


def apply_level(who: Character, changes: dict[str, object], rules: Ruleset) -> Character:
    return read_character(overlaid(who.written(), changes, rules.book), rules.book.but(lenient=True))


def list_current(loaded: LoadedTable) -> list[LevelRequest]:
    """List the requests, oldest first. One counts only while its level is its character's next."""
    found = sql.rows(LevelRequest, "campaign_id = %s ORDER BY id", loaded.campaign.id)
    return [each for each in found if (who := loaded.table.find(each.character)) and each.level == who.level + 1]


def find_own(visit: Visit) -> LevelRequest | None:
    return next((each for each in list_current(visit.loaded) if each.character == visit.viewer.seat), None)


def _require_legal(loaded: LoadedTable, who: Character, changes: dict[str, object]) -> None:
    """Refuse choices that a player who had earned the level could not make."""
    rulings = loaded.table.rulings.but(experience_per_level=1)
    earned = who.but(experience=limits.EXPERIENCE, state=State())
    table = replace(loaded.table, characters=(earned,), rulings=rulings, fight=None, asks=())
    preview(table, Edit(target=who.id, set=changes), loaded.book, who.id)


def ask(visit: Visit, who: Character, changes: dict[str, object]) -> None:
    """Store a request in place of the player's earlier one, so that an answer to that cannot apply to this."""
    loaded, form = visit.loaded, visit.request.POST.copy()
    if why_not := explain_hindrance(loaded.table, who, loaded.rules):
        raise Forbidden(f"{why_not}, so only the Narrator can give a level now")
    if short := count_missing_experience(loaded.table, who):
        raise Forbidden(f"{who.name} is {short:,} experience short of level {who.level + 1}")
    _require_legal(loaded, who, changes)
    for name in [name for name, value in form.items() if not value or name.partition(".")[0] not in _CHOICES]:
        del form[name]
    if len(form.urlencode()) > limits.FORM_BYTES:
        raise BadInput(f"A level's choices hold at most {limits.FORM_BYTES:,} bytes")
    # These copies have no ids, so their goods would all seem new.
    before, after = (apply_level(who, each, loaded.rules).but(weapons=(), armor=(), gear=()) for each in ({}, changes))
    LevelRequest.objects.filter(campaign=loaded.campaign, character=who.id).delete()
    LevelRequest.objects.create(
        campaign=loaded.campaign,
        character=who.id,
        level=after.level,
        form=form.urlencode(),
        summary="; ".join(describe_sheet_changes(before, after, loaded.rules)),
    )
    seats.announce(loaded.campaign.id)


def _set_state(asked: LevelRequest, state: str) -> None:
    LevelRequest.objects.filter(pk=asked.pk).update(state=state)
    seats.announce(asked.campaign_id)


def withdraw(visit: Visit) -> None:
    """Take back the player's request, or clear away its refusal. Its choices are kept."""
    if asked := find_own(visit):
        _set_state(asked, LevelRequest.WITHDRAWN)


def answer(visit: Visit, number: str, *, allow: bool) -> None:
    loaded = visit.loaded
    asked = next((each for each in list_current(loaded) if str(each.pk) == number and each.waiting), None)
    if not asked:
        raise Refusal("That request was answered, withdrawn or changed, so nothing has happened.")
    if not allow:
        _set_state(asked, LevelRequest.REFUSED)
        return
    who = loaded.table[asked.character]
    changes = read_level(who, QueryDict(asked.form), loaded.rules)
    try:
        _require_legal(loaded, who, changes)
    except (Forbidden, Refusal) as fault:
        raise Refusal(f"{who.name}'s sheet has changed, and these choices no longer fit it. {fault}") from None
    visit.act({"do": "edit", "target": who.id, "set": changes})
    asked.delete()
