"""Who takes part in a simulated fight, and the state in which each of them starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from soterion import limits
from soterion.errors import BadInput
from soterion.play.simulator.arena import Borne, Fighter
from soterion.play.simulator.building.figures import Supply
from soterion.play.simulator.building.kit_moves import OPENINGS
from soterion.play.simulator.building.kits import Kits
from soterion.play.simulator.building.parts import TOO_VARIED, Parts
from soterion.play.simulator.building.surveying import Survey, to_place
from soterion.play.simulator.codes import FOOT, NONE, STILL
from soterion.play.simulator.records import Span
from soterion.play.state import fight as fights
from soterion.play.state.table import Table
from soterion.play.views.ground import count_feet_to_climb
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import pools_left
from soterion.rules.characters.health import health_pool, vitals
from soterion.rules.characters.scores import modifier
from soterion.rules.combat.distances import margin
from soterion.rules.combat.grappling import seasoning
from soterion.rules.equipment.inventory import list_price
from soterion.rules.schema.enums import Attribute
from soterion.space.points import heading


@dataclass
class Cast:
    """Who fights, and how. Characters are given by id."""

    fighters: tuple[Character, ...]
    tactics: Mapping[str, int]
    """By side."""
    surprised: frozenset[str] = frozenset()
    at_risk: frozenset[str] = frozenset()
    advised: str | None = None
    sides: list[str] = field(init=False)
    places: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.sides = list(dict.fromkeys(who.side for who in self.fighters))
        self.places = {who.id: at for at, who in enumerate(self.fighters)}


def list_borne(who: Character, parts: Parts) -> list[Borne]:
    """Return each stage of each condition with the rounds until it ends, padded to the room that a fighter has."""
    borne = []
    for condition in who.state.conditions:
        ends = 0
        for stage in condition.stages:
            ends = ends + stage.rounds if stage.rounds else 0
            borne.append(Borne(parts.find_effect(stage), ends))
    if len(borne) > limits.CONDITIONS:
        raise BadInput(TOO_VARIED)
    return borne + [Borne()] * (limits.CONDITIONS - len(borne))


class Starts:
    """Reads the fighters' states from a table. What they have to spend goes in `supplies`."""

    def __init__(
        self, cast: Cast, parts: Parts, kits: list[Kits], slots: dict[str, Span], survey: Survey | None
    ) -> None:
        self.cast, self.parts, self.rules, self.kits, self.slots = cast, parts, parts.rules, kits, slots
        self.survey, self._firsts = survey, [0, *accumulate(len(each.supplies) for each in kits)]
        self.supplies = [0] * self._firsts[-1]
        self.prices = [
            self._find_price(who, each) if cast.advised else 0
            for who, own in zip(cast.fighters, kits, strict=True)
            for each in own.supplies
        ]

    def _find_price(self, who: Character, supply: Supply) -> int:
        """A point of a pool counts as a copper, so that it is saved where nothing else is at stake."""
        kind, which = supply
        if kind in ("pool", "place"):
            return int(kind == "pool")
        listed = [each for each in who.gear if isinstance(which, frozenset) and each.name in which]
        price = list_price(who.weapons[which] if isinstance(which, int) else listed[0], who.size, self.rules.book)
        return max(1, price.copper if price else 0)

    def _count(self, table: Table, who: Character, supply: Supply) -> int:
        kind, which = supply
        if kind == "pool":
            return pools_left(who, self.rules.book).get(str(which), 0)
        if isinstance(which, frozenset):
            return sum(item.quantity for item in who.gear if item.name in which)
        assert isinstance(which, int)
        if kind == "weapon":
            return who.weapons[which].count or 0
        lying = table.map.dropped if table.map else ()
        return next(
            (to_place(it.at) for it in lying if (it.owner, it.weapon) == (who.id, who.weapons[which].name)), NONE
        )

    def read(self, table: Table, who: Character, state: fights.Fighter, *, acted: bool) -> Fighter:
        cast, rules, now, at = self.cast, self.rules, vitals(who, self.rules), self.cast.places[who.id]
        grip = who.state.grip if who.state.grip and who.state.grip.by in cast.places else None
        token = table.map.tokens[who.id] if table.map and self.survey else None
        east, south = heading(token.facing) if token and token.facing is not None else (0.0, 0.0)
        own = Span(self._firsts[at], self._firsts[at + 1])
        self.supplies[own.first : own.last] = (self._count(table, who, each) for each in self.kits[at].supplies)
        return Fighter(
            place=at,
            side=cast.sides.index(who.side),
            tactic=cast.tactics[who.side],
            size=who.size.step,
            pool=health_pool(who, rules),
            full_core=now.full_core,
            strength=modifier(who, Attribute.STRENGTH, rules).value,
            seasoning=seasoning(who, rules).total,
            supplies=own,
            slots=self.slots[who.id],
            at_stake=who.in_party and not now.dead,
            at_risk=who.id in cast.at_risk - cast.surprised and now.awake(rules.rulings),
            next_count=state.next_count or 0,
            has_next_count=state.next_count is not None,
            margin=round(margin(who, rules) * FOOT),
            dark_sight_ft=who.dark_sight_ft or 0,
            hides_light=who.hidden and not (token and token.when_seen),
            barred=self.survey.barred[who.id] if self.survey else 0,
            health=now.health,
            core=now.core,
            stable=now.stable,
            dead=now.dead,
            up=now.awake(rules.rulings),
            kit=self.kits[at].first,
            count=state.count,
            surprised=state.surprised,
            opening=OPENINGS[state.opening],
            lost_attack=state.lost_attack,
            laid_out=who.state.arrows_laid_out,
            aim=cast.places.get(state.aim.target, NONE) if state.aim else NONE,
            held_by=cast.places[grip.by] if grip else NONE,
            locked=bool(grip and grip.kind == "lock"),
            grip_margin=grip.margin if grip else 0,
            conditions=sum(len(each.stages) for each in who.state.conditions),
            at=to_place(token.at) if token else 0,
            face_east=east,
            face_south=south,
            moved=float(state.moved),
            motion=state.motion.step if token else STILL,
            climb_ft=count_feet_to_climb(table.map, who.id) if token else 0,
            acted_in=int(acted),
        )
