"""Moving several tokens as one."""

from typing import Literal

from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.finding import find_several
from soterion.play.draft.draft import Draft, players_if
from soterion.play.effects import movement, pits
from soterion.play.map.placing import is_free, put_near
from soterion.play.state.maps import Map
from soterion.play.views.ground import find_patch
from soterion.play.views.sight import list_known_places
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act
from soterion.rules.schema.lookups import MapName, Several
from soterion.rules.schema.places import Spot, round_point
from soterion.space.points import Point


class MoveTogether(Action):
    """Move several characters, keeping their formation where the walls allow it. It uses nobody's slot."""

    do: Literal["move-together"] = "move-together"
    targets: Several
    to: Spot
    """Where the first of them ends."""
    walk: bool = True
    """Outside a fight, those who can walk go round walls, and set off traps. Otherwise they are placed."""
    map: MapName | None = None
    """By default, the one in play."""

    has_form = False
    preparable = True

    def play(self, draft: Draft) -> None:
        ground, group = draft.find_map_holding(self.to, self.map), find_several(draft, self.targets, "targets")
        if not group:
            raise BadInput("targets: is missing")
        if absent := next((who for who in group if not ground.at(who.id)), None):
            raise Refusal(f"{absent.name} is not on the map")
        ends = _put_in_formation(draft, ground, group, self.to)
        walking = self.walk and draft.is_in_play(ground) and not draft.table.fight
        lifted = [who for who in group if not (walking and _walk(draft, who, ends))]
        if lifted:
            _place(draft, lifted, ends)


def _put_in_formation(draft: Draft, ground: Map, group: list[Character], to: Point) -> Map:
    """Shift a group so that the first stands at `to`. Whoever is cut off or has no room is put near `to`."""
    to, (east, south), walls = ground.beside_walls(to), ground.tokens[group[0].id].at, ground.obstacles
    moving, cut_off = {who.id for who in group}, []
    staying = (who for who in draft.table.characters if not (who.id in moving or who.unseen or who.state.away))
    crowd = [(who, place) for who in staying if (place := ground.at(who.id))]
    for who in group[1:]:
        was = ground.tokens[who.id].at
        at = round_point((was[0] + to[0] - east, was[1] + to[1] - south))
        stays_apart = walls.blocks((east, south), was) and not walls.blocks(was, at)
        patch = find_patch(ground, at)
        has_room = ground.holds(at) and not (walls.touches(at) or (patch and patch.depth))
        if has_room and is_free(who, at, crowd, draft.rules) and (stays_apart or not walls.blocks(to, at)):
            ground = ground.with_token(who.id, at=at)
        else:
            cut_off.append(who)
    return put_near(ground, [group[0], *cut_off], to, draft.table, draft.rules)


def _walk(draft: Draft, who: Character, ends: Map) -> bool:
    """Walk a character to its place on `ends`. Return False if it has to be placed there instead."""
    pits.require_out_of_pit(draft, who)
    if who.hidden or not (can_act(who, draft.rules) and movement.is_free_to_move(draft, who)):
        return False
    path = movement.find_shortest_path(draft, who, [ends.tokens[who.id].at])
    draft.require(path is not None, f"{who.name} has no way there")
    if path:
        movement.travel(draft, draft.table[who.id], path)
    return path is not None


def _place(draft: Draft, group: list[Character], ends: Map) -> None:
    def list_watched() -> set[str]:
        return {who.id for who, _ in list_known_places(draft.table, draft.rules, narrator=False)}

    watched = list_watched()
    draft.put_map(draft.map(ends.id).with_tokens({who.id: {"at": ends.at(who.id), "climb_ft": 0} for who in group}))
    watched |= list_watched()
    seen = [who.name for who in group if draft.is_in_play(draft.map(ends.id)) and who.id in watched]
    instead = f"{listed(seen)}: moved" if seen else None
    draft.say(f"{listed(who.name for who in group)}: moved", audience=players_if(seen), instead=instead)
