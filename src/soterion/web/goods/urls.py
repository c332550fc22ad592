"""The routes of the catalogue, merchants, loot and the party's stash."""

from soterion.web.goods import party, shop, stocking, trade
from soterion.web.server.routes import route

for_everyone = [
    route("common", party.show_stash, "common"),
    route("shop", shop.show_page, "shop"),
    route("trade", trade.show_dialog, "trade"),
    route("deal", trade.make_deal, "deal"),
    route("suit", shop.fit_suit, "suit"),
]
for_narrator = [
    route("stock", stocking.show_form, "stock"),
    route("save-stock", stocking.save, "save-stock"),
    route("loot", party.show_loot, "loot"),
]
