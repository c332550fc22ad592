"""The day and hour in the game."""

from typing import Annotated

from pydantic import Field

from soterion import limits
from soterion.rules.schema.fields import Model, Whole
from soterion.rules.schema.steps import SECONDS_A_ROUND

Day = Annotated[int, Field(ge=1, le=limits.DAYS), Whole]
Hour = Annotated[int, Field(ge=0, le=23), Whole]
Sixtieths = Annotated[int, Field(ge=0, le=59), Whole]


class Clock(Model):
    day: Day = 1
    hour: Hour = 8
    minute: Sixtieths = 0
    second: Sixtieths = 0

    def after(self, rounds: int) -> "Clock":
        return self.after_seconds(rounds * SECONDS_A_ROUND)

    def after_seconds(self, seconds: int) -> "Clock":
        minutes, second = divmod(self.second + seconds, 60)
        hours, minute = divmod(self.minute + minutes, 60)
        days, hour = divmod(self.hour + hours, 24)
        return Clock(day=min(self.day + days, limits.DAYS), hour=hour, minute=minute, second=second)

    def count_rounds_since(self, earlier: "Clock") -> int:
        minutes = ((self.day - earlier.day) * 24 + self.hour - earlier.hour) * 60 + self.minute - earlier.minute
        return (minutes * 60 + self.second - earlier.second) // SECONDS_A_ROUND

    def __str__(self) -> str:
        return f"Day {self.day}, {self.hour:02}:{self.minute:02}"
