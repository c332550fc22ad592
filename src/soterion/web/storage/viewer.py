"""Who is looking at a stored table."""

from dataclasses import dataclass

from soterion.play.state.audience import ONLOOKER


@dataclass(frozen=True)
class Viewer:
    campaign_id: str
    seat: str | None = None
    """The id of a player's character, or None for the Narrator."""

    @property
    def narrator(self) -> bool:
        return self.seat is None

    @property
    def onlooker(self) -> bool:
        """The room's screen, which has no character."""
        return self.seat == ONLOOKER
