"""The JSON that programs get, from the API, from `--json` and from the library's `fields()`.

Each reply is built as one of these typed dictionaries, and the OpenAPI document is generated from them. They are not
pydantic models because nothing here needs validating, and a plain dict costs nothing to serialize.
"""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from soterion.rules.schema.enums import Light, Origin, Status
from soterion.space.points import Point, Segment


@with_config(ConfigDict(use_attribute_docstrings=True))
class Reply(TypedDict):
    """The base of every reply. A key is left out if the viewer may not see its value."""


class Term(Reply):
    """One part of a bonus, a target number or a damage figure."""

    label: str
    value: int
    origin: Annotated[str, Field(json_schema_extra={"enum": [each.value for each in Origin]})]
    rule: str
    off: bool
    """True if the term is listed but does not count."""
    unit: NotRequired[Literal["copper"]]
    """Given if the value is an amount of money."""


class Outlook(Reply):
    """What an ability is likely to do to one target. Each figure is an exact fraction."""

    expected_damage: str
    expected_healing: str
    chances: dict[str, str]


class Odds(Reply):
    title: str
    bonus: int
    bonus_terms: list[Term]
    target_number: NotRequired[int]
    target_terms: NotRequired[list[Term]]
    opposed_by: NotRequired[list[Term]]
    """In an opposed check, the bonus of the roll that will set the target number."""
    needed: NotRequired[int | None]
    """The total that the dice must reach."""
    chance: NotRequired[str]
    """An exact fraction, such as 29815/65536."""
    expected_damage: NotRequired[str]
    targets: NotRequired[dict[str, Outlook]]
    """For an ability, by each target's name."""
    walk_ft: NotRequired[int]
    """How far an action with `approach` walks first."""
    materials_copper: NotRequired[int]
    """For a `craft` action, what the job's materials cost. The odds are those of the check that ends it."""
    days: NotRequired[int]
    """For a `craft` action, the days of work."""


class Roll(Reply):
    title: str
    success: bool
    dice: NotRequired[list[int]]
    total: NotRequired[int]
    fumble: NotRequired[bool]
    bonus: NotRequired[int]
    bonus_terms: NotRequired[list[Term]]
    target_number: NotRequired[int]
    target_terms: NotRequired[list[Term]]
    needed: NotRequired[int | None]
    margin: NotRequired[int | None]
    chance: NotRequired[str]
    """An exact fraction, such as 29815/65536."""


class Line(Reply):
    text: str
    terms: NotRequired[list[Term]]


class Next(Reply):
    """The slot that a fight is waiting for. `actor` and `slot` are null while nobody can act."""

    round: int
    actor: str | None
    slot: str | None


@with_config(ConfigDict(use_attribute_docstrings=True, extra="allow"))
class Result(Reply):
    """What an action did. Its other keys are that action's own facts, such as `damage` or `feet`."""

    rolls: list[Roll]
    lines: list[Line]
    marks: list[str]
    next: NotRequired[Next | None]


class Logged(Result):
    """An action's result, with its place in the log."""

    number: int
    time: int | None
    """In seconds since 1970; null for older entries."""
    undone: bool
    undoes: int | None
    """For an undo, the entry that it took back."""
    redoes: int | None
    """For a redo, the entry that it brought back."""
    struck: bool
    """True if a correction has replaced this entry."""
    strikes: tuple[int, ...]
    """For a correction, or an undo or redo of one, the entries that the correction replaces."""


class Choice(Reply):
    label: str
    action: dict[str, Any]
    """Ready to be posted."""
    odds: NotRequired[Odds]


class Advised(Reply):
    label: str
    action: dict[str, Any]
    """Ready to be posted."""
    wins: float
    """The side's chance to win after this action, if everybody then uses the `best` tactic."""
    interval: list[float]
    """The ends of the 95% confidence interval of `wins`."""
    deaths: float
    """The chance that one of the side then dies, in the fight or by bleeding after it."""
    deaths_interval: list[float]
    rank: int
    """From 1, by wins, then deaths, then Health and goods spent. Choices that share a rank are too close to call."""
    reason: str
    """What sets it apart, such as "Bram lives (9 in 10)". It may be empty."""
    fights: int
    """How many fights were played for it."""


class Advice(Reply):
    actor: str
    side: str
    choices: list[Advised]
    """Best first."""
    fights: int
    """The most fights that were played for a choice."""
    seed: int
    not_modelled: list[str]


_Light = Annotated[str, Field(json_schema_extra={"enum": [each.value for each in Light]})]


class CarriedLight(Reply):
    """A stack of gear that can be lit."""

    id: str
    """Give this as the `item` of a `light` action."""
    name: str
    quantity: int
    lit: bool
    light_ft: int
    seconds_left: int | None
    """Of one of them, without refilling it. Null if it never burns out."""


class Ware(Reply):
    """Something that a merchant sells."""

    id: str
    """It can stand for the name in `buy`."""
    name: str
    remark: str
    """Such as "second-hand, small", or empty."""
    quantity: int
    price_copper: int
    """For one, at medium size and before any haggle."""


class Person(Reply):
    """Someone outside the party. A seat is given those whom the party has met, as it last saw them."""

    id: str
    name: str
    description: str
    scene: str
    """The name of their scene, or for a seat of the one where they were last seen. It may be empty."""
    here: bool
    """They are on the table."""
    met: bool
    attitude: NotRequired[str]
    notes: NotRequired[str]


class Figure(Reply):
    """A character. The keys from `health` on are there only if the viewer may see its numbers."""

    id: str
    """It stays the same when the name changes, and can stand for the name in any action."""
    side: str
    status: Annotated[str, Field(json_schema_extra={"enum": [each.value for each in Status]})]
    looks: str
    tags: list[str]
    away: bool
    bystander: NotRequired[bool]
    """True if it keeps out of fights until the Narrator brings it in."""
    description: NotRequired[str]
    """Markdown."""
    attitude: NotRequired[str]
    """Only if the viewer may see its numbers."""
    at: NotRequired[Annotated[list[float], Field(min_length=2, max_length=2)]]
    """Its place on the map: feet east and south of the top left corner."""
    facing: NotRequired[float | None]
    """Degrees clockwise from north."""
    climb_ft: NotRequired[int]
    """If it is in a pit, the feet that it must still climb."""
    wares: NotRequired[list[Ware]]
    """If it keeps a shop, what it sells."""
    health: NotRequired[int]
    health_pool: NotRequired[int]
    core: NotRequired[int]
    armor_rating: NotRequired[int]
    target_number: NotRequired[int]
    purse_copper: NotRequired[int]
    pools: NotRequired[dict[str, int]]
    """The points left in each pool, such as mana."""
    conditions: NotRequired[list[str]]
    sheet: NotRequired[dict[str, Any]]
    """As in a sheet file."""
    lights: NotRequired[list[CarriedLight]]
    """Its torches and other lights, lit or not, if it has any."""


class Turn(Reply):
    """A slot in the round's count-down."""

    actor: str
    slot: str
    count: int | None
    when: Literal["done", "now", "to come"]


class Request(Reply):
    """A check that the Narrator has asked for."""

    actor: str
    check: str
    purpose: str
    id: str
    """Give this as the `check` of an `answer` action."""


_Ends = TypedDict("_Ends", {"from": Point, "to": Point})  # `from` is a keyword


class Door(_Ends):
    id: str
    name: str
    open: bool
    locked: NotRequired[bool]
    """For a seat, true if it was locked when the party last tried it."""
    secret: NotRequired[bool]
    """For the Narrator, true until it is found."""
    lock: NotRequired[dict[str, Any]]
    """For the Narrator: its `lock`, `key`, `trap` and other such fields, as in a file."""


class Dropped(Reply):
    """A weapon on the ground."""

    owner: str
    """A character's id."""
    weapon: str
    at: Point


class Patch(Reply):
    """An area of bad ground, or a pit. Where two overlap, the later one counts."""

    kind: str
    corners: tuple[Point, ...]
    depth_ft: int


class Lamp(Reply):
    """A light that stays in its place. Under fog, a seat gets only its name and place."""

    name: str
    at: Point
    light_ft: NotRequired[int]
    lit: NotRequired[bool]


class Prop(Reply):
    kind: str
    at: Point


class Label(Reply):
    text: str
    at: Point


class Pin(Reply):
    """The Narrator's note on a place."""

    number: int
    name: str
    note: str
    at: Point


class Scenery(Reply):
    windows: list[Segment]
    floors: list[tuple[Point, ...]]
    """Each one's corners. Under fog, a seat gets the explored floor and ground as many small rectangles."""
    ground: list[Patch]
    lights: list[Lamp]
    props: list[Prop]
    labels: list[Label]
    pins: list[Pin]
    """Empty for a seat."""


class Map(Scenery):
    """The map in play. Under fog, a seat gets only what the party has seen, and doors as they were then."""

    id: str
    name: str
    width_ft: float
    height_ft: float
    grid: Point
    fog: bool
    light: _Light
    """Away from any source of light."""
    walls: tuple[Segment, ...]
    doors: list[Door]
    dropped: list[Dropped]


class SeenScene(Reply):
    """The open scene."""

    id: str
    name: str
    picture: str
    """The picture's hash, or empty."""
    read_aloud: str
    """Markdown."""


class Clock(Reply):
    day: int
    hour: int
    minute: int
    second: int


class Common(Reply):
    """The party's common purse and goods. The goods are as on a sheet, each with an `id`."""

    purse_copper: int
    weapons: list[dict[str, Any]]
    gear: list[dict[str, Any]]


class Chest(Reply):
    id: str
    name: str
    at: Point | None
    open: bool
    locked: bool
    """For a seat, true if it was locked when the party last tried it."""
    contents: NotRequired[Common]
    """For a seat, only while it is open and a member of the party is beside it."""
    lock: NotRequired[dict[str, Any]]
    """For the Narrator: its `lock`, `key`, `trap`, `secret` and other such fields, as in a file."""


class View(Reply):
    """The state of play, as one viewer sees it."""

    characters: dict[str, Figure]
    devices: dict[str, dict[str, Any]]
    chests: list[Chest]
    next: Next | None
    countdown: list[Turn]
    asks: list[Request]
    clock: Clock
    common: Common
    map: Map | None
    scene: SeenScene | None
    light: NotRequired[_Light]
    """Of the map in play, or else of the scene, unless it is bright."""
