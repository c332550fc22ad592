"""Placing tokens on free squares, and removing those of characters and devices that are gone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from soterion.play.map.drawing import is_corridor, is_on_floor
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views.ground import count_feet_to_climb, find_patch
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.roster import Recruit
from soterion.rules.combat.distances import SQUARE, margin, width
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.places import plain, round_point
from soterion.space.floors import find_inner_point
from soterion.space.points import Point, length

Crowd = list[tuple[Character, Point]]
_SEARCHED = 8  # squares each way, which is room for a whole table of characters


def list_grid_points(centre: Point, squares: int, shift: float = 0) -> list[Point]:
    """List the points of a grid through the centre, nearest first."""
    steps = [SQUARE * count + shift for count in range(-squares, squares + 1)]
    columns, rows = ([plain(middle + each) for each in steps] for middle in centre)
    return sorted(product(columns, rows), key=lambda at: length(centre, at))


def is_free(who: Character, at: Point, crowd: Iterable[tuple[Character, Point]], rules: Ruleset) -> bool:
    """Return whether a token here would cover no other. This guides automatic placing, and never blocks a move."""
    own = width(who, rules)
    return all(
        2 * max(abs(at[0] - there[0]), abs(at[1] - there[1])) >= own + width(other, rules) - 0.1
        for other, there in crowd
        if other.id != who.id
    )


def _find_squares_near(centre: Point, shift: float, ground: Map) -> Iterator[Point]:
    for at in list_grid_points(centre, _SEARCHED, shift):
        patch = find_patch(ground, at)
        if ground.holds(at) and not ground.obstacles.blocks(centre, at) and not (patch and patch.depth):
            yield at


class _FreeSquares:
    """Finds free squares as tokens are put down, in time that does not grow with their number."""

    def __init__(self, ground: Map, table: Table, rules: Ruleset, moving: Iterable[Character] = ()) -> None:
        self._ground, self._rules = ground, rules
        self._cell = SQUARE + 2 * float(max(rules.rulings.large_margin_ft, rules.rulings.huge_margin_ft))
        self._cells: defaultdict[tuple[float, float], Crowd] = defaultdict(list)
        self._searches: dict[tuple[Point, float, bool], Iterator[Point]] = {}
        gone = {who.id for who in moving}
        for who in table.characters:
            if (at := ground.at(who.id)) and who.id not in gone:
                self.take(who, at)

    def take(self, who: Character, at: Point) -> Point:
        if not who.state.away:
            self._cells[at[0] // self._cell, at[1] // self._cell].append((who, at))
        return at

    def take_nearest(self, who: Character, centre: Point) -> Point:
        """Take the nearest free square. Taken squares stay taken, so each search resumes where the last stopped."""
        shift, centre = margin(who, self._rules), self._ground.beside_walls(centre)
        search = _find_squares_near(centre, shift % SQUARE, self._ground)
        squares = self._searches.setdefault((centre, shift, who.hidden), search)
        return self.take(who, next((at for at in squares if self._is_free(who, at)), centre))

    def _is_free(self, who: Character, at: Point) -> bool:
        column, row = at[0] // self._cell, at[1] // self._cell
        near = (each for x in (0, -1, 1) for y in (0, -1, 1) for each in self._cells.get((column + x, row + y), ()))
        # A hidden token must not displace a visible one, or players could tell that it is there.
        return is_free(who, at, (each for each in near if who.hidden or not each[0].hidden), self._rules)


def put_near(ground: Map, group: Sequence[Character], centre: Point, table: Table, rules: Ruleset) -> Map:
    """Place the first character on the centre, even if it is taken, and the others on the nearest free squares."""
    places = {who.id: ground.beside_walls(centre) for who in group[:1]}
    if len(group) > 1:
        room = _FreeSquares(ground, table, rules, moving=group)
        room.take(group[0], places[group[0].id])
        places |= {who.id: room.take_nearest(who, centre) for who in group[1:]}
    return ground.with_tokens({key: {"at": at, "climb_ft": 0} for key, at in places.items()})


def move_off_walls(ground: Map) -> Map:
    """Move tokens off walls, windows and closed doors, where nothing could reach them (G5)."""
    stuck = {key: token.at for key, token in ground.tokens.items() if ground.obstacles.touches(token.at)}
    return ground.with_tokens({key: {"at": ground.beside_walls(at)} for key, at in stuck.items()}) if stuck else ground


def place_recruits(
    ground: Map, recruit: Recruit, group: Sequence[Character], table: Table, rules: Ruleset, *, when_seen: bool
) -> Map:
    """Place the characters made from a recruit at and around its `at`."""
    if not recruit.at:
        return ground
    ground = put_near(ground, group, recruit.at, table, rules)
    return ground.with_tokens({who.id: {"facing": recruit.facing, "when_seen": when_seen} for who in group})


def _find_gathering_point(side: str, ground: Map, table: Table) -> Point:
    """Return where to place a side: by a member who is on the map, or else at a default place for that side."""
    own = (ground.at(who.id) for who in table.characters if who.side == side and not (who.hidden or who.state.away))
    if known := next(filter(None, own), None):
        return known
    others = list(dict.fromkeys(who.side for who in table.characters if not (who.in_party or who.hidden)))
    rank = others.index(side) if side in others else len(others)
    east, south = (-3, 0) if side == PARTY else ((3, 0), (0, -4), (0, 4))[rank % 3]

    def snap(size: float, corner: float, squares: int) -> float:
        middle = (size / 2 - corner) // SQUARE * SQUARE + corner + SQUARE / 2
        return min(max(middle + SQUARE * squares, SQUARE / 2), size - SQUARE / 2)

    usual = round_point((snap(ground.width_ft, ground.grid[0], east), snap(ground.height_ft, ground.grid[1], south)))
    floors = ground.scenery.floors
    if not floors or (side != PARTY and is_on_floor(usual, floors)):
        return usual
    floor = floors[0] if side == PARTY else next((it for it in reversed(floors) if not is_corridor(it)), floors[-1])
    inner = find_inner_point(floor)
    x, y = (
        (at - corner) // SQUARE * SQUARE + corner + SQUARE / 2 for at, corner in zip(inner, ground.grid, strict=True)
    )
    return round_point((x, y) if is_on_floor((x, y), [floor]) else inner)


def place_with_sides(ground: Map, group: Iterable[Character], table: Table, rules: Ruleset) -> Map:
    """Place each of these characters near its side."""
    if not (group := list(group)):
        return ground
    room, homes = _FreeSquares(ground, table, rules), dict[str, Point]()
    places: dict[str, Point] = {}
    for who in group:
        if who.side not in homes:
            homes[who.side] = _find_gathering_point(who.side, ground, table)
        places[who.id] = room.take_nearest(who, homes[who.side])
    return ground.with_tokens({key: {"at": at} for key, at in places.items()})


def place_newcomers(ground: Map, group: Iterable[Character], table: Table, rules: Ruleset) -> Map:
    """Place visible newcomers near their side. Under fog, only members of the party are placed."""
    party_is_here = any(ground.at(who.id) for who in table.party)
    waiting = (who for who in group if not (who.hidden or who.state.away or ground.at(who.id)))
    placed = [who for who in waiting if not ground.fog or (who.in_party and party_is_here)]
    return place_with_sides(ground, placed, table, rules)


def _prune_map(ground: Map, table: Table) -> Map:
    present = {who.id: who for who in table.characters}
    tokens = {
        key: token.but(when_seen=False) if token.when_seen and not present[key].hidden else token
        for key, token in ground.tokens.items()
        if key in present
    }
    # A pit may have been erased, or made shallower.
    tokens |= {key: it.but(climb_ft=count_feet_to_climb(ground, key)) for key, it in tokens.items() if it.climb_ft}
    devices = {each.id for each in table.devices}
    owners = (present[key] for key in {each.owner for each in ground.dropped} & present.keys())
    lying = Counter((who.id, each.name) for who in owners for each in who.weapons if each.place is Place.DROPPED)
    dropped = []
    for each in ground.dropped:
        lying[each.owner, each.weapon] -= 1
        if lying[each.owner, each.weapon] >= 0:
            dropped.append(each)
    traps = {key: at for key, at in ground.traps.items() if key in devices}
    chests = {each.id: at for each in table.chests if (at := ground.chests.get(each.id))}
    return ground.but(tokens=tokens, traps=traps, chests=chests, dropped=tuple(dropped))


def prune_maps(table: Table) -> Table:
    """Remove from every map the characters, devices, chests and dropped weapons that are gone."""
    if not table.maps:
        return table
    others = tuple(_prune_map(each, table) for each in table.other_maps)
    return replace(table, map=table.map and _prune_map(table.map, table), other_maps=others)
