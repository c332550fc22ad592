"""A table's own copies of its packs."""

from django.db import transaction

from soterion.errors import BadInput
from soterion.names import fold
from soterion.packs.loading import Pack, book_with
from soterion.rules.book import Book
from soterion.web import store
from soterion.web.keys import Viewer


@transaction.atomic
def add_pack(narrator: Viewer, pack: Pack) -> None:
    """It takes the place of one with its name. The rulings that it sets become the table's."""
    sitting = store.open_for(narrator, lock=True)
    packs = {fold(each.name): each for each in store.read_packs(sitting.campaign.packs)} | {fold(pack.name): pack}
    book = _shelve(sitting, list(packs.values()), f"The pack {pack.name} is in use")
    wanted, now = book.rulings.model_dump(mode="json"), sitting.table.rulings.model_dump(mode="json")
    named = book.rulings.tidy(pack.sections.get("rulings", {}))
    if changes := {name: wanted[name] for name in named if wanted[name] != now[name]}:
        store.act(narrator, {"do": "set-rulings", "rulings": changes})


@transaction.atomic
def remove_pack(narrator: Viewer, name: str) -> None:
    sitting = store.open_for(narrator, lock=True)
    if name not in sitting.book.packs:
        raise BadInput(f"This table has no pack called {name[:80]!r}")
    others = [each for each in store.read_packs(sitting.campaign.packs) if each.name != name]
    try:
        _shelve(sitting, others, f"The pack {name} is put away")
    except BadInput as fault:
        raise BadInput(f"Another pack builds on {name}:\n{fault}") from None


def _shelve(sitting: store.Sitting, packs: list[Pack], news: str) -> Book:
    book = book_with(packs)
    sitting.campaign.packs = store.stored_packs(packs)
    sitting.campaign.save(update_fields=["packs"])
    store.act(Viewer(sitting.campaign.id), {"do": "note", "text": news})
    return book
