"""Checks that the Narrator asks for."""

from typing import Annotated, Literal

from soterion.errors import Forbidden, Refusal
from soterion.names import listed
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.checks.check import Attempt
from soterion.play.actions.finding import find_several
from soterion.play.draft.draft import Draft, players_if
from soterion.play.effects.abilities import AbilityRun
from soterion.play.state.checks import Asked, CheckParameters
from soterion.play.state.table import Table
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import ATTRIBUTES, Names, Several, Who


class Ask(Action, CheckParameters):
    """Ask some characters, or the whole party, for the same check. It uses nobody's slot."""

    do: Literal["ask"] = "ask"
    actors: Annotated[Several, Offered(needed=True)] = ()
    """By default, all of the party who are standing."""
    now: Annotated[bool, Offered("Roll for them")] = False
    """Roll for them at once, instead of waiting for their answers."""
    secret: bool = False
    """Roll for them at once, and tell the players nothing."""

    menu = Menu.CHECKS
    tucked = ("against", "device", "purpose", "veiled", "secret", "free")

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        return {"actors": [who.id for who in table.party if is_awake(who, rules) and not who.state.away]}

    def _aim_at_merchant(self, draft: Draft) -> CheckParameters:
        """Return the check, with the only merchant in sight as the target of a Haggle that names none."""
        skill = draft.book.known_skill(self.skill or "")
        if self.target or self.device or not (skill and skill.id == "haggle"):
            return self
        here = (who for who in draft.table.characters if who.merchant and not (who.in_party or who.state.away))
        keepers = [who for who in here if is_awake(who, draft.rules) and not draft.is_unseen(who)]
        return self.but(target=keepers[0].id) if len(keepers) == 1 else self

    def play(self, draft: Draft) -> None:
        standing = [who for who in draft.table.party if is_awake(who, draft.rules)]
        asked = find_several(draft, self.actors, "actors") or standing
        if not asked:
            raise Refusal("Nobody in the party is standing")
        aimed = self._aim_at_merchant(draft)
        attempts = [Attempt(draft, who, aimed) for who in asked]
        draft.secret = self.secret
        if self.now or self.secret:
            passed = [each.who.name for each in attempts if each.roll()]
            draft.say(f"{len(passed)} of {len(asked)} succeed", *asked, successes=len(passed))
            draft.secret = False
            return
        first = attempts[0]
        named = {"target": first.target and first.target.id, "device": first.device and first.device.id}
        given = {field: getattr(self, field) for field in CheckParameters.model_fields}
        trial = CheckParameters.model_construct(**given).but(**named)
        draft.change(asks=(*draft.table.asks, *(Asked(actor=who.id, check=trial) for who in asked)))
        what = first.using.label if isinstance(first.using, Attribute) else first.using.name
        draft.say(f"The Narrator asks {listed(who.name for who in asked)} for {what}", *asked)


class Answer(Action):
    """Roll a check that was asked of a character."""

    do: Literal["answer"] = "answer"
    actor: Who
    check: Annotated[Name, Names("waiting check")] | None = None
    """The id of the check. By default, the oldest."""
    decline: Annotated[bool, Offered("Skip it")] = False
    """Let it go unrolled."""

    menu = Menu.CHECKS
    for_players = True
    while_down = True

    def play(self, draft: Draft) -> None:
        who, asks = draft.who(self.actor), draft.table.asks
        own = (at for at, each in enumerate(asks) if each.actor == who.id and self.check in (None, each.id))
        if (at := next(own, None)) is None:
            raise Refusal("That check is no longer waiting" if self.check else f"No check is asked of {who.name}")
        draft.change(asks=(*asks[:at], *asks[at + 1 :]))
        pending = asks[at].resisting
        if self.decline and pending and draft.seat:
            raise Forbidden(f"Only the Narrator can let {who.name} off resisting")
        if self.decline:
            draft.say(f"{who.name} does not roll", who)
            return
        check = asks[at].check
        named = filter(None, (check.skill, check.against))
        if not all(draft.book.known_skill(name) or ATTRIBUTES.get(name) for name in named):
            raise Refusal("That check needs a skill from a pack that is gone, so it can only be skipped")
        if pending:
            running = AbilityRun(draft, pending.source, draft.table.find(pending.user))
            running.resume(pending, who)
            draft.say("", who, vague="", damage=running.damage.get(who.id, 0), afflicted=who.id in running.laid)
            return
        # The check is the Narrator's: it may name what is hidden, and its rules were met or forced when it was asked.
        with draft.act_as_narrator():
            attempt = Attempt(draft, who, check)
        attempt.roll()


class WithdrawChecks(Action):
    """Take back every check that is waiting. Rolls to resist stay."""

    do: Literal["withdraw-checks"] = "withdraw-checks"

    menu = Menu.CHECKS

    def play(self, draft: Draft) -> None:
        asked = [draft.table[each.actor] for each in draft.table.asks if not each.resisting]
        if not asked:
            raise Refusal("No check that was asked for is waiting")
        draft.change(asks=tuple(each for each in draft.table.asks if each.resisting))
        seen = not all(map(draft.is_unseen, asked))
        draft.say("The Narrator withdraws the waiting checks", audience=players_if(seen))
