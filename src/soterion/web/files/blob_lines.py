"""A table's blobs as lines of its export, and checking those of an import against what its states mention."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db import transaction

from soterion.errors import BadInput
from soterion.play.state.layouts import Layout
from soterion.play.state.scenes import Acquaintances, Cast, SceneList, Writing
from soterion.play.state.table import Table
from soterion.rules.schema.fields import Digest, Model, locating
from soterion.space.explored import Explored
from soterion.web.models import Blob, Campaign
from soterion.web.server import unreachable
from soterion.web.storage import blobs, pictures
from soterion.web.storage.log_rows import reading

Lines = Iterator[tuple[str, int, dict[str, Any]]]

_BYTES_AT_A_TIME = 4_000_000


class _BlobLine(Model):
    blob: Digest
    content: str


def _list_digests(campaign_id: str) -> list[str]:
    return list(Blob.objects.filter(campaign=campaign_id).order_by("pk").values_list("digest", flat=True))


def export_blobs(campaign: Campaign) -> Iterator[bytes]:
    for digest in _list_digests(campaign.id):
        with reading(f"A picture or map of “{campaign.name}”", campaign.format):
            content = blobs.read(digest, campaign.id)
        yield b'{"blob":"%s","content":"%s"}\n' % (digest.encode(), b64encode(content))


def _read_content(fields: dict[str, Any]) -> bytes:
    line = _BlobLine.model_validate(fields)
    try:
        content = b64decode(line.content, validate=True)
    except ValueError:
        content = None
    if content is None or blobs.digest_of(content) != line.blob:
        raise BadInput("holds part of a picture or map that is damaged")
    return content


class BlobImport:
    """The blobs of one import. Each that undo or redo can reach must be in the file, and of the right kind."""

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self._checked: set[tuple[str, str]] = set()
        self._needed: set[str] = set()
        self._lacking: dict[str, str] = {}

    def take(self, lines: Lines) -> Lines:
        """Store the blobs that the lines begin with, and return the other lines."""
        waiting: list[bytes] = []
        size, rest = 0, []
        for place, version, fields in lines:
            if "blob" not in fields:
                rest.append((place, version, fields))
                break
            with locating(place), locating():
                waiting.append(_read_content(fields))
            if (size := size + len(waiting[-1])) > _BYTES_AT_A_TIME:
                self._store(waiting)
                waiting, size = [], 0
        self._store(waiting)
        return chain(rest, lines)

    @transaction.atomic
    def _store(self, contents: list[bytes]) -> None:
        for content in contents:
            blobs.keep(self._campaign_id, content)

    def check(self, table: Table, place: str) -> None:
        """Check the blobs that a state uses. A missing one is only noted, since a later entry may undo its use."""
        mentions = [("portrait", who.portrait) for who in table.characters]
        for ground in table.maps:
            mentions += [("picture", ground.picture), ("set of walls", ground.layout.digest)]
            mentions += [("fog", ground.explored.digest)] if ground.explored else []
        mentions += [("list of scenes", table.scenes.kept_list.digest)] if table.scenes.kept_list else []
        mentions += [("list of people", table.scenes.kept_met.digest)] if table.scenes.kept_met else []
        for what, digest in mentions:
            try:
                if digest not in self._lacking:
                    self._check([(what, digest)])
            except BadInput as fault:
                self._lacking[digest] = f"{place}: {fault}"

    def _check(self, mentions: list[tuple[str, str]]) -> None:
        for what, digest in mentions:
            if digest and (what, digest) not in self._checked:
                try:
                    self._needed |= {digest, *self._check_blob(what, digest)}
                except (LookupError, ValueError):
                    raise BadInput(f"uses a {what} that the file lacks, or that is damaged") from None
                self._checked.add((what, digest))

    def _check_blob(self, what: str, digest: str) -> Iterator[str]:
        """Check a blob, and yield the digests of those that it refers to."""
        if what == "picture":
            yield from pictures.check_tiles(self._campaign_id, digest)
        elif what == "portrait":
            pictures.check_portrait(self._campaign_id, digest)
        else:
            self._check_kept(what, blobs.read(digest, self._campaign_id).decode())

    def _check_kept(self, what: str, text: str) -> None:
        if what == "list of scenes":
            for scene in SceneList.read(text).scenes:
                parts = (("scene's text", scene.kept_writing), ("scene's cast", scene.kept_cast))
                self._check([("picture", scene.picture), *((name, part.digest) for name, part in parts if part)])
        elif what == "list of people":
            self._check([("portrait", each.portrait) for each in Acquaintances.read(text).people])
        elif what == "scene's cast":
            self._check([("portrait", who.portrait) for who in Cast.read(text).characters])
        else:
            (Explored if what == "fog" else Writing if what == "scene's text" else Layout).read(text)

    def drop_the_rest(self) -> None:
        """Finish the import. Delete the blobs that were never checked, so that no later action can name one."""
        reachable = unreachable.find_mentioned(self._campaign_id) if self._lacking else ()
        for digest, fault in self._lacking.items():
            if digest in reachable:
                raise BadInput(fault)
        for digest in set(_list_digests(self._campaign_id)) - self._needed:
            Blob.objects.filter(campaign=self._campaign_id, digest=digest).delete()
