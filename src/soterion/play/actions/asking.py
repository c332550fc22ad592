"""Checks that the Narrator asks for."""

from typing import ClassVar, Literal

from soterion import limits
from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, several
from soterion.play.actions.check import Attempt
from soterion.play.draft import Draft
from soterion.play.trial import Asked, Trial
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.lookups import Several, Who


class Ask(Action, Trial):
    """Ask some characters, or the whole party, for the same check. It uses nobody's slot."""

    do: Literal["ask"] = "ask"
    actors: Several = ()
    """By default, all of the party who are standing."""
    now: bool = False
    """Roll for them at once, instead of waiting for their answers."""
    secret: bool = False
    """Roll for them at once, and tell the players nothing."""

    def play(self, draft: Draft) -> None:
        standing = [who for who in draft.table.party if is_awake(who, draft.rules)]
        asked = several(draft, self.actors, "actors") or standing
        if not asked:
            raise Refusal("Nobody in the party is standing")
        attempts = [Attempt(draft, who, self) for who in asked]
        draft.secret = self.secret
        if self.now or self.secret:
            passed = [each.who.name for each in attempts if each.roll()]
            draft.say(f"{len(passed)} of {len(asked)} succeed", *asked, successes=len(passed))
            draft.secret = False
            return
        if len(draft.table.asks) + len(asked) > limits.CHARACTERS:
            raise Refusal(f"At most {limits.CHARACTERS} checks can wait for an answer")
        first = attempts[0]
        named = {"target": first.target and first.target.name, "device": first.device and first.device.name}
        trial = Trial.model_construct(**{field: getattr(self, field) for field in Trial.model_fields}).but(**named)
        draft.change(asks=(*draft.table.asks, *(Asked(actor=who.name, check=trial) for who in asked)))
        what = first.using.label if isinstance(first.using, Attribute) else first.using.name
        draft.say(f"The Narrator asks {listed(who.name for who in asked)} for {what}", *asked)


class Answer(Action):
    """Roll the oldest check that was asked of a character."""

    do: Literal["answer"] = "answer"
    actor: Who
    decline: bool = False
    """Let it go unrolled."""

    for_players: ClassVar[bool] = True

    def play(self, draft: Draft) -> None:
        who, asks = draft.who(self.actor), draft.table.asks
        at = next((at for at, each in enumerate(asks) if each.actor == who.name), None)
        if at is None:
            raise Refusal(f"No check is asked of {who.name}")
        draft.change(asks=(*asks[:at], *asks[at + 1 :]))
        if self.decline:
            draft.say(f"{who.name} does not roll", who)
            return
        # The check is the Narrator's: it may name what is hidden, and its rules were met or forced when it was asked.
        with draft.as_the_narrator():
            attempt = Attempt(draft, who, asks[at].check)
        attempt.roll()
