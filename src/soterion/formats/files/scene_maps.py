"""Maps in a scenario file, with their walls and without their pictures."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.play.effects.fog import mark_seen
from soterion.play.map.placing import move_off_walls, place_recruits
from soterion.play.map.shapes import check_scenery
from soterion.play.state.blobs import Kept
from soterion.play.state.chests import TypedChest, TypedChests
from soterion.play.state.devices import Device, RememberedTraps
from soterion.play.state.layouts import RememberedLayout, TypedDoors, build_door_fields, build_layout, collect_locks
from soterion.play.state.maps import Map, Plan
from soterion.play.state.scenery import RememberedScenery, SceneryFields
from soterion.play.state.table import Table
from soterion.play.views.chests import mark_chests_seen
from soterion.play.views.sight import is_in_sight, list_viewpoints
from soterion.rules.characters.roster import Recruit
from soterion.rules.combat.distances import margin
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.places import Runs, Spot
from soterion.space.explored import Explored


class DeviceInAFile(Device):
    at: Spot | None = None
    """Its place on the map, where it goes off on whoever passes."""

    def device(self) -> Device:
        return Device(**{field: getattr(self, field) for field in Device.model_fields})


class MapFile(Plan, SceneryFields):
    """A map. Places are feet east and south of its top left corner."""

    walls: Runs = ()
    """Each a run of points."""
    doors: TypedDoors = ()
    windows: Runs = ()
    """Each a run of points. They stop movement and melee, but not sight."""
    explored: Annotated[str, Field(max_length=limits.FILE_BYTES)] = ""
    """The ground that the party has seen under fog, as saving writes it."""
    doors_seen: dict[str, bool] = Field(default={}, max_length=limits.DOORS)
    """Whether each door that the party has seen was open then, as saving writes it."""
    scenery_seen: RememberedScenery | None = None
    """The scenery as the party last saw it, if it has changed out of their sight, as saving writes it."""
    layout_seen: RememberedLayout | None = None
    """The doors and windows as the party last saw them, if they or walls have changed since, as saving writes it."""
    chests_seen: TypedChests = ()
    """The chests that have changed out of the party's sight, as they last saw them, as saving writes it."""
    traps_seen: RememberedTraps = ()
    """Likewise the traps that they knew of."""

    def map(self) -> Map:
        check_scenery(self, self)
        plan = {field: getattr(self, field) for field in Plan.model_fields}
        layout = build_layout(self.walls, self.doors, self.windows).hiding(collect_locks(self.doors))
        with suppress(BadInput):  # an earlier release may have saved walls that are too many to join
            layout = layout.joined(self.size)
        ground = Map(**plan, layout=Kept.of(layout), **build_door_fields(self.doors))
        try:
            explored = Kept.of(Explored.read(self.explored)) if self.explored else None
        except ValueError:
            raise BadInput("explored: is damaged; leave it out, and the party will see the ground anew") from None
        if explored and explored.value.size != ground.seen_ground.size:
            raise BadInput("explored: is of a map of another size; leave it out")
        ground = ground.with_scenery(self.to_scenery()).but(layout_seen=self.layout_seen and Kept.of(self.layout_seen))
        doors = ground.known_doors
        ground = ground.but(scenery_seen=self.scenery_seen and Kept.of(self.scenery_seen), chests_seen=self.chests_seen)
        ground = ground.but(traps_seen=self.traps_seen if self.fog else ())
        return ground.but(explored=explored, doors_seen={k: was for k, was in self.doors_seen.items() if k in doors})


def dump_map(ground: Map) -> dict[str, Any]:
    """Return the file's fields for a map whose ids have been replaced with names."""
    layout = ground.layout.value
    return MapFile.model_construct(
        **{field: getattr(ground, field) for field in Plan.model_fields},
        **{field: getattr(ground.scenery, field) for field in SceneryFields.model_fields},
        walls=layout.walls,
        windows=layout.windows,
        doors=ground.typed_doors,
        explored=ground.explored.text if ground.explored else "",
        doors_seen=ground.doors_seen,
        scenery_seen=ground.scenery_seen and ground.scenery_seen.value,
        layout_seen=ground.layout_seen and ground.layout_seen.value,
        chests_seen=ground.chests_seen,
        traps_seen=ground.traps_seen,
    ).stored()


def apply_places(
    table: Table,
    recruits: Sequence[Recruit],
    devices: Sequence[DeviceInAFile],
    chests: Sequence[TypedChest],
    rules: Ruleset,
) -> Table:
    """Put characters, devices and chests where the file says. Under fog, a foe who was never seen is hidden (G8)."""
    if turned := next((each for each in recruits if each.facing is not None and not each.at), None):
        raise BadInput(f"{turned.name}: has a facing, so it needs a place: at = [x, y]")
    for name, place in ((each.name, each.at) for part in (recruits, devices, chests) for each in part):
        if place and not (table.map and table.map.holds(place)):
            raise BadInput(f"{name}: {table.map.off(place) if table.map else 'has a place, but there is no [map]'}")
    if not (ground := table.map):
        return table
    characters, saved_places = iter(table.characters), ground.tokens
    for recruit in recruits:
        group = [next(characters) for _ in range(recruit.count or 1)]
        ground = place_recruits(ground, recruit, group, table, rules, when_seen=False)
    traps = {device.id: typed.at for device, typed in zip(table.devices, devices, strict=True) if typed.at}
    placed = {chest.id: typed.at for chest, typed in zip(table.chests, chests, strict=True) if typed.at}
    ground = ground.but(chests=ground.chests | placed)
    table = replace(table, map=(ground := move_off_walls(ground).but(traps=ground.traps | traps)))
    if not ground.fog:
        return table
    eyes = list_viewpoints(table, rules)
    # A saved game says for itself who is hidden. It has no explored ground if the party has not yet been awake in fog.
    saved = saved_places if ground.explored or not eyes else {}
    foes = (who for who in table.characters if not (who.in_party or who.hidden or who.id in saved))
    unseen = [who.id for who in foes if (at := table.at(who)) and not is_in_sight(at, ground, eyes, margin(who, rules))]
    for key in unseen:
        ground = ground.with_token(key, when_seen=True)
    everyone = tuple(who.but(hidden=True) if who.id in unseen else who for who in table.characters)
    return mark_chests_seen(replace(table, characters=everyone, map=mark_seen(ground, eyes)), eyes)
