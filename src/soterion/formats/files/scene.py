"""Scenario files: a table's rulings and characters, with actions to play."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from soterion import limits
from soterion.documents import read_document, write_document
from soterion.errors import BadInput
from soterion.formats.files.detect import check_replaceable, expecting, has_content
from soterion.formats.files.scene_maps import DeviceInAFile, MapFile, apply_places, dump_map
from soterion.formats.files.scene_prepared import SceneInAFile, dump_prepared, read_prepared
from soterion.formats.files.sheet import PackNames, choose_book, list_missing_packs, packs_field, read_pack_names
from soterion.formats.stored.tables import TableParts, dump_table
from soterion.names import fold
from soterion.play.actions import find_action_class, read_action
from soterion.play.actions.base import Action
from soterion.play.effects.fittings import link_traps, read_chests
from soterion.play.state.chests import TypedChests
from soterion.play.state.ids import convert_to_ids, convert_to_names
from soterion.play.state.mentions import check_mentions
from soterion.play.state.packs import Packs
from soterion.play.state.scenes import Mentions, Scenes
from soterion.play.state.table import Table
from soterion.rules.characters.roster import Recruit, expand_recruits
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Line, located, locating
from soterion.rules.schema.rulings import Rulings


class SceneFile(TableParts):
    """A table as people type it, with actions to play on it."""

    name: Line = ""
    packs: PackNames = ()
    """The packs that it was made with. While one is missing, the names that it may have given are kept."""
    characters: tuple[Recruit, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[DeviceInAFile, ...] = Field(default=(), max_length=limits.DEVICES)
    chests: TypedChests = ()
    map: MapFile | None = None
    """The map in play."""
    other_maps: tuple[MapFile, ...] = Field(default=(), max_length=limits.MAPS - 1)
    scenes: tuple[SceneInAFile, ...] = Field(default=(), max_length=limits.SCENES)
    """Prepared scenes, in their order."""
    light: Light = Light.BRIGHT
    """The light while no scene is open, for whatever has no place on a map."""
    unattached: Mentions = ()
    """The hidden characters and devices that are no part of the open scene."""
    companions: Mentions = ()
    """Those who came along to the open scene."""
    actions: tuple[Any, ...] = Field(default=(), max_length=limits.ACTIONS)


@dataclass(frozen=True)
class Scene:
    name: str
    table: Table
    actions: tuple[Action, ...] = ()
    packs: tuple[str, ...] = ()
    chosen: frozenset[str] = frozenset()
    """The rulings that it gives itself, and does not take from a pack."""


def read_scene(data: Any, book: Book) -> Scene:
    book = choose_book(read_pack_names(data), book)
    with expecting("scenario", data), locating():
        file = SceneFile.model_validate(data, context=book)
    if not file.characters:
        raise BadInput("characters: a scenario needs at least one")
    rulings = book.rulings.changed(file.rulings)
    table = replace(
        file.parts(),
        characters=located(lambda: expand_recruits(file.characters), "characters"),
        rulings=rulings,
        devices=tuple(each.device() for each in file.devices),
        chests=read_chests(file.chests, book),
        map=located(file.map.map, "map") if file.map else None,
        other_maps=tuple(located(each.map, "other_maps") for each in file.other_maps),
    )
    table = link_traps(table)
    check_mentions(table, [who.name for who in table.characters], [each.name for each in table.devices])
    scenes = read_prepared(file.scenes, file.unattached, file.companions, table, book)
    table = replace(table, scenes=scenes.but(light=file.light))
    table = apply_places(convert_to_ids(table), file.characters, file.devices, file.chests, Ruleset(book, rulings))
    typed = enumerate(map(_upgrade_action, file.actions), 1)
    actions = (read_action(action, book, f"actions[{number}]") for number, action in typed)
    return Scene(file.name, table, tuple(actions), file.packs, frozenset(file.rulings.model_fields_set))


def _upgrade_action(fields: Any) -> Any:
    """Drop `best` from a `play-foes`, which had that field up to format 2. A typed file need not state its format."""
    with suppress(BadInput):
        if find_action_class(fields).word == "play-foes":
            return {key: value for key, value in fields.items() if fold(str(key)) != "best"}
    return fields


def make_scenario(name: str, table: Table, book: Book) -> Scene:
    """Make a scenario of a stored table, naming any missing packs that it still uses."""
    asked = [each.check.skill for each in table.asks if each.check.skill]
    everyone = (*table.characters, *(who for each in table.scenes.listed for who in each.cast.characters))
    gone = list_missing_packs(everyone, book, table.packs.gone, asked)
    # It may be opened with such a pack again, whose rulings must not then take the place of the table's.
    rulings = Rulings.model_validate(table.rulings.model_dump(mode="json", exclude_defaults=not gone))
    return Scene(name, replace(table, rulings=rulings), (), gone)


def dump_scenario(scene: Scene, book: Book) -> dict[str, Any]:
    """Return the fields of a scenario file that holds a table's whole state."""
    table = convert_to_names(replace(scene.table, packs=Packs()))
    fields = dump_table(replace(table, scenes=Scenes())) | dump_prepared(table.scenes)
    fields |= {"characters": [who.written() for who in table.characters]}
    fields |= {"map": dump_map(table.map)} if table.map else {}
    fields |= {"other_maps": [dump_map(each) for each in table.other_maps]} if table.other_maps else {}
    # A pack may change a default, so a ruling that was put back to the usual one has to be written out.
    given = scene.table.rulings.model_fields_set | book.rulings.model_fields_set
    kept = scene.table.rulings.model_dump(mode="json", include=given) | fields.pop("rulings", {})
    head = {"name": scene.name, **packs_field(scene.packs, book), "rulings": kept}
    return {key: value for key, value in head.items() if value} | fields


def open_scene(path: Path, book: Book) -> Scene:
    return located(lambda: read_scene(read_document(path), book), str(path))


def save_scene(path: Path, scene: Scene, book: Book) -> None:
    """Save a table's state. It overwrites only a scenario with no actions, since they would be lost."""

    def fields(path: Path) -> dict[str, Any]:
        return dict(SceneFile.tidy(read_document(path)))

    check_replaceable(path, "a scenario", lambda path: "characters" in fields(path))
    if has_content(path) and fields(path).get("actions"):
        raise BadInput(f"{path}: holds actions, which saving over it would erase; choose another name")
    write_document(path, dump_scenario(scene, book))
