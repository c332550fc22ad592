"""The Narrator's toolbar, and what an empty table says to do next."""

from soterion.play.actions.goods.loot import list_lootable
from soterion.rules.characters.character import PARTY
from soterion.web.actions.turn import is_decided
from soterion.web.auth import seats
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able, is_hidden
from soterion.web.links import RELATIVE
from soterion.web.live.fragments import draw_cached

_TOOLS = "table/templates/tools.html"


def draw_tools(visit: Visit) -> dict[str, str]:
    """Return the toolbar's fragment and, if the table is empty, the one that says what to do."""
    seen, table = visit.seen, visit.loaded.table
    if seen.next:
        return {"tools": draw_cached(_TOOLS, fighting=True, decided=is_decided(seen), party=True, urls=RELATIVE)}
    party = any(each.side == PARTY for each in seen.characters.values())
    present = [each for each in seen.characters.values() if not (each.away or is_hidden(each))]
    others = [each for each in present if each.side != PARTY and not table.is_elsewhere(table[each.id])]
    sides = {each.side for each in others if is_able(each) and (not each.bystander or table[each.id].is_hostile)}
    taken = seats.seats(visit.loaded)
    tools = draw_cached(
        _TOOLS,
        party=party,
        joined=tuple(name for name in taken if taken[name]),
        seats_free=not all(taken.values()),
        opposed=len(sides) + party > 1,
        loot=not all(map(is_able, others)) and bool(list_lootable(table, visit.loaded.rules)),
        urls=RELATIVE,
    )
    if party and (others or seen.map or seen.scene):
        return {"tools": tools}
    state = {"party": party, "scenes": bool(table.scenes.listed)}
    return {"tools": tools, "next-step": draw_cached("table/templates/next_step.html", **state, urls=RELATIVE)}
