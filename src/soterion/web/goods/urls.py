"""The routes of the shop, loot and the party's stash."""

from soterion.web.goods import party, shop
from soterion.web.server.routes import route

for_everyone = [
    route("common", party.common, "common"),
    route("shop", shop.page, "shop"),
    route("suit", shop.suit, "suit"),
]
for_narrator = [
    route("loot", party.loot, "loot"),
]
