"""One roll against a target number (D5). The same object gives the odds and judges the roll."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from soterion.dice.odds import chance
from soterion.dice.rolls import ExtraDice, Roll
from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import attribute_bonus, extra_dice, rank, skill_bonus
from soterion.rules.checks.difficulty import Base, Difficulty, Step, climb_ladder, read_base
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Origin
from soterion.rules.schema.fields import Model, Signed, Whole
from soterion.rules.terms import Breakdown, Term


@dataclass(frozen=True, slots=True)
class Contest:
    actor: str
    deed: str
    target: Breakdown
    bonus: Breakdown
    extra: ExtraDice
    opponent: str | None = None
    is_attack: bool = False
    actor_id: str = ""
    opponent_id: str | None = None
    foregone: bool | None = None
    """The outcome, where the dice are rolled only so that a player cannot tell that it was settled."""
    public_target: Breakdown | None = None
    """What players read in place of `target`, where they may know the number but not what it is made of."""

    @staticmethod
    def of(
        who: Character, deed: str, target: Breakdown, bonus: Breakdown, extra: ExtraDice, opponent: Character | None
    ) -> "Contest":
        name, opponent_id = (opponent.name, opponent.id) if opponent else (None, None)
        return Contest(who.name, deed, target, bonus, extra, name, actor_id=who.id, opponent_id=opponent_id)

    @property
    def needed(self) -> int:
        return self.target.total - self.bonus.total

    @property
    def chance(self) -> Fraction:
        return chance(self.needed, self.extra) if self.foregone is None else Fraction(self.foregone)

    def show_target(self, *, narrator: bool) -> Breakdown:
        """Return the target number's terms for a viewer who may see that number."""
        return self.target if narrator else self.public_target or self.target

    def margin(self, roll: Roll) -> int:
        return roll.total - self.needed

    def won_by(self, roll: Roll) -> bool:
        return (self.margin(roll) >= 0 and not roll.fumble) if self.foregone is None else self.foregone


class Challenge(Model):
    """How hard the Narrator says that something is."""

    difficulty: Difficulty | None = None
    """A category, one of the skill's situations, or a number."""
    steps: Annotated[int, Field(ge=-10, le=10), Whole] = 0
    """Steps along the ladder: 1 is one category harder."""
    modifier: Signed = 0
    """Points added to the first roll's target number."""

    @property
    def is_eased(self) -> bool:
        """Whether it may lower the target number. A difficulty that is a number may, since it takes no steps."""
        return isinstance(self.difficulty, int) or self.steps < 0 or self.modifier < 0

    def base(self, default: Base, skill: Skill | None, rules: Ruleset) -> Base:
        if self.difficulty is None:
            return default
        return read_base(self.difficulty, rules.book.situations_of(skill) if skill else {})

    def target_number(self, base: Base | Term, rules: Ruleset, *steps: Step) -> Breakdown:
        """Return the base moved by all the steps. A `Term` is a fixed number, which `difficulty` replaces."""
        called = (*steps, Step("Narrator's call", self.steps, Origin.TABLE)) if self.steps else steps
        if isinstance(base, Term):
            ladder = climb_ladder(self.base(base.value, None, rules), called, rules)
            if self.difficulty is None:
                ladder = Breakdown((base, *ladder.terms[1:]))
        else:
            ladder = climb_ladder(base, called, rules)
        if self.modifier:
            ladder += Breakdown.of(Term("Narrator's modifier", self.modifier, Origin.TABLE))
        return ladder


def contest(
    who: Character,
    using: Skill | Attribute,
    target: Breakdown,
    rules: Ruleset,
    *,
    opponent: Character | None = None,
    surprised: bool = False,
) -> Contest:
    """Return a skill or attribute check against a given target number."""
    if isinstance(using, Attribute):
        bonus = attribute_bonus(who, using, rules)
        return Contest.of(who, using.label, target, bonus, extra_dice(rules, None), opponent)
    assert using.attribute, "a passive skill is never rolled"
    ranked = rank(who, using, rules)
    bonus = skill_bonus(who, ranked, using.attribute, rules, helped=(using.id,), surprised=surprised)
    return Contest.of(who, using.name, target, bonus, extra_dice(rules, ranked.value), opponent)
