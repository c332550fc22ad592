"""The actions that advice compares, each with the `Order` that makes the simulator play it first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from soterion import limits
from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Refusal
from soterion.forecast.move_labels import label_action, label_walk
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.actions.combat.attack import UNARMED
from soterion.play.actions.combat.turns import Delay
from soterion.play.draft.draft import Draft
from soterion.play.effects.movement import count_feet_left, find_path_into_reach
from soterion.play.engine.choices import propose_actions
from soterion.play.engine.decide import decide, preview
from soterion.play.simulator import codes
from soterion.play.simulator.arena import Fighter
from soterion.play.simulator.building.build import Built, build, taking_part
from soterion.play.simulator.building.starts import Cast
from soterion.play.simulator.building.surveying import to_place
from soterion.play.simulator.codes import NONE, PASS
from soterion.play.simulator.kernel.ground.places import feet_between
from soterion.play.simulator.kernel.ground.walking import go_to
from soterion.play.simulator.kernel.mapped.aiming import aim_near, note_worths
from soterion.play.simulator.kernel.mapped.nearness import nearness
from soterion.play.simulator.kernel.mapped.positions import approach
from soterion.play.simulator.kernel.rolls import needed
from soterion.play.simulator.kernel.stages.setting_up import set_up
from soterion.play.simulator.kernel.targets import is_open, needs_no_help, suits
from soterion.play.simulator.kernel.worth import worth
from soterion.play.simulator.orders import Fields, Order, action_fields, list_steps, read_order
from soterion.play.simulator.planner import choose_order, is_a_run
from soterion.play.state.fight import Slot
from soterion.play.state.replay import replay
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset

_TARGETS_ON_A_MAP = 3  # for a plain attack or an ability; any other move is tried on one


@dataclass(frozen=True)
class Candidate:
    label: str
    action: Action
    built: Built = field(repr=False)
    order: Order = field(default_factory=Order)
    """Empty if `built` already includes the action's result, or if the simulator would choose the action anyway."""


def candidates(table: Table, rules: Ruleset) -> tuple[Character, list[Candidate]]:
    """Return the current fighter and its legal actions."""
    due = table.due(narrator=True)
    if not due:
        raise BadInput(
            "advice is for the fighter whose slot it is, and "
            + ("nobody can act" if table.fight else "there is no fight; start one first")
        )
    who = table[due.slot.actor]
    built = _build_simulation(table, rules, who)
    if not all(side.foes for side in built.arena.sides) or len(built.arena.sides) < 2:
        raise BadInput("the fight is already over: no two sides are standing")
    if built.arena.mapped and not table.at(who):
        raise BadInput(f"{who.name} is not on the map; place them to get advice")
    found: dict[str, Candidate] = {}
    for each in _Lister(table, rules, built, who, due.slot).list_candidates():
        if each.label not in found and _is_legal(table, rules, each.action):
            found[each.label] = each
    if _is_legal(table, rules, delay := Delay(actor=who.name)):
        later = replay(table, decide(table, delay, rules.book, SeededDice(0)))
        found["Delay"] = Candidate("Delay", delay, _build_simulation(later, rules, who))
    return who, list(found.values())


def _build_simulation(table: Table, rules: Ruleset, who: Character) -> Built:
    fighters = taking_part(table)
    return build(table, rules, Cast(fighters, {each.side: codes.BEST for each in fighters}, advised=who.id))


def _is_legal(table: Table, rules: Ruleset, action: Action) -> bool:
    try:
        preview(table, action, rules.book, odds=False)
    except (Refusal, BadInput):
        return False
    return True


def _make_action(fields: Fields) -> Action:
    return ACTIONS[fields["do"]](**fields)


class _Lister:
    def __init__(self, table: Table, rules: Ruleset, built: Built, who: Character, slot: Slot) -> None:
        self.table, self.rules, self.built, self.who, self.arena = table, rules, built, who, built.arena
        self.due, self.slot = slot, built.arena.slots[built.slots.index(slot)]
        self.fighter = built.arena.fighters[self.slot.fighter]
        self.may_move = self.slot.kind == codes.ACTION_SLOT

    def list_candidates(self) -> Iterator[Candidate]:
        """Yield each proposed move on its likeliest targets, and then the way in which `best` would begin."""
        targets = defaultdict[int, dict[int, None]](dict)
        for _, do, fields in propose_actions(self.table, self.who, self.rules, narrator=True):
            if (at := self._find_move(do, fields)) != NONE and (target := self._find_target(at, fields)):
                targets[at][target.place] = None
        found = [
            it
            for at, places in targets.items()
            for each in self._pick_targets(at, places)
            for it in self._list_ways(at, each)
        ]
        if self.arena.mapped:
            found = [it for it in found if not any(self._is_outdone(it.order, each.order) for each in found)]
        own = choose_order(self.built, self.due)
        if own.goal != NONE:
            yield from (each for each in found if each.order.goal != own.goal or each.order.move not in (NONE, PASS))
            if all((each.order.move, each.order.goal) != (own.move, own.goal) for each in found if own.move != PASS):
                yield self._start_moving(own, Order(), then=own.move != PASS and not self._aims_off_the_map(own))
            return
        yield from found
        if not self._aims_off_the_map(own):
            yield self._act(own)

    def _is_outdone(self, order: Order, other: Order) -> bool:
        """Return whether `other` attacks the same target with the first weapon, and is no worse in any way."""
        arena, who = self.arena, self.fighter
        if order.move == NONE or other.move != arena.kits[who.kit].weapons.first or order.target != other.target:
            return False
        move, first, target = arena.moves[order.move], arena.moves[other.move], arena.fighters[order.target]
        return (
            move.outclassed
            and move.melee == first.melee
            and move.damage <= first.damage
            and move.nonlethal >= first.nonlethal
            and move.roll.extra <= first.roll.extra
            and needed(arena, who, move.roll, target) >= needed(arena, who, first.roll, target)
        )

    def _aims_off_the_map(self, order: Order) -> bool:
        """Return whether an order is aimed at someone whose place on the map the simulator has only assumed."""
        aimed = self.arena.mapped and self.arena.moves[order.move].aimed
        return aimed and not self.table.at(self.built.cast.fighters[order.target])

    def _find_move(self, do: str, fields: Fields) -> int:
        kit, labels = self.arena.kits[self.fighter.kit], self.built.labels
        if do == "attack" and "weapon" not in fields and self.slot.kind != codes.LOOSE_SLOT:
            return self.slot.move
        if not self.may_move:
            return {"loose": kit.loose if self.slot.kind == codes.LOOSE_SLOT else NONE, "pass": PASS}.get(do, NONE)
        names = {at: each.name for at, each in enumerate(self.who.weapons)} | {NONE: UNARMED}
        wanted = do, fields.get("weapon"), fields.get("ability"), fields.get("thrown", False)
        own = (at for span in (kit.options, kit.free, kit.others) for at in range(span.first, span.last))
        for at in (*own, kit.first_aid, codes.ESCAPE, codes.KEEP_GRIP, PASS):
            it = labels[at]
            alike = (
                it.do,
                None if it.weapon is None else names[it.weapon],
                it.known and it.known.ability.id,
                it.thrown,
            )
            if alike == wanted and is_open(self.arena, self.fighter, self.arena.moves[at]):
                return at
        return NONE

    def _find_target(self, at: int, fields: Fields) -> Fighter | None:
        move, cast = self.arena.moves[at], self.built.cast
        if not move.aimed or move.kind == codes.LOOSE:
            return self.arena.fighters[self.fighter.aim] if move.kind == codes.LOOSE else self.fighter
        name = fields.get("target") or next(iter(fields.get("targets", ())), self.who.name)
        for who, each in zip(cast.fighters, self.arena.fighters, strict=True):
            place = self.table.at(who)
            meant = place == fields["at"] if "at" in fields else who.name == name
            if meant and (place or not self.arena.mapped) and suits(self.arena, self.fighter, move, each):
                return None if each.health == each.pool and needs_no_help(move, each) else each
        return None

    def _pick_targets(self, at: int, places: dict[int, None]) -> list[Fighter]:
        """Return the targets worth trying: the most promising on a map, or with no map the worst hurt."""
        arena, who, move = self.arena, self.fighter, self.arena.moves[at]

        def rate(each: Fighter) -> float:
            if not (arena.mapped and move.aimed):
                return -each.health / each.pool
            arena.aim = each.at if nearness(arena, who, move, each, False) else NONE
            value = 1.0 if move.kind == codes.FIRST_AID else worth(arena, who, at, each)
            return nearness(arena, who, move, each, self.may_move) * (abs(value) + 0.001)

        main = at == self.slot.move or move.kind in (codes.USE, codes.FIRST_AID)
        most = (_TARGETS_ON_A_MAP if main else 1) if arena.mapped else limits.ADVICE_TARGETS
        likeliest = sorted((arena.fighters[place] for place in places), key=rate, reverse=True)[:most]
        return sorted(likeliest, key=lambda each: each.place)

    def _list_ways(self, at: int, target: Fighter) -> Iterator[Candidate]:
        """Yield the move if its target is in reach, or else the walk or run that leads to it."""
        arena, who, move = self.arena, self.fighter, self.arena.moves[at]
        arena.target, arena.goal, arena.aim = target.place, NONE, NONE
        made = approach(arena, who, at) if arena.mapped and self.may_move else at
        order = read_order(arena, who.place, made)
        if order.goal == NONE and made == at:
            if arena.mapped and move.area != codes.NO_AREA:
                note_worths(arena, who, move)
                aim_near(arena, who, move, target)
            yield self._act(order._replace(aim=arena.aim))
        elif made == at and (walking := self._act_after_walking(order)):
            yield walking
        elif order.goal != NONE and (at == self.slot.move or not (move.hostile and move.aimed) or made == at):
            forced = PASS if is_a_run(self.built, who.place, order.goal) else NONE
            # A way through a door takes several actions, and only the first could be advised.
            if len(list_steps(self.built, self.table, who.place, order.goal)) == 1:
                sequel = self._foresee(order.goal) if forced == NONE else None
                yield self._start_moving(sequel or order, Order(forced, goal=order.goal), then=sequel is not None)

    def _foresee(self, goal: int) -> Order | None:
        """Return what `best` would do after a walk, if it would do it from there."""
        go_to(self.arena, self.fighter, goal)
        order = choose_order(self.built, self.due)
        set_up(self.arena, 1)
        stays = order.goal == NONE and order.move != PASS and not self._aims_off_the_map(order)
        return order._replace(goal=goal) if stays else None

    def _act(self, order: Order, **more: bool) -> Candidate:
        action = _make_action(action_fields(self.built, self.table, self.fighter.place, order) | more)
        label = label_action(self.built, self.fighter.place, order, action, self.slot.move)
        return Candidate(label, action, self.built, order)

    def _act_after_walking(self, order: Order) -> Candidate | None:
        """Return an action that walks into reach by itself, if the move has one. The engine picks its square."""
        move, target = self.arena.moves[order.move], self.built.cast.fighters[order.target]
        if not ((move.kind == codes.ATTACK and move.melee) or move.kind in (codes.DISARM, codes.FIRST_AID)):
            return None
        draft = Draft(self.table, self.rules.book, None, seat=None, force=False)
        path = find_path_into_reach(
            draft, self.who, target, move.reach, count_feet_left(draft, self.who, self.fighter.walk)
        )
        return self._act(order._replace(goal=to_place(path[-1])), approach=True) if path else None

    def _start_moving(self, order: Order, forced: Order, *, then: bool = False) -> Candidate:
        """Return the first step of an order that begins with a walk or a run. With `then`, name what follows."""
        who = self.fighter
        first, *rest = list_steps(self.built, self.table, who.place, order.goal)
        label = label_walk(self.built, who.place, order, self._act(order).label if then else "")
        if rest and feet_between(who.at, to_place(first["path"][-1])) < 1:
            first, label = rest[0], f"Open the door and {label[0].lower()}{label[1:]}"
        elif rest:
            label = f"Go to the door, to {label[0].lower()}{label[1:]}"
        return Candidate(label, _make_action(first), self.built, forced)
