"""Opening a data folder: its secret, and a database that is up to date."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import django
from django.db import DatabaseError, connection
from platformdirs import user_data_path

from soterion.documents import replace_file
from soterion.errors import BadInput, Unavailable
from soterion.web.storage.errors import describe_storage_error

# The hash of a key that was once published with the source. It is replaced, since it would give away join codes.
_PUBLISHED_KEY = "63d3f87b042ba0ce814600b9a54ccbbd2920497a2eb3d1d212de72d5923df65e"


def find_data_folder(chosen: Path | None) -> Path:
    return (chosen or user_data_path("soterion", appauthor=False)).resolve()


@contextmanager
def data_folder(folder: Path | None, *, make: bool = True) -> Iterator[Path]:
    """Set Django up on a folder, and turn database errors inside the block into `Unavailable`."""
    if folder and not (make or folder.is_dir()):
        raise BadInput(f"{folder}: there is no such data folder")
    folder = find_data_folder(folder)
    url = os.environ.get("DATABASE_URL", "")
    if url and not url.startswith(("postgres://", "postgresql://")):
        raise BadInput("DATABASE_URL: should start with postgres://; unset it to keep the tables in the data folder")
    if url and not (find_spec("psycopg") and find_spec("dj_database_url")):
        raise BadInput('DATABASE_URL is set, which needs the postgres extra: pip install ".[postgres]"')
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not _is_usable(folder / "secret"):
            replace_file(folder / "secret", secrets.token_urlsafe(48).encode())
    except OSError as error:
        raise BadInput(f"{folder}: cannot hold tables: {error.strerror}") from None
    os.environ.update(SOTERION_DATA=str(folder), DJANGO_SETTINGS_MODULE="soterion.web.settings")
    try:
        django.setup()
    except ValueError as error:
        raise BadInput(f"DATABASE_URL: {error}") from None
    where = "DATABASE_URL" if connection.vendor == "postgresql" else folder
    from soterion.web.server.upgrading import upgrade  # it uses models, which need Django to be set up

    try:
        upgrade(where)
        yield folder
    except DatabaseError as error:
        raise Unavailable(f"{where}: {describe_storage_error(error)}") from None
    finally:
        connection.close()  # SQLite's last connection leaves everything in the one file as it closes


def _is_usable(secret: Path) -> bool:
    key = secret.read_bytes().strip() if secret.exists() else b""
    return bool(key) and hashlib.sha256(key).hexdigest() != _PUBLISHED_KEY
