"""The docstrings under fields, which describe them in forms, schemas and the reference."""

from pydantic import Field

from soterion.docstrings import find_field_docstring
from soterion.rules.schema.fields import Model


class Lamp(Model):
    oil: int = 0
    """In hours.

    None is dark.
    """
    wick: int = 0
    """In inches."""
    from_: str = Field(default="", validation_alias="from")
    """Its maker."""
    lit: bool = False


class Torch(Lamp):
    wick: int = 1


def test_a_field_has_the_docstring_of_the_nearest_class_that_declares_it():
    found = [find_field_docstring(Torch, name) for name in ("oil", "wick", "lit")]
    assert found == ["In hours.\n\nNone is dark.", "", ""]


def test_a_schema_describes_each_field_under_its_typed_name():
    described = {name: each.get("description") for name, each in Lamp.model_json_schema()["properties"].items()}
    assert described == {"oil": "In hours.\n\nNone is dark.", "wick": "In inches.", "from": "Its maker.", "lit": None}
