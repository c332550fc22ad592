"""Changing the table's rulings."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.differences import worded
from soterion.play.draft import Draft
from soterion.rules.schema.rulings import Rulings


class SetRulings(Action):
    """Change rulings from here on. What was played under the old ones stands."""

    do: Literal["set-rulings"] = "set-rulings"
    rulings: Rulings

    def play(self, draft: Draft) -> None:
        before, after = draft.table.rulings, draft.table.rulings.changed(self.rulings)
        if after == before:
            raise Refusal("The table already plays that way")
        was = before.model_dump(mode="json")
        for name, now in after.model_dump(mode="json").items():
            if now != was[name]:
                draft.say(f"Ruling {name.replace('_', ' ')}: {worded(was[name])} → {worded(now)}")
        fight = draft.table.fight
        if fight and fight.third_attack_delay is None and after.third_attack_delay != before.third_attack_delay:
            # Moving the slots of a round that is under way would repeat or skip someone's action (F8).
            draft.change(fight=fight.but(third_attack_delay=before.third_attack_delay))
        draft.change(rulings=after)
