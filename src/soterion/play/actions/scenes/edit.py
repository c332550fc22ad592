"""Adding, editing, removing, opening and closing scenes, and finding their treasure."""

from typing import Annotated, Any, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import Refusal
from soterion.names import listed, spelling
from soterion.play.actions.base import Action
from soterion.play.actions.combat.turns import EndFight
from soterion.play.actions.finding import find_several
from soterion.play.actions.goods import party_stash
from soterion.play.actions.maps.edit import show_map
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects import scene_cast
from soterion.play.effects.unique_names import find_free_name
from soterion.play.state.audience import list_known_characters
from soterion.play.state.ids import SCENE, make_id
from soterion.play.state.scenes import Cast, PreparedScene, SceneTreasure, Writing
from soterion.play.text.narrator_parts import for_players
from soterion.play.views.people import remember_people
from soterion.play.views.sight import is_seen
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Digest, Name, Text, Whole
from soterion.rules.schema.lookups import MapName, SceneName, Several

Position = Annotated[int, Field(ge=1, le=limits.SCENES), Whole]


def put_scene(draft: Draft, scene: PreparedScene) -> None:
    draft.change(scenes=draft.table.scenes.with_scene(scene))


class AddScene(Action):
    """Add a scene to the end of the list. Players know nothing of it until it is opened."""

    do: Literal["add-scene"] = "add-scene"
    name: Name
    """One that is taken gets a number."""
    read_aloud: Text = ""
    """Markdown, which players see while the scene is open."""
    notes: Text = ""
    """Markdown, for the Narrator alone."""
    picture: Digest = ""
    """The hash of a picture that the table holds."""
    map: MapName | None = None
    light: Light = Light.BRIGHT
    """For whatever has no place on a map."""
    catalogue: bool = False
    """Players may buy from the general catalogue and sell to it, besides trading with merchants."""
    treasure: SceneTreasure = SceneTreasure()

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        scenes = draft.table.scenes
        if len(scenes.listed) >= limits.SCENES:
            raise Refusal(f"A table keeps at most {limits.SCENES} scenes; remove one first")
        name = find_free_name(self.name, (each.name for each in scenes.listed))
        key = make_id(SCENE, name, draft.salt, {each.id for each in scenes.listed})
        new = PreparedScene(id=key, name=name, picture=self.picture, map=self.map and draft.map(self.map).id)
        new = new.but(catalogue=self.catalogue, light=self.light).with_writing(
            Writing(read_aloud=self.read_aloud, notes=self.notes, treasure=self.treasure)
        )
        draft.change(scenes=scenes.listing((*scenes.listed, new)))
        draft.say(f"The scene {name} is added", audience=Readers.NARRATOR, scene_id=key)


class EditScene(Action):
    """Change the given fields of a scene, or its place in the list."""

    do: Literal["edit-scene"] = "edit-scene"
    scene: SceneName | None = None
    """By default, the open one."""
    name: Name | None = None
    read_aloud: Text | None = None
    notes: Text | None = None
    picture: Digest | None = None
    map: MapName | None = None
    """The open scene's new map comes into play."""
    light: Light | None = None
    """For whatever has no place on a map."""
    catalogue: bool | None = None
    """Whether players may trade with the general catalogue."""
    treasure: SceneTreasure | None = None
    position: Position | None = None
    """Counted from 1."""
    reset: tuple[Literal["picture", "map"], ...] = Field(default=(), max_length=2)
    """The fields to empty."""

    has_form = False
    prepares = True

    def _collect_given(self, *fields: str) -> dict[str, Any]:
        return {field: value for field in fields if (value := getattr(self, field)) is not None}

    def play(self, draft: Draft) -> None:
        old, scenes = draft.scene(self.scene), draft.table.scenes
        new = old.but(**{field: PreparedScene.model_fields[field].default for field in self.reset})
        new = new.but(**self._collect_given("name", "picture", "light", "catalogue"))
        new = new.but(map=draft.map(self.map).id if self.map else new.map)
        if written := self._collect_given("read_aloud", "notes", "treasure"):
            new = new.with_writing(old.writing.but(**written))
        order = [each for each in scenes.listed if each.id != old.id]
        if any(spelling(each.name) == spelling(new.name) for each in order):
            raise Refusal(f"Another scene is called {new.name}")
        was_at = scenes.listed.index(old)
        at = min(self.position - 1, len(order)) if self.position else was_at
        seen = {
            "its name": new.name != old.name,
            "its picture": new.picture != old.picture,
            "its light": new.light != old.light,
            "its text": for_players(new.writing.read_aloud) != for_players(old.writing.read_aloud),
        }
        unseen = {
            "a hidden part of its text": new.writing.read_aloud != old.writing.read_aloud and not seen["its text"],
            "its notes": new.writing.notes != old.writing.notes,
            "its treasure": new.writing.treasure != old.writing.treasure,
            "its map": new.map != old.map,
            "its place in the list": at != was_at,
        }
        if new.catalogue == old.catalogue and not any((seen | unseen).values()):
            raise Refusal(f"That would change nothing about {old.name}")
        draft.change(scenes=scenes.listing((*order[:at], new, *order[at:])))
        is_open = old.id == scenes.open
        for changes, public in ((seen, is_open), (unseen, False)):
            if what := [it for it in changes if changes[it]]:
                draft.say(f"The scene {new.name}: {listed(what)} changed", audience=players_if(public))
        if new.catalogue != old.catalogue:
            now = "open" if new.catalogue else "closed"
            draft.say(f"The catalogue is now {now} in {new.name}", audience=players_if(is_open))
        ground = scene_cast.find_scene_map(new, draft.table) if is_open and new.map != old.map else None
        if ground and ground is not draft.table.map:
            show_map(draft, ground, place_all=True)


class RemoveScene(Action):
    """Remove a scene that is not open, with all who are put away in it. Its map stays."""

    do: Literal["remove-scene"] = "remove-scene"
    scene: SceneName

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        scene, scenes = draft.scene(self.scene), draft.table.scenes
        if scene.id == scenes.open:
            raise Refusal(f"{scene.name} is open; close it first")
        draft.caution(not (scene.kept_cast or scene.kept_writing), f"All that is prepared in {scene.name} would go too")
        draft.change(scenes=scenes.listing(tuple(each for each in scenes.listed if each.id != scene.id)))
        draft.say(f"The scene {scene.name} is removed", audience=Readers.NARRATOR)


def _put_scene_away(draft: Draft, bring: tuple[str, ...]) -> None:
    """Put the open scene away, if there is one. It remembers the map that was in play."""
    companions = tuple(who.id for who in find_several(draft, bring, "bring") if not who.in_party)
    if draft.table.fight:
        draft.require(False, "A fight is on, and changing the scene would end it")
        EndFight(gather=True).play(draft)
    table, scenes = draft.table, remember_people(draft.table)
    going = scene_cast.find_open_cast_ids(table) - {*companions}
    if scene := scenes.present:
        scene = scene.but(map=table.map.id if table.map else scene.map)
        scenes = scenes.with_scene(scene.with_cast(scene_cast.collect_cast(table, going)))
        draft.table = scene_cast.remove_from_table(table, going)
        waiting = [each for each in table.asks if each not in draft.table.asks and each.actor not in going]
        names = listed(dict.fromkeys(table[each.actor].name for each in waiting))
        draft.caution(not waiting, f"A check that {names} should answer would be withdrawn")
    unattached = tuple(key for key in scene_cast.list_hidden_ids(draft.table) if key not in companions)
    draft.change(scenes=scenes.but(open=None, unattached=unattached, companions=companions))


class OpenScene(Action):
    """Put a scene on the table, and put the last one's people and devices away as they are."""

    do: Literal["open-scene"] = "open-scene"
    scene: SceneName
    bring: Several = ()
    """Those outside the party who come along."""

    has_form = False
    indexed = True

    def play(self, draft: Draft) -> None:
        scene = draft.scene(self.scene)
        if scene.id == draft.table.scenes.open:
            raise Refusal(f"{scene.name} is already open")
        _put_scene_away(draft, self.bring)
        before = draft.table
        if len(before.characters) + len(scene.cast.characters) > limits.CHARACTERS:
            raise Refusal(f"A table holds at most {limits.CHARACTERS} characters; clear some away first")
        draft.table = table = scene_cast.with_cast(before, scene.cast)
        draft.change(scenes=table.scenes.with_scene(scene.with_cast(Cast())).but(open=scene.id))
        draft.say(f"The scene is now {scene.name}", scene=scene.name)
        if (ground := scene_cast.find_scene_map(scene, table)) or table.map:
            show_map(draft, ground, place_all=True)
        arrivals = list_known_characters(table.characters[len(before.characters) :], narrator=False)
        if met := [who.name for who in arrivals if not who.state.away and is_seen(who, draft.table, draft.rules)]:
            draft.say(f"Here: {listed(met)}")
        old = [who.name for who in before.characters + scene.cast.characters]
        old += [each.name for each in before.devices + scene.cast.devices]
        new = [who.name for who in table.characters] + [each.name for each in table.devices]
        for was, now in zip(old, new, strict=True):
            if was != now:
                draft.say(f"A second {was} is now called {now}", audience=Readers.NARRATOR, aside=True)


class CloseScene(Action):
    """Put the open scene away, with its map, and open no other."""

    do: Literal["close-scene"] = "close-scene"
    bring: Several = ()
    """Those outside the party who stay on the table."""

    has_form = False

    def play(self, draft: Draft) -> None:
        scene = draft.scene()
        _put_scene_away(draft, self.bring)
        draft.say(f"The scene {scene.name} is over")
        if draft.table.map:
            show_map(draft, None)


class FindTreasure(Action):
    """The party finds a scene's treasure, which goes into its common purse and stash."""

    do: Literal["find-treasure"] = "find-treasure"
    scene: SceneName | None = None
    """By default, the open one."""

    has_form = False

    def play(self, draft: Draft) -> None:
        scene = draft.scene(self.scene)
        if not (treasure := scene.writing.treasure):
            raise Refusal(f"No treasure is left in {scene.name}")
        party_stash.Treasure(amount=treasure.money, items=treasure.goods).play(draft)
        put_scene(draft, scene.with_writing(scene.writing.but(treasure=SceneTreasure())))
