"""The queries that every action makes. Building one with the ORM takes four times as long as running it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

M = TypeVar("M", bound=Model)

_answers: ContextVar[dict[object, list[Any]]] = ContextVar("answers")


@contextmanager
def cache_rows() -> Iterator[None]:
    """Cache `rows` inside the block, for drawing one moment of a table for many viewers."""
    before = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(before)


def select(sql: str, *values: str | int) -> list[tuple[Any, ...]]:
    """Run a query. `sql` must be our own text, and whatever a visitor sent goes in `values`."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def _quote(columns: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def rows(model: type[M], condition: str, *values: str | int, without: tuple[str, ...] = ()) -> list[M]:
    answers, question = _answers.get({}), (model, condition, values, without)
    if question not in answers:
        names = [field.attname for field in model._meta.concrete_fields if field.name not in without]
        found = select(f"SELECT {_quote(names)} FROM {model._meta.db_table} WHERE {condition}", *values)
        answers[question] = [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]
    return list(answers[question])


def row(model: type[M], condition: str, *values: str | int, without: tuple[str, ...] = ()) -> M | None:
    return next(iter(rows(model, condition, *values, without=without)), None)


def execute(sql: str, values: list[object]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]


def insert(new: Model) -> None:
    """Insert a model whose fields are plain numbers and text. Its primary key is not read back."""
    names = [field.attname for field in new._meta.concrete_fields if not field.primary_key]
    places, values = ", ".join(["%s"] * len(names)), [getattr(new, name) for name in names]
    execute(f"INSERT INTO {new._meta.db_table} ({_quote(names)}) VALUES ({places})", values)


def update(changed: Model, *names: str) -> None:
    settings = ", ".join(f'"{name}" = %s' for name in names)
    values = [getattr(changed, name) for name in (*names, "pk")]
    execute(f"UPDATE {changed._meta.db_table} SET {settings} WHERE id = %s", values)
