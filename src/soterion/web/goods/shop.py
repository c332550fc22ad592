"""The shop, and the body diagram ("figure") on which a suit of armor is put together."""

from collections import Counter
from fractions import Fraction
from typing import Any, TypeVar

from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput
from soterion.formats.reports.bonuses import describe_gifts
from soterion.formats.reports.sheet import marked_title
from soterion.play.effects.player_edits import explain_hindrance
from soterion.rules.armor.best_suit import Order, expected_harm
from soterion.rules.armor.donning import Refit, combine_into_sets, evasion_lost, refit, split_into_pieces, swap_piece
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.combat.attacks import plain_target_number
from soterion.rules.equipment import inventory
from soterion.rules.equipment.suits import Suit, price
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.content import ArmorSet, Gear, WeaponKind
from soterion.rules.schema.fields import decimal, locating
from soterion.rules.schema.money import Money
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.errors import reword_error
from soterion.web.live.screens import Screen, live, make_stamp
from soterion.web.replies import report_played
from soterion.web.storage.stale_forms import require

Kind = TypeVar("Kind", ArmorSet, Gear, WeaponKind)


def _filter_on_sale(visit: Visit, kinds: dict[str, Kind]) -> dict[str, Kind]:
    """Keep what this viewer can buy. The Narrator can also buy what is not offered to players."""
    narrator = visit.viewer.narrator
    return {key: it for key, it in kinds.items() if inventory.is_for_sale(it) or (narrator and it.price is not None)}


def _stamp_stock(visit: Visit) -> str:
    """Hash the content that the shop's lists show. It uses the viewer's own book, so it reveals no secret."""
    book = visit.loaded.book
    sections = (book.armor, book.weapons, book.gear, book.abilities, book.conditions, book.pools, book.skills)
    changed = [each.stored() for section in sections for each in section.values() if each.pack]
    tables = book.model_dump(mode="json", include={"sizes", "places", "cuts"}) if book.packs else None
    return make_stamp(changed, tables)


def _list_doublets(book: Book) -> list[Armor]:
    return [each for each in book.wearables.values() if each.set.doublet]


def _find_piece_at(place: str, pieces: list[Armor]) -> Armor | None:
    return next((each for each in pieces if place in each.covers and not each.set.doublet), None)


def _choose_pieces(visit: Visit, who: Character, form: QueryDict) -> list[Armor]:
    """Return the pieces on the figure after one tap: on a whole suit, the best suit, or one piece."""
    rules, book = visit.loaded.rules, visit.loaded.book
    if goal := form.get("best"):
        asked = {field: form.get(field) for field in ("budget", "weight", "against") if form.get(field, "").strip()}
        on_sale = book.changed(armor=_filter_on_sale(visit, book.armor)) if book.packs else book
        stocked = Ruleset(on_sale, rules.rulings)
        best = Order.read({"budget": who.purse} | asked, book).filled(who, stocked, safest=goal == "safest")
        return split_into_pieces((armor.id for armor, _ in best.worn), book)
    if "set" in form:
        return split_into_pieces(form.getlist("set"), book)
    if "beneath" not in form:
        return split_into_pieces((item.name for item in who.armor), book)
    shown = [each for each in split_into_pieces(form.getlist("pieces"), book) if not each.set.doublet]
    pieces = [*shown, *(each for each in _list_doublets(book) if each.id in form.getlist("beneath"))]
    for place in book.places:
        was, now = _find_piece_at(place, shown), book.wearables.get(form.get(f"at.{place}", ""))
        if now != was:
            pieces = swap_piece(pieces, now) if now else [each for each in pieces if each != was]
    return pieces


def _make_items(visit: Visit, pieces: list[Armor], form: QueryDict) -> list[Item]:
    typed = {piece.id: form[f"bonus.{piece.id}"] for piece in pieces if form.get(f"bonus.{piece.id}", "").strip()}
    bonuses = typed if visit.viewer.narrator else {}
    wanted = []
    for each in pieces if bonuses else combine_into_sets(pieces, visit.loaded.book):
        with locating(each.name), locating():
            bonus = {"bonus": bonuses[each.id]} if each.id in bonuses else {}
            wanted.append(Item.model_validate({"name": each.id} | bonus))
    return wanted


def _quote(change: Refit) -> str:
    """Describe the suit and price that the figure shows, so that a purchase can be checked against it."""
    return " ".join([*sorted(f"{each.name}+{each.bonus}" for each in change.dressed.armor), str(change.cost.copper)])


def _describe_fitting(visit: Visit, who: Character, form: QueryDict) -> dict[str, Any]:
    rules, book, mistake = visit.loaded.rules, visit.loaded.book, ""
    pieces = split_into_pieces(form.getlist("pieces"), book)
    try:
        pieces = _choose_pieces(visit, who, form)
        change = refit(who, _make_items(visit, pieces, form), rules)
    except BadInput as fault:
        mistake = reword_error(fault)
        change = refit(who, [Item(name=each.id) for each in combine_into_sets(pieces, book)], rules)
    owned_sets = (each.set.id for each in split_into_pieces((item.name for item in (*who.armor, *who.gear)), book))
    at_hand = {*_filter_on_sale(visit, book.armor), *owned_sets}
    stock = [piece for each in book.wearables.values() if each.id in at_hand for piece in each.pieces]
    suit, owned = Suit.of(change.dressed.armor, who.size, rules), {item.name: item.bonus for item in who.armor}
    places = sorted(book.places, key=lambda place: place.startswith(("left-", "right-")))
    covered = {place: _find_piece_at(place, pieces) for place in places}
    first = {piece and piece.id: place for place, piece in reversed(covered.items())}  # where its price is shown
    offered = {place: [(it, price(it, who.size, book)) for it in stock if place in it.covers] for place in places}
    return {
        "mistake": mistake,
        "crafted": any(form.get(f"bonus.{each.id}") for each in pieces),
        "who": who,
        "suit": suit,
        "change": change,
        "quotation": _quote(change),
        "target_number": plain_target_number(change.dressed, rules).total,
        "evasion_lost": evasion_lost(change.dressed, rules),
        "harm": expected_harm(change.dressed, "average", rules),
        "pieces": [(it, form.get(f"bonus.{it.id}", ""), decimal(owned.get(it.id, Fraction(0)))) for it in pieces],
        "places": [(place, on, place == first[on and on.id], offered[place]) for place, on in covered.items()],
        "looks": {place.replace("-", "_"): _choose_classes(on, pieces) for place, on in covered.items()},
        "doublets": [(it, price(it, who.size, book), it in pieces) for it in _list_doublets(book) if it.id in at_hand],
    }


def _choose_classes(piece: Armor | None, pieces: list[Armor]) -> str:
    """Return the CSS classes for a place on the figure. A pack's own armor is drawn by its cut."""
    if piece:
        return f"cut-{piece.set.cut} set-{piece.set.id}"
    return "beneath" if any(each.set.doublet for each in pieces) else "bare"


@at_table
def fit_suit(visit: Visit) -> HttpResponse:
    posted = visit.request.method == "POST"
    form = visit.request.POST if posted else visit.request.GET
    who = visit.own_sheet(form.get("name"))
    if not posted:
        return visit.render("goods/templates/shop/fitting.html", **_describe_fitting(visit, who, form))
    wanted = _make_items(visit, _choose_pieces(visit, who, form), form)
    now = _quote(refit(who, wanted, visit.loaded.rules))
    require(form, "suit", now, "The figure showed another suit or price, so nothing was bought. Look again.")
    action = {"do": "outfit", "actor": who.id, "armor": [each.model_dump(exclude_unset=True) for each in wanted]}
    return report_played(visit.act(action | ({"price": form["price"]} if form.get("price") else {})))


def _explain_hindrance(visit: Visit, who: Character) -> str:
    if not visit.viewer.seat:
        return ""
    closed = "" if visit.loaded.table.scenes.has_catalogue else "The catalogue is closed in this scene"
    return explain_hindrance(visit.loaded.table, who, visit.loaded.rules) or closed


def _draw_screen(visit: Visit) -> Screen:
    who, loaded = visit.own_sheet(visit.request.GET.get("name")), visit.loaded
    rulings = loaded.table.rulings.written()
    return Screen(stamp=make_stamp(who.stored(), rulings, _stamp_stock(visit), _explain_hindrance(visit, who)))


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    who, rules, book = visit.own_sheet(visit.request.GET.get("name")), visit.loaded.rules, visit.loaded.book

    def offer(kind: Gear | WeaponKind) -> dict[str, Any]:
        (goods,) = inventory.make_shop_goods(kind.id, 1, who.size, book)
        cost = inventory.list_price(goods, who.size, book)
        assert cost is not None
        gives = describe_gifts(kind, book)
        return {"kind": kind, "goods": goods, "price": cost, "for_20": cost.times(20), "gives": gives}

    armor, gear = _filter_on_sale(visit, book.armor), _filter_on_sale(visit, book.gear)
    weapons = sorted(_filter_on_sale(visit, book.weapons).values(), key=lambda kind: -who.rank(kind.group))
    ammunition = {kind.ammunition for kind in book.weapons.values()}
    ammunition |= {key for key, each in gear.items() if each.ammunition_for}
    owned = Counter[tuple[str, object, bool]]()
    first_id: dict[tuple[str, object, bool], str] = {}
    for goods in inventory.possessions(who):
        row = marked_title(goods, who, book), _price_resale(goods, who, rules), goods in who.armor
        owned[row] += inventory.how_many(goods)
        first_id.setdefault(row, goods.id)
    return visit.render(
        "goods/templates/shop/page.html",
        page="shop",
        screen=screen,
        hindrance=_explain_hindrance(visit, who),
        hindered=bool(_explain_hindrance(visit, who)),
        stock=make_stamp(_stamp_stock(visit), _explain_hindrance(visit, who), who.size, who.skills),
        worn=make_stamp(*(each.written() for each in who.armor)),
        sets=[(it, price(it, who.size, book)) for it in book.wearables.values() if it.pieces and it.id in armor],
        giving_armor=[(each.name, lines) for each in armor.values() if (lines := describe_gifts(each, book))],
        tiers=book.tiers.values(),
        weapons=[offer(k) | {"group": book.skills[k.group], "rank": who.rank(k.group)} for k in weapons],
        gear=[offer(each) | {"by_the_score": key in ammunition} for key, each in gear.items()],
        owned=[(first_id[row], count, *row) for row, count in owned.items()],
        **_describe_fitting(visit, who, QueryDict()),
    )


def _price_resale(goods: inventory.Goods, who: Character, rules: Ruleset) -> Money | None:
    one = goods.but(quantity=1) if isinstance(goods, Item) else goods.but(count=None)
    return inventory.resale([one], who.size, rules)
