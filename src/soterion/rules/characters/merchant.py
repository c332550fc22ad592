"""The shop that a person keeps: its wares, its markup, and who has haggled there (T2, T3)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Markup, Shop
from soterion.rules.schema.counts import counted
from soterion.rules.schema.fields import Model, Name, Whole
from soterion.rules.schema.lookups import ShopId, book_of

Ware = Item | Weapon
"""A weapon's `count` is how many are in stock. A ware with no `size` is supplied at its buyer's."""


def _read_line(line: str, book: Book | None) -> dict[str, Any]:
    """Read a line such as "long sword", "arrow x40" or "Meal x20 @ 0.20"."""
    goods, priced, price = line.replace("＠", "@").partition("@")
    name, count = counted(goods.strip(), book.lists) if book else counted(goods.strip())
    return {"name": name} | ({} if count is None else {"quantity": count}) | ({"price": price} if priced else {})


def _read_ware(typed: Any, info: ValidationInfo) -> Ware:
    if isinstance(typed, Ware):
        return typed
    book = book_of(info)
    fields = _read_line(typed, book) if isinstance(typed, str) and book else typed
    if isinstance(fields, dict) and isinstance(name := fields.get("name"), str):
        name = name[: limits.NAME_LENGTH]
        is_listed_weapon = book and not book.armor_index.get(name) and book.indexes.weapons.get(name)
        if "group" in fields or is_listed_weapon:
            renamed = {"count" if key == "quantity" else key: value for key, value in fields.items()}
            return Weapon.model_validate(renamed, context=book).but(place=None, id="")
    return Item.model_validate(fields, context=book).but(id="")


def _require_price(ware: Ware, info: ValidationInfo) -> Ware:
    book = book_of(info)
    if not book or book.lenient or ware.price is not None:
        return ware
    if isinstance(ware, Item) and ware.name in book.wearables:
        return ware
    kind = ware.entry(book) if isinstance(ware, Weapon) else book.gear.get(ware.name)
    if kind and kind.price is not None:
        return ware
    hint = "" if kind else Index.of("item", [*book.wearables, *book.weapons, *book.gear]).hint(ware.name)
    raise BadInput(f"{ware.name!r} has no listed price, so give it one, as in '{ware.name} x3 @ 2.50'{hint}")


Wares = Annotated[
    tuple[Annotated[Ware, BeforeValidator(_read_ware), AfterValidator(_require_price)], ...],
    Field(max_length=limits.ITEMS),
]


class Haggled(Model):
    """How a customer's last haggle went."""

    day: Annotated[int, Field(ge=1, le=limits.DAYS), Whole]
    discount: Annotated[int, Field(ge=0, le=100), Whole] = 0
    """In percent."""


class Merchant(Model):
    """A person's shop. In a file, the name of a ready-made kind will do."""

    kind: ShopId | None = None
    """The ready-made shop that it starts from, if it lists no stock of its own."""
    stock: Wares = ()
    """Such as "long sword", "arrow x40", or with a price for one, "Meal x20 @ 0.20"."""
    markup: Markup = Fraction(1)
    """What prices are multiplied by."""
    usual: Wares | None = None
    """What restocking brings back. By default, the stock before the first trade."""
    haggles: dict[Name, Haggled] = Field(default={}, max_length=limits.CHARACTERS)
    """By customer."""

    @classmethod
    def tidy(cls, data: Any) -> Any:
        return {"kind": data} if isinstance(data, str) else super().tidy(data)

    @model_validator(mode="before")
    @classmethod
    def _fill_from_kind(cls, data: Any, info: ValidationInfo) -> Any:
        data, book = cls.tidy(data), book_of(info)
        shop = find_ready_made(data, book) if book else None
        return {"stock": shop.stock, "markup": shop.markup} | data if shop else data

    @property
    def usual_stock(self) -> tuple[Ware, ...]:
        return self.stock if self.usual is None else self.usual

    def with_customers(self, renamed: Mapping[str, str]) -> "Merchant":
        """Return it with its customers' names in place of their ids, or the reverse. Those who are gone are dropped."""
        return self.but(haggles={renamed[key]: each for key, each in self.haggles.items() if key in renamed})

    def get_haggle(self, customer_id: str, day: int) -> Haggled | None:
        """Return a customer's haggle, if it was made on this day."""
        found = self.haggles.get(customer_id)
        return found if found and found.day == day else None


def find_ready_made(typed: Any, book: Book) -> Shop | None:
    """Return the kind of shop that a typed merchant is to be stocked from, if it lists no stock itself."""
    try:
        fields = Merchant.tidy(typed)
    except BadInput:
        return None  # reported when the field itself is read
    if not isinstance(fields, dict) or fields.keys() & {"stock", "usual"} or not isinstance(fields.get("kind"), str):
        return None
    return book.indexes.shops.get(fields["kind"][: limits.NAME_LENGTH])
