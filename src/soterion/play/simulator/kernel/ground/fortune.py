"""Scoring how kind the dice are to the side that is advised, so that advice on a map needs fewer fights.

Each attack adds what it did less what it does on average, times a weight that is settled before the roll. So a
fight's score has a mean of exactly 0, whatever the weights. Better ones only make it say more about who won.
"""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOES
from soterion.play.simulator.kernel.dice import check_total
from soterion.play.simulator.kernel.odds import TOTALS, chance, mean_quality
from soterion.play.simulator.kernel.rolls import needed
from soterion.play.simulator.records import Move

_A_FALL = 0.5  # of the target's share in its side's threat, besides the wound


def _score_reaching(arena: Arena, extra: int, total: int, number: int) -> float:
    """Return 1 if a total reaches a number, or else 0, less the chance of that."""
    return (total >= max(0, min(TOTALS - 1, number))) - chance(arena, extra, number)


def _score_margin(arena: Arena, extra: int, total: int, number: int) -> float:
    """Return the damage from a total's margin over a number, less its mean. Both stop where the tables end."""
    margin = max(0, min(TOTALS - 1, total) - max(0, number))
    return margin // arena.settings.margin_per_damage - mean_quality(arena, extra, number)


def _add_up_threats(arena: Arena) -> None:
    own = total = 0.0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        own, total = own + (each.up & (each.side == arena.advised)) * each.threat, total + each.up * each.threat
    arena.own_threat, arena.foes_threat, arena.knows_threats = own, total - own, True


def score_attack(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    """Add the attack that is about to be made to `arena.fortune`."""
    if not arena.knows_threats:
        _add_up_threats(arena)
    side, own_threat, threat, own_health, health = arena.sides[arena.advised], arena.own_threat, arena.foes_threat, 0, 0
    for at in range(side.members.first, side.members.last):
        friend = arena.fighters[arena.members[at]]
        own_health += friend.up * friend.health
    for at in range(arena.advised * FOES, arena.advised * FOES + side.foes):
        health += arena.fighters[arena.foes[at]].health
    own, foes = own_threat * own_health, threat * health
    if not (own and foes and target.up):
        return
    if target.side == arena.advised:
        threat, health = -own_threat, -own_health

    # The dice are put back for the attack itself, which so has no test to make in fights without advice.
    extra, luck = move.roll.extra, who.luck
    total, who.luck = check_total(arena, who, extra), luck
    hits, fixed = needed(arena, who, move.roll, target), move.damage + who.damage - target.soak
    grows = hits + max(0, -fixed) * arena.settings.margin_per_damage
    fells = hits + max(0, target.health - fixed) * arena.settings.margin_per_damage
    points = max(0, min(fixed, target.health)) * _score_reaching(arena, extra, total, hits)
    points += _score_margin(arena, extra, total, grows) - _score_margin(arena, extra, total, fells)
    fall = points / target.pool + _A_FALL * _score_reaching(arena, extra, total, fells)
    evenness = 4 * own * foes / ((own + foes) * (own + foes))  # luck decides little once one side is far ahead
    arena.fortune += evenness * evenness * (points / health + fall * target.threat / threat)
