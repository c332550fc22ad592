"""Wording a database's faults."""

import sqlite3

from django.db import ProgrammingError

_SQLITE_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_MISUSE)
_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# PostgreSQL's classes of error: not supported, cardinality, data, constraint, failed transaction, and syntax or name.
_POSTGRES_MISTAKES = ("0A", "21", "22", "23", "25P02", "42")
_POSTGRES_NO_PRIVILEGE = "42501"
_POSTGRES_DAMAGE = ("XX001", "XX002")


def _code(error: Exception) -> int | str | None:
    """The driver's own. Django's classes will not do: to them, a slip in SQL and a full disk are alike on SQLite."""
    extended = getattr(error.__cause__, "sqlite_errorcode", None)
    return getattr(error.__cause__, "sqlstate", None) if extended is None else int(extended) & 0xFF


def is_our_mistake(error: Exception) -> bool:
    """Whether the database is well, and was asked something wrong."""
    code = _code(error)
    if isinstance(code, str):
        return code.startswith(_POSTGRES_MISTAKES) and code != _POSTGRES_NO_PRIVILEGE
    return code in _SQLITE_MISTAKES or isinstance(error, ProgrammingError)


def storage_fault(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if is_our_mistake(error):
        return f"Soterion itself has failed here ({cause}). What was saved is untouched."
    if _code(error) in (*_SQLITE_DAMAGE, *_POSTGRES_DAMAGE):
        return f"The database is damaged ({cause}). “Hosting and backups” in the manual says how to get it back."
    advice = "Is the disk full, the folder read-only, or the database out of reach?"
    return f"The tables cannot be read or written ({cause}). What was saved is untouched. {advice}"
