"""Making creatures from pasted stat blocks."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from pydantic import TypeAdapter

from soterion.errors import BadInput
from soterion.formats.imports.stat_blocks import StatBlock, read_stat_blocks
from soterion.names import listed, slug
from soterion.packs import editing
from soterion.rules.schema.fields import Name, Rank, locating
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.content.own_pack import OwnPack
from soterion.web.content.views import name_entries_in_errors
from soterion.web.live.screens import make_stamp
from soterion.web.replies import go_to

_MOST = 100


def _read_blocks(sent: Mapping[str, Any]) -> list[StatBlock]:
    with locating("The text"):
        blocks = read_stat_blocks(sent.get("text", ""))
        if len(blocks) > _MOST:
            raise BadInput(f"holds more than {_MOST} stat blocks; paste fewer at a time")
        return blocks


def _list_facts(sheet: Mapping[str, Any]) -> list[tuple[str, Any]]:
    facts = {
        "Size": sheet.get("size"),
        "Health Pool": sheet.get("health_pool"),
        "Initiative": sheet.get("initiative"),
        "Armor rating": sheet.get("natural_armor"),
        "Speed": ", ".join(f"{feet} ft {pace}" for pace, feet in sheet.get("speed", {}).items()),
        "Attacks": ", ".join(f"{each['name']} (damage {each['damage']})" for each in sheet.get("weapons", ())),
        "Attributes": ", ".join(f"{name.capitalize()} {score}" for name, score in sheet.get("attributes", {}).items()),
    }
    return [(label, "not read" if text in (None, "") else text) for label, text in facts.items()]


def _was_read(sent: Mapping[str, Any]) -> bool:
    return sent.get("shown.text") == make_stamp(sent.get("text", ""))


@post_at_table
def read(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    typed: Mapping[str, Any] = sent if _was_read(sent) else {}
    blocks = [
        {
            "facts": _list_facts(each.character),
            "notes": "\n".join(each.unread),
            "name": typed.get(f"name.{at}", each.character["name"]),
            "skill": typed.get(f"skill.{at}", ""),
        }
        for at, each in enumerate(_read_blocks(sent))
    ]
    return visit.render("content/templates/blocks_read.html", blocks=blocks, stamp=make_stamp(sent.get("text", "")))


@at_table
def show_page(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.render("content/templates/blocks.html", page="content")
    sent, own = visit.request.POST, OwnPack(visit.loaded)
    if not _was_read(sent):
        raise BadInput("Press Read first, to see what this text holds.")
    pack, names = own.pack, {}
    for at, block in enumerate(_read_blocks(sent)):
        with locating(f"Creature {at + 1}: Name"):
            name = TypeAdapter(Name).validate_python(sent.get(f"name.{at}", ""))
        skill = sent.get(f"skill.{at}", "").strip()
        with locating(f"{name}: Attack skill"):
            if not skill and block.character.get("weapons"):
                raise BadInput("is missing")
            rank = TypeAdapter(Rank).validate_python(skill) if skill else None
        pack = editing.put_entry(pack, "creatures", block.with_skill(rank) | {"name": name}, visit.loaded.book)
        names[f"creatures.{slug(name)}"] = name
    with name_entries_in_errors(pack, names):
        own.save(visit.viewer, pack, f"Saved: {listed(list(names.values()))}")
    return go_to(visit.request, visit.urls.to("content", kind="creatures"))
