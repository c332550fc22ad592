"""Whose slot a fight waits for, as the library gives it."""

from typing import Any


class Next(dict[str, Any]):
    """Read it as any other result, by `next.actor`. It is a dict too, so `next["actor"]` works."""

    @property
    def round(self) -> int:
        return int(self["round"])

    @property
    def actor(self) -> str | None:
        """None while nobody can act."""
        name: str | None = self["actor"]
        return name

    @property
    def slot(self) -> str | None:
        """Such as "action" or "second-attack"."""
        kind: str | None = self["slot"]
        return kind

    def fields(self) -> dict[str, Any]:
        return dict(self)
