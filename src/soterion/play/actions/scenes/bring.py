"""Bringing a person from a closed scene to the table."""

from typing import Any, Literal

from soterion import limits
from soterion.errors import Refusal
from soterion.names import Index, listed, spelling
from soterion.play.actions.base import Action
from soterion.play.actions.scenes.edit import put_scene
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects import scene_cast, turns
from soterion.play.map.placing import place_newcomers
from soterion.play.state.ids import is_id
from soterion.play.state.scenes import Cast, PreparedScene
from soterion.rules.characters.character import Character
from soterion.rules.schema.fields import Name, located
from soterion.rules.schema.lookups import SceneName


class Bring(Action):
    """Move someone from a closed scene to the table, with all that they have. One who is hidden stays hidden."""

    do: Literal["bring"] = "bring"
    person: Name
    """Their name or id."""
    scene: SceneName | None = None
    """The scene that they are in. It is needed only if two scenes have someone of that name."""

    has_form = False

    def request(self, draft: Draft) -> dict[str, Any]:
        return super().request(draft) | {"person": draft.resolved.get(("person", self.person), self.person)}

    def _find_person(self, draft: Draft) -> tuple[PreparedScene, Character]:
        scenes = [draft.scene(self.scene)] if self.scene else draft.table.scenes.listed
        everyone = [(scene, who) for scene in scenes for who in scene.cast.characters]

        def is_meant(who: Character) -> bool:
            return who.id == self.person or spelling(who.name) == spelling(self.person)

        found = [(scene, who) for scene, who in everyone if is_meant(who)]
        if not found and (present := next(filter(is_meant, draft.table.characters), None)):
            raise Refusal(f"{present.name} is already at the table")
        if not found and is_id(self.person):
            raise Refusal("That person is no longer in any scene")
        if not found:
            name = located(lambda: Index.of("person", {who.name for _, who in everyone}).find(self.person), "person")
            found = [(scene, who) for scene, who in everyone if who.name == name]
        if len(found) > 1:
            places = listed(scene.name for scene, _ in found)
            raise Refusal(f"{places} each have someone called {found[0][1].name}; name the scene")
        draft.resolved["person", self.person] = found[0][1].id
        return found[0]

    def play(self, draft: Draft) -> None:
        scene, who = self._find_person(draft)
        before = draft.table.characters
        if len(before) >= limits.CHARACTERS:
            raise Refusal(f"A table holds at most {limits.CHARACTERS} characters; clear some away first")
        put_scene(draft, scene.with_cast(_remove_from_cast(scene.cast, who)))
        draft.table = scene_cast.with_cast(draft.table, Cast(characters=(who.seen_afresh().having(away=False),)))
        new = draft.table.characters[-1]
        if ground := draft.table.map:
            draft.put_map(place_newcomers(ground, (new,), draft.table, draft.rules))
        draft.say(f"{new.name} {'is in hiding' if new.hidden else 'arrives'}", new)
        draft.say(f"{new.name} is no longer in {scene.name}", audience=Readers.NARRATOR)
        for was, now in zip((*before, who), draft.table.characters, strict=True):
            if was.name != now.name:
                draft.say(f"A second {was.name} is now called {now.name}", audience=Readers.NARRATOR, aside=True)
        if not (new.hidden or new.bystander):
            turns.enlist(draft, new)


def _remove_from_cast(cast: Cast, who: Character) -> Cast:
    places = (
        each.but(
            tokens={name: token for name, token in each.tokens.items() if name != who.name},
            dropped=tuple(it for it in each.dropped if it.owner != who.name),
        )
        for each in cast.places
    )
    return cast.but(characters=tuple(each for each in cast.characters if each.id != who.id), places=tuple(places))
