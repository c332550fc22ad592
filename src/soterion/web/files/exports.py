"""A whole table as one file of JSON lines: a heading, then a line for each page, picture, blob and entry of its log."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import IO, Annotated, Any, Literal

from django.db import DatabaseError, IntegrityError
from pydantic import AwareDatetime, Field

from soterion import limits
from soterion.documents import FORMAT, decode_text, parse_with_format
from soterion.errors import BadInput, Unavailable
from soterion.formats.stored import tables as stored
from soterion.formats.stored.doubled_characters import LogRepair
from soterion.formats.stored.packs import upgrade_packs
from soterion.formats.stored.tables import StoredTable
from soterion.formats.stored.upgrade import upgrade_sender
from soterion.formats.stored.verify_log import Followed, LogVerifier
from soterion.packs.loading import book_with, read_pack
from soterion.play.state.events import Event, PartChanged
from soterion.play.state.ids import is_id
from soterion.play.state.packs import Packs
from soterion.play.views.log import find_audience
from soterion.rules.schema.fields import Model, Name, Text, locating
from soterion.web.files import blob_lines
from soterion.web.journal import export_lines, log_words
from soterion.web.models import ARRIVING, OPEN, Campaign, HalfMade, LogEntry, PrivateEntry
from soterion.web.storage import pack_copies, tables
from soterion.web.storage.log_rows import kind_of, list_rows, mark, read_row_events, reading
from soterion.web.storage.numbering import number_for_seats

KIND = "soterion table"
_AT_A_TIME = 200


class _Heading(Model):
    kind: Literal["soterion table"]
    name: Name
    created: AwareDatetime
    entries: Annotated[int, Field(ge=0)]
    journal: Annotated[int, Field(ge=0)] = 0
    packs: tuple[dict[str, Any], ...] = Field(max_length=limits.PACKS)
    start: StoredTable
    state: StoredTable | None = None
    half_made: tuple[Annotated[str, Field(pattern=r"^[!-~]*$", max_length=limits.FORM_BYTES)], ...] = Field(
        default=(), max_length=limits.HALF_MADE
    )


class _Line(Model):
    events: list[Any]
    sent_as: Text | None = None
    time: Annotated[int, Field(ge=0, le=10**11)] | None = None
    packs: tuple[dict[str, Any], ...] = Field(default=(), max_length=limits.PACKS)


def export_table(campaign: Campaign) -> Iterator[bytes]:
    """Yield the table as it was when this began. A damaged state is left out, since the log rebuilds it."""
    with reading(f"The table “{campaign.name}” ({campaign.id})", campaign.format):
        start = stored.read_table(json.loads(campaign.start), campaign.start_format)
        heading: dict[str, Any] = {
            "format": FORMAT,
            "kind": KIND,
            "name": campaign.name,
            "created": campaign.created.isoformat(),
            "entries": campaign.played,
            "packs": [pack_copies.content(campaign.id, digest) for digest in start.packs.digests],
            "start": stored.dump_table(start),
        }
    with suppress(Unavailable):
        heading["state"] = stored.dump_table(tables.load_campaign(campaign).stored)
    drafts = HalfMade.objects.filter(campaign=campaign).order_by("pk")
    heading["half_made"] = list(drafts.values_list("form", flat=True))
    count, journal = export_lines.export_journal(campaign)
    heading |= {"journal": count} if count else {}
    yield f"{stored.dump_compact_json(heading)}\n".encode()
    yield from journal
    yield from blob_lines.export_blobs(campaign)
    sent = set(start.packs.digests)
    for after in range(0, campaign.played, _AT_A_TIME):
        up_to = min(after + _AT_A_TIME, campaign.played)
        rows = list_rows(campaign.id, "number", after, up_to)
        if len(rows) < up_to - after:
            raise Unavailable(f"The table “{campaign.name}” lacks entries of its log after number {after}")
        yield "".join(_export_entry(campaign, row, sent) for row in rows).encode()


def _export_entry(campaign: Campaign, row: LogEntry, sent: set[str]) -> str:
    """Return an entry's line, with the packs that it uses which are not yet in `sent`. Add those to `sent`."""
    events = read_row_events(row)  # a file that could not be imported must not look like a good one
    written = row.events if row.format == FORMAT else stored.dump_compact_json(stored.dump_events(events))
    new = [digest for packs in _list_pack_states(events) for digest in packs.digests if digest not in sent]
    sent.update(new)
    with reading(f"The pack of entry {row.number}", row.format):
        contents = [pack_copies.content(campaign.id, digest) for digest in new]
        packs = f',"packs":{stored.dump_compact_json(contents)}' if new else ""
    sent_as, time = stored.dump_compact_json(row.sent_as), stored.dump_compact_json(row.time)
    return f'{{"events":{written},"sent_as":{sent_as},"time":{time}{packs}}}\n'


def _list_pack_states(events: tuple[Event, ...]) -> list[Packs]:
    return [event.after for event in events if isinstance(event, PartChanged) and event.kind == "packs"]


def _import_packs(campaign: Campaign, contents: tuple[dict[str, Any], ...], states: list[Packs]) -> None:
    """Store packs, and check that each state's packs are there and make a book, since undo can return to any."""
    pack_copies.keep(campaign.id, contents)
    for packs in states:
        try:
            names = pack_copies.book(campaign.id, packs.digests).packs
        except (LookupError, TypeError):
            raise BadInput("uses a pack that the file lacks, or that was changed") from None
        if names != tuple(each.name for each in packs.used):
            raise BadInput("calls a pack by another name than its own")


def _read_lines(file: IO[bytes]) -> blob_lines.Lines:
    """Yield each line's place, format and fields. Only the first states the format."""
    size, begun = 0, False
    for number, raw in enumerate(iter(partial(file.readline, limits.EXPORT_LINE_BYTES + 1), b""), 1):
        size += len(raw)
        if size > limits.EXPORT_BYTES:
            raise BadInput(f"is larger than the limit of {limits.EXPORT_BYTES:,} bytes")
        if not begun and len(raw) <= limits.EXPORT_LINE_BYTES and not decode_text(raw).strip():
            continue
        if not begun and KIND.encode() not in raw:
            raise BadInput("is not an exported table; a scenario file starts a new table instead")
        begun = True
        if raw.strip():
            with locating(f"line {number}"):
                version, fields = parse_with_format(raw, limits.EXPORT_LINE_BYTES)
            yield f"line {number}", version, fields
    if not begun:
        raise BadInput("is empty")


def import_table_file(file: IO[bytes], standing: str = OPEN) -> Campaign:
    """Import a file as a new table, with no tokens. A file with any fault leaves nothing behind."""
    lines = _read_lines(file)
    place, version, fields = next(lines)
    with locating(place), locating():
        heading = _Heading.model_validate(fields)
        start, state = heading.start.table(version), heading.state and heading.state.table(version)
        contents = heading.packs
        if contents and not start.packs.used:
            packs = [read_pack(pack, "packs") for pack in contents]
            book_with(packs)
            contents = tuple(pack.fields() for pack in packs)
            used = upgrade_packs(contents, start.rulings)
            start, state = replace(start, packs=used), state and replace(state, packs=used)
        history, repair = LogVerifier(start), LogRepair(start)
    campaign = tables.create_table(heading.name, history.table, standing=ARRIVING)
    try:
        export_lines.import_journal(campaign, lines, heading.journal)
        arriving = blob_lines.BlobImport(campaign.id)
        lines = arriving.take(lines)
        with locating(place):
            _import_packs(campaign, contents, [start.packs])
            arriving.check(start, place)
        _import_log(campaign, history, repair, arriving, lines, version)
        arriving.drop_the_rest()
        if history.count != heading.entries:
            raise BadInput(f"has {history.count:,} of its {heading.entries:,} entries; it may have been cut short")
        if state and repair.remove_copies(state) != history.table:
            raise BadInput("has a state that its log does not lead to")
        HalfMade.objects.bulk_create(HalfMade(campaign=campaign, form=form) for form in heading.half_made)
        campaign.state, campaign.played = stored.dump_compact_json(stored.dump_table(history.table)), history.count
        log_words.catch_up(campaign)
        campaign.created, campaign.standing = heading.created, standing
        campaign.save()
    except BaseException:
        with suppress(DatabaseError):
            campaign.delete()
        raise
    return campaign


def _import_log(
    campaign: Campaign,
    history: LogVerifier,
    repair: LogRepair,
    arriving: blob_lines.BlobImport,
    lines: blob_lines.Lines,
    version: int,
) -> None:
    private: list[PrivateEntry] = []
    marks: list[Followed] = []

    def row(place: str, fields: dict[str, Any]) -> LogEntry:
        with locating(place), locating():
            line = _Line.model_validate(fields)
            events = stored.read_events(line.events, version)
            events = repair.repair(events) if version == 2 else events
            done = history.add(events)
            arriving.check(history.table, place)
            _import_packs(campaign, line.packs, _list_pack_states(events))
            audience = find_audience(events)
            if any(not is_id(seat) for seat in audience or ()):
                raise BadInput("is for a seat that has no id")
        made = LogEntry(
            campaign=campaign,
            number=history.count,
            events=stored.dump_compact_json(stored.dump_events(events)),
            sent_as=upgrade_sender(line.sent_as) if line.sent_as and version == 1 else line.sent_as,
            undoable=history.undoable,
            undoes=None if done.stands else done.about,
            redoes=done.about if done.stands and done.about != history.count else None,
            time=line.time,
            kind=kind_of(events),
        )
        if done.amended or done.about != history.count:
            marks.append(done)
        private.extend(number_for_seats(campaign, made, audience))
        return made

    while rows := [row(place, fields) for place, _, fields in islice(lines, _AT_A_TIME)]:
        try:
            LogEntry.objects.bulk_create(rows)
        except IntegrityError:
            raise BadInput("has two entries that were sent under one id") from None
        PrivateEntry.objects.bulk_create(private)
        private.clear()
        for each in marks:
            mark(campaign, each.about, each.amended, stands=each.stands)
        marks.clear()
