"""What a character may do now. Each candidate is tried on the engine itself, so the list agrees with `decide`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.actions.combat.attack import UNARMED, Attack, find_weapon
from soterion.play.actions.combat.use_ability import Use
from soterion.play.draft.draft import Draft, Prospect
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.engine.decide import preview_synced
from soterion.play.engine.odds import Odds, assess_prospects
from soterion.play.map.reach import explain_out_of_reach
from soterion.play.state.audience import list_known_characters
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.play.views.ground import count_feet_to_climb
from soterion.play.views.sight import list_known_places
from soterion.rules.abilities.rolls import is_hostile, reaches_a_target
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import abilities
from soterion.rules.characters.health import is_awake, status
from soterion.rules.combat.archery import RAPID_SHOTS
from soterion.rules.combat.attacks import reach_of
from soterion.rules.combat.distances import distance, melee_reach
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Reach, Status
from soterion.space.points import length

# A label, the action's word, and its fields.
_Candidate = tuple[str, str, dict[str, Any]]
_NEAREST = 3  # On a map, a brief list tries a move on only so many foes, since finding a way to each is slow.


class _Trial(NamedTuple):
    label: str
    action: Action
    prospects: list[Prospect]
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """An action that a character may take now, with its odds if it rolls a check."""

    label: str
    action: Action
    odds: Odds | None

    def fields(self) -> replies.Choice:
        """Return the choice as JSON has it.

        >>> game.choices("Maren")[0].fields()["action"]
        {'do': 'attack', 'actor': 'Maren', 'target': 'Guard'}
        """
        found: replies.Choice = {"label": self.label, "action": {"do": self.action.do} | self.action.written()}
        if self.odds:
            found["odds"] = self.odds.fields()
        return found


@dataclass(frozen=True, slots=True)
class Target:
    """A standing foe, and the plain attack on it."""

    id: str
    choice: Choice | None
    why_not: str = ""
    feet: int | None = None
    """How far away it is, if the viewer knows."""


def choices(table: Table, book: Book, actor: str, seat: str | None = None, *, brief: bool = False) -> list[Choice]:
    """Return the legal actions of the character whose id is `actor`, against standing foes or on itself.

    With `brief`, the list has every plain attack but only one of each other move, and odds only for those attacks and
    for abilities.
    """
    rules = Ruleset(book, table.rulings)
    return _keep_legal(_try_all(table, rules, actor, seat, brief=brief), rules, seat)


def list_targets(table: Table, book: Book, actor: str, seat: str | None = None) -> list[Target]:
    """Return each standing foe, with the plain attack on it or the reason why that is refused."""
    rules, who, found = Ruleset(book, table.rulings), table[actor], []
    places = {each.name: (each, at) for each, at in list_known_places(table, rules, narrator=seat is None)}
    for trial in _try_all(table, rules, actor, seat, brief=True):
        if isinstance(trial.action, Attack) and trial.action.is_plain_attack:
            name, here = trial.action.target, table.at(who)
            feet = distance(who, here, *places[name], rules) if here and name in places else None
            foe = next(each for each in table.characters if each.name == name)
            found.append(Target(foe.id, next(iter(_keep_legal([trial], rules, seat)), None), trial.refusal, feet))
    return found


def list_ability_choices(table: Table, book: Book, actor: str, seat: str | None = None) -> list[Choice]:
    """Return only the abilities among the brief `choices`."""
    rules, who = Ruleset(book, table.rulings), table[actor]
    foes = _list_foes(table, who, _list_others(table, who, rules, narrator=not seat), rules)
    candidates = _propose_abilities(table, who, foes, rules, narrator=not seat)
    return _keep_legal(_try_each(candidates, table, rules, who, seat, brief=True), rules, seat)


def _keep_legal(trials: list[_Trial], rules: Ruleset, seat: str | None) -> list[Choice]:
    legal = (each for each in trials if not each.refusal)
    return [
        Choice(each.label, each.action, assess_prospects(each.prospects, rules, narrator=not seat)) for each in legal
    ]


def _try_all(table: Table, rules: Ruleset, actor: str, seat: str | None, *, brief: bool) -> list[_Trial]:
    # A player who is shown the same as the Narrator has the same choices, so one trial serves both.
    # The odds of an ability are worked out for the viewer, so they cannot be shared.
    alike = not (rules.book.abilities or (table.map and table.map.fog))
    alike = alike and not any(each.unseen for each in table.characters)
    alike = alike and list_known_characters(table.characters, narrator=False) == list(table.characters)
    return _try_all_cached(table.without_past(), rules, actor, None if alike and seat in (None, actor) else seat, brief)


@lru_cache(maxsize=4)  # The Narrator's and the player's pages both ask for the choices and for the targets.
def _try_all_cached(table: Table, rules: Ruleset, actor: str, seat: str | None, brief: bool) -> list[_Trial]:
    who = table[actor]
    return _try_each(propose_actions(table, who, rules, narrator=seat is None), table, rules, who, seat, brief=brief)


@lru_cache(maxsize=1024)  # Candidates recur each round, so it saves 1% of an action and its six screens.
def _make_action(do: str, **fields: Any) -> Action:
    return ACTIONS[do].model_validate(fields)


def _try_each(
    candidates: Iterator[_Candidate], table: Table, rules: Ruleset, who: Character, seat: str | None, *, brief: bool
) -> list[_Trial]:
    found: list[_Trial] = []
    most_tries = _NEAREST if table.at(who) else limits.CHARACTERS
    tries, synced = Counter[tuple[str, str]](), sync_with_book(table, rules.book)
    for label, do, fields in candidates:
        if tries[label, do] >= most_tries:
            continue
        action = _make_action(do, actor=who.name, **fields)
        once = brief and not action.is_plain_attack
        if once:
            tries[label, do] += 1
        try:
            prospects = preview_synced(synced, action, rules.book, seat, odds=not once or isinstance(action, Use))
            found.append(_Trial(label, action, prospects))
            if once:
                tries[label, do] = most_tries
        except (Refusal, Forbidden, BadInput) as refusal:
            found.append(_Trial(label, action, [], str(refusal)))
    return found


def _list_others(table: Table, who: Character, rules: Ruleset, *, narrator: bool) -> list[Character]:
    """Return the other characters. On a map the nearest come first, and those whose places are unknown come last."""
    listed = (
        each if narrator else each.as_last_seen() for each in list_known_characters(table.characters, narrator=narrator)
    )
    others = [each for each in listed if each.id != who.id and not each.state.away]
    if not (here := table.at(who)):
        return others
    feet = {each.id: length(here, at) for each, at in list_known_places(table, rules, narrator=narrator)}
    return sorted(others, key=lambda each: feet.get(each.id, inf))


def _list_foes(table: Table, who: Character, here: list[Character], rules: Ruleset) -> list[str]:
    fight = table.fight
    return [
        each.name
        for each in here
        if each.side != who.side and is_awake(each, rules)
        if (
            fight.fighter(each.id)
            if fight and not (who.in_party and each.state.out_of_sight)
            else not (each.hidden or each.bystander)
        )
    ]


def propose_actions(table: Table, who: Character, rules: Ruleset, *, narrator: bool) -> Iterator[_Candidate]:
    """Yield what a character might do, for its screen and for advice. Not all of it is legal."""
    fight, here = table.fight, _list_others(table, who, rules, narrator=narrator)
    foes = _list_foes(table, who, here, rules)
    if fight and (fighter := fight.fighter(who.id)) and fighter.aim:
        yield "Loose", "loose", {}
    if who.state.grip or any(each.escape for each in who.state.conditions):
        yield "Escape", "escape", {}
    if any(each.state.grip for each in table.characters):
        yield "Keep the grip", "keep-grip", {}
    if count_feet_to_climb(table.map, who.id):
        yield "Climb out", "check", {"skill": "climb"}
    walking = {"approach": True} if table.at(who) else {}
    yield from _propose_attacks(who, foes, _list_in_melee(table, who, foes, rules), walking, rules)
    yield from _propose_abilities(table, who, foes, rules, narrator=narrator)
    for each in here:
        if status(each, rules) is Status.DYING:
            yield f"First Aid for {each.name}", "first-aid", {"target": each.name, **walking}
    for weapon in who.weapons:
        if weapon.place is Place.DROPPED:
            yield f"Pick up {weapon.name}", "pick-up", {"weapon": weapon.name}
        elif weapon.place is Place.STOWED:
            yield f"Draw {weapon.name}", "draw", {"weapon": weapon.name}
    if fight:
        yield "Delay", "delay", {}
        yield "Pass", "pass", {}


def _list_in_melee(table: Table, who: Character, foes: list[str], rules: Ruleset) -> list[str]:
    if not table.at(who):
        return foes
    draft = Draft(table, rules.book, None, seat=None, force=False)
    reach = melee_reach(find_weapon(draft, who, None, Reach.MELEE), rules)
    near = (each for each in map(draft.who, foes) if not explain_out_of_reach(draft, who, each, reach, ""))
    return [each.name for each in near if not (who.in_party and each.state.out_of_sight)]


def _propose_abilities(
    table: Table, who: Character, foes: list[str], rules: Ruleset, *, narrator: bool
) -> Iterator[_Candidate]:
    """Offer a harmful ability against each foe, or all in its area, and a helpful one on its user and friends."""
    usable = {each.ability.id: each.ability for each in abilities(who, rules) if each.ability.usable}
    for key, ability in usable.items():
        hostile = is_hostile(ability, rules.book)
        if ability.area and table.at(who):
            places = list_known_places(table, rules, narrator=narrator)
            aims = (at for each, at in places if (each.name in foes if hostile else each.side == who.side))
            yield from ((ability.name, "use", {"ability": key, "at": at}) for at in aims)
        elif hostile and ability.area:
            if foes:
                yield ability.name, "use", {"ability": key, "targets": tuple(foes[: ability.most_targets])}
        elif hostile:
            yield from ((ability.name, "use", {"ability": key, "target": foe}) for foe in foes)
        else:
            yield ability.name, "use", {"ability": key} | ({"target": who.name} if ability.area else {})
            if not ability.area and reaches_a_target(ability):
                others = _list_others(table, who, rules, narrator=narrator)
                friends = (each for each in others if each.side == who.side and not each.state.dead)
                yield from ((ability.name, "use", {"ability": key, "target": each.name}) for each in friends)


def _propose_attacks(
    who: Character, foes: list[str], near: list[str], walking: dict[str, bool], rules: Ruleset
) -> Iterator[_Candidate]:
    def at_each(label: str, do: str, **fields: Any) -> Iterator[_Candidate]:
        return ((label, do, {"target": foe, **fields}) for foe in foes)

    yield from at_each("Attack", "attack", **walking)
    for weapon in who.wielded[1:]:
        yield from at_each(f"Attack with {weapon.name}", "attack", weapon=weapon.name, **walking)
    if who.wielded:
        yield from at_each("Attack unarmed", "attack", weapon=UNARMED, **walking)
    for weapon in who.wielded:
        if reach_of(weapon, rules) is Reach.MELEE and not weapon.natural:
            yield from at_each(f"Throw {weapon.name}", "attack", weapon=weapon.name, thrown=True)
    if bow := next((each for each in who.wielded if reach_of(each, rules) is Reach.BOW), None):
        shots = min(RAPID_SHOTS, shots_left(who, bow, rules) or RAPID_SHOTS)
        yield from at_each("Critical Shot", "critical-shot")
        yield from (("Rapid Shot", "rapid-shot", {"targets": (foe,) * shots}) for foe in foes)
        yield "Lay out arrows", "lay-out-arrows", {}
    if near:
        yield "Spin Attack", "spin-attack", {"targets": tuple(near[: rules.rulings.spin_attack_targets])}
    yield from at_each("Disarm", "disarm", **walking)
    yield from at_each("Wrestle", "wrestle")
