"""Adding, replacing and removing a table's content packs."""

from typing import Literal

from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.rulings import change_rulings
from soterion.play.draft.draft import Draft, players_if
from soterion.play.state.packs import UsedPack
from soterion.rules.schema.fields import Name
from soterion.rules.schema.ruling_words import differing


class PutPack(Action):
    """Add a pack, or replace the one with its name."""

    do: Literal["put-pack"] = "put-pack"
    pack: UsedPack
    unchanged: tuple[str, ...] = ()
    """The rulings that have the same value in this pack as in the one that it replaces."""
    on_top: bool = False
    edit: str = ""
    """What was done to it in the editor. Players are told nothing of such a change."""

    internal = True
    prepares = True

    def play(self, draft: Draft) -> None:
        was, name = draft.table.rulings, self.pack.name
        before, own = draft.table.packs.lifted(was)
        laid = before.with_pack(self.pack, self.unchanged)
        if self.on_top:
            laid = laid.but(used=tuple(sorted(laid.used, key=lambda each: each.name == name)))
        packs, rulings = laid.over(own)
        overrides = [each.subject for each in differing(was, rulings) if each.id in self.pack.rulings]
        noun = "rulings" if len(overrides) > 1 else "ruling"
        more = f". It overrides the {noun} on {listed(overrides)}" if overrides else ""
        done = self.edit or f"Pack {'replaced' if before.named(name) else 'added'}: {name}"
        draft.say(done + more, audience=players_if(not self.edit))
        draft.change(packs=packs)
        change_rulings(draft, rulings)


class RemovePack(Action):
    """Remove a pack. The rulings that it overrode come back."""

    do: Literal["remove-pack"] = "remove-pack"
    name: Name

    internal = True

    def play(self, draft: Draft) -> None:
        before, own = draft.table.packs.lifted(draft.table.rulings)
        if not (pack := before.named(self.name)):
            raise Refusal(f"This table has no pack called {self.name}")
        packs, rulings = before.without(pack).over(own)
        draft.say(f"Pack removed: {pack.name}")
        draft.change(packs=packs)
        change_rulings(draft, rulings)
