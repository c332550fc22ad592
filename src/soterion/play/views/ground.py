"""Bad ground, pits and windows: what is at a place, and what a viewer knows of them (G12, G13)."""

from collections.abc import Sequence
from functools import lru_cache

from soterion.play.state.blobs import Kept
from soterion.play.state.layouts import Layout, RememberedLayout
from soterion.play.state.maps import Map
from soterion.play.state.scenery import Patch, RememberedPatch, RememberedScenery, Scenery
from soterion.play.views.sight import find_known_barriers
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Situation
from soterion.rules.schema.enums import Ground
from soterion.space.explored import Explored
from soterion.space.points import Point
from soterion.space.stretches import segment_of
from soterion.space.terrain.polygons import Polygon
from soterion.space.terrain.regions import FIRM, Region, Terrain
from soterion.space.terrain.seen_parts import SeenCells
from soterion.space.walls import Walls

FOOTING = {Ground.ROUGH: "uneven-footing", Ground.MUD: "mud", Ground.WATER: "mud", Ground.DEEP_MUD: "deep-mud"}
"""The book's situation for a melee attack by whoever stands on each kind of ground."""


def find_patch(ground: Map, at: Point) -> Patch | None:
    """Return the bad ground or the pit at a place. Its edges are a part of it."""
    region = _build_terrain(ground.kept_scenery, 1).find_region(at) if ground.kept_scenery else None
    return ground.scenery.ground[region.number] if region else None


def find_footing(ground: Map, at: Point, rules: Ruleset) -> Situation | None:
    """Return the situation of a melee attack made from a place, unless the ground there is firm."""
    if not (patch := find_patch(ground, at)) or patch.kind not in FOOTING:
        return None
    row = rules.book.situations["footing"][FOOTING[patch.kind]]
    return row.but(name="Standing in water") if patch.kind is Ground.WATER else row


def count_feet_to_climb(ground: Map | None, character_id: str) -> int:
    """Return the feet that a character must still climb to leave a pit, or 0 if it is in none."""
    token = ground.tokens.get(character_id) if ground else None
    if not (ground and token and token.climb_ft):
        return 0
    patch = find_patch(ground, token.at)
    return min(token.climb_ft, patch.depth) if patch else 0


def find_known_terrain(ground: Map, rules: Ruleset, *, narrator: bool) -> Terrain:
    """Return the bad ground and the pits, as a viewer believes them to be."""
    masked = ground.fog and not narrator
    known = ground.scenery_seen if masked and ground.scenery_seen else ground.kept_scenery
    if not (known and known.value.ground):
        return FIRM
    whole = _build_terrain(known, rules.rulings.bad_ground_counts)
    if not masked:
        return whole
    return _build_seen_terrain(whole, ground.explored) if ground.explored else FIRM


def find_known_obstacles(ground: Map, *, narrator: bool) -> Walls:
    """Return the walls, closed doors and windows, as a viewer believes them to be."""
    if narrator or not ground.fog:
        return ground.obstacles
    barriers = find_known_barriers(ground, narrator=False)
    return (
        _add_seen_windows(barriers, ground.layout_seen or ground.layout, ground.explored)
        if ground.explored
        else barriers
    )


@lru_cache(maxsize=32)  # Every move makes a new Map, so it saves a fifth of a move under fog.
def _build_terrain(scenery: Kept[Scenery] | Kept[RememberedScenery], cost: int) -> Terrain:
    patches: Sequence[Patch | RememberedPatch] = scenery.value.ground
    return Terrain(
        Region(Polygon(patch.corners), cost if patch.kind in FOOTING else 1, patch.depth, number)
        for number, patch in enumerate(patches)
    )


@lru_cache(maxsize=16)  # The cache of turning places tells terrains apart by identity.
def _build_seen_terrain(whole: Terrain, explored: Kept[Explored]) -> Terrain:
    return Terrain(whole.regions, SeenCells(explored.value))


@lru_cache(maxsize=16)  # The caches of routes tell sets of walls apart by identity.
def _add_seen_windows(
    barriers: Walls, layout: Kept[Layout] | Kept[RememberedLayout], explored: Kept[Explored]
) -> Walls:
    """Add the parts of the windows that are on ground that the party has seen."""
    if not layout.value.windows:
        return barriers
    seen = SeenCells(explored.value)
    return barriers.plus(part for it in layout.value.list_window_parts() for part in seen.clip(segment_of(*it)))
