"""Every action that `Game.play` takes, as a typed class. A new action needs its import and its name here."""

from soterion.play.actions.archery import CriticalShot, LayOutArrows, Loose, RapidShot
from soterion.play.actions.asking import Answer, Ask, WithdrawChecks
from soterion.play.actions.attack import Attack
from soterion.play.actions.base import Action
from soterion.play.actions.check import Check, StopClimbing
from soterion.play.actions.common import SplitPurse, Stash, Take, Treasure
from soterion.play.actions.conditions import SetCondition
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.actions.devices import Disable, PlaceDevice, Spring
from soterion.play.actions.disarm import Disarm
from soterion.play.actions.disguise import SeeThrough
from soterion.play.actions.dress import Remove, Wear
from soterion.play.actions.editing import Edit
from soterion.play.actions.evening import EndEvening
from soterion.play.actions.experience import Award
from soterion.play.actions.fighting import Delay, Draw, EndFight, Pass, PickUp, SetInitiative, StartFight
from soterion.play.actions.foes import PlayFoes
from soterion.play.actions.giving import Give
from soterion.play.actions.health import Damage, FirstAid, Heal
from soterion.play.actions.loot import Loot
from soterion.play.actions.mapping import AddMap, DrawWalls, EditMap, Fog, RemoveMap, ShowMap
from soterion.play.actions.moving import MoveTo, PlaceOnMap, UseDoor
from soterion.play.actions.notes import Note, RollDice
from soterion.play.actions.outfit import Outfit
from soterion.play.actions.preparing import Prepare
from soterion.play.actions.presence import Dismiss, Join, Leave, Reveal
from soterion.play.actions.rulings import SetRulings
from soterion.play.actions.scenes import AddScene, CloseScene, EditScene, FindTreasure, OpenScene, RemoveScene
from soterion.play.actions.spin import SpinAttack
from soterion.play.actions.time import Rest, SetClock, Wait
from soterion.play.actions.trade import Buy, Earn, Pay, Sell
from soterion.play.actions.use import Use
from soterion.play.actions.wrestling import Escape, KeepGrip, Wrestle

__all__ = [
    "Action",
    "AddMap",
    "AddScene",
    "Amend",
    "Answer",
    "Ask",
    "Attack",
    "Award",
    "Buy",
    "Check",
    "CloseScene",
    "CriticalShot",
    "Damage",
    "Delay",
    "Disable",
    "Disarm",
    "Dismiss",
    "Draw",
    "DrawWalls",
    "Earn",
    "Edit",
    "EditMap",
    "EditScene",
    "EndEvening",
    "EndFight",
    "Escape",
    "FindTreasure",
    "FirstAid",
    "Fog",
    "Give",
    "Heal",
    "Join",
    "KeepGrip",
    "LayOutArrows",
    "Leave",
    "Loose",
    "Loot",
    "MoveTo",
    "Note",
    "OpenScene",
    "Outfit",
    "Pass",
    "Pay",
    "PickUp",
    "PlaceDevice",
    "PlaceOnMap",
    "PlayFoes",
    "Prepare",
    "RapidShot",
    "Redo",
    "Remove",
    "RemoveMap",
    "RemoveScene",
    "Rest",
    "Reveal",
    "RollDice",
    "SeeThrough",
    "Sell",
    "SetClock",
    "SetCondition",
    "SetInitiative",
    "SetRulings",
    "ShowMap",
    "SpinAttack",
    "SplitPurse",
    "Spring",
    "StartFight",
    "Stash",
    "StopClimbing",
    "Take",
    "Treasure",
    "Undo",
    "Use",
    "UseDoor",
    "Wait",
    "Wear",
    "WithdrawChecks",
    "Wrestle",
]
