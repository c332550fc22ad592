"""Every action, by the word that names it."""

from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.play.actions import (
    archery,
    attack,
    check,
    devices,
    disarm,
    disguise,
    dress,
    health,
    trade,
    undo,
    wrestling,
)
from soterion.play.actions.base import Action
from soterion.rules.book import Book
from soterion.rules.fields import located

_CLASSES: tuple[type[Action], ...] = (
    check.Check,
    devices.Disable,
    disguise.SeeThrough,
    attack.Attack,
    archery.CriticalShot,
    archery.RapidShot,
    disarm.Disarm,
    wrestling.Wrestle,
    wrestling.Escape,
    wrestling.KeepGrip,
    health.Damage,
    health.FirstAid,
    health.Rest,
    trade.Buy,
    trade.Pay,
    trade.Earn,
    dress.Wear,
    undo.Undo,
)
ACTIONS: dict[str, type[Action]] = {each.model_fields["do"].default: each for each in _CLASSES}
_INDEX = Index("action", ACTIONS)


def read_action(data: Any, book: Book, place: str = "") -> Action:
    """An action as typed, with its names checked against the book."""

    def read() -> Action:
        fields = data.model_dump(exclude_unset=True) | {"do": data.do} if isinstance(data, Action) else data
        word = next((key for key in fields if fold(str(key)) == "do"), None) if isinstance(fields, dict) else None
        if word is None:
            raise BadInput('an action is a table of fields with a "do", such as do = "check"')
        kind = _INDEX.find(str(fields[word]))
        return kind.model_validate(fields | {word: kind.model_fields["do"].default}, context=book)

    return located(read, place)
