"""A table's own copies of its packs. Changing them is no action, so undo passes over it."""

from django.db import transaction

from soterion.errors import BadInput
from soterion.names import fold
from soterion.packs.loading import Pack, book_with
from soterion.web.storage import campaigns
from soterion.web.storage.viewer import Viewer


@transaction.atomic
def add_pack(narrator: Viewer, pack: Pack) -> None:
    """It takes the place of one with its name."""
    loaded = campaigns.open_for(narrator, lock=True)
    packs = {fold(each.name): each for each in campaigns.read_packs(loaded.campaign.packs)} | {fold(pack.name): pack}
    _shelve(loaded, list(packs.values()), pack)


@transaction.atomic
def remove_pack(narrator: Viewer, name: str) -> None:
    loaded = campaigns.open_for(narrator, lock=True)
    if name not in loaded.book.packs:
        raise BadInput(f"This table has no pack called {name[:80]!r}")
    try:
        _shelve(loaded, [each for each in campaigns.read_packs(loaded.campaign.packs) if each.name != name], None)
    except BadInput as fault:
        raise BadInput(f"Another pack builds on {name}:\n{fault}") from None


def _shelve(loaded: campaigns.LoadedTable, packs: list[Pack], new: Pack | None) -> None:
    """A new pack's rulings become the table's. A pack that goes takes back those that the table had left alone."""
    book, campaign = book_with(packs), loaded.campaign
    campaign.packs, campaign.pulse = campaigns.stored_packs(packs), campaign.pulse + 1
    campaign.save(update_fields=["packs", "pulse"])
    was, now, wanted = (each.rulings.model_dump(mode="json") for each in (loaded.book, loaded.table, book))
    named = book.rulings.tidy(new.sections.get("rulings", {})) if new else {}
    follow = [name for name in wanted if name in named or now[name] == was[name]]
    if changes := {name: wanted[name] for name in follow if wanted[name] != now[name]}:
        campaigns.act(Viewer(campaign.id), {"do": "set-rulings", "rulings": changes})
