"""Writes the JSON Schemas in docs/schemas from the classes that read the files.

They describe files as Soterion writes them and as the manual shows them. The reader forgives more, such as letter case.
"""

import json
from pathlib import Path

from pydantic.json_schema import models_json_schema

from soterion.documents import FORMAT
from soterion.formats.files.scene import SceneFile
from soterion.packs.merging import SECTIONS, SETS, PackFile
from soterion.play.actions import ACTIONS
from soterion.rules.characters.character import Character
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.rulings import Rulings

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "schemas"
TEXT = {"type": "string"}
HEAD = {"$schema": TEXT, "format": {"type": "integer", "minimum": 1, "maximum": FORMAT}}


def ref(model):
    return {"$ref": f"#/$defs/{model.__name__}"}


def table_of(shape):
    return {"type": "object", "additionalProperties": shape}


def loosened(shape):
    """Attributes go by several names, so keys are left open."""
    if isinstance(shape, dict):
        return {key: loosened(inner) for key, inner in shape.items() if key != "propertyNames"}
    return [loosened(inner) for inner in shape] if isinstance(shape, list) else shape


def shapes(*models):
    found = loosened(models_json_schema([(model, "validation") for model in models])[1]["$defs"])
    for name in found.keys() & {"Item", "Weapon"}:
        found[name] = {"anyOf": [TEXT, found[name] | {"required": ["name"]}]}
    return found


def document(title, top, definitions, **properties):
    shape = {key: value for key, value in definitions.pop(top.__name__).items() if key != "description"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **shape,
        "title": title,
        "properties": HEAD | shape["properties"] | properties,
        "$defs": definitions,
    }


def scene():
    found = shapes(SceneFile, *ACTIONS.values())
    for action in ACTIONS.values():
        found[action.__name__]["required"] = ["do", *found[action.__name__].get("required", ())]
    actions = {"type": "array", "items": {"oneOf": [ref(action) for action in ACTIONS.values()]}}
    return document("A Soterion scenario", SceneFile, found, actions=actions) | {"required": ["characters"]}


def pack():
    kinds = SECTIONS | SETS
    found = shapes(PackFile, Rulings, Character, *kinds.values())
    attacks = {"type": "array", "items": {"type": "object", "required": ["name", "damage"]}}
    own = {name: found["Creature"]["properties"][name] for name in Entry.model_fields}
    found["Creature"]["properties"] = found.pop("Character")["properties"] | own | {"attacks": attacks}
    for model in kinds.values():
        # An entry that overrides another, or is like one, gives only some fields.
        shape = found[model.__name__]
        fields = {name: inner for name, inner in shape["properties"].items() if name not in ("id", "pack")}
        shape |= {"required": [], "properties": fields | {"like": TEXT, "replace": {"type": "boolean"}}}
    found["TableEntry"] = {"anyOf": [TEXT, found["TableEntry"]]}
    table = found["RandomTable"]["properties"]
    table["entries"] = {"anyOf": [TEXT, table["entries"]]}
    found["Situation"] = {"anyOf": [{"$ref": "#/$defs/Category"}, found["Situation"]]}
    sections = {name: table_of(ref(model)) for name, model in SECTIONS.items()}
    sections |= {name: table_of(table_of(ref(model))) for name, model in SETS.items()}
    return document("A Soterion pack", PackFile, found, rulings=ref(Rulings), **sections) | {"required": []}


def schemas():
    sheet = document("A Soterion sheet", Character, shapes(Character), packs={"type": "array", "items": TEXT})
    found = {"sheet": sheet, "scene": scene(), "pack": pack()}
    return {name: json.dumps(schema, indent=1, ensure_ascii=False) + "\n" for name, schema in found.items()}
