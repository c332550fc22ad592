"""SQLite's file. Commits go to a second one, ending in `-wal`, until a checkpoint moves them into the first."""

import logging
from contextlib import suppress
from time import sleep

from django.db import DatabaseError, connection

from soterion.errors import Unavailable
from soterion.web.storage.errors import describe_storage_error

_CHECKPOINT_SECONDS = 5


def _execute(statement: str) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(statement)


def checkpoint() -> None:
    """Move everything into the main file. This waits for readers, so it is for when the server exits."""
    try:
        _execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        logging.getLogger("soterion").error("%s", describe_storage_error(error))
    connection.close()


def checkpoint_on_schedule() -> None:
    """Checkpoint often and without blocking, for exits that run no code, such as closing the window on Windows."""
    while True:
        sleep(_CHECKPOINT_SECONDS)
        with suppress(DatabaseError):  # the next action reports it
            _execute("PRAGMA wal_checkpoint(PASSIVE)")


def rewrite() -> None:
    """Rebuild the file from its rows, so that it shrinks and neither file has any trace of deleted rows."""
    try:
        _execute("VACUUM")
        _execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        traces = f"traces of it may remain in the database's file ({error})"
        raise Unavailable(f"The table is erased, but {traces}. Is the disk full?") from None
