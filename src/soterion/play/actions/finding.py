"""Finding the characters and goods that an action names."""

from collections.abc import Iterable
from typing import TypeVar

from soterion.errors import BadInput, Refusal
from soterion.play.draft.draft import Draft
from soterion.play.state.ids import is_id
from soterion.rules.characters.character import Character
from soterion.rules.equipment.inventory import Goods

G = TypeVar("G", bound=Goods)


def find_other(draft: Draft, who: Character, name: str, field: str = "target") -> Character:
    """Find the target of something that `who` cannot do to themselves."""
    target = draft.who(name, field)
    if target.id == who.id:
        raise Refusal(f"{who.name} cannot do that to themselves; name another target")
    draft.require(not target.state.away, f"{target.name} has left the scene; name another target")
    return target


def find_several(draft: Draft, names: tuple[str, ...], field: str) -> list[Character]:
    found = [draft.who(name, field) for name in names]
    if len({who.id for who in found}) < len(found):
        raise BadInput(f"{field}: names someone twice")
    return found


def find_targets(draft: Draft, target: str | None, targets: tuple[str, ...]) -> list[Character]:
    if not (target or targets):
        raise BadInput("target: is missing")
    return find_several(draft, (target, *targets) if target else targets, "targets" if targets else "target")


def find_goods_by_id(who: Character, goods: Iterable[G], typed: str) -> G | None:
    """Find the goods whose id is `typed`. Return None if it is a name and not an id."""
    found = next((each for each in goods if each.id == typed), None)
    if not found and is_id(typed):
        raise Refusal(f"{who.name} no longer has that, or not in that place")
    return found
