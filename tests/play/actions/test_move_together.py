"""Moving several tokens as one."""

import pytest

from soterion.errors import Refusal
from soterion.game import Game

START = {"Ann": (7.5, 12.5), "Bob": (2.5, 12.5), "Cy": (7.5, 17.5)}


def make_game(**ground):
    game = Game([{"name": name} for name in START], seed=1)
    game.play({"do": "add-map", "width_ft": 60, "height_ft": 40, **ground})
    for name, at in START.items():
        game.play({"do": "place", "target": name, "at": at})
    return game


def move(game, to, **fields):
    game.play({"do": "move-together", "targets": list(START), "to": to, **fields})
    return list_places(game)


def list_places(game):
    return {name: tuple(game.characters[name].fields()["at"]) for name in START}


def test_the_formation_is_kept_and_one_undo_takes_it_back():
    game = make_game()
    assert move(game, [27.5, 22.5]) == {"Ann": (27.5, 22.5), "Bob": (22.5, 22.5), "Cy": (27.5, 27.5)}
    game.play({"do": "undo"})
    assert list_places(game) == START


def test_one_whom_a_wall_would_cut_off_stays_with_the_first():
    ends = move(make_game(walls=[[[20, 15], [60, 15]]]), [42.5, 12.5])
    assert (ends["Ann"], ends["Bob"]) == ((42.5, 12.5), (37.5, 12.5))
    assert ends["Cy"] in ((42.5, 7.5), (47.5, 12.5))


def test_walkers_set_off_traps_and_the_placed_do_not():
    game = make_game()
    game.play({"do": "place-device", "name": "Wire", "disable": 20, "damage": 3, "at": [22.5, 17.5]})
    assert move(game, [37.5, 12.5])["Cy"][0] < 22.5
    game.play({"do": "undo"})
    assert move(game, [37.5, 12.5], walk=False)["Cy"] == (37.5, 17.5)


def test_a_wall_stops_walkers_unless_it_is_overruled():
    game = make_game(walls=[[[20, 0], [20, 40]]])
    with pytest.raises(Refusal, match="Ann has no way there"):
        move(game, [37.5, 12.5])
    assert move(game, [37.5, 12.5], force=True)["Bob"] == (32.5, 12.5)


def test_nobody_walks_out_of_a_pit_with_the_others():
    game = make_game(ground=[{"kind": "pit", "corners": [[5, 25], [15, 25], [15, 35], [5, 35]]}])
    game.play({"do": "move", "actor": "Cy", "to": [7.5, 30], "dice": [1]})
    with pytest.raises(Refusal, match="Cy is in a pit"):
        move(game, [37.5, 12.5])


def test_nobody_ends_on_top_of_someone_who_stays():
    game = make_game()
    game.play({"do": "join", "characters": [{"name": "Dee", "at": [22.5, 22.5]}]})
    ends = move(game, [27.5, 22.5])
    assert (ends["Ann"], ends["Cy"]) == ((27.5, 22.5), (27.5, 27.5))
    assert ends["Bob"] in ((27.5, 17.5), (32.5, 22.5))
