"""The queries that every request makes. Building one with the ORM takes four times as long as running it."""

from typing import TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(model: type[M], condition: str, *values: str | int, without: tuple[str, ...] = ()) -> list[M]:
    """`condition` is SQL written in this package; whatever a visitor sent goes in `values`."""
    fields = [field for field in model._meta.concrete_fields if field.name not in without]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} WHERE {condition}", values)
        return [model.from_db(connection.alias, [field.attname for field in fields], row) for row in cursor.fetchall()]


def row(model: type[M], condition: str, *values: str | int, without: tuple[str, ...] = ()) -> M | None:
    return next(iter(rows(model, condition, *values, without=without)), None)
