"""The list of what a forecast does not model."""

from collections.abc import Iterator

from soterion.names import listed
from soterion.play.simulator.building.build import Built
from soterion.play.simulator.building.figures import SQUARE_FEET_A_FOE
from soterion.play.simulator.codes import BEST, BRIGHT, NO_AREA, ROUNDS
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.equipment.lights import count_rounds_left
from soterion.rules.schema.book import Ruleset
from soterion.rules.validation import missing

_TRICKS = ("critical-shot", "rapid-shot", "spin-attack", "disarm", "wrestling")


def left_out(table: Table, rules: Ruleset, built: Built) -> tuple[str, ...]:
    fighters, skills = built.cast.fighters, rules.book.skills
    plain = [who for who in fighters if built.cast.tactics[who.side] != BEST]
    ids = {who.id for who in fighters}
    named = {
        **{f"Any {skills[move].name} by": [who.name for who in plain if who.rank(move)] for move in _TRICKS},
        **{f"The abilities that {who.name} could use:": _list_usable_abilities(who, rules) for who in plain},
        **{f"Unknown without its pack, on {who.name}'s sheet:": missing(who, rules.book) for who in fighters},
        "That these stop helping once they are used up:": sorted(
            {it for who in fighters for it in _list_helpful_gear(who, rules)}
        ),
        "Where these are: they are not on the map, so are taken to stand beside their own side:": [
            who.name for who in fighters if built.arena.mapped and not table.at(who)
        ],
        "That the lights of these may burn out:": [
            who.name for who in fighters if built.arena.ambient != BRIGHT and _has_failing_light(who, rules)
        ],
        "Any help from a rope for these, who are in a pit:": [
            who.name for who, start in zip(fighters, built.arena.starts, strict=True) if start.climb_ft
        ],
        "Those who are not in the fight:": [w.name for w in table.characters if w.id not in ids and not w.state.away],
    }
    return (
        *_list_simplifications(table, built, bool(plain)),
        *(f"{what} {listed(names)}" for what, names in named.items() if names),
    )


def _list_usable_abilities(who: Character, rules: Ruleset) -> list[str]:
    return list(dict.fromkeys(each.ability.name for each in abilities(who, rules) if each.ability.usable))


def _has_failing_light(who: Character, rules: Ruleset) -> bool:
    return any((count_rounds_left(item, rules.book) or ROUNDS) < ROUNDS for item in who.gear if item.lit)


def _list_helpful_gear(who: Character, rules: Ruleset) -> Iterator[str]:
    """Yield the names of carried gear that gives a bonus and can run out."""
    book = rules.book
    for kind in filter(None, (book.gear.get(item.name) for item in who.gear if item.quantity)):
        helps = kind.bonuses or any(book.abilities[key].bonuses for key in kind.abilities)
        if helps and (kind.consumed or kind.ammunition_for):
            yield kind.name


def _list_simplifications(table: Table, built: Built, any_plain: bool) -> Iterator[str]:
    if any_plain:
        yield "With a tactic other than best, any move but a plain attack or an escape"
    yield "Fleeing, wind, and delaying later in the fight"
    if built.arena.ambient != BRIGHT:
        yield "Lighting a torch, or putting one out"
    if built.arena.mapped:
        if table.map and any(each.locked for each in table.map.locks.values()):
            yield "Picking locks and breaking doors: a locked door opens only for whoever carries its key"
        yield "Traps going off: everyone walks round them where there is room"
        if built.survey and not built.survey.is_whole:
            yield "Routes and doors far from the fight, since the map is very large"
    else:
        yield "Distance: with no map, everyone is within reach"
        if any(move.area != NO_AREA for move in built.arena.moves):
            yield f"Who stands in an area: it takes in one for each {SQUARE_FEET_A_FOE} square feet, and at least two"
