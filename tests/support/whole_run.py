"""A folder that all of pytest's workers share, for what need be made only once in a run.

The first process to import this makes the folder and removes it. Its workers learn of it from their environment.
"""

import atexit
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import mkdtemp


def _clean_up():
    if POSTGRES_TEMPLATE.exists():
        import psycopg

        with psycopg.connect(os.environ["SOTERION_TEST_POSTGRES"], autocommit=True) as connection:
            connection.execute(f"DROP DATABASE IF EXISTS {POSTGRES_TEMPLATE.read_text()} WITH (FORCE)")
    shutil.rmtree(FOLDER)


if "SOTERION_TEST_RUN" not in os.environ:
    os.environ["SOTERION_TEST_RUN"] = mkdtemp(prefix="soterion-tests-")
    atexit.register(_clean_up)

FOLDER = Path(os.environ["SOTERION_TEST_RUN"])
EMPTY_DATABASE = FOLDER / "empty.sqlite3"
POSTGRES_TEMPLATE = FOLDER / "postgres-template"
"""Holds the name of a migrated database."""


@contextmanager
def one_worker_at_a_time():
    # SQLite's lock works on every system.
    with closing(sqlite3.connect(FOLDER / "lock", timeout=300)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
