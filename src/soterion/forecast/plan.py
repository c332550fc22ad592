"""What each fighter would do in each round of a plain fight, worked out by the ordinary rules.

While a fighter stands and has a foe, it uses every slot. So its arrows, conditions and surprise run out at the same
moment in every fight, and its attacks can be planned round by round before any die is rolled.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from soterion.errors import BadInput
from soterion.names import listed
from soterion.play.fight import Fight, Fighter, Slot
from soterion.play.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.characters.health import is_awake, run_down
from soterion.rules.characters.state import Condition
from soterion.rules.combat import slots
from soterion.rules.combat.attacks import reach_of
from soterion.rules.combat.slots import FollowUp, Opening, SlotKind
from soterion.rules.equipment.inventory import after_a_shot
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Reach
from soterion.rules.validation import missing

ROUNDS = 100
_MOVES_LEFT_OUT = ("critical-shot", "rapid-shot", "spin-attack", "disarm", "wrestling")


@dataclass(frozen=True)
class Swing:
    """One planned attack."""

    actor: int
    how: FollowUp
    delay: int


@dataclass(frozen=True)
class Round:
    swings: tuple[Swing, ...]
    """In the order that breaks ties."""
    sheets: tuple[Character, ...]
    poison: tuple[int, ...]
    counts: tuple[int | None, ...]
    """Each fighter's count, or None where it is rolled."""


def taking_part(table: Table) -> tuple[Character, ...]:
    fight, here = table.fight, (who for who in table.characters if not who.state.away)
    return tuple(
        who
        for who in here
        if (fight.fighter(who.id) if fight else not (who.hidden or who.bystander or table.is_elsewhere(who)))
    )


@dataclass(frozen=True)
class Plan:
    fighters: tuple[Character, ...]
    """As the table lists them."""
    rules: Ruleset
    fight: Fight
    under_way: bool
    at_risk: frozenset[str]

    @staticmethod
    def of(table: Table, rules: Ruleset, surprised: frozenset[str], at_risk: frozenset[str]) -> "Plan":
        """The fight that is on, from its present slot; or else a new one among all but the hidden."""
        fight = table.fight
        fighters = tuple(map(_with_plain_conditions, taking_part(table)))
        if len({who.side for who in fighters}) < 2:
            raise BadInput('a forecast needs two sides; give the foes a side of their own, such as side = "foes"')
        if fight and (surprised or at_risk):
            raise BadInput("the fight has begun, so surprise is already settled")
        if not fight:
            tied = sorted(fighters, key=lambda who: -slots.tie_break(who, rules))
            fight = Fight(fighters=tuple(Fighter(actor=w.id, count=0, surprised=w.id in surprised) for w in tied))
        elif late := next((due.slot for due in fight.postponed if due.round == fight.round), None):
            fight = fight.but(slot=late)
        return Plan(fighters, rules, fight, table.fight is not None, at_risk - surprised)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.fighters))

    @property
    def surprised(self) -> frozenset[str]:
        return frozenset(each.actor for each in self.fight.fighters if each.surprised)

    def rounds(self) -> Iterator[Round]:
        rules, places = self.rules, {who.id: at for at, who in enumerate(self.fighters)}
        sheets, order = list(self.fighters), [each for each in self.fight.fighters if each.actor in places]
        counts = {each.actor: each.count for each in order} if self.under_way else {}
        for number in range(ROUNDS):
            before, swings = tuple(sheets), []
            for at, fighter in enumerate(order):
                actor = places[fighter.actor]
                if is_awake(sheets[actor], rules):
                    sheets[actor], order[at], made = self._turn(sheets[actor], fighter, first=number == 0)
                    swings += [Swing(actor, how, slots.delay(how.kind, rules)) for how in made]
            poison = tuple(sum(each.damage for each in who.state.conditions) for who in before)
            planned = Round(tuple(swings), before, poison, tuple(counts.get(who.id) for who in before))
            yield planned
            sheets = [run_down(who, 1) if who.state.conditions else who for who in sheets]
            if number > 1 and tuple(sheets) == before:  # nothing is running out, so all later rounds are this one
                yield from repeat(planned, ROUNDS - number - 1)
                return
            set_counts = {}
            if number == 0:  # a delay or an overruled count takes effect from the next round
                order.sort(key=lambda each: each.next_place or 0)
                set_counts = {each.actor: each.next_count for each in order if each.next_count is not None}
            counts = set_counts if rules.rulings.initiative_each_round else counts | set_counts

    def _turn(self, who: Character, fighter: Fighter, *, first: bool) -> tuple[Character, Fighter, list[FollowUp]]:
        """One fighter's attacks in a round, and what is left of it afterwards."""
        rules, fight, made = self.rules, self.fight, []

        def to_come(how: FollowUp) -> bool:
            slot = Slot(actor=who.id, kind=how.kind, number=how.number)
            if not (first and fight.slot):
                return True
            return fight.position(slot, rules) >= fight.position(fight.slot, rules)

        def use(how: FollowUp) -> bool:
            nonlocal who, fighter
            if fighter.lost_attack and slots.loses_attack(how.kind, rules):
                fighter = fighter.but(lost_attack=False)
                return False
            made.append(how)
            who = who if reach_of(how.weapon, rules) is Reach.MELEE else after_a_shot(who, how.weapon, rules)
            return True

        action = FollowUp(SlotKind.ACTION, slots.first_weapon(who, rules))
        opening: Opening | None = fighter.opening
        if to_come(action):
            opening = slots.opening_with(action.weapon, rules) if use(action) else slots.idle_opening(who, rules)
        later = slots.follow_ups(who, opening, rules) if opening else []
        for how in sorted(filter(to_come, later), key=lambda each: slots.delay(each.kind, rules)):
            use(how)
        return who, fighter, made

    def left_out(self, table: Table) -> list[str]:
        """What a real fight among these could hold that the forecast does not."""
        skills, fighters = self.rules.book.skills, self.fighters
        named = {
            **{f"{skills[move].name}, of": [w.name for w in fighters if w.rank(move)] for move in _MOVES_LEFT_OUT},
            **{f"Unknown without its pack, on {w.name}'s sheet:": missing(w, self.rules.book) for w in fighters},
            **{f"The abilities of {w.name}:": _abilities_left_out(w, self.rules) for w in fighters},
            **{f"Some of what these do to {w.name}:": _conditions_left_out(table[w.id]) for w in fighters},
            "The grip on": [who.name for who in fighters if who.state.grip],
            "The aimed shot of": [table[each.actor].name for each in self.fight.fighters if each.aim],
            "Those who are not in the fight:": [
                w.name for w in table.characters if all(w.id != each.id for each in fighters) and not w.state.away
            ],
        }
        return [
            "Any move but a plain attack: wrestling, disarming, special shots, drawing, First Aid and fleeing",
            "Footing, wind and movement: every attack is Easy, and everyone is within reach",
            "Bleeding once the last round is over",
            *(f"{what} {listed(names)}" for what, names in named.items() if names),
        ]


def _with_plain_conditions(who: Character) -> Character:
    """Of a condition, the forecast plays its damage and what it adds to all rolls."""
    plain = (
        Condition(name=each.name, damage=each.damage, rounds=each.rounds).but(
            modifier=each.modifier + each.bonuses.get("rolls", 0)
        )
        for each in who.state.conditions
    )
    return who.having(conditions=tuple(plain))


def _conditions_left_out(who: Character) -> list[str]:
    return [
        each.name for each in who.state.conditions if each.prevents or each.unaware or each.bonuses.keys() - {"rolls"}
    ]


def _abilities_left_out(who: Character, rules: Ruleset) -> list[str]:
    return list(dict.fromkeys(each.ability.name for each in abilities(who, rules) if each.ability.steps))


def fighting_trim(who: Character, rules: Ruleset) -> str:
    """Equal for two characters who hit and are hit alike, conditions aside, so twenty guards are worked out once."""
    aside = {"name", "state", "gear", "purse", "notes", "health_pool", "initiative", "level", "encounter", "hidden"}
    if rules.book.gives_anything:  # gear, and the levels of a class, may then give bonuses
        aside -= {"gear", "level"}
    return who.without_ids().model_dump_json(exclude=aside, exclude_defaults=True)
