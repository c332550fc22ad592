"""Reading the docstrings under a class's fields, which Python does not keep.

Pydantic's `use_attribute_docstrings` would read them all as the classes are made, which takes a third of each start.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def find_field_docstring(kind: type, name: str) -> str:
    """Return the docstring under a field in the nearest class that declares it, or "" if there is none."""
    owner = next((each for each in kind.__mro__ if name in inspect.get_annotations(each)), kind)
    return _read_module(owner.__module__).get((owner.__qualname__, name), "")


@cache  # Parsing a module takes milliseconds, and a form asks for each of its fields.
def _read_module(module: str) -> dict[tuple[str, str], str]:
    """Return the docstrings by class and field."""
    try:
        statements = ast.parse(inspect.getsource(sys.modules[module])).body
    except (OSError, TypeError):  # it has no source
        return {}
    found = {}
    for kind in (each for each in statements if isinstance(each, ast.ClassDef)):
        for pair in pairwise(kind.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[kind.name, name] = inspect.cleandoc(text)
    return found
