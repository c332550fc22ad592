"""Generating a dungeon."""

from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import Field

from soterion import limits
from soterion.play.actions.base import Action
from soterion.play.actions.maps.edit import AddMap, show_map
from soterion.play.draft.draft import Draft, Readers
from soterion.play.map.dungeons import LEAST_ROOMS, generate_dungeon
from soterion.play.map.placing import place_with_sides
from soterion.rules.schema.fields import Name, Whole


class GenerateMap(Action):
    """Add a dark dungeon under fog, with locks, secret doors, traps and chests. The party starts in its first room."""

    do: Literal["generate-map"] = "generate-map"
    name: Name = "Dungeon"
    """If the name is taken, a number is added to it."""
    seed: Annotated[int, Field(gt=-(10**15), lt=10**15), Whole] | None = None
    """The same seed and number of rooms give the same dungeon. By default, the table chooses one."""
    rooms: Annotated[int, Field(ge=LEAST_ROOMS, le=limits.ROOMS), Whole] = 10
    show: bool = False
    """Bring it into play at once."""

    has_form = False
    prepares = True

    def _choose_seed(self, draft: Draft) -> int:
        return int(sha256(f"dungeon {draft.salt}".encode()).hexdigest(), 16) % 10**9 if self.seed is None else self.seed

    def request(self, draft: Draft) -> dict[str, Any]:
        return super().request(draft) | {"seed": self._choose_seed(draft)}

    def play(self, draft: Draft) -> None:
        fields = generate_dungeon(seed := self._choose_seed(draft), self.rooms)
        del fields["rooms"]
        AddMap.model_validate(fields | {"name": self.name, "show": False}, context=draft.book).play(draft)
        party = [who for who in draft.table.party if not (who.hidden or who.state.away)]
        draft.put_map(new := place_with_sides(draft.table.other_maps[-1], party, draft.table, draft.rules))
        draft.say(f"It has {self.rooms} rooms, from the seed {seed}", audience=Readers.NARRATOR, seed=seed)
        if self.show:
            show_map(draft, new)
