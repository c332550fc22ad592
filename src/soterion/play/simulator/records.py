"""The simulator's immutable records. They refer to each other by their indexes in the lists of the `Arena`."""

from dataclasses import dataclass
from typing import Annotated

from soterion.play.simulator.codes import ANY_DISTANCE, NO_AREA, NO_MARGIN, NONE, NOTHING

# Tables that are read at random are packed tightly, to stay in the processor's nearest cache.
Int8 = Annotated[int, 8]
Int16 = Annotated[int, 16]
Int32 = Annotated[int, 32]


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
    sees_backs: bool = False
    """It is made on a map, so the target's motion and facing count."""
    penalties: int = NONE
    """Where its part of `Arena.penalties` begins, if light or footing can count in this fight."""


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
    light_ft: int
    unaware: bool
    prevents: int
    escape_check: int
    escape_number: int
    skills: Span
    """Pairs of a skill and its bonus."""
    merges: Span
    """Pairs of an effect that it is laid over, and the effect that results."""


@dataclass(slots=True, frozen=True)
class Step:
    kind: int
    on_self: bool = False
    roll: Roll = Roll()
    check: int = NONE
    """The kit's check that is rolled against `number`."""
    number: int = 0
    takes_effort: bool = False
    """One who cannot act fails that check without rolling."""
    amount: Dice = Dice()
    harms: bool = False
    soaked: bool = False
    damage_bonus: int = 0
    effect: int = NONE
    name: int = NONE
    """Of the condition that it lays or lifts."""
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
    by_hand: bool = False
    """A window stops it."""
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
    sets_off_from: int = NO_MARGIN
    """The least margin at which it sets one off."""
    reach: int = ANY_DISTANCE
    kit: int = NONE
    """The kit that it leaves its maker with."""
    lies_at: int = NONE
    """On a map, the supply that holds the place of the weapon that it throws or picks up."""
    aimed: bool = True
    """It is made on somebody."""
    hostile: bool = True
    heals: bool = False
    hinders: bool = False
    """It is meant to stop a foe, rather than to wound one."""
    on_self: bool = False
    """All of it falls on its maker."""
    affects_user: bool = False
    """Some of it does."""
    regains: int = 0
    """If all that it does is to heal its owner by a fixed amount, at no cost."""
    attacks: bool = True
    whole_round: bool = False
    targets: int = 1
    """The most; for an area, the likely number when there is no map."""
    area: int = NO_AREA
    feet: int = 0
    """Of its area, or that a climb gains."""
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
    light_ft: int
    light_ft_when_dead: int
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
    climb: int
    disarmed: int
    lands_at: int
    """On a map, the supply that holds the place of the weapon that a Disarm takes."""
    one_choice: bool
    """All that `best` can do with it is to pick a target for its first weapon."""


@dataclass(slots=True, frozen=True)
class Barrier:
    ax: int
    ay: int
    bx: int
    by: int
    bit: int
    """`WALL`, `FENCE` with or without `WINDOW`, or a closed door's own."""


@dataclass(slots=True, frozen=True)
class Edge:
    ax: int
    ay: int
    bx: int
    by: int


@dataclass(slots=True, frozen=True)
class Patch:
    """An area of bad ground, or a pit."""

    west: int
    north: int
    east: int
    south: int
    edges: Span
    cost: int
    """The feet that each foot in it counts."""
    depth: int
    footing: int


@dataclass(slots=True, frozen=True)
class Lamp:
    """A source of light that stays in its place through the fight."""

    at: int
    light_ft: int


@dataclass(slots=True, frozen=True)
class Settings:
    """The rulings that the loop needs, under their own names, and a few of the book's numbers."""

    margin_per_damage: int
    minimum_damage: int
    attribute_extra_dice: bool
    extra_dice_min_rank: int
    extra_dice_chain: bool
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
    touch_reach_ft: int
    walls_stop_weapons: bool
    failed_climb_slips: int
    behind_cosine: float
    cone_cosine: float
    line_width_ft: int
    death_is_beyond: bool
    loses_any_slot: bool
    initiative: Dice
    surprise_number: int
    first_aid_number: int
