"""`Arena`: all the state that the simulator reads and writes. The map's part is in `ground.py`."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from soterion import limits
from soterion.play.simulator.codes import (
    BATCH,
    BLOW,
    BRIGHT,
    FIGHTERS,
    FOES,
    MELEE,
    MOST,
    NONE,
    NOTHING,
    RANKS,
    RECALLED,
    SHOT,
    SQUARES,
    WINS_A_WORD,
)
from soterion.play.simulator.ground import Ground
from soterion.play.simulator.records import (
    Cost,
    DiceGroup,
    Effect,
    Int8,
    Int16,
    Int32,
    Kit,
    Move,
    Pair,
    Roll,
    Settings,
    Span,
    Step,
)


@dataclass(slots=True)
class Borne:
    effect: int = 0
    rounds: int = 0
    """With 0 it lasts until it is lifted."""


@dataclass(slots=True)
class Fighter:
    place: int
    side: int
    tactic: int
    size: int
    pool: int
    full_core: int
    strength: int
    seasoning: int
    supplies: Span
    slots: Span
    """All but that of a Critical Shot."""
    at_stake: bool
    """One of the party who is alive at the start."""
    at_risk: bool
    next_count: int
    has_next_count: bool
    margin: int
    dark_sight_ft: Int32
    hides_light: bool
    """It is hidden, so nobody else sees by its light."""
    barred: int
    """The bits of the locked doors to which it has no key."""

    health: int
    core: int
    stable: bool
    dead: bool
    up: bool
    kit: int
    count: int
    surprised: bool
    opening: int
    lost_attack: bool
    laid_out: bool
    aim: int
    held_by: int
    locked: bool
    grip_margin: int
    conditions: int
    at: int
    face_east: float
    face_south: float
    """Both are 0 for one who has no back."""
    moved: float
    """In its action slot so far."""
    motion: int
    climb_ft: int
    """What is left to climb of the pit that it is in."""
    acted_in: int
    """The last round in which its action slot came."""
    busy: bool = False
    """It may be held, holding or aiming."""
    crowded: bool = False
    """The fighter who is choosing has found no room beside it."""
    ailing: bool = False
    """It is listed in `Arena.ailing`."""
    slot_bits: int = 0
    """Its slots in `Arena.standing`."""
    bleeds_out: bool = False
    """It is dying as the fight ends, and nobody has saved it."""
    fell_in: int = 0
    luck: int = 0
    threat: float = 0.0
    """The damage that it is likely to do in a round."""
    hardiness: float = 1.0
    """Among three sides or more, how much longer than usual each point of its Health lasts."""
    feared_blow: float = 0.0
    """The damage that it would take from a good hit by its hardest-hitting foe."""

    # These follow from its kit, conditions and surprise.
    changed: bool = True
    affected: bool = False
    """It is surprised, or a condition bears on its rolls."""
    has_skill_bonuses: bool = False
    simple: bool = False
    """Nothing but the target's guard bears on its attack rolls."""
    row: int = RANKS
    column: int = RANKS
    """Its places in `Arena.ranks` as attacker and as target. They are RANKS unless its numbers are as usual."""
    cell: int = RANKS
    """Its column plus its Health."""
    menace: int = 0
    """Its threat in steps of `1 / FINE`, since choosing between two floats takes a branch."""
    dread: int = 0
    """It is least for the greatest threat who can attack, and its lowest bits are the fighter's place."""
    guard: int = 0
    """One of the next two."""
    standing_guard: Int32 = 0
    fallen_guard: Int32 = 0
    back_guard: int = 0
    armor: int = 0
    soak: int = 0
    rolls: int = 0
    attacks: int = 0
    damage: int = 0
    initiative: int = 0
    walk: int = 0
    run: int = 0
    melee: bool = False
    reach: int = 0
    """These two are of its plain attack."""
    poison: int = 0
    condition_light_ft: Int32 = 0
    prevents: int = 0
    strikes_back: bool = False
    ends_rounds: bool = False
    regains: int = 0
    """If all that it does as a round ends is to heal itself by a fixed amount."""
    has_free_abilities: bool = False


UNCHANGING = frozenset(
    {"place", "side", "tactic", "size", "pool", "full_core", "strength", "seasoning", "supplies", "slots"}
    | {"next_count", "margin", "barred", "threat", "hardiness", "feared_blow", "menace"}
)
"""The fields of a `Fighter` that no fight changes, and so need no restoring."""


@dataclass(slots=True)
class Slot:
    fighter: int
    side: int
    kind: int
    column: int
    key: int
    """What it is sorted by at a count of 0. Each point of the count takes `MOST` off."""
    is_action: int
    """All bits or none. Slots come in an order that no processor can predict, so masks are quicker than tests."""

    # These follow from the fighter's kit, its conditions and what it has left to shoot.
    move: int = NONE
    """Its plain attack."""
    earned_by: int = BLOW | MELEE | SHOT | NOTHING
    opens: int = 0
    """What that attack opens the round with, in an action slot."""
    follows_an_attack: bool = False
    """It comes in a round that opens with that attack."""
    routine: bool = False
    """Nothing but that attack comes into question."""

    may_tend: bool = False
    """First Aid may be given in it."""

    # In a steady round.
    extra: int = 0
    bonus: int = 0
    damage: int = 0


@dataclass(slots=True)
class Side:
    tactic: int
    members: Span
    """In `Arena.members`."""
    target: Int32 = 0
    foes: int = 0
    """How many are standing. `Arena.foes` lists them."""
    ready_foes: int = 0
    """As a fight starts."""
    wins: int = 0
    bleeding: bool = False
    """One of it may be near death."""
    might: float = 1.0
    """Among three sides or more, how much the fighter who is choosing gains by harming it."""


@dataclass(slots=True)
class Frame:
    """How far a list of steps has run."""

    step: int = 0
    end: int = 0
    first: int = 0
    last: int = 0
    mark: int = 0
    """The range of its targets in `Arena.marks`, and the next of them."""
    amount: int = NONE


@dataclass(slots=True)
class Mark:
    """One target of the move being made, and its numbers as the move began."""

    fighter: int = 0
    needed: int = 0
    soak: int = 0


@dataclass(slots=True)
class Recalled:
    """What was worked out in one situation: an ability's value, or the best move on one foe and its value."""

    key: int = 0
    value: float = 0.0
    move: Int32 = 0
    first: Int32 = 0
    last: Int32 = 0
    """The range of the other moves that are still to be weighed against that one."""


@dataclass(slots=True)
class Tally:
    drops: int = 0
    dying: int = 0
    dies: int = 0
    health: int = 0
    health_squared: int = 0


T = TypeVar("T")
# The number is how many the compiled loop has room for.
PerFighter = Annotated[list[T], FIGHTERS]
Plenty = Annotated[list[T], MOST]
Few = Annotated[list[T], 3_000]

REMEMBERED = frozenset(
    {
        "links",
        "link_feet",
        "lines",
        "spots",
        "origins",
        "origins_barred",
        "corner_feet",
        "came_from",
        "ends",
        "end_links",
        "ranks",
        "recalled",
    }
)
"""The lists that only save work. Each is large, and is empty when it is all 0."""


@dataclass(slots=True, kw_only=True)
class Arena(Ground):
    settings: Settings
    headcount: int
    side_count: int
    slot_count: int
    first_loose: int
    """The slots from here on are those of Critical Shots."""
    opening_count: int
    """How many slots are left of a round that is under way; NONE for a new fight."""
    mapped: bool
    adverse: bool
    """There is poor light, bad ground or a pit."""
    ambient: int = BRIGHT
    may_be_steady: bool
    """Only plain tactics are played, with no map or chains of dice, and nothing runs by itself."""
    common: bool = False
    """It fits the loop that is compiled for the common case. See `forecast.numpy_arena`."""
    starts_bleeding: bool = False
    counts_shots: bool
    sizes_matter: bool
    may_surprise: bool
    round_ender_count: int
    round_enders: PerFighter[int]
    """Those who may have an ability that runs as a round ends."""

    fighters: PerFighter[Fighter]
    starts: PerFighter[Fighter]
    ready: PerFighter[Fighter]
    """As `set_up` leaves them. Each fight starts from a copy."""
    sides: PerFighter[Side]
    members: PerFighter[int]
    kits: Plenty[Kit]
    moves: Plenty[Move]
    later_moves: Plenty[int]
    checks: Plenty[Roll]
    penalties: Plenty[Int32]
    """What an attack loses, by the light on its target, that target's motion, and its maker's footing."""
    steps: Plenty[Step]
    costs: Plenty[Cost]
    dice_groups: Plenty[DiceGroup]
    effects: Few[Effect]
    pairs: Plenty[Pair]
    distractions: Few[Pair]
    """The most damage of each row of Concentration, and its number."""
    slots: Plenty[Slot]
    """In the order that breaks ties."""
    opening_order: Plenty[int]
    conditions: Annotated[list[Borne], FIGHTERS * limits.CONDITIONS]
    start_conditions: Annotated[list[Borne], FIGHTERS * limits.CONDITIONS]
    supplies: Plenty[int]
    """Arrows, potions, the points in pools, and the places of dropped weapons."""
    start_supplies: Plenty[int]
    ample: int
    """No move needs more of a supply than this."""
    prices: Plenty[int]
    """Of one of each supply, in copper."""
    size_bonuses: Few[int]
    first_totals: Few[Int32]
    """By nine bits for the faces of a check's first dice: their sum, or `FUMBLED`."""
    sums: Few[Int8]
    earned: Few[Int16]
    """By a number of dice and nine bits for their faces: their sum, and where the cases of those they earn begin."""
    chances: Few[float]
    qualities: Few[float]
    """By extra dice and the total needed: the chance to hit, and the mean damage from the margin."""

    # Room to work in, and the sums.
    order: Plenty[int]
    slot_keys: Plenty[Int32]
    """What the slots are sorted by, and then `LAST_KEY` for padding."""
    due: Plenty[int]
    """Those slots of `order` that come in a steady round."""
    ailing: Few[int]
    """Those who have been dying or had a condition in this fight."""
    ranks: Annotated[dict[int, int], 3 * RANKS] = field(default_factory=lambda: defaultdict(int))
    recalled: Annotated[dict[int, Recalled], RECALLED] = field(default_factory=lambda: defaultdict(Recalled))
    """See `kernel.unmapped.recall` for these two. Compiled, they are lists."""
    foes: Annotated[list[int], FIGHTERS * FOES]
    ready_foes: Annotated[list[int], FIGHTERS * FOES]
    tallies: PerFighter[Tally]
    marks: Few[Mark] = field(default_factory=lambda: [Mark() for _ in range(limits.TARGETS + 1)])
    busy_ones: PerFighter[int] = field(default_factory=lambda: [0] * FIGHTERS)
    faces: Few[int] = field(default_factory=lambda: [0] * limits.DICE)
    frames: Few[Frame] = field(default_factory=lambda: [Frame() for _ in range(limits.STEP_NESTING + 1)])
    powers: Few[float] = field(default_factory=lambda: [0.0] * 8)
    step_chances: Few[float] = field(default_factory=lambda: [0.0] * limits.STEPS)
    won: Annotated[list[int], BATCH // WINS_A_WORD] = field(default_factory=lambda: [0] * (BATCH // WINS_A_WORD))
    """A bit for each fight that the `advised` side won."""
    mourned: Annotated[list[int], BATCH // WINS_A_WORD] = field(default_factory=lambda: [0] * (BATCH // WINS_A_WORD))
    """A bit for each fight in which one of that side died."""
    fortune: float = 0.0
    """How kind this fight's dice have been to that side. See `kernel.ground.fortune`."""
    own_threat: float = 0.0
    foes_threat: float = 0.0
    knows_threats: bool = False
    """Whether those two are still the sums over that side's standing members and foes."""
    fortunes: int = 0
    fortunes_squared: int = 0
    fortunes_won: int = 0
    fortunes_mourned: int = 0
    """The sums of `fortune`: over all fights, and over those with a bit in `won` and in `mourned`."""
    worths: PerFighter[float] = field(default_factory=lambda: [0.0] * FIGHTERS)
    """Of the area that is being aimed, on each fighter."""
    weighed: PerFighter[int] = field(default_factory=lambda: [0] * FIGHTERS)
    weighed_count: int = 0
    """The fighters who count for that area."""
    nearby: PerFighter[int] = field(default_factory=lambda: [0] * FIGHTERS)
    """The targets that are being weighed on a map."""
    squares: Annotated[list[int], SQUARES] = field(default_factory=lambda: [0] * SQUARES)
    square_costs: Annotated[list[float], SQUARES] = field(default_factory=lambda: [0.0] * SQUARES)
    """The places around a target, and the least that going to each can cost."""

    advised: int = NONE
    forced_move: int = NONE
    forced_target: int = NONE
    forced_goal: int = NONE
    forced_aim: int = NONE
    """What is done in the first slot, in place of the fighter's own choice."""
    forcing: bool = False
    target: int = 0
    goal: int = NONE
    aim: int = NONE
    intent: int = NONE
    """The choice being made: on whom, from where, at what place, and the move that the goal is for."""
    value: float = 0.0
    takes_a_run: bool = False
    """These two are of the move that was last weighed on a map."""
    enemy_sides: int = 1
    """How many are standing against the fighter who is choosing."""
    promise: float = 0.0
    """Of the area that was last weighed."""
    start_opened: int = 0
    opened: int = 0
    """The bits of the doors that have been opened."""
    stirred: bool = False
    """Something has happened in this round."""
    marked: int = 0
    round: int = 0
    present: int = 0
    """The place in `order` of the slot that is being played."""
    standing: int = 0
    """A bit for each place in `order` whose fighter is standing, so that the others are skipped. A crowd has all."""
    ailing_count: int = 0
    healths: int = 0
    """The room that each target has in a row of `ranks`. With 0, nothing is remembered."""
    shaken: bool = False
    """Something has happened that may end a grip or an aim."""
    needs_restoring: bool = False
    """Slots or conditions may differ from those of the start, and a copy of the fighters does not restore them."""
    aiming: bool = False
    """Somebody may be aiming."""
    entangled: bool = False
    """Somebody may be held, or aiming."""
    between_rounds: bool = False
    draws: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    party_deaths: int = 0
    copper_spent: int = 0
    """The price of the supplies that the `advised` side used up."""
