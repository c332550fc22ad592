"""A party of three, played in the engine to learn who reads each line."""

from soterion.dice.sources import SeededDice
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.state.replay import replay
from soterion.play.views.log import entry

PARTY = ("Ann", "Bo", "Cy")
CAST = [*({"name": name} for name in PARTY), {"name": "Orc", "side": "foes"}]


class ChatTable:
    def __init__(self):
        self.table = read_scene({"characters": CAST}, built_in()).table
        self.seats = {None: None} | {who.name: who.id for who in self.table.party}

    def play(self, player, do, **fields):
        """What each viewer reads of it, for those who read anything."""
        action = read_action({"do": do, **fields}, built_in())
        events = decide(self.table, action, built_in(), SeededDice(1), self.seats[player])
        self.table = replay(self.table, events)
        return {name: seen for name, seat in self.seats.items() if (seen := entry(events, seat)).lines}
