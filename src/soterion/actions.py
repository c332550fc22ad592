"""Every action that `Game.play` takes, as a typed class. A new action needs its import and its name here."""

from soterion.play.actions.base import Action
from soterion.play.actions.characters.conditions import SetCondition
from soterion.play.actions.characters.edit import Edit
from soterion.play.actions.characters.experience import Award
from soterion.play.actions.characters.health import Damage, FirstAid, Heal
from soterion.play.actions.characters.presence import Dismiss, Join, Leave, Reveal
from soterion.play.actions.chat import Note, RollDice
from soterion.play.actions.checks.ask import Answer, Ask, WithdrawChecks
from soterion.play.actions.checks.check import Check, StopClimbing
from soterion.play.actions.checks.devices import Disable, PlaceDevice, Spring
from soterion.play.actions.checks.disguise import SeeThrough
from soterion.play.actions.combat.archery import CriticalShot, LayOutArrows, Loose, RapidShot
from soterion.play.actions.combat.attack import Attack
from soterion.play.actions.combat.disarm import Disarm
from soterion.play.actions.combat.play_foes import PlayFoes
from soterion.play.actions.combat.spin import SpinAttack
from soterion.play.actions.combat.turns import Delay, Draw, EndFight, Pass, PickUp, SetInitiative, StartFight
from soterion.play.actions.combat.use_ability import Use
from soterion.play.actions.combat.wrestling import Escape, KeepGrip, Wrestle
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.actions.evening import EndEvening
from soterion.play.actions.goods.armor import Remove, Wear
from soterion.play.actions.goods.give import Give
from soterion.play.actions.goods.loot import Loot
from soterion.play.actions.goods.outfit import Outfit
from soterion.play.actions.goods.party_stash import SplitPurse, Stash, Take, Treasure
from soterion.play.actions.goods.trade import Buy, Earn, Pay, Sell
from soterion.play.actions.maps.edit import AddMap, DrawWalls, EditMap, Fog, RemoveMap, ShowMap
from soterion.play.actions.maps.move import MoveTo, PlaceOnMap, UseDoor
from soterion.play.actions.rulings import SetRulings
from soterion.play.actions.scenes.edit import AddScene, CloseScene, EditScene, FindTreasure, OpenScene, RemoveScene
from soterion.play.actions.scenes.prepare import Prepare
from soterion.play.actions.time import Rest, SetClock, Wait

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
