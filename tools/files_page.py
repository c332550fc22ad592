"""Writes docs/reference/files.md from the classes that read scenarios and sheets."""

import inspect
import json
from pathlib import Path

from pydantic.json_schema import SkipJsonSchema

from soterion.docstrings import find_field_docstring
from soterion.documents import FORMAT
from soterion.formats.files.scene import SceneFile
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.state.checks import CheckParameters
from soterion.play.state.devices import Mechanism
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.characters.merchant import Merchant
from soterion.rules.characters.roster import Recruit
from soterion.rules.characters.state import Condition, State
from soterion.rules.checks.contests import Challenge
from soterion.rules.combat.attacks import Circumstances
from tools.rules_page import table

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference" / "files.md"
INTRO = f"""A scenario is UTF-8 TOML, or JSON of the same shape: see `examples/evening.toml`. A sheet is one
character's fields as a file: see `examples/maren.toml`. Either may start with `format`, a number from 1 to {FORMAT};
a higher one is refused. Names of fields, skills, goods and characters match whatever their case, accents or
punctuation, unless two things match. [Packs](packs.md) and [exported tables](exports.md) have pages of their own."""
RESULTS = """A result has `rolls`, `lines`, `marks` and the action's own facts, such as `feet` or `damage`; or it has
only `refused`. In a fight it also has `next`: the `round`, `actor` and `slot` that come next. A roll has `dice`,
`total`, `target_number`, `bonus`, `needed`, `margin`, `success`, `fumble`, the exact `chance`, and the terms
behind its numbers."""
# Fields that several actions share are listed once, under these titles. The narrower group comes first.
GROUPS = {
    CheckParameters: "Check fields",
    Circumstances: "Attack fields",
    Challenge: "Difficulty fields",
    Mechanism: "Device fields",
}
# How to write the fields whose classes do not say.
NOTES = {
    SceneFile: {
        "name": "The title.",
        "clock": "The time in the game, such as `{ day = 3, hour = 18 }`.",
        "other_maps": "The maps that are not in play.",
        "rulings": "The [rulings](rules.md) that differ from the defaults.",
        "characters": "At least one [character](#character).",
        "actions": "[Actions](#actions), played in order.",
        "devices": "[Devices](#device-fields) that are already in place.",
        "fight": "A fight in progress, as `--save` writes it.",
        "asks": "Checks that wait for an answer, as `--save` writes them.",
    },
    Recruit: {
        "name": "Unique at the table.",
        "race": "Changes nothing else: the scores and size on a sheet are final.",
        "attributes": "Scores, such as `{ strength = 16 }`. Those left out are 10.",
        "health_pool": "The maximum. Without it, worked out from Health and level.",
        "skills": "Ranks, such as `{ bluff = 6 }`.",
        "weapons": "[Weapons](#weapon), or the names of listed ones.",
        "armor": 'Worn [items](#item): `"chain"`, `"plate/helm"`.',
        "gear": 'Carried [items](#item): `"climbing kit"`, `"arrow x20"`.',
        "purse": '`"2 silver 76.50 drachma"`. A bare number is drachma, and `"1,386"` is 1386 of them.',
        "state": "[What play has done](#state) to the character.",
    },
    Weapon: {"group": "The weapon skill. A listed weapon brings its own.", "damage": "The damage value."},
    Mechanism: {"poison": "A [condition](#condition) that it lays on its victim."},
    CheckParameters: {"skill": "Give this or `attribute`.", "target": "Who it is aimed at."},
}


def sentence(text):
    return " ".join((text or "").split())


def default(field):
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if isinstance(value, bool):
        return f"`{json.dumps(value)}`"
    return f"`{value}`" if value != "" and (isinstance(value, int | str) or hasattr(value, "denominator")) else ""


def meaning(model, name):
    field = model.model_fields[name]
    words = getattr(field.annotation, "__members__", {}).values()
    choices = f"One of {', '.join(f'`{word}`' for word in words)}." if words else ""
    return sentence(f"{find_field_docstring(model, name) or NOTES.get(model, {}).get(name, '')} {choices}")


def is_typed(field):
    """Return whether people write this field in files."""
    return not any(isinstance(each, SkipJsonSchema) for each in field.metadata)


def own_fields(model, *parents):
    """Return the fields that no parent has, or that the model changes."""
    inherited = {name: field.default for parent in parents for name, field in parent.model_fields.items()}
    return [
        name
        for name, field in model.model_fields.items()
        if name != "do" and is_typed(field) and (name not in inherited or inherited[name] != field.default)
    ]


def section(title, model, *parents):
    rows = [
        [f"`{n.removesuffix('_')}`", default(model.model_fields[n]), meaning(model, n)]
        for n in own_fields(model, *parents)
    ]
    more = "".join(f"Also the {link(parent)}.\n\n" for parent in parents)
    return f"{title}\n\n{more}{table(['Field', 'Default', 'Meaning'], rows)}"


def link(group):
    return f"[{GROUPS[group].lower()}](#{GROUPS[group].lower().replace(' ', '-')})"


def action_row(word, action):
    groups = [group for group in GROUPS if issubclass(action, group)][:1]
    fields = []
    for name in own_fields(action, Action, *groups):
        shown, means = default(action.model_fields[name]), meaning(action, name)
        usual = "" if shown in ("", "required", "`false`", "`0`") else f" (default {shown})"
        fields.append(
            (f"**`{name.removesuffix('_')}`**" if shown == "required" else f"`{name.removesuffix('_')}`")
            + usual
            + (means and f": {means}")
        )
    return [f"`{word}`", sentence(inspect.getdoc(action)), "<br>".join([*fields, *map(link, groups)])]


def page():
    parts = [
        "# Scenarios, sheets and actions",
        "<!-- Generated by tools/files_page.py. Change the classes, then run python -m tools. -->",
        INTRO,
        section("## Scenario", SceneFile),
        section("## Character", Recruit),
        section("### Weapon", Weapon),
        section("### Merchant", Merchant),
        section("### Item", Item),
        section("### State", State),
        section("### Condition", Condition),
        "## Actions",
        "`do` names the action. A field in bold is required.",
        table(["`do`", "Does", "Fields"], [action_row(word, action) for word, action in ACTIONS.items()]),
        section("### Fields of every action", Action),
        section("### Difficulty fields", Challenge),
        section("### Check fields", CheckParameters, Challenge),
        section("### Attack fields", Circumstances, Challenge),
        section("### Device fields", Mechanism),
        "## Results",
        RESULTS,
    ]
    return "\n\n".join(parts) + "\n"
