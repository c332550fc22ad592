"""What the party shares: the clock, the common purse and pack, loot, and levels that are due."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from django.http import HttpResponse

from soterion.formats.reports.sheet import marked_title
from soterion.play.actions.goods.loot import worth_looting
from soterion.play.effects.player_edits import hindrance
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.experience import level_is_due
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.rules.schema.money import Money
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able
from soterion.web.links import query_string
from soterion.web.live.fragments import fill, fragment
from soterion.web.seats import level_requests


class _Stack(NamedTuple):
    id: str
    title: str
    quantity: int


def _stacks(holder: Character, book: Book) -> list[_Stack]:
    held = inventory.possessions(holder)
    return [_Stack(each.id, marked_title(each, holder, book), inventory.how_many(each)) for each in held]


@lru_cache(maxsize=256)
def _bar(time: str, purse: Money, *, packed: bool, narrator: bool) -> str:
    return fill(
        "goods/templates/party/bar.html", time=time, purse=str(purse) if purse else "", packed=packed, narrator=narrator
    )


def bar_fragment(visit: Visit) -> str:
    clock, common = visit.seen.clock, visit.seen.common
    return _bar(str(clock), common.purse, packed=bool(common.weapons or common.gear), narrator=visit.viewer.narrator)


def level_fragment(visit: Visit) -> str:
    """A level that is due, once it can be gained; or else what has become of one that was asked for."""
    table = visit.loaded.table
    who = table[str(visit.viewer.seat)]
    due = level_is_due(who, table.rulings) and not hindrance(table, who, visit.loaded.rules)
    if due:
        return fill("goods/templates/party/level_due.html", level=str(who.level + 1))
    asked = level_requests.own(visit)
    if not asked or asked.state == asked.WITHDRAWN:
        return ""
    return fragment("goods/templates/party/level_asked.html", level=asked.level, waiting=asked.waiting, urls=visit.urls)


@at_table
def common(visit: Visit) -> HttpResponse:
    held = visit.seen.common
    return visit.render(
        "goods/templates/party/common.html",
        purse=held.purse,
        stacks=_stacks(held.holder, visit.loaded.book),
        able=visit.viewer.narrator or is_able(visit.figure(None)),
    )


@at_table
def loot(visit: Visit) -> HttpResponse:
    """Each choice in it is a `pick`, which sets all the fields of one share."""
    able = [(each.id, each.name) for each in visit.seen.characters.values() if each.side == PARTY and is_able(each)]
    places = count()

    def takers(who: Character, stack: _Stack) -> list[tuple[str, str]]:
        at, share = next(places), {"owner": who.id, "item": stack.id, "quantity": stack.quantity}
        return [
            (query_string({f"shares.{at}.{field}": value for field, value in (share | {"to": to}).items()}), name)
            for to, name in (*able, (None, "The common pack"))
        ]

    fallen = [
        (who, [(stack, takers(who, stack)) for stack in _stacks(who, visit.loaded.book)])
        for who in worth_looting(visit.loaded.table, visit.loaded.rules)
    ]
    return visit.render("goods/templates/party/loot.html", fallen=fallen, able=able)
