"""What every entry of the book or of a pack has."""

from typing import Annotated

from soterion.rules.schema.enums import Origin
from soterion.rules.schema.fields import AsTyped, Line, Model, Name, Text

Id = Annotated[Name, AsTyped]


class Entry(Model):
    id: Id
    name: Name
    aliases: tuple[Name, ...] = ()
    """Other names that find it."""
    origin: Origin = Origin.TABLE
    rule: Line = ""
    """The rule that it belongs to, such as S3."""
    note: Text = ""
    """Only the Narrator reads it."""
    offered: bool | None = None
    """Whether players know of it before one of the party has it, and may buy or choose it."""
    pack: Line = ""
    """The pack that added or last changed it; empty for the built-in content."""

    @property
    def is_offered(self) -> bool:
        return self.usually_offered if self.offered is None else self.offered

    @property
    def usually_offered(self) -> bool:
        """What holds where a pack does not say."""
        return True


class Unoffered(Entry):
    """A kind of entry that players learn of in play, unless its pack offers it."""

    @property
    def usually_offered(self) -> bool:
        return not self.pack
