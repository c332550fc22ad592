"""The lists that all fighters share while an arena is built: dice, conditions, moves and checks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

from soterion.dice.notation import parse
from soterion.errors import BadInput
from soterion.names import fold
from soterion.play.simulator.codes import ACTING, ATTACKING, MOST, MOVING, NONE
from soterion.play.simulator.records import Cost, Dice, DiceGroup, Effect, Kit, Move, Pair, Roll, Span, Step
from soterion.play.views.ground import FOOTING
from soterion.rules.characters.state import Condition
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.schema.abilities import HELPED
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
TOO_VARIED = "these fighters have too many different moves and conditions to be forecast"
_PREVENTS = {"moving": MOVING, "attacking": ATTACKING, "acting": ACTING}
_MOST_EFFECTS = 1_000
FOOTING_ROWS = (None, *dict.fromkeys(FOOTING.values()))
"""The keys of the book's situations for each footing, from firm ground to the worst."""
# In the order of STRENGTH, CONCENTRATION, COGNIZANCE and AID.
_ALWAYS_ROLLED = (Attribute.STRENGTH, "concentration", Attribute.COGNIZANCE, "first-aid")


class Numbering(dict[Key, int]):
    """Numbers things from 0, as they are first asked for."""

    def __missing__(self, key: Key) -> int:
        return self.setdefault(key, len(self))


def added(records: list[T], more: Iterable[T]) -> Span:
    new = list(more)  # first, since making them may add others
    records += new
    if len(records) > MOST:
        raise BadInput(TOO_VARIED)
    return Span(len(records) - len(new), len(records))


class Parts:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.kits: list[Kit] = []
        self.moves: list[Move] = []
        self.later_moves: list[int] = []
        self.checks: list[Roll] = []
        self.penalties: list[int] = []
        self._penalty_tables: dict[tuple[int, ...], int] = {}
        self.steps: list[Step] = []
        self.costs: list[Cost] = []
        self.dice_groups: list[DiceGroup] = []
        self.pairs: list[Pair] = []
        self.names = Numbering[str]()
        """Of skills, abilities and conditions."""
        self.rolled = Numbering[str]()
        """The skills and attributes that anyone may have to check."""
        self.rolled |= {each: at for at, each in enumerate(_ALWAYS_ROLLED)}
        self._conditions = Numbering[Condition]()
        self._dice: dict[str, Dice] = {}

    def dice(self, typed: str) -> Dice:
        if typed not in self._dice:
            notation = parse(typed)
            groups = (DiceGroup(it.sign, it.count, it.sides, it.kept, it.keeps_highest) for it in notation.dice)
            sides = notation.largest_die * ([(it.sign, it.count) for it in notation.dice] == [(1, 1)])
            mean = (notation.lowest + notation.highest) / 2
            self._dice[typed] = Dice(added(self.dice_groups, groups), notation.bonus, mean, sides)
        return self._dice[typed]

    def add_penalties(self, table: tuple[int, ...]) -> int:
        """Return where a table begins in `penalties`. Most attacks have the same one or two."""
        if table not in self._penalty_tables:
            self._penalty_tables[table] = added(self.penalties, table).first
        return self._penalty_tables[table]

    def effect(self, condition: Condition) -> int:
        if condition.escape:
            self.rolled[condition.escape.attribute]
        return self._conditions[condition.but(rounds=None)]

    def find_effect(self, condition: Condition) -> int:
        """Return a condition's number without giving it one, or NONE."""
        return self._conditions.get(condition.but(rounds=None), NONE)

    def name_of(self, condition: str) -> int:
        """Return a condition's number, which is the same for all its aliases."""
        kind = self.rules.book.indexes.conditions.get(condition)
        return self.names[fold(kind.name if kind else condition)]

    def effects(self) -> list[Effect]:
        """Return all conditions' effects, adding those that result from combining two. Call it last."""
        known, merges = list(self._conditions), dict[Condition, list[Pair]]()
        layings = defaultdict[int, list[Condition]](list)
        for each in known:
            layings[self.name_of(each.name)].append(each)
        for at, old in enumerate(known):
            for new in layings[self.name_of(old.name)]:
                merges.setdefault(new, []).append(Pair(at, self.effect(new.at_least(old))))
                known += list(self._conditions)[len(known) :]
            if len(known) > _MOST_EFFECTS:
                raise BadInput(TOO_VARIED)
        return [self._effect(each, merges.get(each, [])) for each in known]

    def _effect(self, condition: Condition, merges: list[Pair]) -> Effect:
        bonuses, way = condition.bonuses, condition.escape
        skills = (Pair(self.names[key], value) for key, value in bonuses.items() if key not in HELPED)
        figures = {key: bonuses.get(key, 0) for key in HELPED}
        figures["rolls"] += condition.modifier
        return Effect(
            name=self.name_of(condition.name),
            **figures,
            poison=condition.damage,
            light_ft=condition.light_ft,
            unaware=condition.unaware,
            prevents=sum(bit for what, bit in _PREVENTS.items() if {what, "acting"} & {*condition.prevents}),
            escape_check=self.rolled[way.attribute] if way else NONE,
            escape_number=climb_ladder(way.difficulty, (), self.rules).total if way else 0,
            skills=added(self.pairs, skills),
            merges=added(self.pairs, merges),
        )
