"""Buying, selling, paying and earning (M). Shops and haggling are in `merchants.py`."""

from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import Index
from soterion.play.actions.base import Action, Offered
from soterion.play.actions.finding import find_other
from soterion.play.actions.goods import merchants, parcels
from soterion.play.actions.goods.parcels import HowMany, Owned
from soterion.play.actions.requirements import require_handover
from soterion.play.draft.draft import Draft
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import Names, Who
from soterion.rules.schema.money import Money


def _is_ammunition(draft: Draft, who: Character, goods: inventory.Goods) -> bool:
    return any(inventory.quivers(who.but(gear=(goods,)), weapon, draft.book) for weapon in who.weapons)


class Buy(Action):
    """Buy armor, a weapon or gear at the buyer's size, or any other goods at a given price."""

    model_config = ConfigDict(validate_by_name=True)

    do: Literal["buy"] = "buy"
    actor: Who
    item: Annotated[Name, Names("goods")]
    quantity: HowMany = 1
    price: Money | None = None
    """The price of one. Listed goods need none."""
    from_: Annotated[Who | None, Offered(to="nobody")] = Field(default=None, validation_alias="from")
    """A merchant. By default, the goods come from the general catalogue."""

    preparable = True
    for_players = True

    def play(self, draft: Draft) -> None:
        who, book = draft.who(self.actor), draft.known_book
        parcels.forbid_trade_in_fight(draft, who)
        if self.from_:
            merchants.buy_from(draft, who, self.from_, self.item, self.quantity, self.price)
            return
        parcels.require_catalogue(draft)
        name, quantity = parcels.read_count(self.item, self.quantity, book.lists)
        parcel = inventory.make_shop_goods(name, quantity, who.size, book)
        if len(parcel) > limits.ITEMS:
            raise BadInput(f"quantity: a character holds at most {limits.ITEMS} weapons")
        parcels.require_for_sale(draft, parcel[:1], priced=self.price is not None)
        listed = inventory.list_price(parcel[0], who.size, book)
        each = listed if self.price is None else self.price
        if each is None:
            stock = Index.of("item", [*book.wearables, *book.weapons, *book.gear])
            raise BadInput(f"item: {self.item!r} is not listed, so it needs a price{stock.hint(self.item)}")
        if draft.seat and listed not in (None, each):
            raise Forbidden("Only the Narrator sets another price for listed goods")
        if draft.seat and listed is None and _is_ammunition(draft, who, parcel[0]):
            raise Forbidden(f"Only the Narrator sets a price for {name}, since it is ammunition")
        cost, parcel = each.times(quantity), [parcels.avoid_hidden_id(draft, goods) for goods in parcel]
        kept = parcel if listed is not None else [goods.but(price=each) for goods in parcel]
        draft.put(inventory.stow_goods(parcels.charge(draft, who, cost), kept, book))
        text = f"{who.name} buys {parcels.describe_goods(parcel, draft)} for {cost}"
        draft.say(text, who, vague="", topic=parcels.choose_trade_topic(who, bought=True), price_copper=cost.copper)


class Sell(Action):
    """Sell goods, carried or worn, for a share of their price."""

    do: Literal["sell"] = "sell"
    actor: Who
    item: Owned
    quantity: HowMany = 1
    price: Annotated[Money | None, Offered(to="the Narrator")] = None
    """The Narrator's own price: what the seller gets for one."""
    to: Annotated[Who | None, Offered(to="nobody")] = None
    """A merchant. By default, the goods go to the general catalogue."""

    preparable = True
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if draft.seat and self.price is not None:
            raise Forbidden("Only the Narrator sets the price of a sale")
        parcels.forbid_trade_in_fight(draft, who)
        if self.to:
            merchants.sell_to(draft, who, self.to, self.item, self.quantity, self.price)
            return
        parcels.require_catalogue(draft)
        left, parcel, quantity = parcels.remove_goods(draft, who, self.item, self.quantity)
        proceeds = inventory.resale(parcel, who.size, draft.rules) if self.price is None else self.price.times(quantity)
        if proceeds is None:
            raise Refusal(f"{inventory.title(parcel[0], draft.book)} has no listed price; the Narrator must name one")
        parcels.change_armor(draft, who, left.but(purse=left.purse + proceeds))
        text = f"{who.name} sells {parcels.describe_goods(parcel, draft)} for {proceeds}"
        draft.say(
            text, who, vague="", topic=parcels.choose_trade_topic(who, bought=False), price_copper=proceeds.copper
        )


class Pay(Action):
    """Spend money, or hand it to a target."""

    do: Literal["pay"] = "pay"
    actor: Who
    amount: Money
    target: Annotated[Who | None, Offered("To")] = None

    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        target = find_other(draft, who, self.target) if self.target else None
        if target:
            require_handover(draft, who, target)
        if target and who.purse < self.amount:
            raise Refusal(f"{who.name} has only {who.purse}, not {self.amount}")
        draft.put(parcels.charge(draft, who, self.amount))
        if target:
            draft.put(target.but(purse=target.purse + self.amount))
            draft.say(f"{who.name} pays {target.name} {self.amount}", who, target)
        else:
            draft.say(f"{who.name} pays {self.amount}", who, vague="")


class Earn(Action):
    """Add money to a purse, or split it among the party."""

    do: Literal["earn"] = "earn"
    actor: Who | None = None
    """With nobody named, the party shares it."""
    amount: Money

    other_spellings: ClassVar[dict[str, str]] = {"target": "actor"}

    def play(self, draft: Draft) -> None:
        earners = [draft.who(self.actor)] if self.actor else draft.table.living_party
        if not earners:
            raise Refusal("There is nobody in the party to earn it")
        parcels.share_out(draft, self.amount, earners)
        if self.amount and all(who.in_party for who in earners):
            draft.say("", *earners, vague="", treasure=str(self.amount))
