"""The ways to attack for one round. Each is played on the engine, so only legal ones are listed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from soterion.dice.sources import SeededDice
from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.combat.archery import CriticalShot, RapidShot
from soterion.play.actions.combat.attack import UNARMED, Attack
from soterion.play.actions.combat.turns import Draw, StartFight
from soterion.play.actions.combat.use_ability import Use
from soterion.play.engine.decide import decide, preview
from soterion.play.state.ids import assign_ids
from soterion.play.state.replay import replay
from soterion.play.state.table import Table
from soterion.rules.abilities import wording
from soterion.rules.abilities.rolls import is_hostile
from soterion.rules.abilities.strike_odds import PlannedStrike
from soterion.rules.characters.belongings import Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.characters.state import State
from soterion.rules.combat import slots
from soterion.rules.combat.archery import RAPID_SHOTS
from soterion.rules.combat.attacks import BARE_HANDS, reach_of
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Reach

_FUMBLE = (2, 2, 2)  # each attack misses, so that the next meets the target unhurt by it


@dataclass(frozen=True)
class Way:
    """A way to spend a round."""

    label: str
    steps: tuple[tuple[Table, Action], ...]
    """Each action, with the table before it. That table's characters are the attacker and then the target."""

    def strikes(self, rules: Ruleset, **target_has: object) -> list[PlannedStrike]:
        found = []
        for table, action in self.steps:
            who, target = table.characters
            prospects = preview(replace(table, characters=(who, target.but(**target_has))), action, rules.book)
            found += [each.strike for each in prospects if each.strike]
        return found


@dataclass(frozen=True)
class AbilityWay:
    """A round that is spent on an ability."""

    label: str
    ability: Ability
    user: Character
    target: Character


def _make_duel_table(who: Character, target: Character, rules: Ruleset) -> Table:
    """Return a table of just these two, with the attacker unhurt and free to act."""
    who = who.but(state=State(conditions=who.state.conditions))
    target = target.having(away=False, grip=None)
    if target.name == who.name:
        target = target.but(name=f"another {target.name}")
    return assign_ids(Table(tuple(each.without_ids().but(hidden=False) for each in (who, target)), rules.rulings))


def _play(table: Table, action: Action, rules: Ruleset) -> Table:
    return replay(table, decide(table, action, rules.book, SeededDice(0)))


def _find_weapon_due(table: Table, rules: Ruleset) -> Weapon | None:
    """Return the weapon for the next slot of the first round, if there is one."""
    fight, who = table.fight, table.characters[0]
    if not (fight and fight.round == 1 and (slot := fight.slot) and (opening := fight.fighters[0].opening)):
        return None
    earned = slots.follow_ups(who, opening, rules)
    return next((each.weapon for each in earned if (each.kind, each.number) == (slot.kind, slot.number)), None)


def _attack_in_every_slot(table: Table, first: Weapon, rules: Ruleset) -> Way:
    who, target = table.characters
    table = _play(table, StartFight(participants=(who.id,)), rules)
    steps, used = [], Counter[str]()
    weapon: Weapon | None = first
    while weapon:
        attack = Attack(actor=who.id, target=target.id, weapon=weapon.id or UNARMED)
        steps.append((table, attack))
        used[weapon.name] += 1
        table = _play(table, attack.but(dice=_FUMBLE, roll_rest=True), rules)
        weapon = _find_weapon_due(table, rules)
    (name, times), *others = used.items()
    opening = f"{times} attacks with {name}" if times > 1 else f"One attack with {name}"
    return Way(listed([opening, *(f"{'one' if n == 1 else n} with {name}" for name, n in others)]), tuple(steps))


def _list_special_shots(table: Table, bow: Weapon, rules: Ruleset) -> Iterator[Way]:
    who, target = table.characters
    shots = min(RAPID_SHOTS, shots_left(who, bow, rules) or RAPID_SHOTS)
    aimed = CriticalShot(actor=who.id, target=target.id, weapon=bow.id)
    volley = RapidShot(actor=who.id, targets=(target.id,) * shots, weapon=bow.id)
    for way in (
        Way(f"Critical Shot with {bow.name}, also off Core", ((table, aimed),)),
        Way(f"Rapid Shot of {shots} with {bow.name}, once laid out", ((table, volley),)),
    ):
        with suppress(Refusal):
            way.strikes(rules)
            yield way


def plan_plain_round(who: Character, target: Character, rules: Ruleset) -> Way:
    """Return a round with an attack in every slot, using the weapons in hand."""
    table = _make_duel_table(who, target, rules)
    return _attack_in_every_slot(table, slots.first_weapon(table.characters[0], rules), rules)


def list_ways(who: Character, target: Character, rules: Ruleset) -> Iterator[Way]:
    """Yield the plain round, then rounds with each other weapon, with special shots, and with bare hands."""
    table = _make_duel_table(who, target, rules)
    who = table.characters[0]
    first = slots.first_weapon(who, rules)
    stowed = (each for each in who.weapons if each.place is Place.STOWED)
    kinds: dict[tuple[str, int], Weapon] = {}
    for each in (first, *who.wielded, *stowed):
        if each == first or (not each.natural and slots.can_strike(who, each, rules)):
            kinds.setdefault((each.name, each.damage), each)
    for weapon in kinds.values():
        at_hand = weapon == first or weapon in who.wielded
        armed = table if at_hand else _play(table, Draw(actor=who.id, weapon=weapon.id), rules)
        special = _list_special_shots(armed, weapon, rules) if reach_of(weapon, rules) is Reach.BOW else ()
        for way in (_attack_in_every_slot(armed, weapon, rules), *special):
            yield way if at_hand else replace(way, label=f"{way.label} (draw it first)")
    if first is not BARE_HANDS and not first.natural:
        # With the weapons put away, the later slots are bare-handed too.
        put_away = tuple(each if each.natural else each.but(place=Place.STOWED) for each in who.weapons)
        unarmed = replace(table, characters=(who.but(weapons=put_away), table.characters[1]))
        yield _attack_in_every_slot(unarmed, BARE_HANDS, rules)


def list_ability_ways(who: Character, target: Character, rules: Ruleset) -> Iterator[AbilityWay]:
    """Yield each ability that is meant for foes, and that the character could use with full pools."""
    table = _make_duel_table(who, target, rules)
    who, target = table.characters
    for ability in {each.ability.id: each.ability for each in abilities(who, rules)}.values():
        if ability.usable and is_hostile(ability, rules.book):
            cost = wording.cost(ability, rules.book)
            notes = ", ".join(filter(None, (cost, "takes no action" if ability.takes == "nothing" else "")))
            with suppress(Refusal):
                preview(table, Use(actor=who.id, ability=ability.id, target=target.id), rules.book)
                yield AbilityWay(f"{ability.name} ({notes})" if notes else ability.name, ability, who, target)
