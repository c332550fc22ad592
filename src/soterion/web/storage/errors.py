"""Messages for database errors."""

import sqlite3

from django.db import ProgrammingError

_SQLITE_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_MISUSE)
_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# PostgreSQL's classes of error: not supported, cardinality, data, constraint, failed transaction, and syntax or name.
_POSTGRES_MISTAKES = ("0A", "21", "22", "23", "25P02", "42")
_POSTGRES_NO_PRIVILEGE = "42501"
_POSTGRES_DAMAGE = ("XX001", "XX002")


def _find_driver_code(error: Exception) -> int | str | None:
    """Return the driver's error code. On SQLite, Django raises the same class for bad SQL and a full disk."""
    extended = getattr(error.__cause__, "sqlite_errorcode", None)
    return getattr(error.__cause__, "sqlstate", None) if extended is None else int(extended) & 0xFF


def is_our_mistake(error: Exception) -> bool:
    """Return whether the error comes from a bug in a query, and not from the database's state."""
    code = _find_driver_code(error)
    if isinstance(code, str):
        return code.startswith(_POSTGRES_MISTAKES) and code != _POSTGRES_NO_PRIVILEGE
    return code in _SQLITE_MISTAKES or isinstance(error, ProgrammingError)


def describe_storage_error(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if is_our_mistake(error):
        return f"Soterion itself has failed here ({cause}). What was saved is untouched."
    if _find_driver_code(error) in (*_SQLITE_DAMAGE, *_POSTGRES_DAMAGE):
        return f"The database is damaged ({cause}). “Hosting and backups” in the manual says how to get it back."
    advice = "Is the disk full, the folder read-only, or the database out of reach?"
    return f"The tables cannot be read or written ({cause}). What was saved is untouched. {advice}"
