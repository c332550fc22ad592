"""Changing the table's rulings."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft
from soterion.rules.schema.ruling_words import differing
from soterion.rules.schema.rulings import Rulings


class SetRulings(Action):
    """Change rulings from here on. What was played under the old ones stands."""

    do: Literal["set-rulings"] = "set-rulings"
    rulings: Rulings

    has_form = False

    def play(self, draft: Draft) -> None:
        after = draft.table.rulings.changed(self.rulings)
        if not differing(draft.table.rulings, after):
            raise Refusal("The table already plays that way")
        change_rulings(draft, after)


def change_rulings(draft: Draft, after: Rulings) -> None:
    before, fight = draft.table.rulings, draft.table.fight
    for each in differing(before, after):
        draft.say(f"Ruling on {each.subject}: {each.value(before)} → {each.value(after)}")
    if fight and fight.third_attack_delay is None and after.third_attack_delay != before.third_attack_delay:
        # Moving the slots of a round that is under way would repeat or skip someone's action (F8).
        draft.change(fight=fight.but(third_attack_delay=before.third_attack_delay))
    draft.change(rulings=after)
