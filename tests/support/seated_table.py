"""A table with hidden foes, played in the engine from the Narrator's or a player's seat."""

from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine import map_queries
from soterion.play.engine.choices import choices, list_targets
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import odds
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.map import view_map
from soterion.play.views.table import view
from tests.support.secret_actions import (
    ASKED_ODDS,
    REFUSED,
    SCENE,
)

BOOK = built_in()
DECLINED = (Refusal, BadInput, Forbidden)


class SeatedTable:
    def __init__(self, *more, **scene):
        self.table = read_scene(SCENE | {"characters": [*SCENE["characters"], *more]} | scene, BOOK).table
        self.asked_of = self.learnt = None

    def seat(self, name):
        return name and next(who.id for who in self.table.characters if who.name == name)

    def play(self, player=None, *, seed=0, reader="Ann", **action):
        events = decide(
            self.table, read_action(action, BOOK), BOOK, SeededDice(seed), self.seat(player), salt=str(seed)
        )
        self.table = replay(self.table, events)
        return entry(events, self.seat(reader))

    def outcome(self, player, action, seed=0):
        try:
            read = self.play(player, seed=seed, **action)
        except DECLINED as refusal:
            return str(refusal)
        return read.fields() if read.lines else None

    def seen(self, player="Ann"):
        return view(self.table, BOOK, self.seat(player)).fields()

    def sheet(self, name, player="Ann"):
        return self.seen(player)["characters"][name]["sheet"]

    def odds(self, action):
        try:
            found = odds(self.table, read_action(action, BOOK), BOOK, self.seat("Ann"))
        except DECLINED as refusal:
            return str(refusal)
        return found and found.fields()

    def all_ann_can_learn(self):
        """Ask everything that Ann can ask, unless this very table has been asked already."""
        if self.asked_of is not self.table:
            self.asked_of = self.table
            self.learnt = self.ask_everything()
        return self.learnt

    def ask_everything(self):
        moves = [each.fields() for each in choices(self.table, BOOK, self.seat("Ann"), self.seat("Ann"))]
        tries = (*map(self.odds, ASKED_ODDS), *(self.outcome("Ann", each) for each in REFUSED))
        return [self.seen(), moves, *tries, self.table.map and self.of_the_map(self.table, BOOK, self.seat("Ann"))]

    @staticmethod
    def of_the_map(table, book, ann):
        seen, asking = view_map(table, book, ann), (table, book, ann, ann)
        ways = [map_queries.preview_route(*asking, place) for place in ((40, 40), (90, 10))]
        aims = [(each.id, each.why_not, each.feet) for each in list_targets(*asking)]
        return [seen, seen.explored.text(), seen.sight(), ways, map_queries.preview_range(*asking), aims]

    def awaited(self, player=None):
        return (self.seen(player)["next"] or {}).get("actor")
