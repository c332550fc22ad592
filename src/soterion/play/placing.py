"""Putting characters on a map, and taking off it what is no longer there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from soterion.play.maps import Map, spot
from soterion.play.table import Table
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.roster import Recruit
from soterion.rules.combat.distances import SQUARE, margin, width
from soterion.rules.schema.book import Ruleset
from soterion.space.points import Point, length

Crowd = list[tuple[Character, Point]]
_SEARCHED = 8  # squares each way, which is room for a whole table of characters


def around(centre: Point, squares: int, shift: float = 0) -> list[Point]:
    """The points of a grid through the centre, nearest first."""
    steps = [SQUARE * count + shift for count in range(-squares, squares + 1)]
    return sorted(
        (spot((centre[0] + x, centre[1] + y)) for x in steps for y in steps), key=lambda at: length(centre, at)
    )


def is_free(who: Character, at: Point, crowd: Crowd, rules: Ruleset) -> bool:
    """Bodies stop nobody, but a token that the program puts down should not cover another."""
    own = width(who, rules)
    return all(
        2 * max(abs(at[0] - there[0]), abs(at[1] - there[1])) >= own + width(other, rules) - 0.1
        for other, there in crowd
        if other.id != who.id
    )


def _squares_near(who: Character, centre: Point, ground: Map, rules: Ruleset) -> Iterator[Point]:
    for at in around(centre, _SEARCHED, margin(who, rules) % SQUARE):
        if ground.holds(at) and not ground.barriers.blocks(centre, at):
            yield at


def put_near(
    ground: Map, group: Iterable[Character], centre: Point, table: Table, rules: Ruleset, *, exactly: bool
) -> Map:
    """Each on the nearest free square. `exactly` puts the first on the centre, whoever is there."""
    for who in group:
        crowd = [(each, at) for each in table.characters if (at := ground.at(each.id)) and not each.state.away]
        # The hidden must not push aside those whom players see.
        crowd = [(each, at) for each, at in crowd if who.hidden or not each.hidden]
        free = (at for at in _squares_near(who, centre, ground, rules) if is_free(who, at, crowd, rules))
        ground, exactly = ground.with_token(who.id, at=centre if exactly else next(free, centre)), False
    return ground


def as_recruited(
    ground: Map, recruit: Recruit, group: Sequence[Character], table: Table, rules: Ruleset, *, when_seen: bool
) -> Map:
    """With those whom a recruit stands for at and around its place."""
    if not recruit.at:
        return ground
    ground = put_near(ground, group, recruit.at, table, rules, exactly=True)
    for who in group:
        ground = ground.with_token(who.id, facing=recruit.facing, when_seen=when_seen)
    return ground


def home_of(side: str, ground: Map, table: Table) -> Point:
    """Where a side gathers: by one of its own, or else the party to the west of the middle and others to the east."""
    own = (ground.at(who.id) for who in table.characters if who.side == side and not (who.hidden or who.state.away))
    if known := next(filter(None, own), None):
        return known
    others = list(dict.fromkeys(who.side for who in table.characters if not (who.in_party or who.hidden)))
    rank = others.index(side) if side in others else len(others)
    east, south = (-3, 0) if side == PARTY else ((3, 0), (0, -4), (0, 4))[rank % 3]

    def square(size: float, corner: float, squares: int) -> float:
        middle = (size / 2 - corner) // SQUARE * SQUARE + corner + SQUARE / 2
        return min(max(middle + SQUARE * squares, SQUARE / 2), size - SQUARE / 2)

    return spot((square(ground.width_ft, ground.grid[0], east), square(ground.height_ft, ground.grid[1], south)))


def with_their_sides(ground: Map, group: Iterable[Character], table: Table, rules: Ruleset) -> Map:
    for who in group:
        ground = put_near(ground, [who], home_of(who.side, ground, table), table, rules, exactly=False)
    return ground


def with_newcomers(ground: Map, group: Iterable[Character], table: Table, rules: Ruleset) -> Map:
    """Those who come openly get a place by their side. Under fog that might be anywhere, so only the party does."""
    party_is_here = any(ground.at(who.id) for who in table.party)
    waiting = (who for who in group if not (who.hidden or who.state.away or ground.at(who.id)))
    placed = [who for who in waiting if not ground.fog or (who.in_party and party_is_here)]
    return with_their_sides(ground, placed, table, rules)


def _tidied(ground: Map, table: Table) -> Map:
    present = {who.id: who for who in table.characters}
    tokens = {
        key: token.but(when_seen=False) if token.when_seen and not present[key].hidden else token
        for key, token in ground.tokens.items()
        if key in present
    }
    devices = {each.id for each in table.devices}
    owners = (present[key] for key in {each.owner for each in ground.dropped} & present.keys())
    lying = Counter((who.id, each.name) for who in owners for each in who.weapons if each.place is Place.DROPPED)
    dropped = []
    for each in ground.dropped:
        lying[each.owner, each.weapon] -= 1
        dropped += [each] * (lying[each.owner, each.weapon] >= 0)
    traps = {key: at for key, at in ground.traps.items() if key in devices}
    return ground.but(tokens=tokens, traps=traps, dropped=tuple(dropped))


def tidied(table: Table) -> Table:
    """Without the places of characters, devices and dropped weapons that are gone."""
    if not table.maps:
        return table
    others = tuple(_tidied(each, table) for each in table.other_maps)
    return replace(table, map=table.map and _tidied(table.map, table), other_maps=others)
