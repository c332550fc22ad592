"""Sight during a move: what a moving party member sees, and whether the party sees a moving foe (G8, G10)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil

from soterion.play.draft.draft import Draft
from soterion.play.state.maps import Map
from soterion.play.views.light import find_light
from soterion.play.views.sight import Eye, find_first_glimpse, is_in_sight, list_viewpoints
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import margin
from soterion.rules.schema.enums import Light
from soterion.rules.schema.places import round_point
from soterion.space.points import Point, between, first_within, length, path_length

_LOOKS_EVERY = 5  # feet between the points from which a moving party member looks around
_MOST_LOOKS = 18
_ALMOST_A_FOOT = 0.95  # distances are rounded down


def _choose_viewpoints(passed: list[Point]) -> list[Point]:
    """Return the points along the way from which a party member looks around."""
    every, looks = max(_LOOKS_EVERY, path_length(passed) / _MOST_LOOKS), []
    for start, end in pairwise(passed):
        parts = ceil(length(start, end) / every)
        looks += [round_point(between(start, end, n / parts)) for n in range(1, parts)]
        looks.append(end)
    return looks[:: ceil(len(looks) / (2 * _MOST_LOOKS)) or 1]


def _list_places_in_reach(
    centre: Point, feet: int, less: float, path: list[Point], ground: Map, *also_in_line: Point
) -> Iterator[Point]:
    """Yield the first place on each leg that is within some feet of a centre, and in line with it and other points."""
    for start, end in pairwise(path):
        place, tried = first_within(start, end, centre, feet + _ALMOST_A_FOOT, less), None
        while place and place != tried and (not tried or length(place, end) < length(tried, end)):
            tried = place
            for point in (centre, *also_in_line):
                place = place and ground.barriers.first_in_line(point, place, end)
        if place:
            yield round_point(place)


def list_looks(draft: Draft, who: Character, passed: list[Point]) -> list[Eye]:
    """Return viewpoints at intervals along a party member's move, plus one for each foe seen only between them."""
    ground, table, rules = draft.map(), draft.table, draft.rules
    (own,) = list_viewpoints(table, rules, [who])

    def look_at(place: Point) -> Eye:
        return replace(own.moved(who, place), at=place)

    def list_glimpses(at: Point, size: float) -> Iterator[Point]:
        others = [each for each in own.sources or () if each.bearer != who.id]
        if own.sources is None or find_light(at, ground, others) is not Light.DARK:
            yield from filter(None, [find_first_glimpse(at, passed, ground)])
            return
        yield from _list_places_in_reach(at, own.near_ft, own.margin + size, passed, ground)
        for torch in (each for each in own.sources if each.bearer == who.id):
            yield from _list_places_in_reach(at, 2 * torch.light_ft, 0, passed, ground)

    looks = [*map(look_at, _choose_viewpoints(passed))]
    eyes = (*list_viewpoints(table, rules), *looks)
    for foe in table.characters:
        token, size = ground.tokens.get(foe.id), margin(foe, rules)
        if token and not foe.in_party and (token.when_seen or not foe.hidden):
            places = () if is_in_sight(token.at, ground, eyes, size) else list_glimpses(token.at, size)
            tries = (look_at(round_point(place)) for place in places)
            looks += filter(None, [next((eye for eye in tries if eye.sees(token.at, ground, size)), None)])
    return looks


def is_seen_on_the_way(draft: Draft, who: Character, passed: list[Point]) -> bool:
    """Return whether the party sees a character at any point of its way."""
    ground, size = draft.map(), margin(who, draft.rules)
    for eye in list_viewpoints(draft.table, draft.rules):
        if not find_first_glimpse(eye.at, passed, ground):
            continue
        if eye.sources is None or any(each.bearer == who.id for each in eye.sources):
            return True
        circles = [(eye.at, eye.near_ft, eye.margin + size), *((it.at, 2 * it.light_ft, 0) for it in eye.sources)]
        places = (at for circle in circles for at in _list_places_in_reach(*circle, passed, ground, eye.at))
        if any(eye.sees(at, ground, size) for at in places):
            return True
    return False
