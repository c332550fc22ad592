"""Moving on the map, and putting things on it (G4, G5)."""

from typing import Annotated, ClassVar, Literal

from soterion.errors import BadInput, Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Action, Move
from soterion.play.actions.finding import find_several
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects import movement, pits
from soterion.play.effects.fog import remember_trap
from soterion.play.map.placing import place_with_sides, put_near
from soterion.play.state.maps import Map
from soterion.play.views.sight import is_seen, list_known_places
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import speed
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.fields import Name, located
from soterion.rules.schema.lookups import DeviceName, MapName, Names, Several, Who
from soterion.rules.schema.places import Facing, Path, Spot
from soterion.space.points import whole


class MoveTo(Move):
    """Walk or run on the map, or only turn. In a fight a walk is free, and going further uses up the slot."""

    do: Literal["move"] = "move"
    to: Spot | None = None
    """A place, reached in a straight line."""
    path: Path = ()
    """Several places, one after another."""
    facing: Facing | None = None
    """By default, along the last leg."""

    has_form = False

    def perform(self, draft: Draft, who: Character) -> None:
        if self.to and self.path:
            raise BadInput("move takes to or path, not both")
        path, (_, here) = (self.to,) if self.to else self.path, movement.require_place(draft, who)
        if not path and self.facing is None:
            raise BadInput("move takes to, path or facing")
        draft.require(not who.state.grip, f"{who.name} is held, and cannot move")
        draft.require(not draft.slot or draft.slot.kind is SlotKind.ACTION, f"{who.name} moves only in the action slot")
        if path:
            draft.require_free(who, "moving")
            pits.require_out_of_pit(draft, who)
            movement.check_path(draft, who, path)
            movement.travel(draft, who, path)
        else:
            seen = is_seen(who, draft.table, draft.rules)
            draft.say(f"{who.name} turns", audience=players_if(seen), feet=0, at=list(here))
        if self.facing is not None:
            draft.put_map(draft.map().with_token(who.id, facing=self.facing))
        if whole(movement.get_feet_moved(draft, who)) <= speed(who, draft.rules).walk or not path:
            draft.due = None


class PlaceOnMap(Action):
    """Put characters or a device on a map, or take them off. It ignores walls and pits, and uses no slot."""

    do: Literal["place"] = "place"
    target: Who | None = None
    targets: Several = ()
    encounter: Annotated[Name, Names("encounter")] | None = None
    device: DeviceName | None = None
    at: Spot | None = None
    """A group is spread around this place. By default, those not yet on the map are put near their own side."""
    facing: Facing | None = None
    map: MapName | None = None
    """By default, the one in play."""
    when_seen: bool | None = None
    """Those who are hidden appear as soon as the party sees them."""
    off: bool = False

    has_form = False
    preparable = True
    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}

    def play(self, draft: Draft) -> None:
        ground = draft.find_map_holding(self.at, self.map) if self.at else draft.map(self.map)
        group = find_several(draft, (self.target, *self.targets) if self.target else self.targets, "targets")
        group = list({who.id: who for who in (*group, *self._find_encounter(draft))}.values())
        if not (group or self.device):
            raise BadInput("place takes a target, targets, an encounter or a device")
        if self.device:
            ground = self._place_device(draft, ground, self.device)
        was = {who.id for who, _ in list_known_places(draft.table, draft.rules, narrator=False)}
        draft.put_map(self._place_group(draft, ground, group))
        # Players are told only of those whom the party sees before or after the change.
        watched = was | {who.id for who, _ in list_known_places(draft.table, draft.rules, narrator=False)}
        seen = [who for who in group if draft.is_in_play(ground) and who.id in watched]
        if group:
            done = "taken off the map" if self.off else "placed on the map"
            instead = f"{listed(who.name for who in seen)}: {done}" if seen else None
            draft.say(f"{listed(who.name for who in group)}: {done}", audience=players_if(seen), instead=instead)

    def _find_encounter(self, draft: Draft) -> list[Character]:
        if not (wanted := self.encounter):
            return []
        hidden = [who for who in draft.table.characters if who.hidden and who.encounter]
        names = Index("encounter", {who.encounter: who.encounter_id for who in hidden})
        is_an_id = any(who.encounter_id == wanted for who in hidden)
        key = wanted if is_an_id else located(lambda: names.find(wanted), "encounter")
        return [who for who in hidden if who.encounter_id == key]

    def _place_device(self, draft: Draft, ground: Map, name: str) -> Map:
        device = draft.device(name)
        remember_trap(draft, device)
        ground = draft.map(ground.id)
        others = {key: at for key, at in ground.traps.items() if key != device.id}
        if not (self.at or self.off):
            raise BadInput("at: is missing")
        draft.say(f"{device.name}: {'taken off' if self.off else 'placed on'} the map", audience=Readers.NARRATOR)
        return ground.but(traps=others if self.off else others | {device.id: self.at})

    def _place_group(self, draft: Draft, ground: Map, group: list[Character]) -> Map:
        table, rules = draft.table, draft.rules
        if self.off:
            gone = {who.id for who in group}
            return ground.but(tokens={key: token for key, token in ground.tokens.items() if key not in gone})
        if self.at:
            if group and ground.barriers.touches(self.at):
                raise Refusal(f"{list(self.at)} is on a wall or a closed door; choose a place beside it")
            if group and ground.obstacles.touches(self.at):
                raise Refusal(f"{list(self.at)} is on a window; choose a place beside it")
            ground = put_near(ground, group, self.at, table, rules)
        else:
            ground = place_with_sides(ground, [who for who in group if not ground.at(who.id)], table, rules)
        given = {field: value for field in ("facing", "when_seen") if (value := getattr(self, field)) is not None}
        return ground.with_tokens({who.id: given or {"climb_ft": 0} for who in group})
