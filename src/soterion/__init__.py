"""An unofficial rules engine for Bridge Worlds: Soterion. Start with `Game`."""

from importlib import import_module
from typing import TYPE_CHECKING

from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal

__all__ = ["BadInput", "Forbidden", "Game", "Refusal", "RuleRefusal", "actions", "chance"]

if TYPE_CHECKING:
    from soterion import actions
    from soterion.dice.odds import chance
    from soterion.game import Game
else:
    # Loaded on first use, so that the small commands start without the engine.
    _HOMES = {"Game": "soterion.game", "chance": "soterion.dice.odds"}

    def __getattr__(name: str) -> object:
        if name == "actions":
            return import_module("soterion.actions")
        if name in _HOMES:
            return getattr(import_module(_HOMES[name]), name)
        raise AttributeError(f"module 'soterion' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
