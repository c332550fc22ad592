"""A table as one viewer sees it. It is built from what they may see, never by removing secrets from the whole."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, cast

from soterion.errors import Refusal
from soterion.names import Index, slug
from soterion.play.state.audience import ONLOOKER, has_open_numbers, list_known_characters, make_known_sheet
from soterion.play.state.checks import Asked
from soterion.play.state.clock import Clock
from soterion.play.state.devices import Device
from soterion.play.state.fight import Fighter
from soterion.play.state.ids import is_id
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.text.narrator_parts import for_players
from soterion.play.views import replies
from soterion.play.views.badges import Badge, find_badge
from soterion.play.views.chests import SeenChest, list_seen_chests
from soterion.play.views.light import get_ambient_light
from soterion.play.views.map import SeenMap, describe_map, view_map
from soterion.play.views.shops import SeenWare, list_wares
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import full_pools, pools_left
from soterion.rules.characters.health import health_pool, status, vitals
from soterion.rules.combat.attacks import armor_rating, plain_target_number
from soterion.rules.combat.slots import SlotKind
from soterion.rules.equipment import crafting
from soterion.rules.equipment.common import Common
from soterion.rules.equipment.lights import CarriedLight, describe_light, list_lights
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Attitude, Light, Status
from soterion.rules.terms import Breakdown
from soterion.space.points import Point

_LOOKS = ((3, "unhurt"), (2, "scratched"), (1, "wounded"), (0, "badly hurt"))  # by thirds of the pool left


@dataclass(frozen=True, slots=True)
class Numbers:
    """A character's sheet and derived numbers, for a viewer who may see them."""

    sheet: Character
    health: int
    health_pool: int
    core: int
    full_core: int
    armor_rating: int
    target_number: Breakdown
    pools: tuple[tuple[str, int, int], ...] = ()
    """For each pool: its name in lower case with hyphens, the points left, and the points when full."""
    lights: tuple[CarriedLight, ...] = ()
    """Its torches and other lights, lit or not."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A character as the viewer sees it."""

    name: str
    side: str
    status: Status
    looks: str
    tags: tuple[str, ...]
    """What anyone can see of it: conditions, a grip, an aim."""
    away: bool
    numbers: Numbers | None
    """None if the viewer may not see them."""
    id: str = ""
    portrait: str = ""
    """The digest of its picture at the web table, if it has one."""
    at: Point | None = None
    """Its place on the map in play, if it has one that the viewer knows."""
    facing: float | None = None
    bystander: bool = False
    climb_ft: int = 0
    """The feet that it must still climb to leave a pit."""
    description: str = ""
    attitude: Attitude | None = None
    """None if it has none, or the viewer may not see its numbers."""
    disguised: bool = False
    """The viewer knows that it wears a disguise."""
    shop: tuple[SeenWare, ...] | None = None
    """If it keeps a shop, its wares, priced for a medium customer who has not haggled."""
    badge: Badge = field(kw_only=True)
    """Its color and emblem on the web table."""
    burning: tuple[str, ...] = ()
    """Those of its `tags` that tell of a light."""

    def __hash__(self) -> int:
        """Hash only a few fields, since hashing the sheet is slow."""
        return hash((self.id, self.looks, self.tags, self.numbers and self.numbers.health))

    def fields(self) -> replies.Figure:
        """Return the character as JSON has it.

        >>> game.characters["Guard"].fields()["status"]
        'standing'
        """
        found: replies.Figure = {
            "id": self.id,
            "side": self.side,
            "status": self.status.value,
            "looks": self.looks,
            "tags": list(self.tags),
            "away": self.away,
        }
        if self.bystander:
            found["bystander"] = True
        if self.description:
            found["description"] = self.description
        if self.attitude:
            found["attitude"] = self.attitude.value
        if self.at:
            found |= {"at": list(self.at), "facing": self.facing}
        if self.climb_ft:
            found["climb_ft"] = self.climb_ft
        if self.shop is not None:
            found["wares"] = [each.fields() for each in self.shop]
        if known := self.numbers:
            found |= {
                "health": known.health,
                "health_pool": known.health_pool,
                "core": known.core,
                "armor_rating": known.armor_rating,
                "target_number": known.target_number.total,
                "purse_copper": known.sheet.purse.copper,
                "pools": {name: left for name, left, _ in known.pools},
                "conditions": [each.name for each in known.sheet.state.conditions],
                "sheet": known.sheet.written(),
            }
            if known.lights:
                found["lights"] = [cast(replies.CarriedLight, asdict(each)) for each in known.lights]
        return found


@dataclass(frozen=True, slots=True)
class Turn:
    """A slot in the round's count-down."""

    actor: str
    slot: str
    count: int | None
    """None for a count that the viewer may not see, and for a shot loosed at the round's end."""
    when: Literal["done", "now", "to come"]


@dataclass(frozen=True, slots=True)
class Request:
    """A check that waits for its answer."""

    actor: str
    check: str
    purpose: str
    id: str


@dataclass(frozen=True, slots=True)
class SeenScene:
    """What everyone knows of the open scene."""

    id: str
    name: str
    picture: str
    """The digest of its picture at the web table, if it has one."""
    read_aloud: str


@dataclass(frozen=True, slots=True)
class View:
    characters: dict[str, Figure]
    devices: dict[str, dict[str, Any]]
    next: dict[str, Any] | None
    countdown: tuple[Turn, ...]
    asks: tuple[Request, ...]
    clock: Clock
    common: Common
    map: SeenMap | None = None
    scene: SeenScene | None = None
    chests: tuple[SeenChest, ...] = ()
    light: Light = Light.BRIGHT
    """Of the map in play, or else of the scene, away from any source."""

    def figure(self, name: str) -> Figure:
        """Return a character by its id, or by its name as typed."""
        found = next((each for each in self.characters.values() if each.id == name), None)
        if not found and is_id(name):
            raise Refusal("That character is no longer at the table")
        return found or Index("character", self.characters).find(name)

    def fields(self) -> replies.View:
        clock, scene = self.clock, self.scene
        found: replies.View = {
            "characters": {name: each.fields() for name, each in self.characters.items()},
            "devices": self.devices,
            "chests": [_describe_chest(each) for each in self.chests],
            "next": cast(replies.Next | None, self.next),
            "countdown": [{"actor": t.actor, "slot": t.slot, "count": t.count, "when": t.when} for t in self.countdown],
            "asks": [{"actor": a.actor, "check": a.check, "purpose": a.purpose, "id": a.id} for a in self.asks],
            "clock": {"day": clock.day, "hour": clock.hour, "minute": clock.minute, "second": clock.second},
            "common": describe_common(self.common),
            "map": describe_map(self.map) if self.map else None,
            "scene": (
                {"id": scene.id, "name": scene.name, "picture": scene.picture, "read_aloud": scene.read_aloud}
                if scene
                else None
            ),
        }
        if self.light is not Light.BRIGHT:
            found["light"] = self.light.value
        return found


def describe_common(common: Common) -> replies.Common:
    weapons, gear = ([each.stored() for each in goods] for goods in (common.weapons, common.gear))
    return {"purse_copper": common.purse.copper, "weapons": weapons, "gear": gear}


def _describe_chest(chest: SeenChest) -> replies.Chest:
    found = replies.Chest(id=chest.id, name=chest.name, at=chest.at, open=chest.open, locked=chest.locked)
    if chest.contents:
        found["contents"] = describe_common(chest.contents)
    if chest.lock:
        found["lock"] = chest.lock.written()
    return found


def _is_known_disguised(who: Character, *, narrator: bool) -> bool:
    return bool(who.state.disguise if narrator else who.in_party and who.state.believed.disguise)


def _list_tags(
    who: Character, fighter: Fighter | None, wrestler: Character | None, *, narrator: bool
) -> tuple[str, ...]:
    state = who.state
    known = narrator or has_open_numbers(who)
    ascent = state.ascent if narrator else state.believed.ascent
    by = f" by {wrestler.name}" if wrestler and (narrator or not wrestler.hidden) else ""
    tags = {
        "hidden": who.hidden,
        "disguised": _is_known_disguised(who, narrator=narrator),
        "merchant": who.merchant,
        "surprised": fighter and fighter.surprised,
        "aiming": fighter and fighter.aim,
        "loses an attack": fighter and fighter.lost_attack,
        f"{'locked' if state.grip and state.grip.kind == 'lock' else 'held'}{by}": state.grip,
        "arrows laid out": state.arrows_laid_out,
        "weapon dropped": any(each.place is Place.DROPPED for each in who.weapons),
        f"{ascent.feet} of {ascent.height_ft} ft up" if ascent else "": ascent,
    }
    conditions = (each.described if known else each.name for each in state.conditions)
    return (*(tag for tag, applies in tags.items() if applies), *conditions)


def _describe_burning(light: CarriedLight) -> str:
    return f"{light.name.lower()} lit{f', {light.time_left} left' if light.time_left else ''}"


def _list_turns(table: Table, rules: Ruleset, *, narrator: bool) -> Iterator[Turn]:
    fight, due = table.fight, table.due(narrator=narrator)
    if not (fight and fight.slot and due):
        return
    here, postponed = fight.position(fight.slot, rules), [each.slot for each in fight.postponed]
    for at, slot in fight.order(table.characters, rules):
        who = table[slot.actor]
        known = narrator or has_open_numbers(who)
        if known or (not who.unseen and (slot.kind is SlotKind.ACTION or slot == due.slot)):
            count = -at[1] if known and slot.kind is not SlotKind.LOOSE else None
            done = at < here and slot not in postponed
            yield Turn(who.name, slot.kind.value, count, "now" if slot == due.slot else "done" if done else "to come")


def _describe_request(asked: Asked, table: Table, book: Book) -> Request:
    check = asked.check
    skill = book.known_skill(check.skill or "")
    named = skill.name if skill else str(check.skill).replace("-", " ").title()  # its pack may be gone
    what = check.attribute.label if check.attribute else named
    return Request(table[asked.actor].name, what, check.purpose, asked.id)


def _describe_device(device: Device, *, narrator: bool) -> dict[str, Any]:
    device = device if narrator else device.as_last_seen()
    numbers = device.but(maker=None, map=None).written() if narrator or device.open else {}
    return {"id": device.id, "disabled": device.disabled} | numbers


@lru_cache(maxsize=16)  # A changed character's figure is built for three viewers: Narrator, owner and onlooker.
def _derive_numbers(who: Character, rules: Ruleset) -> tuple[Numbers, Status]:
    """Derive the numbers from the public part of the sheet, so that one result serves every viewer."""
    who = make_known_sheet(who, ONLOOKER)
    now, rating = vitals(who, rules), armor_rating(who, rules).total
    left, full = pools_left(who, rules.book), full_pools(who, rules.book)
    pools = tuple((slug(rules.book.pool_name(key)), left[key], full[key]) for key in full)
    pool, target = health_pool(who, rules), plain_target_number(who, rules)
    lights = tuple(describe_light(each, rules.book) for each in list_lights(who, rules.book))
    return Numbers(who, now.health, pool, now.core, now.full_core, rating, target, pools, lights), status(who, rules)


def figure(who: Character, table: Table, rules: Ruleset, seat: str | None) -> Figure:
    fighter = table.fight.fighter(who.id) if table.fight else None
    if seat and who.state.out_of_sight:
        who, fighter = who.as_last_seen().seen_afresh(), None
    wrestler = table[who.state.grip.by] if who.state.grip else None
    badge = find_badge(who, table.characters)
    return _build_figure(who, fighter, wrestler, badge, rules, seat if seat in (None, who.id) else ONLOOKER)


@lru_cache(maxsize=1536)  # An action changes few characters, and every viewer then looks at all of them.
def _build_figure(
    who: Character, fighter: Fighter | None, wrestler: Character | None, badge: Badge, rules: Ruleset, seat: str | None
) -> Figure:
    narrator, grip = seat is None, who.state.grip
    named = who.having(grip=grip.but(by=wrestler.name)) if grip and wrestler else who
    known, state = _derive_numbers(who, rules)
    if seat != ONLOOKER:
        known = replace(known, sheet=make_known_sheet(named, seat))
    looks = state.value
    if state is Status.STANDING:
        looks = next(word for thirds, word in _LOOKS if 3 * known.health >= thirds * known.health_pool)
    numbers = known if narrator or has_open_numbers(who) else None
    tags = _list_tags(who, fighter, wrestler, narrator=narrator)
    burning = tuple(_describe_burning(each) for each in known.lights if each.lit)
    if burning and not numbers:
        burning = ("carries a light",)
    tags += burning
    if who.job and numbers:
        tags += (crafting.describe_progress(who, rules.book),)
    return Figure(
        who.name,
        who.side,
        state,
        looks,
        tags,
        who.state.away,
        numbers,
        who.id,
        who.portrait,
        bystander=who.bystander,
        description=known.sheet.description,
        attitude=who.attitude if numbers else None,
        disguised=_is_known_disguised(who, narrator=narrator),
        shop=list_wares(who.merchant, rules) if who.merchant else None,
        badge=badge,
        burning=burning,
    )


def _add_place(shown: Figure, ground: SeenMap | None) -> Figure:
    token = next((each for each in ground.tokens if each.id == shown.id), None) if ground else None
    if not token:
        return shown
    tags = (*shown.tags, f"{token.climb_ft} ft down a pit") if token.climb_ft else shown.tags
    return replace(shown, at=token.at, facing=token.facing, climb_ft=token.climb_ft, tags=tags)


def _index_by_name(figures: Iterator[Figure]) -> dict[str, Figure]:
    """Index figures by name. Two can share one, since a foe that was renamed out of sight keeps its old name here."""
    found: dict[str, Figure] = {}
    for each in figures:
        found[f"{each.name} ({len(found)})" if each.name in found else each.name] = each
    return found


def _describe_scene(scene: PreparedScene, *, narrator: bool) -> SeenScene:
    text = scene.writing.read_aloud
    return SeenScene(scene.id, scene.name, scene.picture, text if narrator else for_players(text))


def view(table: Table, book: Book, seat: str | None = None) -> View:
    """Return the table as the player at `seat` sees it, or with no seat as the Narrator does."""
    rules, narrator = Ruleset(book, table.rulings), seat is None
    seen = list_known_characters(table.characters, narrator=narrator)
    ground = view_map(table, book, seat) if table.map else None
    traps = {each.id: {"at": list(each.at)} for each in ground.traps} if ground else {}
    devices = (each for each in table.devices if narrator or table.is_known(each))
    scene = table.scenes.present
    return View(
        scene=_describe_scene(scene, narrator=narrator) if scene else None,
        map=ground,
        light=get_ambient_light(table),
        clock=table.clock,
        common=table.common,
        characters=_index_by_name(_add_place(figure(who, table, rules, seat), ground) for who in seen),
        devices={each.name: _describe_device(each, narrator=narrator) | traps.get(each.id, {}) for each in devices},
        chests=list_seen_chests(table, rules, narrator=narrator),
        next=table.awaited(narrator=narrator),
        countdown=tuple(_list_turns(table, rules, narrator=narrator)),
        asks=tuple(
            _describe_request(each, table, book) for each in table.asks if narrator or not table[each.actor].unseen
        ),
    )


def view_from_seat(common: View, table: Table, book: Book, seat: str) -> View:
    """Return what `view` would for a seat, by replacing that seat's own character in an onlooker's view."""
    who = table[seat]
    own = _add_place(figure(who, table, Ruleset(book, table.rulings), seat), common.map)
    return replace(common, characters=common.characters | {who.name: own})
