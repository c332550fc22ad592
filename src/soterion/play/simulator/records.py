"""What the loop reads and writes. Records refer to each other by their places in the lists of the `Arena`."""

from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from soterion import limits

NONE = -1
ROUNDS = 100
"""After these a fight is a draw."""
ANY_DISTANCE = 1_000_000
FIGHTERS = limits.CHARACTERS
FOES = 256
"""The room for each side in `Arena.foes`."""
MOST = 30_000
"""Of moves, steps and the like, among all fighters."""
BATCH = 60_000
"""The most fights played in one call."""
WINS_A_WORD = 60
BUCKETS = 4 * limits.HEALTH + 100
"""For sorting slots: two for each count that one can fall on."""

FIRST_STANDING, WEAKEST_FIRST, RANDOM, BEST = range(4)

# Kinds of move. The first three need no figures, and are also the first three of `Arena.moves`.
PASS, ESCAPE, KEEP_GRIP, ATTACK, SPIN, RAPID_SHOT, LAY_OUT, AIM, LOOSE, DISARM, WRESTLE, FIRST_AID, ARM, USE = range(14)

# Kinds of slot, of step and of area.
ACTION_SLOT, LATER_SLOT, SECOND_SHOT_SLOT, LOOSE_SLOT = range(4)
ATTACK_STEP, CHECK_STEP, RESIST_STEP, DAMAGE_STEP, HEAL_STEP, CONDITION_STEP, LIFT_STEP = range(7)
NO_AREA, BURST, CONE, LINE = range(4)

# Bits: what an action slot opened with, and what a condition prevents.
BLOW, MELEE, SHOT, NOTHING = 1, 2, 4, 8
MOVING, ATTACKING, ACTING = 1, 2, 4

# The checks that every kit starts with.
STRENGTH, CONCENTRATION, COGNIZANCE, AID = range(4)

STILL, WALKING, RUNNING = range(3)


@dataclass(slots=True, frozen=True)
class Span:
    """Places in a list, from `first` up to but not including `last`."""

    first: int = 0
    last: int = 0


@dataclass(slots=True, frozen=True)
class Roll:
    """A check or an attack, before conditions."""

    bonus: int = 0
    """For an attack, less its difficulty, so that only the target's own numbers are left to beat."""
    extra: int = 0
    """The place of its way among `ExtraDice`."""
    skill: int = NONE
    surprise: int = 0
    """What it loses if the roller is surprised."""
    walking: int = 0
    running: int = 0
    """What it loses if the target is."""


@dataclass(slots=True, frozen=True)
class DiceGroup:
    sign: int
    count: int
    sides: int
    kept: int
    keeps_highest: bool


@dataclass(slots=True, frozen=True)
class Dice:
    groups: Span = Span()
    bonus: int = 0
    mean: float = 0.0
    sides: int = 0
    """If it is a single die that is added."""


@dataclass(slots=True, frozen=True)
class Pair:
    key: int
    value: int


@dataclass(slots=True, frozen=True)
class Effect:
    """A condition's figures."""

    name: int
    rolls: int
    attacks: int
    damage: int
    armor: int
    evasion: int
    initiative: int
    speed: int
    poison: int
    unaware: bool
    prevents: int
    escape_check: int
    escape_number: int
    skills: Span
    """Pairs of a skill and its bonus."""
    merges: Span
    """Pairs of an effect that it is laid over, and the effect that results."""


@dataclass(slots=True)
class Borne:
    effect: int = 0
    rounds: int = 0
    """With 0 it lasts until it is lifted."""


@dataclass(slots=True, frozen=True)
class Step:
    kind: int
    on_self: bool = False
    roll: Roll = Roll()
    check: int = NONE
    """The kit's check that is rolled against `number`."""
    number: int = 0
    amount: Dice = Dice()
    harms: bool = False
    soaked: bool = False
    damage_bonus: int = 0
    effect: int = NONE
    names: Pair = Pair(NONE, NONE)
    """The two names by which its condition may already be borne."""
    rounds: int = 0
    rounds_if_late: int = 0
    """If the bearer's action slot has gone by."""
    success: Span = Span()
    failure: Span = Span()


@dataclass(slots=True, frozen=True)
class Cost:
    supply: int
    needed: int
    spent: int


@dataclass(slots=True, frozen=True)
class Move:
    kind: int
    roll: Roll = Roll()
    damage: int = 0
    """Before the margin and the target's armor."""
    nonlethal: bool = False
    melee: bool = False
    ammunition: int = NONE
    opening: int = NOTHING
    """What it opens the round with; for a later slot's move, the openings that earn it."""
    outclassed: bool = False
    """Another weapon at hand is as good in every way."""
    usual_worth: float = 0.0
    """As the fight starts, where it can be told then. It spares weighing a move that is far behind."""
    swings: float = 1.0
    """Its worth with the later slots that it earns, as a multiple of its own."""
    hits: Span = Span()
    """The moves that its hit sets off."""
    reach: int = ANY_DISTANCE
    kit: int = NONE
    """The kit that it leaves its maker with."""
    hostile: bool = True
    heals: bool = False
    hinders: bool = False
    """It is meant to stop a foe, rather than to wound one."""
    on_self: bool = False
    """All of it falls on its maker."""
    attacks: bool = True
    whole_round: bool = False
    targets: int = 1
    """The most; for an area, the likely number when there is no map."""
    area: int = NO_AREA
    feet: int = 0
    ability: int = NONE
    margin: int = 0
    costs: Span = Span()
    steps: Span = Span()
    every_step: Span = Span()
    """With those of its branches, each of which comes after the step that leads to it."""


@dataclass(slots=True, frozen=True)
class Kit:
    """A fighter with certain weapons in hand."""

    armor: int
    soak: int
    evasion: int
    unaware_evasion: int
    initiative: int
    walk: int
    run: int
    checks: int
    later_moves: int
    """Where its part of `Arena.later_moves` begins, which has a move or NONE for each `Slot.column`."""
    weapons: Span
    """Plain attacks with what it wields, and last with bare hands."""
    options: Span
    """Those, and all else that `best` weighs in an action slot."""
    free: Span
    """Abilities that take no slot."""
    others: Span
    """Moves that only advice lists."""
    struck: Span
    round_end: Span
    loose: int
    first_aid: int
    disarmed: int
    one_choice: bool
    """All that `best` can do with it is to pick a target for its first weapon."""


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
    placed: bool
    margin: float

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
    x: float
    y: float
    moved: float
    """In its action slot so far."""
    motion: int
    acted_in: int
    """The last round in which its action slot came."""
    busy: bool = False
    """It may be held, holding or aiming."""
    walked: float = 0.0
    """In the whole fight."""
    fell_in: int = 0
    luck: int = 0
    threat: float = 0.0
    """The damage that it is likely to do in a round."""

    # These follow from its kit, conditions and surprise.
    changed: bool = True
    guard: int = 0
    fallen_guard: int = 0
    armor: int = 0
    soak: int = 0
    rolls: int = 0
    attacks: int = 0
    damage: int = 0
    initiative: int = 0
    speed: int = 0
    poison: int = 0
    prevents: int = 0
    strikes_back: bool = False
    ends_rounds: bool = False


@dataclass(slots=True)
class Slot:
    fighter: int
    side: int
    kind: int
    column: int
    delay: int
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

    # In a steady round.
    extra: int = 0
    bonus: int = 0
    damage: int = 0


@dataclass(slots=True, frozen=True)
class Blow:
    worth: float = 0.0
    """If a hit would fell the target."""
    on_a_hit: float = 0.0


@dataclass(slots=True)
class Side:
    tactic: int
    target: int = 0
    foes: int = 0
    """How many are standing. `Arena.foes` lists them."""
    wins: int = 0
    might: float = 1.0
    """Among three sides or more, how much it is to be feared."""


@dataclass(slots=True)
class Frame:
    """How far a list of steps has run."""

    step: int = 0
    end: int = 0
    first_target: int = 0
    last_target: int = 0
    done: int = 0
    amount: int = NONE


@dataclass(slots=True)
class Mark:
    """One target of the move being made, and its numbers as the move began."""

    fighter: int = 0
    needed: int = 0
    soak: int = 0


@dataclass(slots=True)
class Tally:
    drops: int = 0
    dying: int = 0
    dies: int = 0
    health: int = 0
    health_squared: int = 0


@dataclass(slots=True, frozen=True)
class Settings:
    """The rulings that the loop needs, under their own names, and a few of the book's numbers."""

    margin_per_damage: int
    minimum_damage: int
    unconscious_are_unaware: bool
    nonlethal_harms_core: bool
    negative_core_is_unconscious: bool
    critical_shot_overflow: bool
    initiative_each_round: bool
    extra_slots_need_attack: bool
    rapid_shot_fewer: bool
    rapid_shots_land_in_turn: bool
    escape_base: int
    escape_adds_margin: bool
    grip_size_gap: int
    held_may_pass: bool
    armor_soaks_lock: bool
    lock_is_nonlethal: bool
    grip_needs_keeping: bool
    free_step_ft: int
    cone_degrees: int
    line_width_ft: int
    death_is_beyond: bool
    loses_any_slot: bool
    initiative: Dice
    surprise_number: int
    first_aid_number: int


T = TypeVar("T")
# The number is how many the compiled loop has room for.
PerFighter = Annotated[list[T], FIGHTERS]
Plenty = Annotated[list[T], MOST]
Few = Annotated[list[T], 3_000]


@dataclass(slots=True)
class Arena:
    settings: Settings
    headcount: int
    side_count: int
    slot_count: int
    opening_count: int
    """How many slots are left of a round that is under way; NONE for a new fight."""
    longest_delay: int
    mapped: bool
    may_be_steady: bool
    """Only plain tactics are played, with no map or chains of dice, and nothing runs by itself."""
    counts_shots: bool
    sizes_matter: bool
    rounds_end_quietly: bool
    """Nobody can be surprised, or has an ability that runs as a round ends."""

    fighters: PerFighter[Fighter]
    starts: PerFighter[Fighter]
    sides: PerFighter[Side]
    kits: Plenty[Kit]
    moves: Plenty[Move]
    later_moves: Plenty[int]
    checks: Plenty[Roll]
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
    """Arrows, potions and the points in pools."""
    start_supplies: Plenty[int]
    detours: Annotated[list[int], FIGHTERS**2]
    """By two fighters: the feet that they must walk between them before no wall is in the way."""
    blows: Annotated[list[Blow], FIGHTERS**2]
    """By attacker and target, for the first weapon as the fight starts."""
    size_bonuses: Few[int]
    sums: Few[int]
    earned: Few[int]
    """By a number of dice and nine bits for their faces: their sum, and how many dice they earn."""
    chances: Few[float]
    qualities: Few[float]
    """By extra dice and the total needed: the chance to hit, and the mean damage from the margin."""

    order: Plenty[int]
    steady_order: Plenty[int]
    foes: Annotated[list[int], FIGHTERS * FOES]
    marks: Few[Mark]
    buckets: Annotated[list[int], BUCKETS]
    faces: Few[int]
    frames: Few[Frame]
    step_chances: Few[float]
    tallies: PerFighter[Tally]
    won: Annotated[list[int], BATCH // WINS_A_WORD] = field(default_factory=lambda: [0] * (BATCH // WINS_A_WORD))
    """A bit for each fight that the `advised` side won."""

    advised: int = NONE
    forced_move: int = NONE
    forced_target: int = NONE
    """What is done in the first slot, in place of the fighter's own choice."""
    forcing: bool = False
    target: int = 0
    marked: int = 0
    round: int = 0
    shaken: bool = False
    """Somebody has fallen, been seized or been disarmed since grips and aims were last looked at."""
    disturbed: bool = True
    """This fight has held more than routine slots."""
    entangled: bool = False
    """Somebody may be held, or aiming."""
    between_rounds: bool = False
    draws: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    party_deaths: int = 0
