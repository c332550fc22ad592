"""Migrating the database in one transaction, after a backup."""

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from soterion.errors import Unavailable
from soterion.names import listed
from soterion.web.server import backups

_FIRST_TABLES = {"web_campaign", "web_logentry", "web_key"}
_UPGRADE_LOCK = 8338  # PostgreSQL names its advisory locks by numbers


def upgrade(where: object) -> None:
    """Migrate the database, or refuse it and leave it untouched. `where` names it in messages."""
    executor = MigrationExecutor(connection)
    tables = set(connection.introspection.table_names())
    # Django makes its own table first, so a first start that was cut short can have left it alone and empty.
    others = tables if executor.loader.applied_migrations else tables - {"django_migrations"}
    if others and not tables >= _FIRST_TABLES:
        named = listed([repr(name) for name in sorted(others)[:3]])
        raise Unavailable(f"{where}: holds another program's tables, such as {named}; give Soterion an empty database")
    applied = {step for step in executor.loader.applied_migrations if step[0] == "web"}
    if newer := applied - executor.loader.graph.nodes.keys():
        raise Unavailable(f"{where}: was upgraded by a newer Soterion ({max(newer)[1]}); upgrade Soterion to open it")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied:
            backups.back_up(backups.BEFORE_UPGRADE)
        # SQLite can alter its tables only with foreign keys off, and cannot turn them off within a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _migrate()


def _migrate() -> None:
    """Take the lock, plan again and migrate, since another process may have been upgrading too."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_UPGRADE_LOCK])
    executor = MigrationExecutor(connection, progress_callback=_check_rows)
    targets = executor.loader.graph.leaf_nodes()
    if plan := executor.migration_plan(targets):
        # Earlier releases committed a step and then recorded it, and could be killed between the two. Django records
        # an initial step without running it if all its tables and columns are there.
        plan[0][0].initial = True  # type: ignore[misc]
        executor.migrate(targets, plan, fake_initial=True)


def _check_rows(stage: str, *_: object) -> None:
    """Run deferred constraint checks after each step, since PostgreSQL alters no table while some are pending."""
    if stage == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
