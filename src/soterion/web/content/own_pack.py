"""The pack that a table's content editor writes to."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold
from soterion.packs.loading import Pack, book_with
from soterion.play.views.log import Entry
from soterion.rules.schema.book import Book
from soterion.web.content import packs
from soterion.web.storage.tables import LoadedTable
from soterion.web.storage.viewer import Viewer

_ENDING = " (own content)"


class OwnPack:
    def __init__(self, loaded: LoadedTable) -> None:
        # It is named after its table, so that at another table it does not replace that one's own.
        name = " ".join((loaded.campaign.name[: limits.NAME_LENGTH - len(_ENDING)] + _ENDING).split())
        used = loaded.table.packs.named(name)
        self.loaded, self.pack = loaded, packs.load_pack(loaded, used) if used else Pack(name, {}, name)

    def _load_others(self) -> tuple[list[Pack], list[Pack]]:
        """Load the packs beneath this one and those above. It goes on top, unless a later pack builds on it."""
        used, own = self.loaded.table.packs.used, self.loaded.table.packs.named(self.pack.name)
        others = [packs.load_pack(self.loaded, each) for each in used if each is not own]
        place = used.index(own) if own else len(others)
        if place < len(others):
            with suppress(BadInput):
                book_with(others)
                return others, []
        return others[:place], others[place:]

    def build_book_beneath(self) -> Book:
        return book_with(self._load_others()[0])

    def book_with(self, changed: Pack) -> Book:
        below, above = self._load_others()
        return book_with([*below, changed, *above])

    def signed(self, pack: Pack) -> Pack:
        """Return a pack as it is downloaded. The table's own pack gets the table's id."""
        own = fold(pack.name) == fold(self.pack.name)
        return replace(pack, sections={**pack.sections, "table": self.loaded.campaign.id}) if own else pack

    def named_apart(self, upload: Pack) -> Pack:
        """Number an uploaded pack's name if it would replace the own content of another table with the same name."""
        if not fold(upload.name).endswith(fold(_ENDING)):
            return upload
        stem = upload.name[: limits.NAME_LENGTH - 4]
        names = chain([upload.name], (f"{stem} {number}" for number in count(2)))
        return replace(upload, name=next(name for name in names if self._may_take(name, upload)))

    def _may_take(self, name: str, upload: Pack) -> bool:
        if not (used := self.loaded.table.packs.named(name)):
            return True
        held = self.signed(packs.load_pack(self.loaded, used))
        return "table" in upload.sections and held.sections.get("table") == upload.sections["table"]

    def save(self, narrator: Viewer, changed: Pack, edit: str) -> Entry:
        return packs.put_pack(narrator, changed, on_top=not self._load_others()[1], edit=edit)
