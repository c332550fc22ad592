"""A map as one viewer sees it: its walls, doors, tokens, traps and dropped weapons."""

from dataclasses import dataclass, field

from soterion.play.state.audience import list_known_characters
from soterion.play.state.devices import Device
from soterion.play.state.layouts import Door
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.play.views.chests import SeenChest, list_seen_chests, recall_chests
from soterion.play.views.glows import Glow, list_glows, outline_sight
from soterion.play.views.ground import count_feet_to_climb
from soterion.play.views.light import Source, list_sources
from soterion.play.views.scenery import view_scenery
from soterion.play.views.sight import Eye, is_in_sight, list_viewpoints
from soterion.rules.characters.health import can_act
from soterion.rules.combat.distances import margin, width
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Light, Motion
from soterion.space.explored import Explored
from soterion.space.points import Point, Segment


@dataclass(frozen=True, slots=True)
class SeenDoor:
    id: str
    name: str
    start: Point
    end: Point
    open: bool
    locked: bool = False
    """For players, whether it was locked when they last tried it."""
    secret: bool = False
    lock: Lock | None = field(default=None, hash=False)
    """For the Narrator, of a door that is more than a plain one."""


@dataclass(frozen=True, slots=True)
class SeenToken:
    id: str
    at: Point
    facing: float | None
    size_ft: float
    when_seen: bool = False
    motion: Motion = Motion.STILL
    climb_ft: int = 0
    """The feet that it must still climb to leave a pit."""


@dataclass(frozen=True, slots=True)
class Marker:
    """The place of a device, or of a dropped weapon. For a weapon, `id` is its owner's."""

    id: str
    name: str
    at: Point
    secret: bool = False
    """It is a device that the players have not found."""
    disabled: bool = False


@dataclass(frozen=True)
class SeenMap:
    id: str
    name: str
    width_ft: float
    height_ft: float
    grid: Point
    fog: bool
    light: Light
    """Away from any source."""
    picture: str
    doors: tuple[SeenDoor, ...]
    tokens: tuple[SeenToken, ...]
    traps: tuple[Marker, ...]
    dropped: tuple[Marker, ...]
    chests: tuple[SeenChest, ...]
    trapped: frozenset[str]
    """The ids of the doors and chests on which the viewer knows of a live trap."""
    stamp: str
    """A hash that changes whenever `walls`, `scenery` or `explored` does."""
    scenery: replies.Scenery = field(compare=False, repr=False)
    _masked: bool
    _eyes: tuple[Eye, ...] = field(repr=False)
    _lights: tuple[Source, ...] = field(repr=False)
    _dark_sights: tuple[Source, ...] = field(repr=False)
    _ground: Map = field(compare=False, repr=False)

    @property
    def walls(self) -> tuple[Segment, ...]:
        return self._ground.seen_ground.walls if self._masked else self._ground.layout.value.walls

    @property
    def explored(self) -> Explored | None:
        """The area that the party has seen, or None if this viewer sees the whole map."""
        return self._ground.seen_ground if self._masked else None

    def sight(self) -> list[tuple[Point, ...]]:
        """Return outlines that together cover what the party sees now. It is empty without fog."""
        return outline_sight(self._eyes, self._ground)

    def glows(self) -> list[Glow]:
        """Return the lights that this viewer knows of, and the party's dark sight. A bright map has none.

        Ground that an unseen source lights is in `sight`, and in none of these.
        """
        if self.light is Light.BRIGHT:
            return []
        return list_glows(self._lights, self._dark_sights, self._ground, self._eyes if self._masked else None)


def _view_door(key: str, door: Door, ground: Map, *, is_open: bool, narrator: bool) -> SeenDoor:
    lock = ground.locks.get(key, NO_LOCK) if narrator else ground.get_known_lock(key)
    if narrator:
        return SeenDoor(key, door.name, *door.segment, is_open, lock.locked, lock.hidden, ground.locks.get(key))
    return SeenDoor(key, door.name, *door.segment, is_open, lock.seems_locked and not is_open)


def _find_trapped(
    table: Table, ground: Map, devices: list[Device], sites: dict[str, Segment], *, narrator: bool
) -> frozenset[str]:
    """Return the ids of those doors and chests in `sites` that hold one of the live devices, as the viewer knows."""
    if not (live := {each.id for each in devices if not each.disabled}):
        return frozenset()
    remembered = ground.traps_seen if ground.fog and not narrator else ()
    old_sites = {each.site for each in remembered if each.trap in live and not each.at}
    unchanged = live - {each.trap for each in remembered}
    chests = {each.id: each for each in (table if narrator else recall_chests(table)).chests}

    def get_lock(key: str) -> Lock:
        return chests.get(key) or (ground.locks.get(key, NO_LOCK) if narrator else ground.get_known_lock(key))

    return frozenset(key for key, site in sites.items() if site in old_sites or get_lock(key).trap in unchanged)


def _describe_door(door: SeenDoor) -> replies.Door:
    found: replies.Door = {"id": door.id, "name": door.name, "from": door.start, "to": door.end, "open": door.open}
    if door.locked:
        found["locked"] = True
    if door.secret:
        found["secret"] = True
    if door.lock:
        found["lock"] = door.lock.written()
    return found


def describe_map(seen: SeenMap) -> replies.Map:
    """Return a map as JSON has it. Tokens and traps are left out, since characters and devices give their places."""
    return {
        "id": seen.id,
        "name": seen.name,
        "width_ft": seen.width_ft,
        "height_ft": seen.height_ft,
        "grid": seen.grid,
        "fog": seen.fog,
        "light": seen.light.value,
        "walls": seen.walls,
        **seen.scenery,
        "doors": [_describe_door(each) for each in seen.doors],
        "dropped": [{"owner": each.id, "weapon": each.name, "at": each.at} for each in seen.dropped],
    }


def view_map(table: Table, book: Book, seat: str | None, map_id: str | None = None) -> SeenMap | None:
    """Return a map as a viewer sees it. The default is the map in play, which is the only one that a seat can see."""
    narrator, rules = seat is None, Ruleset(book, table.rulings)
    ground = next((each for each in table.maps if each.id == map_id), None) if map_id else table.map
    if not ground or not (narrator or ground is table.map):
        return None
    masked, in_play = ground.fog and not narrator, ground is table.map
    eyes = list_viewpoints(table, rules) if ground.fog and in_play else ()
    listed = (
        who if narrator else who.as_last_seen() for who in list_known_characters(table.characters, narrator=narrator)
    )
    known = {who.id: who for who in listed if not who.state.away}
    motions = {each.actor: each.motion for each in table.fight.fighters} if table.fight and in_play else {}

    scenery = view_scenery(ground, narrator=narrator)
    lamps = {each["at"] for each in scenery.fields["lights"]}

    def is_shown(owner: str, at: Point, size: float = 0) -> bool:
        return owner in known and (not masked or known[owner].in_party or is_in_sight(at, ground, eyes, size))

    def is_known(light: Source) -> bool:
        if light.bearer:
            return is_shown(light.bearer, light.at)
        return not masked or light.at in lamps

    tokens = (
        SeenToken(
            key,
            token.at,
            token.facing,
            width(who, rules),
            token.when_seen,
            motions.get(key, Motion.STILL),
            count_feet_to_climb(ground, key),
        )
        for key, who in known.items()
        if (token := ground.tokens.get(key)) and is_shown(key, token.at, margin(table[key], rules))
    )
    places = ground.traps if narrator else ground.known_traps
    devices = list(table.devices) if narrator else [each.as_last_seen() for each in table.list_known_devices()]
    traps = (
        Marker(each.id, each.name, at, each.hidden, each.disabled)
        for each in devices
        if (at := places.get(each.id))
        if not masked or ground.seen_ground.covers(at) or is_in_sight(at, ground, eyes)
    )
    doors = ground.known_doors if masked else (ground.whole_layout if narrator else ground.layout.value).doors_by_id
    states = ground.doors_seen if masked else {key: key in ground.open_doors for key in doors}
    chests = list_seen_chests(table, rules, narrator=narrator, ground=ground)
    sites = {key: doors[key].segment for key in states} | {it.id: (it.at, it.at) for it in chests if it.at}
    walls_stamp = (ground.explored.digest if ground.explored else "") if masked else ground.layout.digest
    return SeenMap(
        **{key: getattr(ground, key) for key in ("id", "name", "width_ft", "height_ft", "grid", "fog", "picture")},
        doors=tuple(_view_door(key, doors[key], ground, is_open=it, narrator=narrator) for key, it in states.items()),
        chests=chests,
        trapped=_find_trapped(table, ground, devices, sites, narrator=narrator),
        tokens=tuple(tokens),
        traps=tuple(traps),
        dropped=tuple(
            Marker(each.owner, each.weapon, each.at) for each in ground.dropped if is_shown(each.owner, each.at)
        ),
        stamp=walls_stamp + scenery.digest[:32],
        scenery=scenery.fields,
        _masked=masked,
        light=ground.light,
        _eyes=eyes,
        _lights=tuple(filter(is_known, list_sources(table, rules, ground))) if ground.light is not Light.BRIGHT else (),
        _dark_sights=tuple(
            Source(at, who.dark_sight_ft, who.id)
            for who in table.party
            if who.dark_sight_ft and (at := ground.at(who.id)) and can_act(who, rules)
        ),
        _ground=ground,
    )
