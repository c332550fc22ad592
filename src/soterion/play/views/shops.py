"""What anyone can see of a merchant's shop. Its purse and markup are not among that."""

from dataclasses import dataclass

from soterion.play.views import replies
from soterion.rules.characters.merchant import Merchant
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Size
from soterion.rules.schema.money import Money


@dataclass(frozen=True, slots=True)
class SeenWare:
    id: str
    name: str
    remark: str
    quantity: int
    price: Money
    """For one."""

    def fields(self) -> replies.Ware:
        return {
            "id": self.id,
            "name": self.name,
            "remark": self.remark,
            "quantity": self.quantity,
            "price_copper": self.price.copper,
        }


def list_wares(shop: Merchant, rules: Ruleset, size: Size = Size.MEDIUM, discount: int = 0) -> tuple[SeenWare, ...]:
    """List the wares at one customer's prices. One whose pack is gone has no price, and is left out."""
    return tuple(
        SeenWare(key, wares.name_ware(ware, rules.book), wares.describe_ware(ware), inventory.how_many(ware), price)
        for key, ware in wares.list_stock(shop).items()
        if (price := wares.price_ware(shop, ware, size, discount, rules)) is not None
    )
