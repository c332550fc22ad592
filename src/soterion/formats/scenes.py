"""Scenes: rulings, characters and actions in one file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from soterion import limits
from soterion.documents import read_document
from soterion.errors import BadInput
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.table import Device, Table
from soterion.rules.book import Book
from soterion.rules.character import Character, read_character
from soterion.rules.fields import Line, Model, located
from soterion.rules.roster import Recruit, mustered
from soterion.rules.rulings import Rulings


class SceneFile(Model):
    name: Line = ""
    rulings: Rulings = Field(default_factory=Rulings)
    characters: tuple[Recruit, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    actions: tuple[Any, ...] = Field(default=(), max_length=limits.ACTIONS)


@dataclass(frozen=True)
class Scene:
    name: str
    table: Table
    actions: tuple[Action, ...]


def read_scene(data: Any, book: Book) -> Scene:
    file = located(lambda: SceneFile.model_validate(data, context=book))
    if not file.characters:
        raise BadInput("characters: a scene needs at least one")
    rulings = book.rulings.changed(file.rulings)
    table = Table(located(lambda: mustered(file.characters), "characters"), rulings, file.devices)
    actions = (read_action(action, book, f"actions[{number}]") for number, action in enumerate(file.actions, 1))
    return Scene(file.name, table, tuple(actions))


def open_scene(path: Path, book: Book) -> Scene:
    return located(lambda: read_scene(read_document(path), book), str(path))


def open_sheet(path: Path, book: Book) -> Character:
    return located(lambda: read_character(read_document(path), book), str(path))
