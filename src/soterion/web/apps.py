"""The Django app, which makes SQLite connections tolerate damaged text."""

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


def _decode_text(stored: bytes) -> str:
    """Decode stored text. Invalid UTF-8 gets a mark in front, so that it fails as JSON and counts as damaged."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}" + stored.decode(errors="replace")


def _read_past_bad_bytes(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Replace SQLite's decoder, which fails a whole query for one bad byte in one row."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = _decode_text


class WebConfig(AppConfig):
    name = "soterion.web"

    def ready(self) -> None:
        connection_created.connect(_read_past_bad_bytes)
