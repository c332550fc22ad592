"""Ann and an ogre on a map, played in the engine."""

import pytest

from soterion.dice.sources import SeededDice
from soterion.errors import Refusal
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, example_pack
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import odds
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.table import view
from tests.support.two_characters import SWORD

BOOK = book_with([example_pack()])
ANN = {"name": "Ann", "at": [10, 10], "weapons": [SWORD], "health_pool": 90}
OGRE = {"name": "Ogre", "side": "foes", "at": [40, 10], "weapons": [SWORD], "health_pool": 90}
# A wall from north to south at x = 30, with a door in it.
SPLIT = {
    "walls": [[[30, 0], [30, 20]], [[30, 25], [30, 60]]],
    "doors": [{"name": "Gate", "from": [30, 20], "to": [30, 25]}],
}
FOG = SPLIT | {"fog": True}


class Field:
    def __init__(self, ann=None, ogre=None, *more, ground=None, **scene):
        ground = {"width_ft": 200, "height_ft": 60} | (ground or {})
        characters = [ANN | (ann or {}), OGRE | (ogre or {}), *more]
        self.table = read_scene({"characters": characters, "map": ground} | scene, BOOK).table
        self.dice, self.played = SeededDice(1), 0

    def id(self, name):
        return name and next(who.id for who in self.table.characters if who.name == name)

    def play(self, do, player=None, reader=None, **fields):
        self.played += 1
        action = read_action({"do": do, **fields}, BOOK)
        events = decide(self.table, action, BOOK, self.dice, self.id(player), salt=str(self.played))
        self.table = replay(self.table, events)
        return entry(events, self.id(reader or player)).fields()

    def refuses(self, why, do, player=None, error=Refusal, **fields):
        with pytest.raises(error, match=why):
            self.play(do, player, **fields)

    def odds(self, do, player=None, **fields):
        return odds(self.table, read_action({"do": do, **fields}, BOOK), BOOK, self.id(player))

    def seen(self, player=None):
        return view(self.table, BOOK, self.id(player)).fields()

    def at(self, name, player=None):
        return self.seen(player)["characters"][name].get("at")


def lines(result):
    return [line["text"] for line in result["lines"]]


def fight(*fields, dice=(8, 2), **more):
    field = Field(*fields, **more)
    field.play("start-fight", dice=dice)
    return field
