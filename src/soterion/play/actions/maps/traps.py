"""Drawing a trap on a map, which need not be in play."""

from typing import Any, Literal

from soterion.errors import BadInput
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.unique_names import find_free_name
from soterion.play.state.devices import Device, Mechanism
from soterion.rules.checks.difficulty import read_base
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import DeviceName, MapName
from soterion.rules.schema.places import Spot


class DrawTrap(Action, Mechanism):
    """Add a trap that belongs to a map, or rewrite one. A name that is taken gets a number."""

    do: Literal["draw-trap"] = "draw-trap"
    map: MapName | None = None
    device: DeviceName | None = None
    """The trap to rewrite."""
    at: Spot | None = None
    """Its place, where it goes off on whoever passes."""
    hidden: bool = True
    """Players do not know that it is there."""

    has_form = False
    preparable = True

    def play(self, draft: Draft) -> None:
        located(lambda: read_base(self.resist, {}), "resist")
        if not (self.at or self.device):
            raise BadInput("at: is missing")
        ground = draft.find_map_holding(self.at, self.map) if self.at else draft.map(self.map)
        old = draft.device(self.device) if self.device else None
        name = find_free_name(self.name, (each.name for each in draft.table.devices if not old or each.id != old.id))
        fields: dict[str, Any] = {field: getattr(self, field) for field in Mechanism.model_fields}
        fields["name"] = name
        draft.put_device(old.but(**fields) if old else Device(map=ground.id, **fields))
        draft.identify()
        if self.at:
            draft.put_map(ground.but(traps=ground.traps | {(old or draft.table.devices[-1]).id: self.at}))
        draft.say(f"{'Changed' if old else 'Drew'} {name} on {ground.name}", audience=Readers.NARRATOR)
