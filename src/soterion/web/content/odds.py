"""The odds that are shown beside an ability while it is edited."""

from collections.abc import Mapping, Sequence
from typing import Any

from soterion.errors import Refusal
from soterion.rules.abilities.odds import TooManyWays, outlook
from soterion.rules.abilities.rolls import Casting, is_hostile
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import hurt, vitals
from soterion.rules.characters.roster import instant_foe
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.steps import HealStep, every_step


def describe_odds(
    ability: Ability, cast: Sequence[Character], rules: Ruleset, sent: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the template context for the odds between the user and the target that the form has chosen."""
    if not ability.steps:
        return {}
    book = rules.book
    stock = {kind: instant_foe(kind, book) for kind in (*book.tiers, *book.creatures)}
    everyone = {who.id: who for who in cast} | {kind: foe.character(foe.name) for kind, foe in stock.items()}
    user = sent["user"] if sent.get("user") in everyone else next(iter(everyone))
    usual = "average" if is_hostile(ability, book) and "average" in everyone else user
    target = sent["target"] if sent.get("target") in everyone else usual
    # Two of one tier are still two characters.
    pair = everyone[user].but(id=user), everyone[target].but(id=target if everyone[target].id else "")
    remark = "These odds are exact."
    if not is_hostile(ability, book) and any(isinstance(step, HealStep) for step, _ in every_step(ability.steps)):
        wounded = hurt(pair[1], max(0, vitals(pair[1], rules).health - 1), rules)
        pair = wounded if pair[0].id == wounded.id else pair[0], wounded
        remark = "These odds are exact, for a target who is down to 1 point."
    shown = {"options": [(key, who.name) for key, who in everyone.items()], "user": user, "target": target}
    try:
        found = outlook(Casting(ability.name, rules), ability.steps, *pair)
    except TooManyWays:
        return shown | {"remark": "It can go too many ways for its odds to be worked out."}
    except Refusal as refusal:
        return shown | {"remark": str(refusal)}
    return shown | {"remark": remark, "outlook": found, "outcomes": list(found.outcomes.items())}
