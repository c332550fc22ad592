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
    pack: Line = ""
    """The pack that added or last changed it; empty for the built-in content."""
