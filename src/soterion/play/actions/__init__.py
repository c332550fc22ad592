"""The registry of actions, and reading an action from typed fields.

Any subclass of `Action` in this package that gives `do` a value is found here, so there is no list to add it to.
"""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.play.actions.base import DECLARED, Action
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)

ACTIONS: dict[str, type[Action]] = {word: kind for word, kind in sorted(DECLARED.items()) if not kind.internal}
"""The actions that scenarios, programs and forms can send, by their word."""
_INDEX = Index("action", ACTIONS)


def _find_do_key(fields: Any) -> Any:
    """Return the key that spells "do", in whatever case it was typed."""
    keys = [key for key in fields if fold(str(key)) == "do"] if isinstance(fields, dict) else []
    if not keys:
        raise BadInput('an action is a table of fields with a "do", such as do = "check"')
    return keys[-1]


def find_action_class(fields: Any) -> type[Action]:
    """Return the class of action that these fields ask for."""
    key = _find_do_key(fields)
    return _INDEX.find(str(fields[key]))


def read_action(data: Any, book: Book, place: str = "") -> Action:
    """Validate an action or a dict of its fields against the book. An error message starts with `place`."""

    def read() -> Action:
        fields = data.model_dump(exclude_unset=True) | {"do": data.do} if isinstance(data, Action) else data
        kind = find_action_class(fields)
        return kind.model_validate(fields | {_find_do_key(fields): kind.word}, context=book)

    return located(read, place)
