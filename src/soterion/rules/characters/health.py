"""Wounds, dying and rest (H1 to H4)."""

from dataclasses import dataclass, replace

from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import callings, refill_pools
from soterion.rules.characters.scores import modifier, score, tier_of
from soterion.rules.formulas import core_lost, is_fatal
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute, Status
from soterion.rules.schema.rulings import Rulings

HOURS_A_REST = 8
_HOURS_A_DAY = 24
BLEEDING = 1


@dataclass(frozen=True, slots=True)
class Vitals:
    """One character's Health Pool and Core, and whether it is stable or dead."""

    health: int
    core: int
    full_core: int
    stable: bool = False
    dead: bool = False

    def hurt(self, amount: int, rulings: Rulings, *, nonlethal: bool = False, critical: bool = False) -> "Vitals":
        spills = rulings.nonlethal_harms_core or not nonlethal
        loss = core_lost(amount, self.health, spills, critical, rulings.critical_shot_overflow)
        fresh = Vitals(max(0, self.health - amount), self.core, self.full_core, self.stable and not amount, self.dead)
        return fresh.losing_core(loss, rulings)

    def bled(self, rulings: Rulings) -> "Vitals":
        """Return the vitals after one round of bleeding."""
        return self.losing_core(BLEEDING, rulings) if self.dying else self

    def losing_core(self, loss: int, rulings: Rulings) -> "Vitals":
        dead = self.dead or is_fatal(loss, self.core, self.full_core, rulings.death_at == "beyond")
        return Vitals(self.health, max(self.core - loss, -self.full_core), self.full_core, self.stable, dead)

    @property
    def dying(self) -> bool:
        return self.core < 0 and not (self.stable or self.dead)

    def awake(self, rulings: Rulings) -> bool:
        return self.health > 0 and not self.dead and (self.core >= 0 or not rulings.negative_core_is_unconscious)


def health_per_level(who: Character, rules: Ruleset) -> int:
    own = (each.health_per_level for each in callings(who, rules.book) if each.health_per_level is not None)
    return next(own, rules.rulings.health_per_level)


def health_pool(who: Character, rules: Ruleset) -> int:
    if who.health_pool:
        return who.health_pool
    if tier := tier_of(who, rules):
        return tier.health_pool
    return max(1, score(who, Attribute.HEALTH, rules) + health_per_level(who, rules) * who.level)


def vitals(who: Character, rules: Ruleset) -> Vitals:
    state, full = who.state, score(who, Attribute.HEALTH, rules)
    health = max(0, health_pool(who, rules) - state.wounds)
    return Vitals(health, max(-full, full - state.core_wounds), full, state.stable, state.dead)


def is_awake(who: Character, rules: Ruleset) -> bool:
    if not (who.state.core_wounds or who.state.dead) and who.state.wounds < health_pool(who, rules):
        return True  # the usual case, which every roll asks about
    return vitals(who, rules).awake(rules.rulings)


def can_act(who: Character, rules: Ruleset) -> bool:
    """Return whether the character is standing, and under no condition that prevents acting (G8)."""
    return is_awake(who, rules) and not who.state.preventing("acting")


def status(who: Character, rules: Ruleset) -> Status:
    now = vitals(who, rules)
    if now.dead:
        return Status.DEAD
    if now.dying:
        return Status.DYING
    return Status.STANDING if now.awake(rules.rulings) else Status.UNCONSCIOUS


def with_vitals(who: Character, now: Vitals, rules: Ruleset, *, nonlethal: int | None = None) -> Character:
    # Wounds may be more than a lowered pool holds, and are all still there when it is raised again.
    was = vitals(who, rules)
    wounds = who.state.wounds if now.health == was.health else health_pool(who, rules) - now.health
    return who.having(
        wounds=wounds,
        nonlethal=min(wounds, who.state.nonlethal if nonlethal is None else nonlethal),
        core_wounds=who.state.core_wounds if now.core == was.core else now.full_core - now.core,
        stable=now.stable and now.core < 0,
        dead=now.dead,
    )


def set_vitals(who: Character, rules: Ruleset, *, health: int | None = None, core: int | None = None) -> Character:
    """Set Health or Core directly. Core above the minimum revives a dead character."""
    now = vitals(who, rules)
    if health is not None:
        now = replace(now, health=min(health, health_pool(who, rules)))
    if core is not None:
        whole = replace(now, core=now.full_core, dead=False)
        now = whole.losing_core(max(0, now.full_core - core), rules.rulings)
    return with_vitals(who, now, rules)


def hurt(who: Character, amount: int, rules: Ruleset, *, nonlethal: bool = False, critical: bool = False) -> Character:
    before = vitals(who, rules)
    after = before.hurt(amount, rules.rulings, nonlethal=nonlethal, critical=critical)
    bruises = before.health - after.health if nonlethal else 0
    return with_vitals(who, after, rules, nonlethal=who.state.nonlethal + bruises)


def healed(who: Character, rules: Ruleset, *, pool: int = 0, core: int = 0) -> Character:
    """Heal Health Pool and Core. Ordinary wounds heal first, since non-lethal ones soon heal by themselves."""
    now = vitals(who, rules)
    health = min(health_pool(who, rules), now.health + pool)
    return with_vitals(who, replace(now, health=health, core=min(now.full_core, now.core + core)), rules)


def rested(who: Character, hours: int, rules: Ruleset) -> Character:
    earlier = who.state.rested_hours
    rests = (earlier + hours) // HOURS_A_REST - earlier // HOURS_A_REST
    days, spare = divmod(earlier + hours, _HOURS_A_DAY)
    if rests:
        mends = max(1, modifier(who, Attribute.HEALTH, rules).value)
        bruises = who.state.nonlethal
        first = bruises * 2 // 3 + min(mends, who.state.wounds - bruises)
        who = healed(who, rules, pool=first + mends * (rests - 1), core=days).having(nonlethal=0)
        who = refill_pools(who, rules.book, "rest", "fight")
    still_hurt = who.state.wounds or who.state.core_wounds or who.state.spent
    return who.having(rested_hours=spare if still_hurt and rules.rulings.rests_add_up else 0)


def after_rounds(who: Character, rounds: int, rules: Ruleset) -> Character:
    """Apply the ends of some rounds: the dying bleed, then conditions do their damage and count down."""
    while rounds and not who.state.dead:
        now, conditions = vitals(who, rules), who.state.conditions
        if not conditions and not now.dying:
            break
        poison = sum(each.damage for each in conditions)
        # Rounds in which nothing changes but the pool are taken together, so a long wait costs no more than a short.
        quiet = 1 if now.core < 0 and (poison or now.dying) else max(1, now.health // poison) if poison else rounds
        span = min(rounds, quiet, *(each.rounds for each in conditions if each.rounds))
        who = with_vitals(who, now.bled(rules.rulings).hurt(poison * span, rules.rulings), rules)
        who = run_down(who, span)
        rounds -= span
    return who


def run_down(who: Character, rounds: int) -> Character:
    """Take some rounds off the duration of each condition."""
    return who.having(conditions=tuple(filter(None, (each.after(rounds) for each in who.state.conditions))))
