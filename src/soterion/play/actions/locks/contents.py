"""Taking money and goods out of an open chest, and putting them in (G16)."""

from collections.abc import Callable

from soterion.errors import Refusal
from soterion.play.actions.goods import parcels
from soterion.play.actions.locks.reaching import logging_refusals_on_arrival, reach
from soterion.play.actions.requirements import require_own_slot
from soterion.play.draft.draft import Draft, Readers
from soterion.play.map.lockables import find_chest, find_to_use, put_chest
from soterion.play.state.chests import Chest
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.schema.money import Money


def use_open_chest(
    draft: Draft, who: Character | None, name: str, use: Callable[[Chest], None], *, approach: bool
) -> None:
    """Call `use` with a chest, which must be open and within the character's reach. With no character, just call it."""
    it = find_to_use(draft, None, name) if who else find_chest(draft, name)
    assert isinstance(it.thing, Chest)
    if not who:
        use(it.thing)
        return
    shut = f"{it.subject} is shut; open it first"
    draft.require_able(who)
    draft.require(it.seems_open(draft), shut)
    if draft.seat and draft.fighter(who):
        require_own_slot(draft, who, "reach into a chest")
    if reach(draft, who, it, approach=approach):
        with logging_refusals_on_arrival(draft, who):
            draft.require(it.open, shut)
            use(it.thing)


def take_from_chest(
    draft: Draft, who: Character | None, chest: Chest, money: Money, item: str | None, quantity: int
) -> None:
    """Take money, an item or both. With neither, take everything."""
    contents = chest.contents
    holder, parcel = contents.holder.but(name=chest.name), list[inventory.Goods]()
    if item:
        holder, parcel, _ = parcels.remove_goods(draft, holder, item, quantity)
    elif not money:
        money, parcel = chest.money, [inventory.sized(each, holder, draft.book) for each in contents.goods]
        holder = holder.but(weapons=(), gear=())
    if chest.money < money:
        raise Refusal(f"{chest.name} holds only {chest.money}, not {money}")
    if not (haul := parcels.describe_haul(money, parcel, draft)):
        raise Refusal(f"{chest.name} is empty")
    put_chest(draft, chest.holding(contents.as_held_by(holder).but(purse=chest.money - money)))
    if not who:
        draft.say(f"{chest.name} no longer holds {haul}", audience=Readers.NARRATOR)
        return
    draft.put(inventory.stow_goods(who.but(purse=who.purse + money), parcel, draft.book, in_hand=False))
    vague = None if who.in_party else f"{who.name} reaches into {chest.name}"
    draft.say(f"{who.name} takes {haul} from {chest.name}", who, instead=vague)


def put_into_chest(draft: Draft, who: Character, chest: Chest, money: Money, parcel: list[inventory.Goods]) -> None:
    """Add money and goods to a chest. The caller has already taken them from the character."""
    put_chest(draft, chest.holding(chest.contents.adding(money, parcel, draft.book)))
    vague = None if who.in_party else f"{who.name} reaches into {chest.name}"
    draft.say(f"{who.name} puts {parcels.describe_haul(money, parcel, draft)} into {chest.name}", who, instead=vague)
