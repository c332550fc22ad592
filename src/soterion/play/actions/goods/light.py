"""Lighting a torch or a lantern, and putting it out (G10)."""

from typing import Literal

from soterion.errors import Refusal
from soterion.names import Index
from soterion.play.actions.base import Action, Menu
from soterion.play.actions.finding import find_goods_by_id
from soterion.play.actions.goods.parcels import Owned
from soterion.play.actions.requirements import require_own_slot, require_resisted
from soterion.play.draft.draft import Draft
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory, lights
from soterion.rules.schema.lookups import Who


class Kindle(Action):
    """Light a torch or a lantern, or put it out. It uses no slot."""

    do: Literal["light"] = "light"
    actor: Who
    item: Owned | None = None
    """By default, the first light that is carried. Of several alike, one that is partly burnt is lit first."""
    lit: bool = True
    """False puts it out, and it keeps the time that it has left."""

    label = "Light or put out"
    menu = Menu.GOODS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if self.lit:
            draft.require_able(who)
            draft.require_free(who, "acting")
            require_resisted(draft, who)
        if draft.seat and draft.fighter(who):
            require_own_slot(draft, who, "light or put out a light")
        (_light if self.lit else _put_out)(draft, who, self._choose(draft, who))

    def _choose(self, draft: Draft, who: Character) -> Item:
        book, carried = draft.book, lights.list_lights(who, draft.book)
        if self.item:
            carried = _find_named(draft, who, self.item, carried)
        if not carried:
            raise Refusal(f"{who.name} has no torch or other light")
        fitting = [each for each in carried if each.lit != self.lit]
        if not fitting:
            name = lights.describe_light(carried[0], book).name.lower()
            raise Refusal(f"{who.name}'s {name} is {'already' if self.lit else 'not'} lit")
        return min(fitting, key=lambda each: (_is_empty(draft, each) and not self.item, not each.rounds_left))


def _find_named(draft: Draft, who: Character, typed: str, carried: list[Item]) -> list[Item]:
    book, goods = draft.known_book, inventory.possessions(who)
    if chosen := find_goods_by_id(who, goods, typed):
        named = [chosen]
    else:
        name, kind = inventory.owned_name(who, typed, book), book.indexes.gear.get(typed)
        named = [it for it in goods if it.name == name or (kind and book.indexes.gear.get(it.name) is kind)]
    if not named:
        hint = Index.of("item", [inventory.title(each, book) for each in carried]).hint(typed)
        raise Refusal(f"{who.name} has no {typed}{hint}")
    if not (found := [each for each in carried if each in named]):
        raise Refusal(f"{who.name}'s {inventory.title(named[0], book).lower()} cannot be lit or put out")
    return found


def _is_empty(draft: Draft, item: Item) -> bool:
    return lights.count_rounds_left(item, draft.book) == 0


def _replace_one(gear: tuple[Item, ...], stack: Item, *instead: Item) -> tuple[Item, ...]:
    """Take one item off a stack, and insert the items `instead` after the rest of the stack."""
    at, rest = gear.index(stack), [stack.but(quantity=stack.quantity - 1)] * (stack.quantity > 1)
    return (*gear[:at], *rest, *instead, *gear[at + 1 :])


def _light(draft: Draft, who: Character, item: Item) -> None:
    book, kind = draft.book, lights.find_kind(item, draft.book)
    burning = item.but(lit=True, quantity=1, id=item.id if item.quantity == 1 else "")
    gear, shown = _replace_one(who.gear, item, burning), lights.describe_light(burning, book)
    verb, name = "lights", shown.name.lower()
    if kind and kind.fuel and _is_empty(draft, item):
        wanted = book.indexes.gear.get(kind.fuel)
        fits = (it for it in gear if it.name == kind.fuel or (wanted and lights.find_kind(it, book) is wanted))
        fuel = next((each for each in fits if each.quantity and not each.lit), None)
        draft.require(fuel, f"{who.name} has no {(wanted.name if wanted else kind.fuel).lower()} to fill the {name}")
        gear, verb = _replace_one(gear, fuel) if fuel else gear, "fills and lights"
    who = draft.put(who.but(gear=gear))
    lasts = f", with {shown.time_left} to burn" if shown.time_left else ""
    draft.say(f"{who.name} {verb} the {name}{lasts}", who, vague=f"{who.name} kindles a light")


def _put_out(draft: Draft, who: Character, item: Item) -> None:
    shown = lights.describe_light(item, draft.book)
    left = f", with {shown.time_left} left" if shown.time_left else ""
    draft.say(f"{who.name} puts out the {shown.name.lower()}{left}", who, vague=f"{who.name} puts out a light")
    gear = (lights.put_out(each, draft.book) if each is item else each for each in who.gear)
    draft.put(inventory.stow_goods(who.but(gear=()), gear, draft.book))
