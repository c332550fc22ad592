"""An ability's burst, cone or line on the map, and who is inside it (E3)."""

from soterion.errors import Refusal
from soterion.play.draft.draft import Draft
from soterion.play.views.sight import find_known_barriers, list_known_places
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import margin
from soterion.rules.schema.abilities import Ability, Area
from soterion.space.areas import Burst, Cone, Line
from soterion.space.points import Point, gap

Shape = Burst | Cone | Line


def aim_area(draft: Draft, who: Character, ability: Ability, area: Area, at: Point) -> Shape:
    """Return the area's shape when aimed at a point. A burst's centre must be in range and not behind a wall."""
    here, rulings = draft.table.at(who), draft.rules.rulings
    if area.shape == "burst":
        ground = draft.find_map_holding(at)
        if here:
            draft.require(not ground.barriers.blocks(here, at), f"A wall or door is between {who.name} and that place")
            feet, most = gap(here, at, margin(who, draft.rules)), ability.range_ft
            draft.require(not most or feet <= most, f"That is {feet} ft away, and {ability.name} reaches {most} ft")
        return Burst(at, area.feet)
    if not here or here == at:
        raise Refusal(f"A {area.shape} goes from {who.name}'s own place on the map towards another")
    if area.shape == "cone":
        return Cone(here, at, area.feet, rulings.cone_degrees, margin(who, draft.rules))
    return Line(here, at, area.feet, rulings.line_width_ft, margin(who, draft.rules))


def find_in_area(draft: Draft, who: Character, shape: Shape) -> list[Character]:
    """List the characters in the area, in the table's order. A player's dry run finds only those the party sees."""
    all_knowing = not (draft.seat and draft.blind)
    walls = find_known_barriers(draft.map(), narrator=all_knowing)
    return [
        each
        for each, at in list_known_places(draft.table, draft.rules, narrator=all_knowing)
        if not each.state.dead and (isinstance(shape, Burst) or each.id != who.id)
        if shape.holds(at, margin(each, draft.rules)) and not walls.blocks(shape.origin, at)
    ]
