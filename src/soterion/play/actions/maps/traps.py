"""Drawing a trap on a map, which need not be in play."""

from typing import Any, Literal

from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.fog import remember_trap
from soterion.play.effects.unique_names import find_free_name
from soterion.play.map.lockables import Lockable, find_chest, find_door
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device, Mechanism
from soterion.rules.checks.difficulty import read_base
from soterion.rules.schema.fields import Name, located
from soterion.rules.schema.lookups import ChestName, DeviceName, MapName
from soterion.rules.schema.places import Spot


class DrawTrap(Action, Mechanism):
    """Add a trap that belongs to a map, or rewrite one. A name that is taken gets a number."""

    do: Literal["draw-trap"] = "draw-trap"
    map: MapName | None = None
    device: DeviceName | None = None
    """The trap to rewrite."""
    at: Spot | None = None
    """Its place, where it goes off on whoever passes."""
    door: Name | None = None
    """The door that a new trap is on, instead of a place."""
    chest: ChestName | None = None
    """The chest that a new trap is on, instead of a place."""
    hidden: bool = True
    """Players do not know that it is there."""

    has_form = False
    prepares = True
    preparable = True

    def _find_holder(self, draft: Draft) -> Lockable | None:
        if not (self.door or self.chest):
            return None
        if self.at or self.device or (self.door and self.chest):
            raise BadInput("A trap on a door or chest takes just one of door and chest, and neither at nor device")
        holder = find_door(draft, self.door, draft.map(self.map)) if self.door else find_chest(draft, str(self.chest))
        if holder.lock.trap:
            raise Refusal(f"{holder.subject} already has a trap")
        return holder

    def play(self, draft: Draft) -> None:
        located(lambda: read_base(self.resist, {}), "resist")
        holder = self._find_holder(draft)
        if not (self.at or self.device or holder):
            raise BadInput("at: is missing")
        ground = draft.find_map_holding(self.at, self.map) if self.at else draft.map(self.map)
        old = draft.device(self.device) if self.device else None
        if old:
            remember_trap(draft, old)
            ground = draft.map(ground.id)
        name = find_free_name(self.name, (each.name for each in draft.table.devices if not old or each.id != old.id))
        fields: dict[str, Any] = {field: getattr(self, field) for field in Mechanism.model_fields}
        fields["name"] = name
        home = holder.thing.map if holder and isinstance(holder.thing, Chest) else ground.id
        draft.put_device(old.but(**fields) if old else Device(map=home, **fields))
        draft.identify()
        if self.at:
            draft.put_map(ground.but(traps=ground.traps | {(old or draft.table.devices[-1]).id: self.at}))
        if holder:
            holder.store(draft, trap=draft.table.devices[-1].id)
        draft.say(f"{'Changed' if old else 'Drew'} {name} on {(holder or ground).name}", audience=Readers.NARRATOR)
