"""Generating a dungeon from a seed: floors, doors, locks and their keys, traps, chests and notes."""

from collections import defaultdict
from itertools import cycle, pairwise, product
from math import dist
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.play.map import dungeon_contents as contents
from soterion.play.map.dungeon_plan import Cell, Chance, Passage, Room, plan_dungeon
from soterion.rules.combat.distances import SQUARE
from soterion.rules.schema.places import plain
from soterion.space import floors
from soterion.space.floors import Polygon
from soterion.space.points import Point, Segment

LEAST_ROOMS = 2
_ROOMS_A_LOCK, _ROOMS_A_TRAP, _ROOMS_A_CHEST = 6, 5, 4


def generate_dungeon(seed: int, rooms: int) -> dict[str, Any]:
    """Return a dungeon as the fields of `add-map`, with a list of its `rooms`. The party starts in the first."""
    if not LEAST_ROOMS <= rooms <= limits.ROOMS:
        raise BadInput(f"rooms: should be from {LEAST_ROOMS} to the limit of {limits.ROOMS}, not {rooms}")
    return _Dungeon(rooms, Chance(seed)).build()


def _find_centre(cell: Cell) -> list[float]:
    return [(cell[0] + 0.5) * SQUARE, (cell[1] + 0.5) * SQUARE]


def _enclose(*cells: Cell) -> Segment:
    west, north, east, south = floors.find_bounds(cells)
    return (west * SQUARE, north * SQUARE), ((east + 1) * SQUARE, (south + 1) * SQUARE)


def _outline_room(room: Room) -> Polygon:
    (columns, rows), shape = room.spans, floors.make_oval if room.is_round else floors.make_rectangle
    return shape(*_enclose((columns[0], rows[0]), (columns[-1], rows[-1])))


def _list_points(points: tuple[Point, ...]) -> list[list[float]]:
    return [[plain(x), plain(y)] for x, y in points]


def _step_towards(start: Cell, towards: Cell) -> Cell:
    (x, y), (far_x, far_y) = start, towards
    return x + (far_x > x) - (far_x < x), y + (far_y > y) - (far_y < y)


def _find_doorway(passage: Passage, end: int) -> Segment:
    """Return the side of a square through which a passage leaves its first room (0) or enters its second (1)."""
    inside, onward = passage.turns[::-1][:2] if end else passage.turns[:2]
    (one, far_one), (other, far_other) = _enclose(inside), _enclose(_step_towards(inside, onward))
    return max(one, other), min(far_one, far_other)


class _Dungeon:
    def __init__(self, count: int, chance: Chance) -> None:
        self._chance, self._plan = chance, plan_dungeon(count, chance)
        self._passages = [*self._plan.branches, *self._plan.loops]
        self._parts: dict[str, list[Any]] = {
            field: [] for field in ("doors", "ground", "lights", "props", "pins", "chests", "devices", "rooms")
        }
        self._notes: defaultdict[int, list[str]] = defaultdict(list)
        ends = {cell for each in self._passages for cell in (each.turns[0], each.turns[-1])}
        self._free = [
            chance.shuffle([it for it in room.cells if it not in {*ends, room.middle}]) for room in self._plan.rooms
        ]
        self._chest_names = chance.shuffle(list(product(contents.CHEST_LOOKS, contents.CHEST_KINDS)))
        self._floor_traps = chance.shuffle(list(product(contents.TRAP_LOOKS, contents.FLOOR_TRAPS)))
        self._chest_traps = chance.shuffle(list(product(contents.TRAP_LOOKS, contents.CHEST_TRAPS)))

    def build(self) -> dict[str, Any]:
        rooms, themes = self._plan.rooms, cycle(self._chance.shuffle(contents.THEMES))
        themed = [contents.ENTRANCE, *(next(themes) for _ in rooms[1:])]
        for index, theme in enumerate(themed):
            self._lay_ground(index, theme)
        secret = self._plan.secret_loops
        locked = self._lock_doors(secret)
        self._hang_doors(secret, locked)
        self._place_treasure(locked)
        self._set_floor_traps()
        for index, theme in enumerate(themed):
            self._furnish(index, theme)
        legs = (floors.make_rectangle(*_enclose(*leg)) for each in self._passages for leg in pairwise(each.turns))
        polygons = [*map(_outline_room, rooms), *legs]
        walls = floors.trace_outline(polygons)
        return {
            "width_ft": (max(room.spans[0].stop for room in rooms) + 1) * SQUARE,
            "height_ft": (max(room.spans[1].stop for room in rooms) + 1) * SQUARE,
            "fog": True,
            "light": "dark",
            "walls": list(map(_list_points, walls)),
            "floors": list(map(_list_points, polygons)),
            **self._parts,
        }

    def _pick_number(self) -> int:
        return self._chance.pick(contents.TARGET_NUMBERS)

    def _lock_doors(self, secret: list[Passage]) -> dict[Passage, str]:
        """Lock a few passages, preferring those that cannot be bypassed. Each key is in a room before its lock."""
        count, chance = len(self._plan.rooms), self._chance
        passages = [each for each in self._passages if each not in secret]
        branches = sorted(chance.shuffle(self._plan.branches[1:]), key=lambda it: _has_way_round(it, passages))
        locked = dict(zip(branches[: max(1, count // _ROOMS_A_LOCK)], chance.shuffle(contents.KEYS), strict=False))
        for passage, key in locked.items():
            near, far = passage.rooms
            earlier = [index for index in range(far) if self._free[index]]
            holder = chance.pick([index for index in earlier if index not in (0, near)] or earlier[-1:])
            name = self._place_chest(holder, key)
            self._notes[near].append(f"The door towards {far + 1} is locked. The {key} is in {holder + 1}.")
            self._notes[holder].append(f"The {name.lower()} holds the {key}.")
        return locked

    def _hang_doors(self, secret: list[Passage], locked: dict[Passage, str]) -> None:
        for passage, end in product(self._passages, (0, 1)):
            start, finish = _list_points(_find_doorway(passage, end))
            door: dict[str, Any] = {"from": start, "to": finish}
            if passage in secret:
                door["secret"] = self._pick_number()
                self._notes[passage.rooms[end]].append(f"A secret door leads to {passage.rooms[1 - end] + 1}.")
            elif passage in locked and not end:
                door |= {"lock": self._pick_number(), "key": locked[passage]}
            elif not end and self._chance.one_in(2):
                continue
            self._parts["doors"].append(door)

    def _place_chest(self, index: int, key: str = "") -> str:
        chance, name = self._chance, " ".join(self._chest_names.pop())
        loot, quantity = chance.pick(contents.LOOT)
        goods = [f"{loot} x{quantity}" if quantity > 1 else loot, *filter(None, [key])]
        at = _find_centre(self._free[index].pop())
        chest: dict[str, Any] = {
            "name": name,
            "at": at,
            "money": f"{chance.pick(range(5, 41))} drachma",
            "goods": goods,
        }
        if not key and self._chest_traps and chance.one_in(2):
            trap = self._add_trap(*self._chest_traps.pop())
            chest["trap"] = trap
            self._notes[index].append(f"The {name.lower()} is trapped.")
        self._parts["chests"].append(chest)
        return name

    def _place_treasure(self, locked: dict[Passage, str]) -> None:
        """Put a chest behind each lock, and a few elsewhere."""
        count, guarded = len(self._plan.rooms), [each.rooms[1] for each in locked]
        others = [index for index in self._chance.shuffle(range(1, count)) if index not in guarded]
        for index in [*guarded, *others][: max(1, len(guarded), count // _ROOMS_A_CHEST)]:
            if self._free[index]:
                self._place_chest(index)

    def _add_trap(self, look: str, kind: tuple[str, str], **place: list[float]) -> str:
        name, numbers = f"{look} {kind[0]}", {"find": self._pick_number() - 3, "disable": self._pick_number()}
        self._parts["devices"].append(
            {"name": name, **place, **numbers, "damage": kind[1], "once": True, "hidden": True}
        )
        return name

    def _set_floor_traps(self) -> None:
        passages = sorted(self._chance.shuffle(self._passages), key=lambda each: 0 in each.rooms)
        for passage in passages[: max(1, len(self._plan.rooms) // _ROOMS_A_TRAP)]:
            last, before = passage.turns[-1], passage.turns[-2]
            name = self._add_trap(
                *self._floor_traps.pop(), at=_find_centre(_step_towards(_step_towards(last, before), before))
            )
            near, far = passage.rooms
            self._notes[near].append(f"In the passage to {far + 1}: {name.lower()}.")

    def _lay_ground(self, index: int, theme: contents.Theme) -> None:
        if not theme.ground:
            return
        room = self._plan.rooms[index]
        x, y = room.middle
        if theme.ground == "pit":
            # A corner is never on the way between two doors.
            corner = (x - 1, y - 1) if room.is_round else (room.spans[0][0], room.spans[1][0])
            self._free[index].remove(corner)
            patch = {"corners": _list_points(floors.make_rectangle(*_enclose(corner))), "depth_ft": 10}
        else:
            left, top = (max(span[1], at - 2 + room.is_round) for span, at in zip(room.spans, (x, y), strict=True))
            patch = {"corners": _list_points(floors.make_oval(*_enclose((left, top), (x + 1, y + 1))))}
        self._parts["ground"].append({"kind": theme.ground, **patch})

    def _furnish(self, index: int, theme: contents.Theme) -> None:
        room, free = self._plan.rooms[index], self._free[index]
        if theme.light and free:
            self._parts["lights"].append({"name": theme.light, "at": _find_centre(free.pop()), "light_ft": 15})
        by_walls = sorted(
            free, key=lambda cell: all(span[0] < at < span[-1] for span, at in zip(room.spans, cell, strict=True))
        )
        self._parts["props"] += [
            {"kind": it, "at": _find_centre(at)} for it, at in zip(theme.props, by_walls, strict=False)
        ]
        round_of_themes = (index - 1) // len(contents.THEMES) if index else 0
        name = f"{theme.name} {round_of_themes + 1}" if round_of_themes else theme.name
        told = {pin["note"].partition("\n")[0] for pin in self._parts["pins"]}
        note = self._chance.pick([each for each in theme.notes if each not in told] or theme.notes)
        at = _find_centre(room.middle)
        # The party starts in the middle of the first room, and would cover a pin there.
        spare = by_walls[len(theme.props) :] if index == 0 else []
        pin = _find_centre(max(spare, key=lambda cell: dist(cell, room.middle), default=room.middle))
        self._parts["pins"].append(
            {"number": index + 1, "name": name, "note": "\n".join([note, *self._notes[index]]), "at": pin}
        )
        self._parts["rooms"].append({"name": name, "at": at})


def _has_way_round(passage: Passage, passages: list[Passage]) -> bool:
    reached, others = {passage.rooms[0]}, [set(each.rooms) for each in passages if each is not passage]
    while more := {room for pair in others if pair & reached for room in pair} - reached:
        reached |= more
    return passage.rooms[1] in reached
