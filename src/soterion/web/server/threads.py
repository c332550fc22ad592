"""How many threads a worker has. Each uses a database connection of its own, and PostgreSQL allows only so many."""

from typing import NamedTuple

from django.db import connection

from soterion.errors import BadInput

_SPARE_CONNECTIONS = 4  # for the hourly backup, its pg_dump, the upkeep, and a `soterion table` command


class Threads(NamedTuple):
    pages: int
    actions: int
    transfers: int
    """These close their connections after each request."""

    @property
    def connections(self) -> int:
        """The most that a worker has open at once. One more thread watches the tables for its streams."""
        return sum(self) + 1


def count_threads(workers: int) -> Threads:
    if connection.vendor == "sqlite":
        return Threads(4, 1, 4)  # SQLite takes one writer at a time, and keeps no queue of its own for the others
    return Threads(4, 4, 4) if workers <= 2 else Threads(4, 2, 2)


def check_connections(workers: int) -> None:
    """Refuse more workers than PostgreSQL has connections for. They would start, and fail only on a busy night."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('max_connections'), current_setting('superuser_reserved_connections')")
        most, reserved = map(int, cursor.fetchone())
    needed = workers * count_threads(workers).connections + _SPARE_CONNECTIONS
    if workers > 1 and needed > most - reserved:
        raise BadInput(
            f"--workers {workers}: could need {needed} connections, and PostgreSQL allows {most - reserved}; "
            "use fewer workers, or raise its max_connections"
        )
