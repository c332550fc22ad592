"""Playing the slots of the Narrator's fighters automatically."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from soterion.errors import Refusal, RuleRefusal
from soterion.play.actions.base import DECLARED, Action
from soterion.play.actions.combat.turns import Pass, require_fight
from soterion.play.actions.maps.move import PlaceOnMap
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.fog import settle_and_look
from soterion.play.state.events import Said
from soterion.play.state.fight import Due
from soterion.play.views.log import find_audience
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act, is_awake

if TYPE_CHECKING:
    from soterion.play.simulator.planner import Planner

_HEADING = "The foes act"


class PlayFoes(Action):
    """Play the Narrator's fighters up to the next player's slot, as the forecast expects them to play."""

    do: Literal["play-foes"] = "play-foes"

    has_form = False

    def play(self, draft: Draft) -> None:
        from soterion.play.simulator.planner import Planner  # slow to load, and seldom wanted

        first_round, due = require_fight(draft).round, _find_foes_slot(draft)
        if not due:
            raise Refusal("It is not the slot of a foe who is in the open and has someone to fight")
        planner, used = Planner(draft.rules), defaultdict[Due, set[str]](set)
        # A whole round at most, since the Narrator's sides may have only each other to fight.
        while due and require_fight(draft).round <= first_round + 1:
            before, who = draft.table, draft.table[due.slot.actor]
            if not before.at(who) and any(map(before.at, _list_enemies(draft, who))):
                _bring_onto_the_map(draft, who)
            _play_slot(draft, planner, due, used[due])
            settle_and_look(draft, before)
            draft.due = draft.opening = None
            due = _find_foes_slot(draft)
        # The heading alone would tell that foes out of sight had acted.
        draft.told.insert(0, Said(_HEADING, None if find_audience(draft.told) == () else _HEADING, heading=True))


def _list_enemies(draft: Draft, who: Character) -> Iterator[Character]:
    """Yield the standing enemies in the fight."""
    others = (each for each in draft.table.characters if each.side != who.side and not (each.hidden or each.state.away))
    return (each for each in others if is_awake(each, draft.rules) and draft.fighter(each))


def _find_foes_slot(draft: Draft) -> Due | None:
    """Return the slot that is due, if it is a foe's. A hidden foe is left, as the Narrator decides when it appears."""
    due = draft.table.due(narrator=True)
    who = draft.table[due.slot.actor] if due else None
    return due if who and not (who.in_party or who.hidden) and any(_list_enemies(draft, who)) else None


def _bring_onto_the_map(draft: Draft, who: Character) -> None:
    draft.caution(False, f"{who.name} is not on the map; place them first, or they are put beside their own side")
    PlaceOnMap(target=who.id).play(draft)


def _play_slot(draft: Draft, planner: "Planner", due: Due, used: set[str]) -> None:
    """Use one ability that takes no slot and is not yet `used`, or else use up the slot."""
    if free := planner.plan_free_ability(draft.table, due.slot, used):
        used.add(free["ability"])
        _try_action(draft, free)
        return
    for fields in planner.plan_slot(draft.table, due.slot):
        if fields["do"] == "pass" and (reason := planner.explain_pass(due.slot)):
            who = draft.table[due.slot.actor]
            draft.say(f"{who.name} {reason}", who, audience=Readers.NARRATOR)
        if not _try_action(draft, fields) or draft.due:
            break
    # A trap may have stopped it short, or felled it.
    if not draft.due and can_act(draft.table[due.slot.actor], draft.rules):
        Pass(actor=due.slot.actor).play(draft)


def _try_action(draft: Draft, fields: dict[str, Any]) -> bool:
    """Play an action if the rules allow it. They refuse before any die is rolled, so a refusal leaves no trace."""
    table, told, force, draft.force = draft.table, len(draft.told), draft.force, False
    try:
        DECLARED[fields["do"]](**fields).play(draft)
    except RuleRefusal:
        draft.table, draft.due = table, None
        del draft.told[told:]
        return False
    finally:
        draft.force = force
    return True
