"""SQLite's file. Commits go to a second one, ending in `-wal`, until a checkpoint moves them into the first."""

import logging
from contextlib import suppress
from time import sleep

from django.db import DatabaseError, connection

from soterion.errors import Unavailable
from soterion.web.storage.errors import storage_fault

_CHECKPOINT_SECONDS = 5


def _execute(statement: str) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(statement)


def checkpoint() -> None:
    """Leaves everything in the one file, and the second empty. It waits for readers, so it is for a server's exit."""
    try:
        _execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        logging.getLogger("soterion").error("%s", storage_fault(error))
    connection.close()


def checkpoint_on_schedule() -> None:
    """For the exits that run no code, such as closing the window on Windows. It holds up no reader or writer."""
    while True:
        sleep(_CHECKPOINT_SECONDS)
        with suppress(DatabaseError):  # the next action reports it
            _execute("PRAGMA wal_checkpoint(PASSIVE)")


def rewrite() -> None:
    """Builds the file anew from its rows, so that it shrinks and neither file has any trace of deleted ones."""
    try:
        _execute("VACUUM")
        _execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        raise Unavailable(
            f"The table is erased, but traces of it may remain in the database's file ({error}). Is the disk full?"
        ) from None
