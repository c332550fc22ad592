"""Changing a character's portrait."""

from typing import Literal

from pydantic.json_schema import SkipJsonSchema

from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft
from soterion.rules.schema.fields import Digest
from soterion.rules.schema.lookups import Who


class SetPortrait(Action):
    """Give a character a portrait, or with no `picture` take it away."""

    do: Literal["portrait"] = "portrait"
    actor: Who
    picture: SkipJsonSchema[Digest] = ""

    preparable = True
    internal = True
    for_players = True
    while_down = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if who.portrait == self.picture:
            raise Refusal(f"{who.name} has {'that portrait already' if self.picture else 'no portrait'}")
        draft.put(who.but(portrait=self.picture))
        draft.say(f"{who.name} has {'a new portrait' if self.picture else 'no portrait now'}", who)
