"""Working on the people and devices of a scene that is not open."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import ValidationInfo, field_validator

from soterion.errors import BadInput, Refusal
from soterion.names import Index
from soterion.play.actions.base import DECLARED, Action
from soterion.play.actions.locks.edit import PlaceChest
from soterion.play.actions.maps.traps import DrawTrap
from soterion.play.actions.scenes.edit import put_scene
from soterion.play.draft.draft import Draft
from soterion.play.effects.fittings import drop_loose_traps
from soterion.play.effects.scene_cast import build_scene_table, collect_cast, find_ids_outside_party, find_scene_map
from soterion.play.state.events import Said
from soterion.play.state.maps import Map
from soterion.play.state.scenes import Cast
from soterion.play.state.table import Table
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import SceneName, book_of


def _read(fields: dict[str, Any], book: Book | None) -> Action:
    preparable = {word: kind for word, kind in DECLARED.items() if kind.preparable}
    kind = Index("way to prepare a scene", preparable).find(str(fields.get("do", "")))
    return located(lambda: kind.model_validate(fields | {"do": kind.word}, context=book))


def is_about_a_maps_own(action: Action, table: Table) -> bool:
    """Tell whether an action adds or changes a chest or trap that belongs to a map, and so to no scene."""
    if key := getattr(action, "chest", None) or getattr(action, "device", None):
        return any(each.id == key and each.map for part in (table.chests, table.devices) for each in part)
    return isinstance(action, DrawTrap | PlaceChest) and action.map is not None


def wrap_in_prepare(scene: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Wrap an action's fields in a `prepare`, which takes the action in a scene that is not open."""
    outer = {key: value for key, value in fields.items() if key in Action.model_fields}
    inner = {key: value for key, value in fields.items() if key == "do" or key not in outer}
    return outer | {"do": "prepare", "scene": scene, "action": inner}


class Prepare(Action):
    """Take an action in secret among the people and devices of a scene that is not open."""

    do: Literal["prepare"] = "prepare"
    scene: SceneName
    action: dict[str, Any]
    """Such as a `join`, `edit`, `place-device`, `place-chest` or `place`. The scene's map counts as in play."""

    has_form = False
    prepares = True

    @field_validator("action")
    @classmethod
    def _checked(cls, fields: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        if book := book_of(info):
            read = _read(fields, book)
            if {"dice", "id"} & read.model_fields_set:
                raise BadInput("its dice and id belong outside it, beside the scene")
        return fields

    def _read_inner(self, draft: Draft) -> Action:
        return _read(self.action, draft.book.but(lenient=True))

    def request(self, draft: Draft) -> dict[str, Any]:
        inner = self._read_inner(draft)
        return super().request(draft) | {"action": {"do": inner.do, **inner.request(draft)}}

    def play(self, draft: Draft) -> None:
        scene, table, inner = draft.scene(self.scene), draft.table, self._read_inner(draft)
        if scene.id == table.scenes.open:
            raise Refusal(f"{scene.name} is open, so its people are on the table; take the action there")
        before = build_scene_table(table, scene)
        ground = find_scene_map(scene, before)
        before = replace(before, map=ground, other_maps=tuple(it for it in before.maps if it is not ground))
        draft.table = replace(before, scenes=before.scenes.but(open=scene.id))
        draft.force = draft.force or inner.force
        inner.play(draft)
        draft.identify()
        after, draft.table = drop_loose_traps(before, draft.table), table
        draft.told = [_hide_line(each, scene.name) for each in draft.told if isinstance(each, Said)]
        if _list_party(after) != _list_party(before):
            advice = "give a newcomer another side, and change the party at the table"
            raise Refusal(f"The party is no part of a scene; {advice}")
        if _list_things_of_maps(after) != _list_things_of_maps(before):
            raise Refusal(f"That belongs to a map, and not to {scene.name}; take the action without naming a scene")
        cast = collect_cast(after, find_ids_outside_party(after))
        try:
            located(lambda: Cast.read(cast.text()))
        except BadInput as fault:
            raise Refusal(f"That would take {scene.name} past a limit: {fault}") from None
        put_scene(draft, scene.with_cast(cast))
        for changed in after.maps:
            _place_the_party(draft, changed)


def _hide_line(said: Said, scene: str) -> Said:
    return replace(said, text=said.text and f"{scene}: {said.text}", public=None)


def _list_things_of_maps(table: Table) -> list[Any]:
    things = [each for part in (table.devices, table.chests) for each in part if each.map]
    places = {key: at for ground in table.maps for key, at in ground.chests.items()}
    return [(each, places.get(each.id)) for each in things]


def _list_party(table: Table) -> list[Any]:
    return [who for who in table.characters if who.in_party]


def _place_the_party(draft: Draft, prepared: Map) -> None:
    """Store where the party will start on a prepared map. Refuse to move them on the map in play."""
    ground, party = draft.map(prepared.id), {who.id for who in _list_party(draft.table)}
    old, new = ({key: token for key, token in it.tokens.items() if key in party} for it in (ground, prepared))
    if old != new:
        if ground is draft.table.map:
            raise Refusal(f"{ground.name} is in play, so the party can be moved on it only at the table")
        draft.put_map(ground.but(tokens={key: it for key, it in ground.tokens.items() if key not in party} | new))
