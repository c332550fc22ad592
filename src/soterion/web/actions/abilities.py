"""A character's abilities and usable goods as buttons, each with its cost, its odds and what is left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from soterion.play.engine.choices import Choice, list_ability_choices
from soterion.play.views.figures import Figure
from soterion.play.views.table import View
from soterion.rules.abilities import wording
from soterion.rules.abilities.rolls import is_hostile
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities, pools_left, shortfall
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able, is_foe
from soterion.web.links import query_string
from soterion.web.live.fragments import draw_cached


@dataclass(frozen=True)
class UseButton:
    label: str
    query: str
    cost: str
    unpaid: bool
    area: bool
    on: str = ""
    """The character that its odds are for, if that is not the user."""
    outcome: tuple[str, Fraction] | None = None
    damage: Fraction = Fraction(0)
    healing: Fraction = Fraction(0)


def _describe_cost(known: Known, who: Character, book: Book) -> str:
    left = pools_left(who, book)
    parts = [wording.cost(known.ability, book)] if known.ability.cost else []
    remaining = [str(left.get(pool, 0)) for pool in known.ability.cost]
    if known.goods and known.consumed:
        remaining.append(str(sum(item.quantity for item in who.gear if item.name == known.goods.name)))
    if remaining:
        parts.append(f"{', '.join(remaining)} left")
    if known.ability.takes == "nothing":
        parts.append("any time")
    return " · ".join(parts)


def _build_button(known: Known, who: Character, choice: Choice | None, book: Book, seen: View) -> UseButton:
    ability, goods = known.ability, known.goods
    label = f"{inventory.title(goods, book)}: {ability.name}" if goods else ability.name
    query = query_string({"do": "use", "actor": who.id, "ability": ability.id, "item": goods and goods.id})
    unpaid = bool(shortfall(who, ability, book))
    button = UseButton(label, query, _describe_cost(known, who, book), unpaid, bool(ability.area))
    if not (choice and choice.odds and choice.odds.outlooks):
        return button
    # An area may take in friends, bystanders and the fallen, who are not what it is aimed at.
    hostile = is_hostile(ability, book)
    taken_in = ((seen.characters[name], likely) for name, likely in choice.odds.outlooks if name in seen.characters)
    meant = [each for each in taken_in if (is_foe(each[0], who.side, seen) if hostile else each[0].side == who.side)]
    if not meant:
        return button
    target, likely = meant[0]
    name = "" if target.name == who.name else target.name
    if hostile and not ability.area:  # so that the form opens on the one whom the odds are for
        button = replace(button, query=f"{query}&{query_string({'target': target.id})}")
    outcome = next((each for each in likely.outcomes.items() if each[1] < 1), None)
    return replace(button, on=name, outcome=outcome, damage=likely.damage, healing=likely.healing)


def _list_usable(visit: Visit, figure: Figure) -> list[Known]:
    if not (figure.numbers and visit.loaded.book.abilities and is_able(figure)):
        return []
    return [each for each in abilities(figure.numbers.sheet, visit.loaded.rules) if each.ability.usable]


def build_use_buttons(visit: Visit, figure: Figure, legal: Iterable[Choice] | None = None) -> tuple[UseButton, ...]:
    """Return a button for each ability that can be used now. Pass `legal` if the choices are already known."""
    due, loaded, usable = visit.seen.next, visit.loaded, _list_usable(visit, figure)
    if not (usable and figure.numbers):
        return ()
    legal = list_ability_choices(loaded.table, loaded.book, figure.id, visit.viewer.seat) if legal is None else legal
    tried = {getattr(each.action, "ability", ""): each for each in legal}
    in_turn = not due or (due["actor"], due["slot"]) == (figure.name, "action")
    timely = [each for each in usable if in_turn or each.ability.takes == "nothing" or each.ability.id in tried]
    who = figure.numbers.sheet
    buttons = (_build_button(each, who, tried.get(each.ability.id), loaded.book, visit.seen) for each in timely)
    return tuple({each.label: each for each in buttons}.values())


def render_abilities(visit: Visit, figure: Figure) -> str:
    """Render the buttons for a character's abilities and escapes, for use outside the turn panel."""
    conditions = figure.numbers.sheet.state.conditions if figure.numbers and is_able(figure) else ()
    escapes = tuple(each.name for each in conditions if each.escape and not visit.seen.next)
    buttons = build_use_buttons(visit, figure)
    if not (buttons or escapes):
        return ""
    return draw_cached(
        "actions/templates/turn/abilities.html", uses=buttons, escapes=escapes, who=figure.id, urls=visit.urls
    )
