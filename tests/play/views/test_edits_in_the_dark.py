"""Random edits to a generated dungeon, far from a party that has explored it and has no light."""

import random
from math import dist

import pytest

from soterion.play.engine.map_queries import preview_route
from soterion.play.engine.uses import list_uses
from tests.support.seated_table import BOOK, DECLINED, SeatedTable

FAR = 35


def start(seed):
    table = SeatedTable(characters=[{"name": "Ann"}], devices=[], actions=[])
    table.play(do="generate-map", seed=seed, rooms=5, show=True)
    if lights := table.table.map.scenery.lights:
        table.play(do="draw-map", erase={"lights": [each.stored() for each in lights]})
    for device in table.table.devices[::2]:
        table.play(do="draw-trap", device=device.id, name=device.name, disable=9, hidden=False)
    for light in ("bright", "dark"):  # so that the party learns of the chests too
        table.play(do="edit-map", light=light)
        for at in table.table.map.chests.values() if light == "bright" else ():
            table.play(do="place", target="Ann", at=at)
    table.play(do="fog", start=[0, 0], to=table.table.map.size)
    return table


def choose_edit(rng, table, number):
    """Return an edit, and the places that it touches."""
    ground, name = table.map, f"Thing {number}"
    layout, corner = ground.whole_layout, rng.choice(rng.choice(ground.scenery.floors))
    x, y = (min(max(at + rng.choice([-5, 0, 5]), 0), most - 10) for at, most in zip(corner, ground.size, strict=True))
    at, square = [x + 2.5, y + 2.5], [[x, y], [x + 10, y], [x + 10, y + 10], [x, y + 10]]
    wall, floor = rng.choice(layout.walls), rng.choice(ground.scenery.floors)
    kind = rng.choice(["door", "secret-door", "window", "wall"])
    edits = [
        ({"do": "draw-opening", "at": wall[0], "kind": kind}, wall),
        ({"do": "draw-opening", "at": [x + 2.5, y], "kind": kind}, square),
        ({"do": "draw-walls", "erase": [wall]}, wall),
        ({"do": "draw-walls", "walls": [square[::2]]}, square),
        ({"do": "draw-map", "windows": [[square[0], [x + 7, y + 3]]]}, square),
        ({"do": "draw-map", "floors": [square]}, square),
        ({"do": "draw-map", "erase": {"floors": [floor]}}, floor),
        ({"do": "draw-map", "ground": [{"kind": rng.choice(["mud", "pit"]), "corners": square}]}, square),
        ({"do": "place-chest", "name": name, "at": at}, square),
        ({"do": "draw-trap", "name": name, "at": at, "disable": 9}, square),
    ]
    for door in rng.sample(layout.doors, min(1, len(layout.doors))):
        change = rng.choice([{"name": name}, {"hidden": True}, {"hidden": False}, {"locked": True}, {"locked": False}])
        edits += [
            ({"do": "edit-door", "door": door.id} | change, door.segment),
            ({"do": "door", "door": door.id, "open": door.id not in ground.open_doors}, door.segment),
            (
                {"do": "draw-opening", "at": [sum(it) / 2 for it in zip(*door.segment, strict=True)], "kind": kind},
                door.segment,
            ),
            ({"do": "erase-from-map", "doors": [door.id]}, door.segment),
        ]
    for window in layout.windows[-1:]:
        edits += [({"do": "draw-map", "erase": {"windows": [window]}}, window)]
    for key, place in rng.sample([*ground.chests.items()], min(1, len(ground.chests))):
        change = rng.choice([{"name": name}, {"hidden": True}, {"hidden": False}, {"at": at}, {"locked": True}])
        edits += [
            ({"do": "edit-chest", "chest": key} | change, [place, at]),
            ({"do": "chest", "chest": key, "open": rng.random() < 0.5}, [place]),
            ({"do": "remove-chest", "chest": key}, [place]),
        ]
    for key, place in rng.sample([*ground.traps.items()], min(1, len(ground.traps))):
        edits += [
            ({"do": "place", "device": key, "at": at}, [place, at]),
            ({"do": "remove-device", "device": key}, [place]),
        ]
    return rng.choice(edits)


def is_far(places, here):
    (west, east), (north, south) = ((min(each), max(each)) for each in zip(*places, strict=True))
    return dist(here, (min(max(here[0], west), east), min(max(here[1], north), south))) > FAR


def ask_everything(table, goals):
    ann, seen = table.seat("Ann"), table.seen()
    asking, answers = (table.table, BOOK, ann, ann), []
    things = [{"door": it["id"]} for it in seen["map"]["doors"]] + [{"chest": it["id"]} for it in seen["chests"]]
    for thing in things:
        try:
            answers.append(list_uses(*asking, **thing))
        except DECLINED as refusal:
            answers.append(str(refusal))
    return seen, answers, [preview_route(*asking, goal) for goal in goals]


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_in_the_dark_change_no_byte_and_are_all_learnt_when_the_ground_is_revealed(seed):
    rng, table, made = random.Random(seed), start(seed), 0
    here, goals = table.table.map.at(table.seat("Ann")), [each.at for each in table.table.map.scenery.pins[:2]]
    before = ask_everything(table, goals)
    for number in range(40):
        edit, places = choose_edit(rng, table.table, number)
        if is_far(places, here):
            try:
                assert not table.play(seed=number, **edit).lines, edit
            except DECLINED:
                continue
            made += 1
            assert table.seen() == before[0], edit
    assert made > 10
    assert ask_everything(table, goals) == before
    whole = {"do": "fog", "start": [0, 0], "to": table.table.map.size}
    table.play(**whole)
    learnt = table.seen()["map"]
    table.play(**whole, reveal=False)
    table.play(**whole)
    afresh = table.seen()["map"]
    for each in (learnt, afresh):
        each["doors"].sort(key=str)
    assert learnt == afresh
