"""What Django does as it starts."""

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


def _text(stored: bytes) -> str:
    """Text that is not UTF-8 gets a mark in front. It is then no JSON, so it counts as damaged and is never played."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}" + stored.decode(errors="replace")


def _read_past_bad_bytes(connection: BaseDatabaseWrapper, **_: object) -> None:
    """SQLite's driver would fail a whole query, over every table, for one bad byte in one row."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = _text


class WebConfig(AppConfig):
    name = "soterion.web"

    def ready(self) -> None:
        connection_created.connect(_read_past_bad_bytes)
