"""What a form offers for a field that names something at the table."""

from collections.abc import Iterable
from dataclasses import dataclass

from soterion.play.view import View
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Category
from soterion.web.forms.inputs import Options


def _same(names: Iterable[str]) -> Options:
    return [(name, name) for name in dict.fromkeys(names)]


def encounters(seen: View) -> list[str]:
    sheets = (each.numbers.sheet for each in seen.characters.values() if each.numbers)
    return list(dict.fromkeys(who.encounter for who in sheets if who.hidden and who.encounter))


@dataclass(frozen=True)
class Offer:
    """The options for one form. They come from the viewer's own view, so they hold nothing hidden."""

    seen: View
    book: Book
    actor: Character | None = None
    skill: Skill | None = None

    def of(self, names: str) -> Options:
        book, who = self.book, self.actor or Character(name="nobody")
        match names:
            case "character" | "characters" | "shots":
                return _same(self.seen.characters)
            case "waiting check":
                return [(each.id, each.check) for each in self.seen.asks if each.actor == who.name]
            case "device":
                return _same(self.seen.devices)
            case "encounter":
                return _same(encounters(self.seen))
            case "skill":
                known = filter(None, map(book.known_skill, {*book.skills, *who.skills}))
                rolled = ((each.id, each.name) for each in known if each.attribute and not each.family)
                return sorted(rolled, key=lambda option: option[1])
            case "skill or attribute":
                return [*self.of("skill"), *((each.value, each.label) for each in Attribute)]
            case "difficulty":
                ladder, situations = book.ladder, book.situations_of(self.skill) if self.skill else {}
                return [
                    *((key, f"{row.name} ({ladder[row.category]})") for key, row in situations.items()),
                    *((each.value, f"{each.label} ({ladder[each]})") for each in Category if each not in situations),
                ]
            case "wielded":
                return [*_same(each.name for each in who.wielded), ("unarmed", "Bare hands")]
            case "weapon":
                return _same(each.name for each in who.weapons)
            case "goods":
                return _same(
                    each.name for stock in (book.wearables, book.weapons, book.gear) for each in stock.values()
                )
            case "owned":
                return _same(inventory.title(goods, book) for goods in inventory.possessions(who))
            case "carried armor" | "worn armor":
                items = who.armor if names == "worn armor" else who.gear
                suits = [book.wearables[item.name] for item in items if item.name in book.wearables]
                return [(each.id, each.name) for suit in suits for each in (suit, *suit.pieces)]
        raise KeyError(names)
