"""The light on an attack's target (G10)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BRIGHT, DARK, DIM
from soterion.play.simulator.kernel.ground.lines import is_clear
from soterion.play.simulator.kernel.ground.patches import LAMPLIGHT, LIT_WITH, find_spot
from soterion.play.simulator.kernel.ground.places import is_within


def _shed_by(arena: Arena, who: Fighter) -> int:
    """Return how far a fighter's light is bright, or 0 if it has none."""
    kit = arena.kits[who.kit]
    return max(who.condition_light_ft, kit.light_ft_when_dead if who.dead else kit.light_ft)


def _add_source(arena: Arena, light: int, source: int, feet: int, place: int) -> int:
    """Return what the light at a place becomes with one more source."""
    reach = feet * (2 if light == DARK else 1)
    if not (is_within(source, place, 0, reach) and is_clear(arena, source, place, arena.opened)):
        return light
    return BRIGHT if is_within(source, place, 0, feet) else DIM


def _find_lamplight(arena: Arena, place: int) -> int:
    """Return the light at a place from the sources that do not move. It is remembered until a door opens."""
    spot = find_spot(arena, place)
    if arena.spots[spot + LIT_WITH] != arena.opened:
        light = arena.ambient
        for at in range(arena.lamp_count):
            if light != BRIGHT:
                light = _add_source(arena, light, arena.lamps[at].at, arena.lamps[at].light_ft, place)
        arena.spots[spot + LIT_WITH], arena.spots[spot + LAMPLIGHT] = arena.opened, light
    return arena.spots[spot + LAMPLIGHT]


def light_on(arena: Arena, who: Fighter, target: Fighter) -> int:
    """Return how well a fighter sees a target. With no map, any light and any dark sight make all bright."""
    sight = who.dark_sight_ft
    if arena.ambient == BRIGHT or (sight and is_within(who.at, target.at, who.margin + target.margin, sight)):
        return BRIGHT
    light = _find_lamplight(arena, target.at) if arena.lamp_count else arena.ambient
    for at in range(arena.headcount):
        if light == BRIGHT:
            break
        bearer = arena.fighters[at]
        feet = _shed_by(arena, bearer)
        if feet and (at == who.place or not bearer.hides_light):
            light = _add_source(arena, light, bearer.at, feet, target.at) if arena.mapped else BRIGHT
    return light
