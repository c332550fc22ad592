"""Playing actions on a table in memory, for the library and the commands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from soterion.dice.sources import Dice, SeededDice, SystemDice
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import Odds, odds
from soterion.play.state.ids import convert_to_ids, convert_to_names
from soterion.play.state.replay import replay
from soterion.play.state.table import Table
from soterion.play.views.log import Entry, entry
from soterion.rules.armor.donning import combine_into_sets, split_into_pieces, swap_piece
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.fields import locating
from soterion.rules.validation import missing


@dataclass(frozen=True, slots=True)
class Next:
    """The slot that a fight is waiting for."""

    round: int
    actor: str | None
    """The name of the character whose slot it is, or None while nobody can act."""
    slot: str | None
    """Such as "action" or "second-attack"."""


class Playthrough:
    """A table on which the Narrator takes one action after another."""

    def __init__(self, table: Table, book: Book, seed: int | None = None) -> None:
        self.table, self.book = table, book
        self._dice: Dice = SystemDice() if seed is None else SeededDice(seed)
        self._played = 0

    def play(self, action: Action | Mapping[str, Any]) -> Entry:
        events = decide(self.table, self._read(action), self.book, self._dice, salt=str(self._played), scripted=True)
        self.table, self._played = replay(self.table, events), self._played + 1
        return entry(events)

    def odds(self, action: Action | Mapping[str, Any]) -> Odds | None:
        return odds(self.table, self._read(action), self.book)

    @property
    def missing(self) -> dict[str, list[str]]:
        return {who.name: lacks for who in self.table.characters if (lacks := missing(who, self.book))}

    def _read(self, action: Action | Mapping[str, Any]) -> Action:
        return read_action(dict(action) if isinstance(action, Mapping) else action, self.book)


def play_on_sheet(who: Character, actions: Iterable[dict[str, Any]], rules: Ruleset) -> tuple[Character, list[Entry]]:
    """Play actions for a character who is at no table. Return the changed character and the results."""
    alone = Playthrough(convert_to_ids(Table((who,), rules.rulings)), rules.book)
    results = [alone.play(action | {"actor": who.name}) for action in actions]
    return convert_to_names(alone.table).characters[0], results


def plan_purchase(
    who: Character, goods: Iterable[str], rules: Ruleset, price: str | None = None
) -> list[dict[str, Any]]:
    """Return the actions that buy some goods, such as "arrow x20". Armor is put on, in place of what it overlaps."""
    book = rules.book
    with locating():
        items = [Item.model_validate(each, context=book) for each in goods]
    actions: list[dict[str, Any]] = [
        {"do": "buy", "item": item.name, "quantity": item.quantity, "price": price} for item in items
    ]
    if new := split_into_pieces((item.name for item in items), book):
        pieces = split_into_pieces((item.name for item in who.armor), book)
        for piece in new:
            pieces = swap_piece(pieces, piece)
        actions.append({"do": "outfit", "armor": [each.id for each in combine_into_sets(pieces, book)]})
    return actions
