"""The database's tables."""

from time import time
from typing import ClassVar

from django.db import models
from django.utils import timezone

from soterion.documents import FORMAT

# An import is written in parts, so that it never holds up play; nobody sees the table until it has all arrived.
OPEN, DELETED, ARRIVING = "open", "deleted", "arriving"


class Campaign(models.Model):
    """One table. Its state is kept beside its log, so that opening it never replays the log."""

    id = models.CharField(primary_key=True, max_length=32)
    name = models.TextField()
    format = models.IntegerField(default=FORMAT)
    state = models.TextField()
    # The state before the first entry. With the log, it gives the present one again.
    start = models.TextField()
    start_format = models.IntegerField(default=FORMAT)
    played = models.IntegerField(default=0)
    # Players count only the entries that they can see, so that a gap never tells them of a secret.
    shown = models.IntegerField(default=0)
    # As JSON: for each seat, the number of private entries that it can see.
    private = models.TextField(default="{}")
    # Counts the changes that are not actions, such as a seat being freed, so that live pages are redrawn.
    pulse = models.IntegerField(default=0)
    # As JSON: the last spot that someone pointed out on the map.
    ping = models.TextField(default="", db_default="")
    # The salt of the code of the room's screen. Blank while it has no link.
    room = models.CharField(max_length=32, default="", db_default="")
    # When it was last deleted, in seconds since 1970.
    deleted = models.BigIntegerField(null=True)
    join_epoch = models.IntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    standing = models.CharField(max_length=16, default=OPEN)


class LogEntry(models.Model):
    """The events of one action."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    number = models.IntegerField()
    shown = models.IntegerField(null=True)
    format = models.IntegerField(default=FORMAT)
    events = models.TextField()
    # Who sent it, and under what id, so that a resend applies once.
    sent_as = models.TextField(null=True)
    # The entry that undo would take back after this one, by number.
    undoable = models.IntegerField(default=0)
    # For an undo, the entry that it took back.
    undoes = models.IntegerField(null=True)
    undone = models.BooleanField(default=False)
    # For a redo, the entry that it brought back.
    redoes = models.IntegerField(null=True)
    # A correction has taken its place, in the Narrator's log and in the players'.
    struck = models.BooleanField(default=False, db_default=False)
    struck_openly = models.BooleanField(default=False, db_default=False)
    # In seconds since 1970. Older entries have none.
    time = models.BigIntegerField(null=True)
    # The action's word, for the few that must be found without reading the log: `Action.indexed`.
    kind = models.CharField(max_length=16, null=True)

    class Meta:
        indexes: ClassVar = [
            models.Index(fields=["campaign", "kind", "number"], condition=models.Q(kind__isnull=False), name="by_kind")
        ]
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["campaign", part], name=f"one_entry_a_{part}")
            for part in ("number", "shown", "sent_as")
        ]


class PrivateEntry(models.Model):
    """An entry's place in one seat's log, where only some seats can see it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=32)
    # As the Narrator counts, and as the seat does.
    number = models.IntegerField()
    shown = models.IntegerField()
    # How many private entries the seat has, up to and with this one.
    count = models.IntegerField()

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["campaign", "seat", "shown"], name="one_private_entry")
        ]


class PackCopy(models.Model):
    """One version of a pack, so that a table never depends on a file somewhere else. Its state holds the digest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    digest = models.CharField(max_length=64)
    content = models.TextField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_copy")]


class Key(models.Model):
    """A token's hash: the host's if it has no campaign, a Narrator's if it has no character, and else a seat's."""

    digest = models.CharField(max_length=64, unique=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True)
    # The character's id.
    character = models.TextField(null=True)
    # A seat's token that was printed but never opened leaves the seat free.
    seated = models.BooleanField(default=False)
    # For a link that `serve` printed: when it is deleted, in seconds since 1970.
    expires = models.BigIntegerField(null=True)


class SeatRequest(models.Model):
    """A browser's request for a seat that is taken, or to join with a new character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # The character's id. Blank for a new one, which is either a `ready_made` kind or a `draft`.
    character = models.TextField()
    ready_made = models.TextField(default="", db_default="")
    draft = models.ForeignKey("HalfMade", models.CASCADE, null=True)
    # What the Narrator reads of a new character, and then any warnings, one a line.
    summary = models.TextField(default="", db_default="")
    # The hash of the asker's token.
    digest = models.CharField(max_length=64, unique=True)
    # The asker and the Narrator both see it, which tells two askers apart.
    number = models.IntegerField()
    # In seconds since 1970.
    expires = models.BigIntegerField()
    refused = models.BooleanField(default=False)

    @property
    def waiting(self) -> bool:
        return not self.refused and time() < self.expires

    @property
    def subject(self) -> tuple[str, str, int | None]:
        """The seat, ready-made kind or draft that is asked for."""
        return self.character, self.ready_made, self.draft_id


class LevelRequest(models.Model):
    """A player's request for a level that experience has not earned. It outlasts a refusal, to keep their choices."""

    WAITING, REFUSED, WITHDRAWN = "waiting", "refused", "withdrawn"

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # The character's id.
    character = models.TextField()
    level = models.IntegerField()
    # The level's form, as typed.
    form = models.TextField()
    # What it would change, for the Narrator to read.
    summary = models.TextField()
    state = models.CharField(max_length=16, default=WAITING)

    @property
    def waiting(self) -> bool:
        return self.state == self.WAITING


class HalfMade(models.Model):
    """An unfinished character in the builder. Its form is kept as typed, mistakes included."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    # The hash of its maker's token; the Narrator's own have none.
    digest = models.CharField(max_length=64, blank=True)
    form = models.TextField(default="")
    # The broken limits that the Narrator has allowed, as `drafts.allowances` writes them, one a line.
    allowed = models.TextField(default="")


class Receipt(models.Model):
    """Idempotency record for a form submission."""

    key = models.CharField(max_length=64, unique=True)
    # The id of the table that it was sent to, if any, so that it can be erased with it.
    table = models.TextField(default="", db_default="")
    # A hash of what was asked. Blank if the page asked for the outcome before the request arrived.
    request = models.CharField(max_length=64, blank=True)
    # The reply's headers and the names of its cookies, as JSON.
    reply = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)


class Blob(models.Model):
    """Something large, such as a picture or a map's walls, stored once under its hash. The state holds the digest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    digest = models.CharField(max_length=64)
    content = models.BinaryField()
    # When it was last stored, in seconds since 1970. Older ones have none.
    stored = models.BigIntegerField(null=True)

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["digest", "campaign"], name="one_blob")]


class JournalPage(models.Model):
    """A page of the journal. Each `open_` field is made only from what is left without the Narrator's parts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    # Its id in addresses. It is random, since a count would tell how many are private.
    key = models.CharField(max_length=32)
    # A character's id; blank for the Narrator; or "party" for the page that all write.
    author = models.CharField(max_length=32)
    title = models.TextField()
    deleted = models.BooleanField(default=False)
    open_digest = models.CharField(max_length=64, default="")
    # The ids of the pictures that players may fetch for it, with spaces between.
    open_pictures = models.TextField(default="")
    # For searching. They come before the texts, so that SQLite need not read past those.
    open_words = models.TextField(default="")
    words = models.TextField(default="")
    # As JSON: the id that each linked name meant when it was written, so that a link outlasts a change of name.
    open_links = models.TextField(default="{}")
    links = models.TextField(default="{}")
    open_text = models.TextField(default="")
    text = models.TextField(default="")

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "key"], name="one_page")]


class PageVersion(models.Model):
    """A page as one save left it."""

    page = models.ForeignKey(JournalPage, models.CASCADE, db_index=False)
    # Its id in addresses. It is random, since a count would tell of secret saves.
    key = models.CharField(max_length=32)
    # A character's id, or blank for the Narrator.
    writer = models.CharField(max_length=32)
    # In seconds since 1970. A page from before versions were kept has none.
    time = models.BigIntegerField(null=True)
    # Whether seats may know of it: it changed what they read, and the Narrator has taken none of it back.
    open = models.BooleanField()
    # The next save removed most of the players' text.
    wiped = models.BooleanField(default=False)
    open_pictures = models.TextField()
    title = models.TextField()
    text = models.TextField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["page", "key"], name="one_page_version")]


class Showing(models.Model):
    """A record that a page was shown to a seat, or to everyone if the seat is blank."""

    page = models.ForeignKey(JournalPage, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=32)
    # In milliseconds since 1970.
    time = models.BigIntegerField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["page", "seat"], name="one_showing")]


class PagePicture(models.Model):
    """A picture in the journal. It is not a blob, since a player who knew a blob's hash could link to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.CharField(max_length=32)
    author = models.CharField(max_length=32)
    content = models.BinaryField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "key"], name="one_page_picture")]


class LogWords(models.Model):
    """The words that one reader finds in a run of entries, for searching. They can be made again from the log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    # Blank for the Narrator; the onlooker; or a seat, for the entries that single it out.
    reader = models.CharField(max_length=32)
    # The number of the run's last entry.
    up_to = models.IntegerField()
    # A line for each wording: the numbers of its entries, with commas between, and then its words.
    lines = models.TextField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "reader", "up_to"], name="one_run")]
