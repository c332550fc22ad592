"""Loading what play needs before the first request, so that the first action and forecast are quick too."""

from django.template.loader import get_template
from django.urls import resolve

from soterion.dice.sources import SeededDice
from soterion.forecast.simulation import Simulation
from soterion.formats.files.scene import read_scene
from soterion.formats.stored.tables import dump_events, dump_table, read_events, read_table
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide

_FIGHT = {"characters": [{"name": side, "side": side, "tier": "easy"} for side in ("party", "foes")]}


def warm_up() -> None:
    resolve("/")  # imports every view
    get_template("table/templates/page.html")
    book = built_in()
    table = read_table(dump_table(read_scene(_FIGHT, book).table))
    attack = read_action({"do": "attack", "actor": "party", "target": "foes"}, book)
    read_events(dump_events(decide(table, attack, book, SeededDice(1))))
    Simulation(table, book).run(1, seed=1)
