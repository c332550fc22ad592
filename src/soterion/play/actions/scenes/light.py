"""Making the place where the party is bright, dim or dark (G10)."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action, Menu
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.play.views.light import get_ambient_light
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light


class SetLight(Action):
    """Say how well the map in play is lit, away from any torch. With no map, say it of the scene."""

    do: Literal["set-light"] = "set-light"
    light: Light

    label = "Set the light"
    menu = Menu.SCENE

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        return {"light": [Light.DARK if get_ambient_light(table) is Light.BRIGHT else Light.BRIGHT]}

    def play(self, draft: Draft) -> None:
        table, scenes = draft.table, draft.table.scenes
        if get_ambient_light(table) is self.light:
            raise Refusal(f"It is already {self.light} here")
        if table.map:
            draft.put_map(table.map.but(light=self.light))
        elif scenes.present:
            draft.change(scenes=scenes.with_scene(scenes.present.but(light=self.light)))
        else:
            draft.change(scenes=scenes.but(light=self.light))
        draft.say(f"It is now {self.light} here")
