"""A table as one viewer sees it. It is built from what they may see, never by removing secrets from the whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, cast

from soterion.errors import Refusal
from soterion.names import Index
from soterion.play.state.audience import has_open_numbers, list_known_characters
from soterion.play.state.checks import Asked
from soterion.play.state.clock import Clock
from soterion.play.state.devices import Device
from soterion.play.state.ids import is_id
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.text.narrator_parts import for_players
from soterion.play.views import replies
from soterion.play.views.badges import choose_party_badges
from soterion.play.views.chests import SeenChest, describe_chest, describe_common, list_seen_chests
from soterion.play.views.figures import Figure, add_place, view_figure
from soterion.play.views.light import get_ambient_light
from soterion.play.views.map import SeenMap, describe_map, view_map
from soterion.rules.combat.slots import SlotKind
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Light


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
            "chests": [describe_chest(each) for each in self.chests],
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
    devices = table.devices if narrator else table.list_known_devices()
    scene, badges = table.scenes.present, choose_party_badges(table.characters)
    return View(
        scene=_describe_scene(scene, narrator=narrator) if scene else None,
        map=ground,
        light=get_ambient_light(table),
        clock=table.clock,
        common=table.common,
        characters=_index_by_name(add_place(view_figure(who, table, rules, seat, badges), ground) for who in seen),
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
    who, badges = table[seat], {each.id: each.badge for each in common.characters.values()}
    own = add_place(view_figure(who, table, Ruleset(book, table.rulings), seat, badges), common.map)
    return replace(common, characters=common.characters | {who.name: own})
