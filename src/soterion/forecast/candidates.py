"""The legal actions that advice chooses among: each of the simulator's moves on each target."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from soterion import limits
from soterion.dice.sources import SeededDice
from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.actions.combat.play_foes import plan_approach
from soterion.play.actions.combat.turns import Delay
from soterion.play.actions.maps.move import MoveTo
from soterion.play.draft.draft import Draft
from soterion.play.engine.decide import decide, preview
from soterion.play.simulator import codes
from soterion.play.simulator.arena import Fighter
from soterion.play.simulator.building import Built, Cast, build, taking_part
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.kernel.ground import feet_to_go
from soterion.play.simulator.kernel.targets import is_open, mark_targets, suits
from soterion.play.simulator.kernel.wounds import is_dying
from soterion.play.simulator.orders import action_fields
from soterion.play.simulator.records import Move
from soterion.play.state.replay import replay
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset

_ON_NOBODY = (codes.PASS, codes.ESCAPE, codes.KEEP_GRIP, codes.LAY_OUT, codes.ARM)
_WORDS = {
    "attack": "Attack",
    "critical-shot": "Critical Shot at",
    "disarm": "Disarm",
    "draw": "Draw",
    "escape": "Escape",
    "first-aid": "First Aid for",
    "keep-grip": "Keep the grip",
    "lay-out-arrows": "Lay out arrows",
    "loose": "Loose",
    "pass": "Pass",
    "pick-up": "Pick up",
    "rapid-shot": "Rapid Shot at",
    "spin-attack": "Spin Attack on",
    "wrestle": "Wrestle",
}


@dataclass(frozen=True)
class Candidate:
    label: str
    action: Action
    built: Built = field(repr=False)
    move: int = NONE
    target: int = NONE
    """With no move, it has already been played on the table that was built."""


def candidates(table: Table, rules: Ruleset) -> tuple[Character, list[Candidate]]:
    """Return the current fighter and its legal actions."""
    due = table.due(narrator=True)
    if not due:
        raise BadInput(
            "advice is for the fighter whose slot it is, and "
            + ("nobody can act" if table.fight else "there is no fight; start one first")
        )
    who = table[due.slot.actor]
    built = _built(table, rules, who)
    if not all(side.foes for side in built.arena.sides) or len(built.arena.sides) < 2:
        raise BadInput("the fight is already over: no two sides are standing")
    found: dict[str, Candidate] = {}
    for each in _Lister(table, rules, built, who, built.slots.index(due.slot)).candidates():
        if each.label not in found and _is_legal(table, rules, each.action):
            found[each.label] = each
    if _is_legal(table, rules, delay := Delay(actor=who.name)):
        later = replay(table, decide(table, delay, rules.book, SeededDice(0)))
        found["Delay"] = Candidate("Delay", delay, _built(later, rules, who))
    return who, list(found.values())


def _built(table: Table, rules: Ruleset, who: Character) -> Built:
    fighters = taking_part(table)
    return build(table, rules, Cast(fighters, {each.side: codes.BEST for each in fighters}, advised=who.id))


def _is_legal(table: Table, rules: Ruleset, action: Action) -> bool:
    try:
        preview(table, action, rules.book, odds=False)
    except (Refusal, BadInput):
        return False
    return True


class _Lister:
    def __init__(self, table: Table, rules: Ruleset, built: Built, who: Character, slot: int) -> None:
        self.table, self.rules, self.built, self.who, self.arena = table, rules, built, who, built.arena
        self.slot = built.arena.slots[slot]
        self.fighter = built.arena.fighters[self.slot.fighter]

    def _moves(self) -> list[int]:
        kit = self.arena.kits[self.fighter.kit]
        if self.slot.kind != codes.ACTION_SLOT:
            return [kit.loose if self.slot.kind == codes.LOOSE_SLOT else self.slot.move, codes.PASS]
        spans = (range(span.first, span.last) for span in (kit.options, kit.free, kit.others))
        own = [at for span in spans for at in span if is_open(self.arena, self.fighter, self.arena.moves[at])]
        return [*own, kit.first_aid, codes.ESCAPE, codes.KEEP_GRIP, codes.PASS]

    def _targets(self, move: Move) -> list[Fighter]:
        arena, who = self.arena, self.fighter
        if move.kind in _ON_NOBODY or move.kind == codes.LOOSE:
            return [arena.fighters[who.aim] if move.kind == codes.LOOSE else who]
        suited = [each for each in arena.fighters if suits(arena, who, move, each)]
        suited = [each for each in suited if move.kind != codes.FIRST_AID or is_dying(each)]
        # In a crowd, the nearest and then the worst hurt.
        likeliest = sorted(suited, key=lambda each: (feet_to_go(arena, who, move, each), each.health / each.pool))
        return sorted(likeliest[: limits.ADVICE_TARGETS], key=lambda each: each.place)

    def candidates(self) -> Iterator[Candidate]:
        for at in self._moves():
            move = self.arena.moves[at] if at != NONE else None
            for target in self._targets(move) if move else ():
                yield from self._ways(at, target)

    def _ways(self, at: int, target: Fighter) -> Iterator[Candidate]:
        """Yield the move, or a move towards the target if that is more than a walk away."""
        fields = action_fields(self.built, self.table, self.fighter.place, at, target.place)
        kind, move, foe = ACTIONS[fields.pop("do")], self.arena.moves[at], self.built.cast.fighters[target.place]
        far = move.kind not in _ON_NOBODY and feet_to_go(self.arena, self.fighter, move, target)
        fields |= {"approach": True} if far and "approach" in kind.model_fields else {}
        action = kind(**fields)
        if not far or _is_legal(self.table, self.rules, action):
            yield Candidate(self._label(at, action, foe), action, self.built, at, target.place)
        elif at == self.slot.move and self.slot.kind == codes.ACTION_SLOT:
            draft = Draft(self.table, self.rules.book, None, seat=None, force=False)
            if path := plan_approach(draft, self.who, foe):
                closing = MoveTo(actor=self.who.name, path=path)
                yield Candidate(f"Close with {foe.name}", closing, self.built, at, target.place)

    def _label(self, at: int, action: Action, target: Character) -> str:
        label, move = self.built.labels[at], self.arena.moves[at]
        weapon = None if label.weapon in (None, NONE) else self.who.weapons[label.weapon or 0].name
        whom = listed(dict.fromkeys(getattr(action, "targets", ()) or [target.name]))
        if label.known and getattr(action, "at", None):
            mark_targets(self.arena, self.fighter, move, self.arena.fighters[self.built.cast.fighters.index(target)])
            caught = (self.built.cast.fighters[mark.fighter] for mark in self.arena.marks[: self.arena.marked])
            others = listed(each.name for each in caught if each is not target)
            return f"{label.known.ability.name} at {whom}" + (f", catching {others}" if others else "")
        if label.known:
            return label.known.ability.name + (f" on {whom}" if whom != self.who.name else "")
        if move.kind in _ON_NOBODY or move.kind == codes.LOOSE:
            return " ".join(filter(None, (_WORDS[label.do], weapon)))
        if label.thrown:
            return f"Throw {weapon} at {whom}"
        unusual = label.do == "attack" and at != self.slot.move
        return f"{_WORDS[label.do]} {whom}" + (f" with {weapon}" if weapon else " unarmed") * unusual
