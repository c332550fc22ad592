"""Notes and plain dice rolls in the log, for everyone or as a whisper."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from soterion.dice.notation import parse
from soterion.errors import BadInput, Forbidden
from soterion.names import listed
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.finding import find_several
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.amounts import roll_plain
from soterion.play.text.narrator_parts import find_hidden, for_players
from soterion.rules.characters.character import Character
from soterion.rules.schema.fields import Line, Text
from soterion.rules.schema.lookups import Several, Who


def _check_notation(notation: str) -> str:
    parse(notation)
    return notation


class _Aloud(Action):
    """The base of chat actions, which need no slot and change nothing but the log."""

    actor: Who | None = None
    """Who says or rolls it."""
    to: Annotated[Several | None, Offered("Only for", among="the party")] = None
    """Makes it a whisper, of which only its writer, these players and the Narrator learn."""

    for_players = True
    while_down = True

    def permit(self, draft: Draft) -> None:
        Action.permit(self.but(actor=self.actor or draft.seat), draft)

    def _find_speaker(self, draft: Draft) -> Character | None:
        name = self.actor or draft.seat
        return draft.who(name) if name else None

    def _name_hearers(self, draft: Draft) -> str:
        """Return the names of those who hear a whisper, or "" if the Narrator whispers to nobody."""
        if self.to:
            return listed(who.name for who in find_several(draft, self.to, "to"))
        return "the Narrator" if self._find_speaker(draft) else ""

    def _log(self, draft: Draft, text: str, **facts: Any) -> None:
        speakers = [who] if (who := self._find_speaker(draft)) else []
        if self.to is None:
            draft.say(text, *speakers, **facts)
            return
        named = [*speakers, *find_several(draft, self.to, "to")]
        seats = tuple(dict.fromkeys(who.id for who in named if who.in_party))
        for who in (who for who in named if who.hidden):
            draft.require(set(seats) <= {who.id}, f"{who.name} is hidden, and this would tell a player of it")
        draft.say(text, audience=seats, **facts)


class Note(_Aloud):
    """Write a line in the log."""

    do: Literal["note"] = "note"
    text: Annotated[Text, Field(min_length=1)]
    secret: bool = False
    """For the Narrator's eyes only."""

    menu = Menu.SCENE

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.secret:
            raise Forbidden("Only the Narrator writes secret notes")

    def play(self, draft: Draft) -> None:
        if not self.text.strip():
            raise BadInput("text: is blank")
        if self.secret and self.to:
            raise BadInput("A secret note is for the Narrator alone, so it cannot be whispered to players")
        who, hearers = self._find_speaker(draft), self._name_hearers(draft)
        opening = f"{who.name}: " if who else ""
        text = self.text if draft.seat or not find_hidden(self.text) else for_players(self.text)
        if self.secret or not text:
            draft.say(opening + self.text, audience=Readers.NARRATOR)
            return
        if self.to is not None and hearers:
            self._log(draft, f"{who.name if who else 'The Narrator'} whispers to {hearers}: {text}")
        elif who and not who.in_party:
            self._log(draft, opening + text, speaker=who.name)
        else:
            self._log(draft, opening + text)
        if text != self.text:
            draft.say(f"In full: {self.text}", audience=Readers.NARRATOR)


class RollDice(_Aloud):
    """Roll plain dice, such as 2d8+3. They earn no extra dice, and use no slot."""

    do: Literal["roll"] = "roll"
    notation: Annotated[Line, AfterValidator(_check_notation), Offered("What to roll")]

    label = "Roll dice"
    menu = Menu.SCENE

    @property
    def largest_die(self) -> int:
        return parse(self.notation).largest_die

    def play(self, draft: Draft) -> None:
        who, notation, hearers = self._find_speaker(draft), parse(self.notation), self._name_hearers(draft)
        rolled, words = roll_plain(draft, notation, who, "the roll")
        how = "" if self.to is None else f", seen only by {hearers}," if self.to else " secretly"
        text = f"{who.name if who else 'The Narrator'}{how} rolls {words}"
        self._log(draft, text, total=rolled.total, faces=list[int | float](rolled.faces), label=notation.label)
