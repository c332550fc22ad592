"""What the party shares: the clock, the common purse and stash, loot, and levels that are due."""

from itertools import count
from typing import NamedTuple

from django.http import HttpResponse

from soterion.formats.reports.sheet import marked_title
from soterion.play.actions.goods.loot import list_lootable
from soterion.play.effects.player_edits import explain_hindrance
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.experience import level_is_due
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.book import Book
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able
from soterion.web.links import query_string
from soterion.web.live.fragments import draw_cached, fill
from soterion.web.seats import level_requests


class _Stack(NamedTuple):
    id: str
    title: str
    quantity: int


def list_stacks(holder: Character, book: Book) -> list[_Stack]:
    held = inventory.possessions(holder)
    return [_Stack(each.id, marked_title(each, holder, book), inventory.how_many(each)) for each in held]


def _list_spoils(who: Character, book: Book) -> list[_Stack]:
    stacks = list_stacks(who, book)
    for key, ware in wares.list_on_shelves(who.merchant).items():
        remarks = ", ".join(filter(None, ("stock", wares.describe_ware(ware))))
        stacks.append(_Stack(key, f"{wares.name_ware(ware, book)} ({remarks})", inventory.how_many(ware)))
    return stacks


def draw_party_bar(visit: Visit) -> str:
    time, held, narrator = str(visit.seen.clock), visit.seen.common, visit.viewer.narrator
    purse, stashed = str(held.purse) if held.purse else "", bool(held.weapons or held.gear)
    return fill("goods/templates/party/bar.html", time=time, purse=purse, stashed=stashed, narrator=narrator)


def draw_level_notice(visit: Visit) -> str:
    """Draw the notice of a level that can be gained now, or else of the answer to a request for one."""
    table = visit.loaded.table
    who = table[str(visit.viewer.seat)]
    if level_is_due(who, table.rulings) and not explain_hindrance(table, who, visit.loaded.rules):
        return fill("goods/templates/party/level_due.html", level=str(who.level + 1))
    asked = level_requests.find_own(visit)
    if not asked or asked.state == asked.WITHDRAWN:
        return ""
    return draw_cached(
        "goods/templates/party/level_asked.html", level=asked.level, waiting=asked.waiting, urls=visit.urls
    )


@at_table
def show_stash(visit: Visit) -> HttpResponse:
    held, able = visit.seen.common, visit.viewer.narrator or is_able(visit.figure(None))
    stacks = list_stacks(held.holder, visit.loaded.book)
    return visit.render("goods/templates/party/common.html", purse=held.purse, stacks=stacks, able=able)


@at_table
def show_loot(visit: Visit) -> HttpResponse:
    """Show the loot dialog. Each option's value is a query string with all the fields of one share."""
    able = [(each.id, each.name) for each in visit.seen.characters.values() if each.side == PARTY and is_able(each)]
    places = count()

    def list_takers(who: Character, stack: _Stack) -> list[tuple[str, str]]:
        at, share = next(places), {"owner": who.id, "item": stack.id, "quantity": stack.quantity}
        return [
            (query_string({f"shares.{at}.{field}": value for field, value in (share | {"to": to}).items()}), name)
            for to, name in (*able, (None, "The common stash"))
        ]

    fallen = [
        (who, [(stack, list_takers(who, stack)) for stack in _list_spoils(who, visit.loaded.book)])
        for who in list_lootable(visit.loaded.table, visit.loaded.rules)
    ]
    return visit.render("goods/templates/party/loot.html", fallen=fallen, able=able)
