"""Every action that `Game.play` takes, as a typed class. A new action needs its import and its name here."""

from soterion.play.actions.archery import CriticalShot, RapidShot
from soterion.play.actions.attack import Attack
from soterion.play.actions.base import Action
from soterion.play.actions.check import Check
from soterion.play.actions.devices import Disable
from soterion.play.actions.disarm import Disarm
from soterion.play.actions.disguise import SeeThrough
from soterion.play.actions.dress import Wear
from soterion.play.actions.health import Damage, FirstAid, Rest
from soterion.play.actions.trade import Buy, Earn, Pay
from soterion.play.actions.undo import Undo
from soterion.play.actions.wrestling import Escape, KeepGrip, Wrestle

__all__ = [
    "Action",
    "Attack",
    "Buy",
    "Check",
    "CriticalShot",
    "Damage",
    "Disable",
    "Disarm",
    "Earn",
    "Escape",
    "FirstAid",
    "KeepGrip",
    "Pay",
    "RapidShot",
    "Rest",
    "SeeThrough",
    "Undo",
    "Wear",
    "Wrestle",
]
