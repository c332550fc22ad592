"""The simulator's loop, compiled by Numba. Importing this takes half a second and over 100 MB.

`python -m soterion.forecast.compiled` compiles it for this computer, unless that has been done.
"""

import gc
import hashlib
import inspect
import pkgutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numba
from numba.extending import register_jitable

from soterion.forecast import compiler_tuning, numpy_arena
from soterion.forecast.numpy_arena import ARENA, COMMON
from soterion.play.simulator import arena, codes, ground, kernel, primitives, records
from soterion.play.simulator.kernel.fights import play_common_fights, play_first
from soterion.rules import formulas
from soterion.space import gaps

# Counting references would cost more than the rules do, and nothing in the loop allocates or divides by 0.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OPTIONS["fastmath"] = {"nnan"}  # No value is ever NaN. This shortens `min` and `max`, and changes no result.
# These run for every plain attack or choice, and a call would take longer than their work.
_INLINED = """
    worth make grapple_worth fall find_entry mark_targets _add is_worth_holding escape_number heal set_off play_fights
    restart find_due _put_in_order _clear_order note_ailing count_listed _roll_counts add_to_sums begin_round _sort
    _is_in_question _look_up_ranks set_health claim _grapple _escape _find_dying_friend _find_least_rank
    is_a_blow_worth_more may_prefer_first_aid _weigh_first_aid _close_list rate_urgency _play_slots _restore_arena
    _restore_supplies cell_of _is_on_focus _recall_choice find_key _weigh_ability _pick_target_off_map _weigh_move
    play_slot choose_off_map plain_attack _stuck ability_worth _hindrance _healing comes played_as_routine is_contested
    choose best_action perform _opening _play_round _end_round _run_round_end _wear_on count_foes foe pick_foe
    weakest_foe best_blow may_attack is_open can_pay suits shots spend list_foes _strike_off _most_feared _neediest
    is_far_behind one_of unchained_total check_total plain_total _roll_initiative passes check_of bonus size_bonus
    to_beat needed attack _land dealt wound hurt _lose_core _take_stock bleed is_dying _apply borne grapple_needs
    blow_worth _harm of_a_fall _fall_worth _step_harm mean_damage chance check_chance _row damage_of_hit core_lost
    is_fatal motion_step squared_gap is_wider rounds_to_live needs_no_help pack x_of y_of squared feet_between is_within
    place_on_map snap find_line is_clear find_route feet_of is_passed find_own_route find_spot footing_at depth_at
    is_pit _can_stand _can_walk _measure_leg _measure_link margin_for is_in_reach is_behind can_move walk_left run_left
    nearness share_after_going _is_open_ground _to_parts nearness_on_map reaches_on_map _cost_going _rate_spare_time
    _weigh_friends weigh_foes is_in_area can_reach_from list_within _rank_blow is_within_a_walk forget_threats
"""
# These are seldom run, and would only crowd their callers.
_APART = """
    _enter_line _enter_route trace_line _spread refresh take_up _several _chained skill_bonus _disturb _send_flying
    tend_the_dying play_steady_rounds best_on_map weigh_on_map approach use _is_ahead _rank_foes _choose_on_focus
    _weigh_afresh _weigh_ability_afresh best_free_ability _after_a_hit catch_up set_up _restore_conditions
    play_common_fights loosen rise _strike_off_for_all _find_penalty count_leg _enter_spot _is_deep_in_a_pit
    _find_better_footing _climb score_attack _rank_foes_in_reach
"""
# What these fields hold in most fights. The code for other values is kept out of the way.
_USUALLY_0 = """
    adverse forcing affected prevents lost_attack conditions shaken aiming may_surprise needs_restoring
    has_free_abilities strikes_back has_next_count at_risk surprised initiative_each_round affects_user
"""
# The common case has a copy of its own, so the other copy is laid out for a map.
_USUAL = {"mapped": 1, "simple": 1, "margin_per_damage": 1, "extra": 1, "side_count": 2, "aim": -1, "advised": -1}
_USUAL |= dict.fromkeys(_USUALLY_0.split(), 0)
_MODULES = [import_module(each.name) for each in pkgutil.walk_packages(kernel.__path__, f"{kernel.__name__}.")]
_MODULES += [formulas, gaps]
_SIGNATURE = numba.void(numba.from_dtype(ARENA)[::1], numba.int64, numba.int64)

for _module in _MODULES:
    for _name, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(no_cpython_wrapper=True, **_OPTIONS)(_function)
compiler_tuning.replace_primitives()


@contextmanager
def _limit_temporary_names() -> Iterator[None]:
    """Keep Windows from hanging in a protected folder, where `tempfile` would try two billion names.

    Numba tests each cache folder with a temporary file. `NUMBA_CACHE_DIR` is no way round that, since Numba tests a
    folder of its own inside that one, and goes on to the usual ones if it is refused.
    """
    usual, tempfile.TMP_MAX = tempfile.TMP_MAX, 100  # type: ignore[misc]
    try:
        yield
    finally:
        tempfile.TMP_MAX = usual  # type: ignore[misc]


with _limit_temporary_names():
    play = numba.njit(cache=True, nogil=True, **_OPTIONS)(play_first)
_STAMP = Path(play.stats.cache_path) / f"compiled.{sys.implementation.cache_tag}.txt"


def _hash_sources() -> str:
    """Hash all that the compiled loop depends on: its files, its numbers from `rules`, and the processor.

    Numba's own cache watches only one file.
    """
    modules = (
        sys.modules[__name__],
        compiler_tuning,
        numpy_arena,
        arena,
        codes,
        ground,
        primitives,
        records,
        *_MODULES,
    )
    files = [Path(inspect.getfile(each)).stat().st_mtime for each in modules]
    numbers = [each for module in _MODULES for each in vars(module).items() if isinstance(each[1], int | float)]
    processor = play.targetctx.codegen().magic_tuple()
    return hashlib.sha256(repr([numba.__version__, processor, files, numbers]).encode()).hexdigest()


_SOURCES = _hash_sources()


def _is_compiled() -> bool:
    return _STAMP.exists() and _STAMP.read_text() == _SOURCES


@cache  # Only one compiler is started, however often the loop is asked for.
def _start_compiler() -> subprocess.Popen[bytes]:
    """Compile in another process, once. It blocks nothing, frees its memory, and finishes even if this one ends."""
    # Without -P, a `random.py` in the current folder would be run in place of Python's.
    command, quiet = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    unseen = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=unseen)


def load() -> bool:
    """Load `play` and return True, or start compiling it and return False."""
    if not play.signatures:
        if not _is_compiled():
            _start_compiler()
            return False
        play.compile(_SIGNATURE)
    return True


def play_packed(packed: Any, fights: int, seed: int) -> None:
    """Do `play_fights` in an arena that `numpy_arena.packed` has made. Call `load` first."""
    play.overloads[_SIGNATURE.args].entry_point(packed.base, fights, seed)


def is_compiling() -> bool:
    """Return whether the compiler is still running. It is started if the loop needs it."""
    return not _is_compiled() and _start_compiler().poll() is None


def _compile() -> None:
    gc.set_threshold(100_000)  # collecting garbage as often as usual took a tenth of the time to compile
    compiler_tuning.describe_records_once()
    compiler_tuning.tune_for_short_loops()
    compiler_tuning.read_records_directly(_SIGNATURE.args[0].dtype, _USUAL, COMMON)
    play.recompile()  # empties Numba's cache
    play.targetctx.refresh()  # compiles Numba's own functions, which must not be held back
    compiler_tuning.optimize_only_once(
        play_first.__name__, play_common_fights.__name__, _INLINED.split(), _APART.split()
    )
    play.compile(_SIGNATURE)
    _STAMP.write_text(_SOURCES)


if __name__ == "__main__" and not _is_compiled():
    _compile()
