"""Every action that `Game.play` takes, as a class. Type checkers read the generated `actions.pyi` instead."""

from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action

_CLASSES = {kind.__name__: kind for kind in (Action, *ACTIONS.values())}
globals().update(_CLASSES)
__all__ = sorted(_CLASSES)
