"""The numbers of Critical Shot and Rapid Shot (F9, F10)."""

from dataclasses import replace

from soterion.rules.characters.character import Character
from soterion.rules.checks.difficulty import Step
from soterion.rules.combat.attacks import Attacker, Strike
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Origin
from soterion.rules.terms import Breakdown, Term

RAPID_SHOTS = 8
HARDER_EACH_SHOT = 3


def own_rank(move: str, rules: Ruleset) -> Skill | None:
    """Return a move's skill, unless a ruling has it rolled with the bow's."""
    own = {"critical-shot": rules.rulings.critical_shot_own_rank, "rapid-shot": rules.rulings.rapid_shot_own_rank}
    return rules.book.skills[move] if own.get(move, True) else None


def critical_shot(archer: Attacker, target: Character) -> Strike:
    move = own_rank("critical-shot", archer.rules)
    step = Step("Critical Shot", 2, Origin.BOOK, "F9")
    strike = archer.strike(target, step, move=move)
    return replace(strike, contest=replace(strike.contest, deed=f"Critical Shot with {archer.weapon.name}"))


def rapid_shot(archer: Attacker, target: Character, earlier: int) -> Strike:
    """Return the shot that follows `earlier` others. The Narrator's modifier applies only to the first."""
    if earlier:
        archer = replace(archer, how=archer.how.but(modifier=0))
    move = own_rank("rapid-shot", archer.rules)
    strike = archer.strike(target, Step("Rapid Shot", 1, Origin.BOOK, "F10"), move=move)
    haste = Breakdown.of(Term(f"Shot {earlier + 1}", HARDER_EACH_SHOT * earlier, Origin.BOOK, "F10"))
    contest = replace(strike.contest, target=strike.contest.target + haste, deed=f"Rapid Shot {earlier + 1}")
    return replace(strike, contest=contest)
