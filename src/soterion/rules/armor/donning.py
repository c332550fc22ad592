"""Putting a suit together piece by piece, and what it takes to change into it."""

from collections.abc import Iterable
from dataclasses import dataclass

from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.combat.attacks import evasion
from soterion.rules.equipment.inventory import stow_goods, take_armor
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.money import Money


def split_into_pieces(names: Iterable[str], book: Book) -> list[Armor]:
    """Split sets of armor into their pieces. A doublet stays whole."""
    known = (book.wearables[name] for name in names if name in book.wearables)
    return [piece for each in known for piece in each.pieces or [each]]


def swap_piece(pieces: list[Armor], new: Armor) -> list[Armor]:
    """Return the pieces with a new one in place of any that it overlaps."""
    return [*(old for old in pieces if old.set.doublet != new.set.doublet or not old.covers & new.covers), new]


def combine_into_sets(pieces: list[Armor], book: Book) -> list[Armor]:
    """Replace each complete set of pieces with the set, which has its own price."""
    held = {piece.id for piece in pieces}
    sets = {each.id for each in book.wearables.values() if each.pieces and {p.id for p in each.pieces} <= held}
    return [it for it in book.wearables.values() if it.id in sets or (it.id in held and it.set.id not in sets)]


@dataclass(frozen=True)
class Refit:
    dressed: Character
    """Before paying."""
    bought: list[Item]
    cost: Money


def refit(who: Character, wanted: Iterable[Item], rules: Ruleset) -> Refit:
    """Dress a character, using owned armor that fits and buying the rest. Removed armor becomes gear."""
    book, belongings = rules.book, (*who.armor, *who.gear)
    owned = tuple(item for item in belongings if item.size in (None, who.size) and item.quantity)
    aside = [item for item in belongings if item not in owned]
    worn: list[Item] = []
    bought: list[Item] = []
    for item in wanted:
        armor = book.armor_index.find(item.name)
        owned, found = take_armor(owned, armor, book)
        held = {each.name for each in found}
        lacking = [] if armor.id in held else [p for p in armor.pieces if p.id not in held] if found else [armor]
        new = [Item(name=each.id) for each in lacking]
        bought += new
        for each in (*found, *new):
            share = book.wearables[each.name].share / armor.share
            worn.append(each.but(bonus=item.bonus * share) if "bonus" in item.model_fields_set else each)
    dressed = stow_goods(who.but(armor=tuple(worn), gear=()), (*owned, *aside), book)
    return Refit(dressed, bought, Suit.of(bought, who.size, rules).price)


def evasion_lost(who: Character, rules: Ruleset) -> int:
    bare, dressed = (evasion(each, aware=True, rules=rules).total for each in (who.but(armor=()), who))
    return bare - dressed
