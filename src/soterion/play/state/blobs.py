"""Large values that seldom change, such as walls and prepared scenes, stored apart from the table by their hash.

The table holds only the hash, so no action rewrites them and undo needs no code for them. Storage passes in the
function that fetches them, so `play` knows no database.
"""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, Generic, Protocol, Self, TypeVar, get_args

from pydantic import ValidationInfo
from pydantic_core import core_schema

from soterion.rules.schema.fields import Model

Fetch = Callable[[str], str]
"""Returns the text stored under a hash. Pass it as pydantic's context when reading stored data."""


class Keepable(Protocol):
    def text(self) -> str: ...

    @classmethod
    def read(cls, text: str) -> Self: ...


class KeptRecord(Model):
    """A record that can be stored by hash, and may itself hold `Kept` values."""

    def text(self) -> str:
        return json.dumps(self.stored(), separators=(",", ":"))

    @classmethod
    def read(cls, text: str, fetch: Fetch | None = None) -> Self:
        return cls.model_validate(json.loads(text), context=fetch)


T = TypeVar("T", bound=Keepable)


@lru_cache(maxsize=256)  # Each reading of a table would fetch, parse and index its walls again.
def _fetch_value(kind: type[Keepable], digest: str, fetch: Fetch) -> Any:
    return kind.read(fetch(digest), fetch) if issubclass(kind, KeptRecord) else kind.read(fetch(digest))


class Kept(Generic[T]):
    """A value that is compared by its hash, and fetched from storage when it is first used."""

    def __init__(self, digest: str, load: Callable[[], T]) -> None:
        self.digest, self._load = digest, load

    @staticmethod
    def of(value: T) -> "Kept[T]":
        return Kept(sha256(value.text().encode()).hexdigest(), lambda: value)

    @cached_property  # It keeps the same object even after `_fetch_value` has dropped it.
    def value(self) -> T:
        return self._load()

    @property
    def text(self) -> str:
        return self.value.text()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kept) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Kept({self.digest[:12]})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, _: Any) -> core_schema.CoreSchema:
        (kind,) = get_args(source)

        def read(given: Any, check: Callable[[Any], str], info: ValidationInfo) -> Kept[Any]:
            if isinstance(given, Kept):
                return given
            digest, fetch = check(given), info.context
            return Kept(digest, lambda: _fetch_value(kind, digest, fetch))

        return core_schema.with_info_wrap_validator_function(
            read,
            core_schema.str_schema(pattern="^[0-9a-f]{64}$"),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda kept: kept.digest),
        )
