"""The shapes of the API's answers, for its OpenAPI document."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from soterion.rules.schema.enums import Origin, Status

Point = Annotated[list[float], Field(min_length=2, max_length=2)]


class Shape(BaseModel):
    """Later releases may add fields. One that the viewer may not see is left out."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Problem(Shape):
    error: str


class Refused(Shape):
    refused: str
    """The reason. Nothing has changed."""


REFUSED = {409: Refused}


class Term(Shape):
    label: str
    value: int
    origin: Origin
    rule: str
    off: bool
    """It is listed, but does not count."""


class Odds(Shape):
    title: str
    bonus: int | None = None
    bonus_terms: list[Term] | None = None
    target_number: int | None = None
    target_terms: list[Term] | None = None
    needed: int | None = None
    chance: str | None = None
    """An exact fraction, such as 29815/65536."""
    expected_damage: str | None = None
    walk_ft: int | None = None
    """How far an action with `approach` walks first."""


class Roll(Odds):
    success: bool
    dice: list[int] | None = None
    total: int | None = None
    margin: int | None = None
    fumble: bool | None = None


class Line(Shape):
    text: str
    terms: list[Term] | None = None


class Next(Shape):
    round: int
    actor: str | None
    slot: str | None


class Result(Shape):
    """What an action did. It also has that action's own results, such as `damage` or `feet`."""

    rolls: list[Roll]
    lines: list[Line]
    marks: list[str]
    next: Next | None = None


class Logged(Result):
    number: int
    undone: bool
    undoes: int | None
    """For an undo, the entry that it took back."""
    redoes: int | None
    """For a redo, the entry that it brought back."""
    struck: bool
    """A correction has taken its place."""
    strikes: list[int]
    """The entries that this correction strikes, or that the one which it undoes or redoes did."""
    time: int | None
    """In seconds since 1970; null for older entries."""


class Log(Shape):
    entries: list[Logged]
    last: int
    """The number of the newest entry that there is."""


class Figure(Shape):
    id: str
    """It outlasts a change of name, and can stand for the name in any action."""
    side: str
    status: Status
    looks: str
    tags: list[str]
    away: bool
    bystander: bool = False
    """It is no foe, and keeps out of fights until the Narrator brings it in."""
    at: Point | None = None
    """Its place on the map: feet east and south of the top left corner."""
    facing: float | None = None
    """Degrees clockwise from north."""
    health: int | None = None
    health_pool: int | None = None
    core: int | None = None
    armor_rating: int | None = None
    target_number: int | None = None
    purse_copper: int | None = None
    sheet: dict[str, Any] | None = None
    """As in a sheet file."""


class Turn(Shape):
    actor: str
    slot: str
    count: int | None
    when: Literal["done", "now", "to come"]


class Request(Shape):
    actor: str
    check: str
    purpose: str
    id: str
    """For the `check` of an `answer`."""


class Map(Shape):
    """Under fog, a seat gets only what the party has seen, and doors as they were then."""

    id: str
    name: str
    width_ft: float
    height_ft: float
    grid: Point
    fog: bool
    walls: list[list[Point]]
    doors: list[dict[str, Any]]
    """Each with `id`, `name`, `from`, `to` and `open`."""
    dropped: list[dict[str, Any]]
    """Weapons, each with `owner`, `weapon` and `at`."""


class SeenScene(Shape):
    id: str
    name: str
    picture: str
    """Its hash, or empty."""
    read_aloud: str
    """Markdown."""


class Clock(Shape):
    day: int
    hour: int
    minute: int
    second: int


class Common(Shape):
    """The party's common purse and pack. Its goods are as on a sheet, each with an `id`."""

    purse_copper: int
    weapons: list[dict[str, Any]]
    gear: list[dict[str, Any]]


class Handout(Shape):
    id: str
    """Of a page."""
    time: int
    """When it was shown, in milliseconds since 1970."""


class Table(Shape):
    name: str
    player: str | None
    """The token's character; null for the Narrator."""
    last: int
    """The number of the newest entry in the log, as this viewer counts."""
    characters: dict[str, Figure]
    devices: dict[str, dict[str, Any]]
    next: Next | None
    countdown: list[Turn]
    asks: list[Request]
    map: Map | None
    """The one in play."""
    scene: SeenScene | None
    """The open one."""
    clock: Clock
    common: Common
    handout: Handout | None = None
    """For a seat: the page of the journal that it was last shown."""


class Event(Shape):
    """The data of a stream's `table` or `change` event. Its id is the number of the newest entry sent so far."""

    table: dict[str, Any]
    """Those fields of a Table that have changed. In `characters` and `devices`, only those that have; null if gone."""
    entries: list[Logged]
    """Oldest first, and at most 100; any others follow in the next event."""


class Choice(Shape):
    label: str
    action: dict[str, Any]
    """Ready to be posted."""
    odds: Odds | None = None


class Choices(Shape):
    choices: list[Choice] = Field(description="What the character may do now.")


class Prospect(Shape):
    odds: Odds | None
    """Null if the action rolls no check against a set number."""
