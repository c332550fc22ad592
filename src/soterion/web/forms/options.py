"""The options of form fields that name something at the table, such as characters, skills or goods."""

from collections.abc import Iterable
from dataclasses import dataclass

from soterion.names import Index
from soterion.play.actions.base import Action
from soterion.play.views.figures import Figure
from soterion.play.views.table import View
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Category, Status
from soterion.web.forms.inputs import Options


def _make_options(names: Iterable[str]) -> Options:
    return [(name, name) for name in dict.fromkeys(names)]


def _list_goods(owned: Iterable[inventory.Goods], who: Character, book: Book) -> Options:
    """Return one option for each distinct kind of the goods."""
    distinct: dict[tuple[inventory.Goods, bool], str] = {}
    for goods in owned:
        distinct.setdefault((goods.but(id=""), goods in who.armor), goods.id or goods.name)
    return [(key, inventory.title(it, book) + (" (worn)" if worn else "")) for (it, worn), key in distinct.items()]


def find_option(value: str, options: Options) -> str:
    """Return the id of the option that a URL gives by id or by name."""
    by_name = Index("option", {label: key for key, label in reversed(options)})
    return value if value in dict(options) else by_name.get(value) or by_name.get(f"{value} (worn)") or value


def is_able(figure: Figure) -> bool:
    return figure.status is Status.STANDING and not figure.away


def is_foe(figure: Figure, side: str, seen: View) -> bool:
    """Return whether it is standing and on another side. It must be in the fight, or with no fight not a bystander."""
    involved = any(turn.actor == figure.name for turn in seen.countdown) if seen.next else not figure.bystander
    return figure.side != side and is_able(figure) and involved


def is_hidden(figure: Figure) -> bool:
    return bool(figure.numbers and figure.numbers.sheet.hidden)


def mark_if_hidden(figure: Figure) -> str:
    """Return its name, marked if it is hidden so that the Narrator does not say it aloud."""
    return f"{figure.name} (hidden)" if is_hidden(figure) else figure.name


def _list_prepared(seen: View) -> list[Character]:
    sheets = (each.numbers.sheet for each in seen.characters.values() if each.numbers)
    return [who for who in sheets if who.hidden and who.encounter]


def map_encounter_ids(seen: View) -> dict[str, str]:
    """Return the ids of the hidden encounters, by name."""
    return {who.encounter: who.encounter_id for who in _list_prepared(seen) if who.encounter}


@dataclass(frozen=True)
class Offer:
    """The options for one form. They come from the viewer's own view, so they hold nothing hidden."""

    seen: View
    book: Book
    actor: Character | None = None
    skill: Skill | None = None
    action: type[Action] = Action

    def characters(self, among: str) -> Options:
        def fits(figure: Figure) -> bool:
            fallen = figure.status is not Status.STANDING
            kinds = {"the able": is_able(figure), "the fallen": fallen, "the party": figure.side == PARTY}
            return kinds.get(among, True)

        return [(each.id, name) for name, each in self.seen.characters.items() if fits(each)]

    def of(self, names: str) -> Options:
        book, who = self.book, self.actor or Character(name="nobody")
        match names:
            case "character" | "characters" | "shots":
                return self.characters("all")
            case "waiting check":
                return [(each.id, each.check) for each in self.seen.asks if each.actor == who.name]
            case "ability":
                own = (each.ability for each in abilities(who, Ruleset(book)) if each.ability.usable)
                return list({each.id: each.name for each in own}.items())
            case "condition":
                return _make_options(each.name for each in book.conditions.values())
            case "own condition":
                return _make_options(each.name for each in who.state.conditions if each.escape)
            case "device":
                return [(each["id"], name) for name, each in self.seen.devices.items()]
            case "chest":
                return [(each.id, each.name) for each in self.seen.chests]
            case "scene" | "map":  # only a correction draws these, and it keeps the one that was named
                return []
            case "table":
                return sorted(((key, each.name) for key, each in book.tables.items()), key=lambda option: option[1])
            case "encounter":
                return list({who.encounter_id: who.encounter or "" for who in _list_prepared(self.seen)}.items())
            case "skill":
                known = filter(None, map(book.known_skill, {*book.skills, *who.skills}))
                rolled = ((each.id, each.name) for each in known if each.attribute and not each.family)
                return sorted(rolled, key=lambda option: option[1])
            case "skill or attribute":
                return [*self.of("skill"), *((each.value, each.label) for each in Attribute)]
            case "difficulty":
                ladder, situations = book.ladder, book.situations_of(self.skill) if self.skill else {}
                rows = {key: self.action.rolled_against(row) for key, row in situations.items()}
                return [
                    *((key, f"{row.name} ({ladder[row.category]})") for key, row in rows.items()),
                    *((each.value, f"{each.label} ({ladder[each]})") for each in Category if each not in situations),
                ]
            case "wielded":
                return [*_list_goods(who.wielded, who, book), ("unarmed", "Bare hands")]
            case "weapon":
                return _list_goods(who.weapons, who, book)
            case "goods":
                stocks = (book.wearables, book.weapons, book.gear)
                return _make_options(each.name for stock in stocks for each in stock.values())
            case "owned":
                return _list_goods(inventory.possessions(who), who, book)
            case "carried trap":
                kinds = ((item, crafting.find_device(item, book)) for item in who.gear)
                return _list_goods([item for item, kind in kinds if kind and kind.device == "trap"], who, book)
            case "common":
                return _list_goods(self.seen.common.goods, self.seen.common.holder, book)
            case "carried armor" | "worn armor":
                items = who.armor if names == "worn armor" else who.gear
                suits = [book.wearables[item.name] for item in items if item.name in book.wearables]
                return [(each.id, each.name) for suit in suits for each in (suit, *suit.pieces)]
        raise KeyError(names)
