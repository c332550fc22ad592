"""Making up a place at the table, with someone in it."""

from typing import Any, Literal

from soterion.errors import BadInput
from soterion.play.actions.base import Action
from soterion.play.actions.characters.presence import Join
from soterion.play.actions.scenes.edit import AddScene, OpenScene
from soterion.play.draft.draft import Draft
from soterion.rules.characters.roster import Recruit
from soterion.rules.schema.enums import Attitude
from soterion.rules.schema.fields import Name, Text, located
from soterion.rules.schema.lookups import Several, ShopId


class Improvise(Action):
    """Add a scene and open it, with a person or a shop in it."""

    do: Literal["improvise"] = "improvise"
    name: Name
    """The place's. One that is taken gets a number."""
    read_aloud: Text = ""
    person: Name | None = None
    """A new bystander."""
    description: Text = ""
    """What players read about the person."""
    attitude: Attitude | None = None
    shop: ShopId | None = None
    """The kind of ready-made shop that the person keeps."""
    bring: Several = ()
    """Those outside the party who come along."""

    has_form = False
    indexed = True

    def play(self, draft: Draft) -> None:
        if self.shop and not self.person:
            raise BadInput("person: is missing, and a shop needs someone to keep it")
        start = len(draft.told)
        AddScene(name=self.name, read_aloud=self.read_aloud).play(draft)
        del draft.told[start:]  # that it opens says as much
        OpenScene(scene=draft.table.scenes.listed[-1].id, bring=self.bring).play(draft)
        if self.person:
            fields: dict[str, Any] = {"name": self.person, "bystander": True, "merchant": self.shop}
            fields |= {"description": self.description, "attitude": self.attitude}
            Join(characters=(located(lambda: Recruit.model_validate(fields, context=draft.book)),)).play(draft)
