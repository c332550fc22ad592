"""Asking `best` what to do in the present slot of a real fight."""

from collections.abc import Container

from soterion import limits
from soterion.play.simulator.building.build import Built, build, taking_part, with_all_placed
from soterion.play.simulator.building.kits import Kits
from soterion.play.simulator.building.starts import Cast, list_borne
from soterion.play.simulator.codes import ACTION_SLOT, BEST, LOOSE_SLOT, NONE, PASS
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route
from soterion.play.simulator.kernel.sides import weigh_sides
from soterion.play.simulator.kernel.slots import choose
from soterion.play.simulator.kernel.stages.setting_up import set_up
from soterion.play.simulator.kernel.tactics import best_free_ability
from soterion.play.simulator.orders import Fields, Order, action_fields, list_steps, read_order
from soterion.play.simulator.passes import explain_pass
from soterion.play.state.fight import Slot
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset


def choose_order(built: Built, slot: Slot) -> Order:
    """Return what `best` does in a slot, once any abilities that take none have been used."""
    arena, record = built.arena, built.arena.slots[built.slots.index(slot)]
    who = arena.fighters[record.fighter]
    plain = arena.kits[who.kit].loose if record.kind == LOOSE_SLOT else record.move
    if arena.side_count > 2:
        weigh_sides(arena, who.side)
    return Order(PASS) if plain == NONE else read_order(arena, who.place, choose(arena, who, record, plain))


def is_a_run(built: Built, actor: int, goal: int) -> bool:
    """Return whether going to a goal uses up the slot."""
    arena, who = built.arena, built.arena.fighters[actor]
    return goal != NONE and int(who.moved + feet_of(arena, find_own_route(arena, who, goal))) > who.walk


class Planner:
    """Plans one slot after another. It keeps its arena for as long as that has numbers for all that changes."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._built: Built | None = None
        self._asked = self._table = Table()

    def plan_free_ability(self, table: Table, slot: Slot, used: Container[str]) -> Fields | None:
        """Return the use of an ability that takes no slot and is not among those `used`, if one is worth it."""
        built = self._follow(table)
        arena, record = built.arena, built.arena.slots[built.slots.index(slot)]
        who = arena.fighters[record.fighter]
        free = arena.kits[who.kit].free
        if arena.side_count > 2:
            weigh_sides(arena, who.side)
        for at in range(free.first, free.last if record.kind == ACTION_SLOT else 0):
            known = built.labels[at].known
            if known and known.ability.id not in used and best_free_ability(arena, who, at):
                return action_fields(built, table, who.place, Order(at, arena.target, aim=arena.aim))
        return None

    def plan_slot(self, table: Table, slot: Slot) -> list[Fields]:
        """Return the actions that use up a slot: any moves and doors, and then what is done."""
        built = self._follow(table)
        actor, order = built.cast.places[slot.actor], choose_order(built, slot)
        steps = list_steps(built, table, actor, order.goal) if order.goal != NONE else []
        return steps if is_a_run(built, actor, order.goal) else [*steps, action_fields(built, table, actor, order)]

    def explain_pass(self, slot: Slot) -> str:
        """Return why the slot that was just planned ends in a pass, or "" if it is only an extra attack."""
        assert self._built
        arena = self._built.arena
        record = arena.slots[self._built.slots.index(slot)]
        return explain_pass(arena, arena.fighters[record.fighter]) if record.kind == ACTION_SLOT else ""

    def _follow(self, table: Table) -> Built:
        if not self._built or table is not self._asked:
            # The hidden are left out, since a choice could reveal them.
            fighters = tuple(each for each in taking_part(table) if not each.hidden)
            placed = with_all_placed(table, fighters, self.rules)
            if not (self._built and self._update(self._built, placed, fighters)):
                self._built = build(placed, self.rules, Cast(fighters, {who.side: BEST for who in fighters}))
            self._asked, self._table = table, placed
        return self._built

    def _update(self, built: Built, table: Table, fighters: tuple[Character, ...]) -> bool:
        """Bring the arena up to date, or return False if it has to be built again."""
        arena, old = built.arena, self._table
        if not (table.fight and old.fight) or [who.id for who in fighters] != list(built.cast.places):
            return False
        states, old_states = ({each.actor: each for each in it.fighters} for it in (table.fight, old.fight))
        tokens, old_tokens = (it.map.tokens if it.map else {} for it in (table, old))
        sheets = {who.id: who for who in old.characters}
        for at, who in enumerate(fighters):
            was, state = sheets[who.id], states[who.id]
            if who is was and state is old_states[who.id] and tokens.get(who.id) is old_tokens.get(who.id):
                continue
            borne, kits, kit = list_borne(who, built.starts.parts), built.starts.kits[at], arena.starts[at].kit
            if who is not was and _list_arms(who, kits) != _list_arms(was, kits):
                # With no map, moves are weighed beforehand for the weapons in hand.
                kit = _find_kit(who, kits) if arena.mapped else NONE
            if kit == NONE or (who is not was and any(it.effect == NONE for it in borne)):
                return False
            arena.start_conditions[at * limits.CONDITIONS : (at + 1) * limits.CONDITIONS] = borne
            arena.starts[at], arena.fighters[at].changed = built.starts.read(table, who, state, acted=False), True
            arena.starts[at].kit = kit
        if table.map and built.survey:
            arena.start_opened = sum(built.survey.door_bits.get(key, 0) for key in table.map.open_doors)
        arena.starts_bleeding = any(who.core < 0 for who in arena.starts)
        set_up(arena, 1)
        return True


def _find_kit(who: Character, kits: Kits) -> int:
    """Return the kit that the forecast would go on with after a change of weapons, or NONE if there is none."""
    arms = _list_arms(who, kits)
    return next((kit for kit, sheet in enumerate(kits.sheets, kits.first) if _list_arms(sheet, kits) == arms), NONE)


def _list_arms(who: Character, kits: Kits) -> list[object]:
    """Return what a kit depends on. Potions and arrows are left out, since the arena counts them."""
    counted = {name for _, names in kits.supplies if isinstance(names, frozenset) for name in names}
    gear = ((each.name, each.lit) for each in who.gear if each.lit or each.name not in counted)
    return [*((each.name, each.place) for each in who.weapons), *gear]
