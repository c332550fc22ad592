"""The target of a plain attack, and the move for an action slot with no map. None of this is a rule of the game."""

from soterion.play.simulator.arena import Arena, Fighter, Recalled
from soterion.play.simulator.codes import DISARM, FINE, FOES, MOST, NONE, PASS, RANKS, USE, WRESTLE
from soterion.play.simulator.kernel.ground.walking import is_in_reach
from soterion.play.simulator.kernel.sides import GROUP, count_foes, foe
from soterion.play.simulator.kernel.targets import is_open, list_within, mark_targets, needs_no_help, suits
from soterion.play.simulator.kernel.unmapped.recall import MANY_STATES, cell_of, claim, find_entry, find_key
from soterion.play.simulator.kernel.worth import ability_worth, blow_worth, grapple_worth, worth
from soterion.play.simulator.records import Move

_FAR_BEHIND = 0.6  # of the usual worth of the best move so far, below which another is not weighed
_WORTHLESS = 2**52  # a rank's value for no worth
_UNRANKED = 2**62


def _rank_blow(arena: Arena, who: Fighter, move: Move, target: Fighter) -> int:
    """A rank falls as a blow's worth rises, and its lowest bits are the foe's place. So the least names the best."""
    return (_WORTHLESS - int(blow_worth(arena, who, move, target) * FINE)) * FOES + target.place


def _rank_foes_in_reach(arena: Arena, who: Fighter, move: Move) -> int:
    """Return a rank that names the best foe in reach on a map, or else the first foe. Its worth is not meant."""
    least, near = _UNRANKED + foe(arena, who, 0).place, list_within(arena, who, True, move.reach, False)
    for number in range(near):
        target = arena.fighters[arena.nearby[number]]
        if is_in_reach(arena, who, move, target):
            least = min(least, _rank_blow(arena, who, move, target) if near > 1 else target.place)
    return least


def _rank_foes(arena: Arena, who: Fighter) -> int:
    """With no map, return the least of the foes' ranks, working out those that are not known."""
    if count_foes(arena, who) == 1 and not arena.healths:
        return _WORTHLESS * FOES + foe(arena, who, 0).place
    move, least = arena.moves[arena.slots[who.slots.first].move], _UNRANKED
    for number in range(count_foes(arena, who)):
        target = foe(arena, who, number)
        cell = cell_of(who, target)
        rank = arena.ranks[cell]
        if not rank:
            rank = _rank_blow(arena, who, move, target)
            if cell < RANKS:
                arena.ranks[cell] = rank
        least = min(least, rank)
    return least


def _look_up_ranks(arena: Arena, who: Fighter, first: int) -> int:
    """Return the least rank of a `GROUP` of foes. The row is read last, so that the compiler adds it only once."""
    one, two = foe(arena, who, first).cell, foe(arena, who, first + 1).cell
    three, four = foe(arena, who, first + 2).cell, foe(arena, who, first + 3).cell
    ranks, row = arena.ranks, who.row
    return min(ranks[row + one], ranks[row + two], ranks[row + three], ranks[row + four])


def _find_least_rank(arena: Arena, who: Fighter, move: Move) -> int:
    if arena.mapped:
        return _rank_foes_in_reach(arena, who, move)
    least, first = _look_up_ranks(arena, who, 0), GROUP
    while first < count_foes(arena, who):
        least, first = min(least, _look_up_ranks(arena, who, first)), first + GROUP
    return least or _rank_foes(arena, who)


def best_blow(arena: Arena, who: Fighter, move: Move) -> Fighter:
    """Return the best foe to attack. There must be one."""
    return arena.fighters[_find_least_rank(arena, who, move) % FOES]


def is_a_blow_worth_more(arena: Arena, who: Fighter, move: Move, least: float) -> bool:
    """Return whether the best foe's rank shows that the action slot's plain attack is worth more than `least`."""
    return move.swings * (_WORTHLESS - _find_least_rank(arena, who, move) // FOES) > least * FINE


def _most_feared(arena: Arena, who: Fighter) -> Fighter:
    """Return the most dangerous foe who can attack, or else the first."""
    least, first = 0, 0
    while True:
        for number in range(GROUP):
            each = foe(arena, who, first + number)
            least = min(least, each.dread & -(each.held_by == NONE))
        first += GROUP
        if first >= count_foes(arena, who):
            return arena.fighters[least % FOES] if least else foe(arena, who, 0)


def _neediest(arena: Arena, who: Fighter, move: Move) -> Fighter:
    """Return the worst hurt friend for a healing move, or else the strongest with the fewest conditions."""
    found, most, members = who, -1.0, arena.sides[who.side].members
    for at in range(members.first, members.first if move.on_self else members.last):
        each = arena.fighters[arena.members[at]]
        part, whole = (each.pool - each.health, each.pool) if move.heals else (int(each.up), 1 + each.conditions)
        need = each.threat * ((-_WORTHLESS if each.dead | (each.core < 0) else part) / whole)
        found, most = each if need > most else found, max(most, need)
    return found


def _pick_target_off_map(arena: Arena, who: Fighter, move: Move, focus: Fighter) -> Fighter:
    """Return the likeliest target of a move, which is the only one that it is weighed on."""
    if not move.hostile:
        return _neediest(arena, who, move)
    return _most_feared(arena, who) if move.hinders else focus


def _weigh_afresh(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    return worth(arena, who, at, target)


def _weigh_ability_afresh(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    return ability_worth(arena, who, move, target, True)


def _weigh_ability(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    """Return the value on one target of an ability that does nothing to its user."""
    state = ((target.full_core - target.core) * MOST + at) * 2 + 1  # odd, unlike that of a choice
    key = find_key(who, target, state + MANY_STATES * target.conditions)  # since their rounds may count
    known = find_entry(arena, key)
    if known.key != key:
        claim(known, key)
        known.value = _weigh_ability_afresh(arena, who, arena.moves[at], target)
    return known.value


def _weigh_move(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    move, total = arena.moves[at], 0.0
    if not suits(arena, who, move, target) or needs_no_help(move, target):
        return 0.0
    if move.kind == WRESTLE or move.kind == DISARM:
        return grapple_worth(arena, who, move, target)
    if move.kind != USE or move.affects_user:
        return _weigh_afresh(arena, who, at, target)
    mark_targets(arena, who, move, target)
    for mark in range(arena.marked):
        total += _weigh_ability(arena, who, at, arena.fighters[arena.marks[mark].fighter])
    return total


def is_far_behind(move: Move, best: Move) -> bool:
    return 0 < move.usual_worth < _FAR_BEHIND * best.usual_worth


def _is_in_question(arena: Arena, who: Fighter, at: int, best: int) -> bool:
    move = arena.moves[at]
    if (move.outclassed and at != arena.slots[who.slots.first].move) or is_far_behind(move, arena.moves[best]):
        return False
    return is_open(arena, who, move)


def _is_on_focus(move: Move) -> bool:
    """Return whether a move is weighed on the best foe to attack, and on nobody else."""
    return move.hostile & (move.targets == 1) & (not move.hinders) & (not move.affects_user)


def _choose_on_focus(arena: Arena, who: Fighter, focus: Fighter, choice: Recalled) -> None:
    """Note the best move on the focus alone, and which of the other moves may rival it."""
    options = arena.kits[who.kit].options
    choice.move, choice.value, choice.first, choice.last = PASS, 0.0, options.last, options.first
    for at in range(options.first, options.last):
        move = arena.moves[at]
        if _is_on_focus(move) and _is_in_question(arena, who, at, choice.move) and suits(arena, who, move, focus):
            value = _weigh_afresh(arena, who, at, focus)
            if value > choice.value:
                choice.move, choice.value = at, value
    for at in range(options.first, options.last):
        if not _is_on_focus(arena.moves[at]) and _is_in_question(arena, who, at, choice.move):
            choice.first, choice.last = min(choice.first, at), at + 1


def _recall_choice(arena: Arena, who: Fighter, focus: Fighter) -> Recalled:
    first, last, ample = who.supplies.first, who.supplies.last, arena.ample
    state = focus.full_core - focus.core + MANY_STATES * focus.conditions  # since their rounds may count
    state = state * (ample + 1) + min(ample, arena.supplies[first]) * (first < last)  # most have one supply or none
    for at in range(first + 1, last):
        state = min(MANY_STATES, state) * (arena.start_supplies[at] + 1) + min(ample, arena.supplies[at])
    key = find_key(who, focus, state * 16 + who.laid_out * 8 + who.lost_attack * 4 + (count_foes(arena, who) > 1) * 2)
    choice = find_entry(arena, key)
    if choice.key != key:
        claim(choice, key)
        _choose_on_focus(arena, who, focus, choice)
    return choice


def choose_off_map(arena: Arena, who: Fighter, least: float) -> int:
    """Return the best move of one who has a foe and is not held, or PASS if none is worth more than `least`."""
    focus = best_blow(arena, who, arena.moves[PASS])
    choice = _recall_choice(arena, who, focus)
    found, most, arena.target = choice.move if choice.value > least else PASS, max(least, choice.value), focus.place
    first, last = choice.first, choice.last
    for at in range(first, last):
        rivals = at == first or at == last - 1  # which the choice has already found to be in question
        if rivals or (not _is_on_focus(arena.moves[at]) and _is_in_question(arena, who, at, found)):
            target = _pick_target_off_map(arena, who, arena.moves[at], focus)
            value = _weigh_move(arena, who, at, target)
            if value > most:
                found, most, arena.target = at, value, target.place
    return found


def is_worth_making(arena: Arena, who: Fighter, at: int, least: float) -> bool:
    """Return whether a move is worth more than `least` on its likeliest target."""
    move, foes = arena.moves[at], count_foes(arena, who)
    if not is_open(arena, who, move) or (move.hostile and not foes):
        return False
    target = _pick_target_off_map(arena, who, move, best_blow(arena, who, move) if move.hostile else who)
    arena.target = target.place
    return _weigh_move(arena, who, at, target) > least
