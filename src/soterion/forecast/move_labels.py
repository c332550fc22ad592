"""The words for an advised choice, such as "Attack Orc 2" or "Run 60 ft toward Orc 2"."""

from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.simulator import codes
from soterion.play.simulator.arena import Fighter
from soterion.play.simulator.building.build import Built
from soterion.play.simulator.kernel.ground.places import feet_between
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route, find_route
from soterion.play.simulator.kernel.targets import mark_targets
from soterion.play.simulator.orders import Order
from soterion.play.simulator.planner import is_a_run

_WORDS = {
    "attack": "Attack",
    "check": "Climb out",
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
_BESIDE = 10  # feet


def label_action(built: Built, actor: int, order: Order, action: Action, usual: int) -> str:
    """Name an order's move and its targets. An attack names its weapon unless it is the slot's `usual` move."""
    label, move, cast = built.labels[order.move], built.arena.moves[order.move], built.cast.fighters
    weapon = None if label.weapon is None or label.weapon == codes.NONE else cast[actor].weapons[label.weapon].name
    if not move.aimed or move.kind == codes.LOOSE:
        return " ".join(filter(None, (_WORDS[label.do], weapon)))
    whom = listed(dict.fromkeys(getattr(action, "targets", ()) or [cast[order.target].name]))
    if label.known and getattr(action, "at", None):
        return f"{label.known.ability.name} on {_list_caught(built, actor, order) or whom}"
    if label.known:
        return label.known.ability.name + (f" on {whom}" if whom != cast[actor].name else "")
    if label.thrown:
        return f"Throw {weapon} at {whom}"
    if label.do == "attack" and order.move != usual:
        return f"Attack {whom} " + (f"with {weapon}" if weapon else "unarmed")
    return f"{_WORDS[label.do]} {whom}"


def _list_caught(built: Built, actor: int, order: Order) -> str:
    arena, who = built.arena, built.arena.fighters[actor]
    here, who.at, arena.aim = who.at, who.at if order.goal == codes.NONE else order.goal, order.aim
    mark_targets(arena, who, arena.moves[order.move], arena.fighters[order.target])
    who.at = here
    return listed(built.cast.fighters[mark.fighter].name for mark in arena.marks[: arena.marked])


def label_walk(built: Built, actor: int, order: Order, then: str = "") -> str:
    """Say how far an order's walk or run goes, and what for. `then` is what is done at its end, if that is known."""
    arena, who = built.arena, built.arena.fighters[actor]
    verb = "Run" if is_a_run(built, actor, order.goal) else "Walk"
    going = f"{verb} {max(1, round(feet_of(arena, find_own_route(arena, who, order.goal))))} ft"
    return f"{going}, then {then}" if then else f"{going} {_describe_heading(built, who, order)}".strip()


def _describe_heading(built: Built, who: Fighter, order: Order) -> str:
    arena, cast = built.arena, built.cast.fighters

    def is_nearer(other: Fighter) -> bool:
        now = feet_of(arena, find_own_route(arena, who, other.at))
        return feet_of(arena, find_route(arena, order.goal, other.at)) < now

    target, others = arena.fighters[order.target], [each for each in arena.fighters if each.up and each is not who]
    if order.target != codes.NONE and target is not who and is_nearer(target):
        return f"toward {cast[target.place].name}"
    for friend in (each for each in others if each.side == who.side):
        if feet_between(friend.at, order.goal) <= _BESIDE and is_nearer(friend):
            return f"to join {cast[friend.place].name}"
    foes = (each for each in others if each.side != who.side)
    nearest = min(foes, key=lambda each: feet_between(each.at, who.at), default=None)
    return f"{'toward' if is_nearer(nearest) else 'away from'} {cast[nearest.place].name}" if nearest else ""
