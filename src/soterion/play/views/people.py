"""The campaign's people, whichever scene they are in. Players know only those they have met, as they last saw them."""

from collections.abc import Iterable
from dataclasses import dataclass

from soterion import limits
from soterion.names import fold
from soterion.play.state.blobs import Kept
from soterion.play.state.scenes import Acquaintance, Acquaintances, Scenes
from soterion.play.state.table import Table
from soterion.play.text.narrator_parts import for_players
from soterion.play.views import replies
from soterion.play.views.badges import Badge, choose_badge
from soterion.rules.characters.character import Character
from soterion.rules.schema.enums import Attitude

_MOST_REMEMBERED = limits.SCENES * limits.CHARACTERS


@dataclass(frozen=True, slots=True)
class Person:
    """Someone outside the party, as the viewer knows them. The fields from `attitude` on are the Narrator's."""

    id: str
    name: str
    description: str
    portrait: str
    scene: str
    """The name of the scene that they are in, or for a player the one where they were last seen."""
    here: bool
    """They are on the table."""
    met: bool = True
    attitude: Attitude | None = None
    notes: str = ""
    hidden: bool = False
    scene_id: str = ""

    @property
    def badge(self) -> Badge:
        """Their color and emblem on the web table."""
        return choose_badge(self.id, self.name, "bystander")

    def fields(self) -> replies.Person:
        """Return the person as JSON has them.

        >>> joined = game.play({"do": "join", "characters": [{"name": "Oda", "bystander": True}]})
        >>> game.people[0].fields()["here"]
        True
        """
        found = replies.Person(
            id=self.id, name=self.name, description=self.description, scene=self.scene, here=self.here, met=self.met
        )
        if self.attitude:
            found["attitude"] = self.attitude.value
        if self.notes:
            found["notes"] = self.notes
        return found


def is_person(who: Character, *, narrator: bool) -> bool:
    """Return whether a character is more than a foe to fight. For players, only what they can see decides."""
    if who.in_party:
        return False
    return who.bystander or bool(who.description or who.attitude if narrator else for_players(who.description))


def _find_acquaintances(table: Table) -> dict[str, tuple[Acquaintance, bool]]:
    """Return what the players know of each person, by id, and whether that person is on the table now."""
    known = {each.id: (each, False) for each in table.scenes.met}
    scene = table.scenes.present
    for who in (each.as_last_seen() for each in table.characters if not each.hidden):
        if who.in_party:
            known.pop(who.id, None)
        elif who.id in known or is_person(who, narrator=False):
            seen = Acquaintance(id=who.id, name=who.name, portrait=who.portrait, scene=scene.name if scene else "")
            known[who.id] = seen.but(description=for_players(who.description)), True
    return known


def remember_people(table: Table) -> Scenes:
    """Return the table's scenes with a record of the people in view, as the players know them now."""
    met = tuple(each for each, _ in _find_acquaintances(table).values())[-_MOST_REMEMBERED:]
    return table.scenes.but(kept_met=Kept.of(Acquaintances(people=met)) if met else None)


def list_people(table: Table, *, narrator: bool) -> list[Person]:
    """List the people whom a viewer knows of, by name."""
    known = _find_acquaintances(table)
    if narrator:
        casts = [(table.scenes.present, table.characters, True)]
        casts += [(scene, scene.cast.characters, False) for scene in table.scenes.listed]
        people = [
            Person(
                who.id,
                who.name,
                who.description,
                who.portrait,
                scene=scene.name if scene else "",
                here=here,
                met=who.id in known or (here and not who.hidden),
                attitude=who.attitude,
                notes=who.notes,
                hidden=who.hidden,
                scene_id=scene.id if scene else "",
            )
            for scene, characters, here in casts
            for who in characters
            if is_person(who, narrator=True) or (who.id in known and not who.in_party)
        ]
    else:
        people = [Person(it.id, it.name, it.description, it.portrait, it.scene, here) for it, here in known.values()]
    return sorted(people, key=lambda each: (each.name.casefold(), each.id))


def search_people(people: Iterable[Person], words: str) -> list[Person]:
    """Keep the people who have every word in their name, description, scene, attitude or notes."""
    wanted = [fold(word) for word in words.split()]

    def has_all(each: Person) -> bool:
        texts = [fold(text) for text in (each.name, each.description, each.scene, each.attitude or "", each.notes)]
        return all(any(word in text for text in texts) for word in wanted)

    return list(filter(has_all, people))
