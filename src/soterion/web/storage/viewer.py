"""Who is looking at a stored table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Viewer:
    campaign_id: str
    player: str | None = None

    @property
    def narrator(self) -> bool:
        return self.player is None
