"""Ready-made characters."""

from contextlib import suppress
from importlib.resources import files
from typing import Any

from soterion.documents import parse_document
from soterion.errors import Refusal
from soterion.names import Index
from soterion.play.engine.in_memory import plan_purchase, play_on_sheet
from soterion.rules.characters.character import Character
from soterion.rules.characters.creation import Blueprint
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.fields import located


def kinds() -> dict[str, Any]:
    return parse_document((files(__package__) / "ready-made.toml").read_bytes())


def ready_made(kind: str, rules: Ruleset, name: str = "") -> Character:
    recipe = Index("ready-made character", kinds()).find(kind)
    choices = recipe["blueprint"] | ({"name": name} if name.strip() else {})
    who = located(lambda: Blueprint.model_validate(choices, context=rules.book)).character(rules)
    for goods in (*recipe["weapons"], *recipe["gear"], *recipe["armor"]):
        with suppress(Refusal):  # a pack may have raised its price
            who, _ = play_on_sheet(who, plan_purchase(who, [goods], rules), rules)
    return who
