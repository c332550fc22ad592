"""Copies of the whole database: before each upgrade, and every hour in which something changed."""

import hashlib
import logging
import os
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from itertools import chain, takewhile, zip_longest
from pathlib import Path
from time import sleep

from django.conf import settings
from django.db import DatabaseError, connection

from soterion.documents import flush_to_disk, make_scratch_folder
from soterion.errors import Unavailable
from soterion.web.models import ARRIVING, Campaign, HalfMade, Key
from soterion.web.storage.sql import select

EVERY_SECONDS = 3600
BEFORE_UPGRADE = "before-upgrade"
# Keep the newest backup of each of 14 days and 24 months. Each key is the length of that period's prefix in a name.
_PERIODS_KEPT = {len("2026-01-31"): 14, len("2026-01"): 24}
_LATEST_KEPT = 12
_UPGRADES_KEPT = 5
_UPGRADE_IS_RECENT = timedelta(days=30)
_TIMES_THE_DATABASE = 3
_PARTIAL = ".partial-"


def folder() -> Path:
    return Path(settings.DATA, "backups")


def _read_serial(name: str) -> int:
    """Return a backup's number, or 0 if it has none. Backups are numbered because a clock can be set back."""
    numbered = re.search(r"-no([0-9]+)\.", name)
    return int(numbered[1]) if numbered else 0


def _list_backups() -> list[str]:
    """Return the backups' names, newest first."""
    names = (file.name for file in folder().glob("????-??-??T??????-*"))
    return sorted(names, key=lambda name: (_read_serial(name), name), reverse=True)


def _rank_for_keeping(newest_first: list[str]) -> list[str]:
    """Order backups by how much they are worth keeping. Days, months, hours and upgrades alternate."""
    regular = [name for name in newest_first if BEFORE_UPGRADE not in name]
    upgrades = [name for name in newest_first if BEFORE_UPGRADE in name][:_UPGRADES_KEPT]
    series = []
    for length, count in _PERIODS_KEPT.items():
        periods: dict[str, str] = {}
        for name in regular:
            periods.setdefault(name[:length], name)
        series.append(list(periods.values())[:count])
    lately = f"{datetime.now(UTC) - _UPGRADE_IS_RECENT:%Y-%m-%d}"
    in_turn = zip_longest(*series, regular[:_LATEST_KEPT], [None, *upgrades])
    return [*(name for name in upgrades[:1] if name >= lately), *filter(None, chain.from_iterable(in_turn))]


def choose_outdated(sizes: dict[str, int], database_size: int) -> set[str]:
    """Return the backups to delete, given the size of each by name, newest first."""
    names = list(sizes)
    # If the newest backup was made before an upgrade, that upgrade may have failed, so delete only its repeats.
    if tries := list(takewhile(lambda name: BEFORE_UPGRADE in name, names)):
        return set(tries[1:-1])
    kept = set(names[:1])
    # Allow for the largest backup too: if the database shrank because data was lost, its backups must survive.
    room = _TIMES_THE_DATABASE * max([database_size, *sizes.values()])
    for name in _rank_for_keeping(names):
        if sum(sizes[each] for each in kept | {name}) <= room:
            kept.add(name)
    return set(names) - kept


def _measure_database() -> int:
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ((size,),) = select(on_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
    return int(size)


def _copy(target: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(target)])
        return
    # The same arguments as Django gives psql, which keep the password out of the list of processes.
    (_, *arguments), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}", *arguments]
    dump = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, text=True, check=False)
    if dump.returncode:
        raise OSError(dump.stderr.strip())


def back_up(label: str) -> Path:
    """Make a backup, and prune old ones once it is safely on the disk."""
    ending = "sqlite3" if connection.vendor == "sqlite" else "pgdump"
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        serial = max(map(_read_serial, _list_backups()), default=0) + 1
        target = folder() / f"{datetime.now(UTC):%Y-%m-%dT%H%M%S}-{label}-no{serial}.{ending}"
        with make_scratch_folder(folder(), _PARTIAL) as partial:
            _copy(fresh := partial / "copy")
            with fresh.open("rb+") as file:
                flush_to_disk(file)
            fresh.replace(target)
        sizes = {name: (folder() / name).stat().st_size for name in _list_backups()}
        for name in choose_outdated(sizes, _measure_database()):
            (folder() / name).unlink(missing_ok=True)
    except (OSError, DatabaseError) as error:
        raise Unavailable(f"No backup could be made in {folder()}: {error}") from None
    return target


def fingerprint() -> str | None:
    """Return a hash that changes with anything worth backing up. It omits the host's keys: each start makes one."""
    tables = list(Campaign.objects.order_by("pk").values_list("pk", "played", "pulse", "standing"))
    keys = list(Key.objects.exclude(campaign=None).order_by("pk").values_list("digest", "seated"))
    drafts = list(HalfMade.objects.order_by("pk").values_list("form", "allowed"))
    return hashlib.sha256(repr((tables, keys, drafts)).encode()).hexdigest()[:8] if tables else None


def _delete_leftovers() -> None:
    """Delete what a killed process left of a backup or an import."""
    long_ago = datetime.now(UTC) - timedelta(days=1)
    Campaign.objects.filter(standing=ARRIVING, created__lt=long_ago).delete()
    for partial in folder().glob(f"{_PARTIAL}*"):
        if partial.stat().st_mtime < long_ago.timestamp():
            shutil.rmtree(partial)


def on_schedule() -> None:
    while True:
        try:
            _delete_leftovers()
            if (label := fingerprint()) and label not in next(iter(_list_backups()), ""):
                back_up(label)
        except (Unavailable, DatabaseError, OSError) as fault:
            logging.getLogger("soterion").error("%s", fault)
        connection.close()
        sleep(EVERY_SECONDS)
