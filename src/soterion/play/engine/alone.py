"""Actions on one character who sits at no table, as when shopping from a sheet file."""

from collections.abc import Iterable
from typing import Any

from soterion.play.engine.in_memory import Playthrough
from soterion.play.state.ids import by_id, by_name
from soterion.play.state.table import Table
from soterion.play.views.log import Entry
from soterion.rules.armor.donning import as_sold, in_pieces, swapped
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.fields import locating


def after(who: Character, actions: Iterable[dict[str, Any]], rules: Ruleset) -> tuple[Character, list[Entry]]:
    alone = Playthrough(by_id(Table((who,), rules.rulings)), rules.book)
    told = [alone.play(action | {"actor": who.name}) for action in actions]
    return by_name(alone.table).characters[0], told


def buying(who: Character, goods: Iterable[str], rules: Ruleset, price: str | None = None) -> list[dict[str, Any]]:
    """The actions that buy some goods, such as "arrow x20". Armor is put on, in place of what it overlaps."""
    book = rules.book
    with locating():
        items = [Item.model_validate(each, context=book) for each in goods]
    actions: list[dict[str, Any]] = [
        {"do": "buy", "item": item.name, "quantity": item.quantity, "price": price} for item in items
    ]
    if new := in_pieces((item.name for item in items), book):
        pieces = in_pieces((item.name for item in who.armor), book)
        for piece in new:
            pieces = swapped(pieces, piece)
        actions.append({"do": "outfit", "armor": [each.id for each in as_sold(pieces, book)]})
    return actions
