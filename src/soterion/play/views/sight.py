"""Line of sight on the map in play: which characters, places and walls the players can see (G8)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from soterion.play.state.audience import list_known_characters
from soterion.play.state.blobs import Kept
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views.light import Source, find_light, list_sources
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act
from soterion.rules.combat.distances import margin
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light
from soterion.space.explored import Explored
from soterion.space.points import Point, Segment, clipped, gap
from soterion.space.sight import Sight, look
from soterion.space.walls import Walls

_FEW_LEGS = 10  # for a path with more, it is quicker to drop the legs outside the visible area first
look_once = lru_cache(maxsize=128)(look)  # An action moves one character, and every page redraws what each can see.


@dataclass(frozen=True, slots=True)
class Eye:
    """A place from which someone looks around, and the light that there is to see by."""

    at: Point
    sources: tuple[Source, ...] | None = field(default=None, hash=False)
    """None if nothing is dark, so that all that is in line is seen."""
    near_ft: int = 0
    """How far it sees with no light."""
    margin: float = 0

    def moved(self, who: Character, to: Point) -> "Eye":
        """Return the eye as it is while a character, and any light of theirs, is at another place."""
        carried = self.sources and tuple(it._replace(at=to) if it.bearer == who.id else it for it in self.sources)
        return replace(self, sources=carried)

    def sees(self, point: Point, ground: Map, size: float = 0) -> bool:
        """Return whether a place is in line and not dark. `size` is the margin of whoever stands there (G1)."""
        if ground.barriers.blocks(self.at, point):
            return False
        if self.sources is None or gap(self.at, point, self.margin + size) <= self.near_ft:
            return True
        return find_light(point, ground, self.sources) is not Light.DARK


def list_viewpoints(table: Table, rules: Ruleset, among: Iterable[Character] | None = None) -> tuple[Eye, ...]:
    """Return an eye for each party member who is able to look around, or for each of those given."""
    able = [(who, at) for who in among or table.party if (at := table.at(who)) and can_act(who, rules)]
    if not (table.map and table.map.light is Light.DARK):
        return tuple(Eye(at) for _, at in able)
    sources, least = list_sources(table, rules), rules.rulings.seen_in_the_dark_ft
    return tuple(Eye(at, sources, max(least, who.dark_sight_ft), margin(who, rules)) for who, at in able)


def look_from(point: Point, ground: Map) -> Sight:
    return look_once(point, ground.barriers, ground.width_ft, ground.height_ft)


def is_in_sight(point: Point, ground: Map, eyes: tuple[Eye, ...], size: float = 0) -> bool:
    return not ground.fog or any(eye.sees(point, ground, size) for eye in eyes)


def find_first_glimpse(point: Point, path: Sequence[Point], ground: Map) -> Point | None:
    """Return the first place along a path that has an unblocked line to a point, if any has."""
    legs = list(pairwise(path))
    if len(legs) > _FEW_LEGS:
        xs, ys = zip(point, *look_from(point, ground).outline, strict=True)
        legs = [leg for leg in legs if clipped(leg, (min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1))]
    return next(filter(None, (ground.barriers.first_in_line(point, *leg) for leg in legs)), None)


def is_seen(who: Character, table: Table, rules: Ruleset, eyes: tuple[Eye, ...] | None = None) -> bool:
    """Return whether the players see a character. For one who is off the map or has left, the last answer stands."""
    if who.hidden or who.in_party or not (ground := table.map):
        return not who.hidden
    was_seen, at = not who.state.out_of_sight, ground.at(who.id)
    if not at:
        elsewhere = table.is_elsewhere(who)
        return not (ground.fog and elsewhere) if was_seen else not (ground.fog or elsewhere)
    if not ground.fog or (who.state.away and was_seen):
        return True
    return is_in_sight(at, ground, list_viewpoints(table, rules) if eyes is None else eyes, margin(who, rules))


def list_known_places(table: Table, rules: Ruleset, *, narrator: bool) -> list[tuple[Character, Point]]:
    """Return the characters whose places a viewer knows, each with its place."""
    if not (ground := table.map):
        return []
    placed = [(who, at) for who in list_known_characters(table.characters, narrator=narrator) if (at := table.at(who))]
    eyes = list_viewpoints(table, rules) if ground.fog else ()
    return [
        (who, at) for who, at in placed if narrator or who.in_party or is_in_sight(at, ground, eyes, margin(who, rules))
    ]


def find_known_barriers(ground: Map, *, narrator: bool) -> Walls:
    """Return the walls and closed doors, as a viewer believes them to be."""
    if narrator or not ground.fog:
        return ground.barriers
    doors = ground.known_doors
    return _build_remembered_walls(
        ground.explored, tuple(doors[key].segment for key, was_open in ground.doors_seen.items() if not was_open)
    )


@lru_cache(maxsize=16)  # Every route that a seat previews would index all of a large map's walls again.
def _build_remembered_walls(explored: Kept[Explored] | None, closed: tuple[Segment, ...]) -> Walls:
    return Walls((*(explored.value.walls if explored else ()), *closed))
