"""What a character is making (T4)."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.schema.fields import Model, Whole
from soterion.rules.schema.lookups import SkillId
from soterion.rules.schema.money import Money

Steps = Annotated[int, Field(ge=-10, le=10), Whole]


class Job(Model):
    """Goods that are being made. It holds their figures, so it can be finished when their pack is gone."""

    skill: SkillId
    item: Item | None = None
    """One of the gear or armor that it makes."""
    weapon: Weapon | None = None
    """One of the weapons that it makes."""
    quantity: Annotated[int, Field(ge=1, le=limits.QUANTITY), Whole] = 1
    materials: Money = Money(0)
    """What was paid at the start."""
    days: Annotated[int, Field(ge=1, le=limits.QUANTITY), Whole] = 1
    days_done: Annotated[int, Field(ge=0, le=limits.QUANTITY), Whole] = 0
    steps: Steps = 0
    """How much harder its check is."""
    no_tools: bool = False
    """It needs no kit."""

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if (self.item is None) == (self.weapon is None):
            raise BadInput("a job makes either an item or a weapon")
        if self.days_done > self.days:
            raise BadInput(f"days_done: should be at most the job's {self.days} days")
        return self

    @property
    def product(self) -> Item | Weapon:
        product = self.item or self.weapon
        assert product, "a job makes something"
        return product

    @property
    def days_left(self) -> int:
        return self.days - self.days_done
