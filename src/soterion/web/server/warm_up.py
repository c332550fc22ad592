"""Loading what play needs before the first request, so that the first action and forecast are quick too."""

from importlib import import_module

from django.template.loader import get_template

from soterion.dice.sources import SeededDice
from soterion.forecast.simulation import Simulation
from soterion.formats.stored import event_fields, read_events, read_table, table_fields
from soterion.packs.loading import book_with, example_pack
from soterion.play.actions import read_action
from soterion.play.decide import decide
from soterion.web.storage.new_tables import demo_scene


def warm_up() -> None:
    import_module("soterion.web.urls")
    get_template("table/page.html")
    book = book_with([example_pack()])
    table = demo_scene(book).table
    read_table(table_fields(table))
    attack = {"do": "attack", "actor": table.characters[0].name, "target": table.characters[-1].name, "approach": True}
    read_events(event_fields(decide(table, read_action(attack, book), book, SeededDice(1))))
    Simulation(table, book).run(1, seed=1)
