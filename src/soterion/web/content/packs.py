"""Adding, replacing and removing a table's packs. Each is an entry of the log, undone like any other."""

from django.db import transaction

from soterion.errors import BadInput
from soterion.formats.stored.packs import make_used_pack
from soterion.packs.loading import Pack, book_with
from soterion.play.actions.packs import PutPack, RemovePack
from soterion.play.state.packs import UsedPack
from soterion.play.views.log import Entry
from soterion.web.storage import pack_copies, tables
from soterion.web.storage.log_rows import reading
from soterion.web.storage.viewer import Viewer


def load_pack(loaded: tables.LoadedTable, used: UsedPack) -> Pack:
    with reading(f"This table's copy of {used.name}", loaded.campaign.format):
        return pack_copies.pack(loaded.campaign.id, used.digest)


@transaction.atomic
def put_pack(narrator: Viewer, pack: Pack, *, on_top: bool = False, edit: str = "") -> Entry:
    """Add a pack, or replace the one with its name. A replacement sets only the rulings in which the two differ."""
    loaded = tables.open_for(narrator, lock=True)
    old = loaded.table.packs.named(pack.name)
    packs = [pack if each is old else load_pack(loaded, each) for each in loaded.table.packs.used]
    book_with(packs if old and not on_top else [*(each for each in packs if each is not pack), pack])
    new, earlier = make_used_pack(pack.fields()), make_used_pack(load_pack(loaded, old).fields()).rulings if old else {}
    pack_copies.keep(loaded.campaign.id, [pack.fields()])
    unchanged = tuple(name for name in earlier if earlier[name] == new.rulings.get(name))
    return tables.play(narrator, loaded, PutPack(pack=new, unchanged=unchanged, on_top=on_top, edit=edit))


@transaction.atomic
def remove_pack(narrator: Viewer, name: str) -> Entry:
    loaded = tables.open_for(narrator, lock=True)
    if not (old := loaded.table.packs.named(name)):
        raise BadInput(f"This table has no pack called {name[:80]!r}")
    try:
        book_with(load_pack(loaded, each) for each in loaded.table.packs.used if each is not old)
    except BadInput as fault:
        raise BadInput(f"Another pack builds on {old.name}:\n{fault}") from None
    return tables.play(narrator, loaded, RemovePack(name=old.name))
