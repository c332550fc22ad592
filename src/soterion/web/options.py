"""What a form offers for a field that names something at the table."""

from collections.abc import Callable
from dataclasses import dataclass

from soterion.play.view import View
from soterion.rules import inventory
from soterion.rules.book import Book
from soterion.rules.character import Character
from soterion.rules.content import Skill
from soterion.rules.words import Category
from soterion.web.forms import Options


@dataclass(frozen=True)
class Offer:
    """The options for one form. They come from the viewer's own view, so they hold nothing hidden."""

    seen: View
    book: Book
    actor: Character | None
    skill: Skill | None

    def of(self, names: str) -> Options:
        method: Callable[[], Options] = getattr(self, names.replace(" ", "_").replace("skill", "skills"))
        return method()

    def character(self) -> Options:
        return [(name, name) for name in self.seen.characters]

    characters = character

    def skills(self) -> Options:
        ids = [key for key, skill in self.book.skills.items() if skill.attribute and not skill.family]
        known = filter(None, map(self.book.known_skill, {*ids, *(self.actor.skills if self.actor else ())}))
        return sorted(((skill.id, skill.name) for skill in known if skill.attribute), key=lambda option: option[1])

    def difficulty(self) -> Options:
        ladder, situations = self.book.ladder, self.book.situations_of(self.skill) if self.skill else {}
        return [
            *((key, f"{row.name} ({ladder[row.category]})") for key, row in situations.items()),
            *((each.value, f"{each.label} ({ladder[each]})") for each in Category if each.value not in situations),
        ]

    def wielded(self) -> Options:
        return [
            *((each.name, each.name) for each in (self.actor.wielded if self.actor else ())),
            ("unarmed", "Bare hands"),
        ]

    def goods(self) -> Options:
        stock = [*self.book.wearables.values(), *self.book.weapons.values(), *self.book.gear.values()]
        return [(each.name, each.name) for each in stock]  # type: ignore[attr-defined]

    def carried_armor(self) -> Options:
        carried = self.actor.gear if self.actor else ()
        return [(item.name, inventory.title(item, self.book)) for item in carried if item.name in self.book.wearables]

    def device(self) -> Options:
        return [(name, name) for name in self.seen.devices]
