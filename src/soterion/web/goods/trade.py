"""The Trade dialog: buying from a merchant, selling and haggling there, and handing over money or goods."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal
from soterion.formats.reports.sheet import marked_title
from soterion.play.actions.goods.merchants import Haggle
from soterion.play.effects.player_edits import explain_hindrance
from soterion.play.engine.odds import odds
from soterion.play.views.figures import Figure
from soterion.play.views.shops import list_wares
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.checks.contests import contest
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Category
from soterion.rules.schema.money import Money
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.inputs import read_answers
from soterion.web.goods.party import list_stacks
from soterion.web.replies import report_played
from soterion.web.storage.stale_forms import Stale, require

_BUNDLE = 10


@dataclass(frozen=True)
class _Deal:
    """A buy or sell button: a quantity, and its total price."""

    quantity: int
    price: Money

    @property
    def query(self) -> str:
        return f"quantity={self.quantity}&shown.price={self.price.copper}"


def _list_deals(each: Money, *quantities: int) -> list[_Deal]:
    return [_Deal(number, each.times(number)) for number in dict.fromkeys(quantities) if number]


def _find_customer(visit: Visit, other: Figure | None) -> Character:
    """Return the player's character, or for the Narrator the one named, or else the first of the party."""
    name = visit.request.GET.get("name")
    if visit.viewer.narrator and not name:
        others = (each for each in visit.seen.characters.values() if each is not other and not each.away)
        if not (first := min(others, key=lambda each: each.side != PARTY, default=None)):
            raise Refusal("There is nobody here to trade yet. Add a character first.")
        name = first.id
    return visit.own_sheet(name)


def _describe_haggling(visit: Visit, who: Character, keeper: Figure) -> dict[str, Any]:
    loaded = visit.loaded
    try:
        found = odds(loaded.table, Haggle(actor=who.id, target=keeper.id), loaded.book, visit.viewer.seat)
    except (Refusal, Forbidden) as refusal:
        return {"obstacle": str(refusal)}
    average = climb_ladder(Category.AVERAGE, (), loaded.rules)
    return {"odds": found, "average_chance": contest(who, loaded.book.skills["haggle"], average, loaded.rules).chance}


def _list_for_sale(who: Character, rules: Ruleset) -> list[dict[str, Any]]:
    rows = []
    for goods in inventory.possessions(who):
        each, count = wares.price_offer(goods, who.size, rules), inventory.how_many(goods)
        deals = [] if each is None else _list_deals(each, count, 1)
        title, worn = marked_title(goods, who, rules.book), goods in who.armor
        rows.append({"id": goods.id, "name": title, "quantity": count, "worn": worn, "deals": deals})
    return rows


def _show_shop(visit: Visit, who: Character, keeper: Figure, /, **context: Any) -> HttpResponse:
    table, rules, known = visit.loaded.table, visit.loaded.rules, visit.loaded.table[keeper.id]
    shop = (known if visit.viewer.narrator else known.as_last_seen()).merchant
    assert shop
    haggled = shop.get_haggle(who.id, table.clock.day)
    stock = [
        (ware, _list_deals(ware.price, _BUNDLE if ware.quantity >= _BUNDLE else 0, min(ware.quantity, 1)))
        for ware in list_wares(shop, rules, who.size, haggled.discount if haggled else 0)
    ]
    return visit.render(
        "goods/templates/trade/shop.html",
        stock=stock,
        owned=_list_for_sale(who, rules),
        haggled=haggled,
        **({} if haggled else _describe_haggling(visit, who, keeper)),
        **context,
    )


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    asked, table = visit.request.GET, visit.loaded.table
    try:
        other = visit.figure(asked["with"]) if asked.get("with") else None
    except Refusal:
        raise Refusal("Whoever you were trading with is no longer here") from None
    who = _find_customer(visit, other)
    present = [each for each in visit.seen.characters.values() if not each.away]
    context: dict[str, Any] = {
        "who": who,
        "other": other,
        "hindrance": explain_hindrance(table, who, visit.loaded.rules) if visit.viewer.seat else "",
        "customers": [(each.id, each.name) for each in present if each is not other],
    }
    if other and other.shop is not None and other.id != who.id and "hand-over" not in asked:
        return _show_shop(visit, who, other, **context)
    return visit.render(
        "goods/templates/trade/dialog.html",
        merchants=[each for each in present if each.shop is not None and each.id != who.id],
        takers=[(each.id, each.name) for each in present if each.id != who.id],
        stacks=list_stacks(who, visit.loaded.book),
        has_catalogue=table.scenes.has_catalogue,
        **context,
    )


@post_at_table
def make_deal(visit: Visit) -> HttpResponse:
    """Buy, sell or haggle, as the pressed button says. After a refusal, the dialog is redrawn with current data."""
    deal = QueryDict(visit.request.POST.get("deal", ""))
    if deal.get("do") not in ("buy", "sell", "haggle"):
        raise BadInput("Tap a price to buy or sell.")
    try:
        done = visit.act(read_answers(deal))
    except Refusal as refusal:
        if isinstance(refusal, RuleRefusal) and visit.viewer.narrator:
            raise  # the Narrator may overrule it
        raise Stale(str(refusal)) from None
    # The request's transaction is still open, so a failure here rolls the trade back.
    require(deal, "price", done.facts.get("price_copper"), "That price has changed, so nothing was traded. Look again.")
    return report_played(done)
