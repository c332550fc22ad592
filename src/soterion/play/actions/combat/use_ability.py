"""Using an ability: a spell, a creature's special attack, a potion (E3 to E6)."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.dice.rolls import ExtraDice
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Menu, Move, Offered
from soterion.play.actions.finding import find_goods_by_id, find_several
from soterion.play.actions.requirements import require_own_slot
from soterion.play.draft.draft import Draft, Paused, Prospect
from soterion.play.effects.abilities import AbilityRun
from soterion.play.map import areas
from soterion.play.map.reach import face, require_reach
from soterion.play.state.audience import Sight, has_open_numbers
from soterion.rules.abilities.odds import Outlook, TooManyWays, outlook
from soterion.rules.abilities.rolls import range_of
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities, pay_for_ability, shortfall
from soterion.rules.checks.contests import Challenge, Contest
from soterion.rules.combat.attacks import Circumstances
from soterion.rules.equipment import inventory
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.fields import Name, Whole
from soterion.rules.schema.lookups import Names, Several, Who
from soterion.rules.schema.places import Spot
from soterion.rules.schema.steps import AttackStep, CheckStep, RollingStep
from soterion.rules.terms import Breakdown


class Use(Move, Challenge):
    """Use an ability of one's own, or one that goods give."""

    do: Literal["use"] = "use"
    ability: Annotated[Name, Names("ability")]
    target: Who | None = None
    """With nobody named, the user."""
    targets: Several = ()
    """For an area that is not aimed at a place, all who are in it."""
    at: Annotated[Spot | None, Offered(to="nobody")] = None
    """On a map, the middle of a burst, or the place that a cone or line points to."""
    item: Annotated[Name, Names("owned")] | None = None
    """The goods that give it, where several do."""
    aware: bool | None = None
    """Whether the targets see an attack coming."""
    distance_ft: Annotated[int, Field(ge=0, le=limits.QUANTITY), Whole] | None = None
    secret: bool = False
    """Players are told nothing of it, though they see what it does to them."""

    menu = Menu.CHECKS
    ticks_targets = True
    entry_layout = "line first"  # its first roll may be a target's
    tucked = ("difficulty", "secret")

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.secret:
            raise Forbidden("Only the Narrator acts in secret")

    def needs_slot(self, draft: Draft) -> bool:
        return self._find_ability(draft).takes == "action"

    def attacks(self, draft: Draft) -> bool:
        return self._find_ability(draft).attacks

    def play(self, draft: Draft) -> None:
        self._find_known(draft)  # First, since a later refusal could tell a player what kind of ability it is.
        super().play(draft)

    def _find_ability(self, draft: Draft) -> Ability:
        return draft.book.indexes.abilities.find(self.ability)

    def _find_known(self, draft: Draft) -> Known:
        who = draft.who(self.actor)
        kind, own = draft.book.indexes.abilities.get(self.ability), abilities(who, draft.rules)
        for each in own:
            if each.ability is kind and each.ability.usable and self._gives(draft, who, each):
                return each
        # A player is not told which other abilities the table has.
        names = Index.of("ability", (each.ability.name for each in own if each.ability.usable))
        lacking = f"{who.name} has no {self.ability} to use{names.hint(self.ability)}"
        if not (kind and kind.usable) or draft.seat:
            raise Refusal(lacking)
        draft.require(False, lacking)
        return Known(kind)

    def _gives(self, draft: Draft, who: Character, known: Known) -> bool:
        if not self.item:
            return True
        chosen = find_goods_by_id(who, inventory.possessions(who), self.item)
        name = chosen.name if chosen else inventory.owned_name(who, self.item, draft.book)
        return bool(known.goods and known.goods.name == name)

    def perform(self, draft: Draft, who: Character) -> None:
        known = self._find_known(draft)
        ability, targets = known.ability, self._find_targets(draft, who, known)
        draft.require_free(who, "acting")
        draft.require(not (short := shortfall(who, ability, draft.book)), short or "")
        how = Circumstances(difficulty=self.difficulty, steps=self.steps, modifier=self.modifier, aware=self.aware)
        draft.secret, running = self.secret, AbilityRun(draft, ability.name, who, how)
        if draft.dice is None:
            _foresee(draft, running, ability, who, targets)
            raise Paused
        # An area may take in the hidden, which must not make the whole use a secret.
        named = [each for each in targets if not (self.at and draft.is_unseen(each))]
        draft.dice.planned = _count_planned_rolls(ability, len(named))
        draft.put(pay_for_ability(who, known))
        if not self.secret and (self.at or ability.attacks):
            face(draft, who, self.at or draft.table.at(targets[0]))
        on = "" if named in ([who], []) else f" on {listed(each.name for each in named)}"
        source = f" ({inventory.title(known.goods, draft.book)})" if known.goods else ""
        draft.say(f"{who.name} uses {ability.name}{source}{on}", who, *named)
        running.run(ability.steps, targets)
        for told in (named, targets) if named != targets else (targets,):
            draft.say("", who, *told, affected=[each.name for each in told])
            damage = sum(running.damage.get(each.id, 0) for each in told)
            healed = sum(running.healed.get(each.id, 0) for each in (told if who in told else [*told, who]))
            draft.say("", who, *told, vague="", damage=damage, healed=healed)
        draft.secret = False

    def _find_targets(self, draft: Draft, who: Character, known: Known) -> list[Character]:
        ability = known.ability
        if self.at:
            if not ability.area or self.target or self.targets:
                raise BadInput("at: is for an ability with an area, and takes the place of its targets")
            return areas.find_in_area(draft, who, areas.aim_area(draft, who, ability, ability.area, self.at))
        targets = find_several(draft, (self.target, *self.targets) if self.target else self.targets, "targets")
        if not targets and (ability.area or self.attacks(draft)):
            raise Refusal(f"Name whom {ability.name} is used on")
        if ability.area and draft.seat and draft.table.at(who):
            raise Refusal(f"On a map, aim {ability.name} at a place: it takes in everyone who is in its area")
        most, reach = ability.most_targets, range_of(known, draft.rules)
        draft.require(len(targets) <= most, f"{ability.name} reaches at most {most}, not {len(targets)}")
        if reach and (feet := self.distance_ft):
            draft.require(feet <= reach, f"{feet} ft is out of range: {ability.name} reaches {reach} ft")
        longest, touches = _find_longest_reach(ability, reach), bool(reach and not ability.range_ft)
        for each in targets:
            draft.require(not each.state.away, f"{each.name} has left the scene; name another target")
            require_reach(draft, who, each, longest, ability.name, self.distance_ft, by_hand=touches)
            if known.goods and each.id != who.id and not draft.slot and (draft.fighter(who) or draft.fighter(each)):
                require_own_slot(draft, who, "use goods on somebody else")
        return targets or [who]


def _find_longest_reach(ability: Ability, reach: int | None) -> int | None:
    if not ability.area:
        return reach
    return reach and reach + ability.area.feet if ability.area.shape == "burst" else ability.area.feet


def _count_planned_rolls(ability: Ability, targets: int) -> int:
    """Count the checks that the user makes whatever the dice give: those of the first step that rolls."""
    first = next((step for step in ability.steps if isinstance(step, RollingStep)), None)
    return targets if isinstance(first, AttackStep) else int(isinstance(first, CheckStep))


def _foresee(draft: Draft, running: AbilityRun, ability: Ability, who: Character, targets: list[Character]) -> None:
    outlooks: list[tuple[str, Outlook]] = []
    with suppress(TooManyWays):
        for each in targets:
            if not draft.seat or has_open_numbers(each):
                outlooks.append((each.name, outlook(running.casting, ability.steps, who, each)))
    no_roll = Contest.of(who, ability.name, Breakdown(), Breakdown(), ExtraDice.ONCE, None)
    first = outlooks[0][1].first_roll if outlooks else None
    draft.prospects = [Prospect(first or no_roll, Sight.ALL, outlooks=tuple(outlooks))]
