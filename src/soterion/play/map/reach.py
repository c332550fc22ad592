"""Reach, facing and motion in an attack, as worked out from the map (G2, G3, G5, G7).

None of it applies to a character who is not on the map.
"""

from soterion.play.draft.draft import Draft
from soterion.play.state.maps import Dropped
from soterion.play.state.table import Table
from soterion.play.views.ground import find_footing, find_patch
from soterion.play.views.light import has_poor_light, list_light_for
from soterion.play.views.sight import is_seen
from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character
from soterion.rules.combat.attacks import Positions
from soterion.rules.combat.distances import distance, is_behind, margin
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light, Motion
from soterion.rules.schema.places import plain, round_point
from soterion.space.points import Point, bearing


def _list_poorly_lit(table: Table, seer: Character, rules: Ruleset) -> tuple[tuple[str, Light], ...]:
    places = [(table.at(each), margin(each, rules)) for each in table.characters]
    lit = zip(table.characters, list_light_for(seer, places, table, rules), strict=True)
    return tuple((each.id, level) for each, level in lit if level is not Light.BRIGHT)


def find_positions(draft: Draft, who: Character) -> Positions:
    """Return whom the character is behind, who is moving, who is poorly lit, and what it stands in."""
    table, rules = draft.table, draft.rules
    light = _list_poorly_lit(table, who, rules) if has_poor_light(table) else ()
    if not table.map:
        return Positions(light=light)
    here, tokens = table.at(who), table.map.tokens
    behind = (key for key, each in tokens.items() if here and is_behind(here, each.at, each.facing, rules))
    fighters = table.fight.fighters if table.fight else ()
    moving = (
        (each.actor, each.motion) for each in fighters if each.motion is not Motion.STILL and each.actor in tokens
    )
    return Positions(frozenset(behind), tuple(moving), light, find_footing(table.map, here, rules) if here else None)


def may_be_hindered(table: Table, who: Character) -> bool:
    """Return whether poor light or bad ground could make one of a character's attacks harder (G11, G12)."""
    here = table.at(who)
    return has_poor_light(table) or bool(table.map and here and find_patch(table.map, here))


def explain_out_of_reach(
    draft: Draft,
    who: Character,
    target: Character,
    most: int | None,
    what: str,
    typed: int | None = None,
    *,
    by_hand: bool = True,
) -> str:
    """Return why `what` cannot reach the target, or "" if it can.

    A `typed` distance overrides the map's. A window stops only what is done `by_hand` (G13).
    """
    table, rules = draft.table, draft.rules
    here, there = table.at(who), table.at(target)
    if not (table.map and here and there) or who.id == target.id:
        return ""
    if table.map.barriers.blocks(here, there):
        unseen = draft.seat and not is_seen(target, table, rules)
        return f"{target.name} is out of sight" if unseen else f"A wall or door is between {who.name} and {target.name}"
    feet = distance(who, here, target, there, rules) if typed is None else typed
    if most is not None and feet > most:
        return f"{target.name} is {feet} ft away, and {what} reaches {most} ft"
    barred = by_hand and table.map.obstacles.blocks(here, there)
    return f"A window is between {who.name} and {target.name}" if barred else ""


def require_reach(
    draft: Draft,
    who: Character,
    target: Character,
    most: int | None,
    what: str,
    typed: int | None = None,
    *,
    by_hand: bool = True,
) -> None:
    why_not = explain_out_of_reach(draft, who, target, most, what, typed, by_hand=by_hand)
    draft.require(not why_not, why_not)


def face(draft: Draft, who: Character, towards: Point | None) -> None:
    here, ground = draft.table.at(who), draft.table.map
    if draft.dice and ground and here and towards and here != towards:
        draft.put_map(ground.with_token(who.id, facing=plain(bearing(here, towards)) % 360))


def drop_on_map(draft: Draft, owner: Character, weapon: Weapon, at: Point | None) -> None:
    if (ground := draft.table.map) and at:
        inside = (min(max(at[0], 0), ground.width_ft), min(max(at[1], 0), ground.height_ft))
        lying = Dropped(owner=owner.id, weapon=weapon.name, at=round_point(inside))
        draft.put_map(ground.but(dropped=(*ground.dropped, lying)))
