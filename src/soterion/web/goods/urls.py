"""The routes of the shop, loot and the party's stash."""

from soterion.web.goods import party, shop
from soterion.web.server.routes import route

for_everyone = [
    route("common", party.show_stash, "common"),
    route("shop", shop.show_page, "shop"),
    route("suit", shop.fit_suit, "suit"),
]
for_narrator = [
    route("loot", party.show_loot, "loot"),
]
