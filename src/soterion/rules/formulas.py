"""The arithmetic that the engine and the forecast's simulator share. Numba compiles it, so it takes plain numbers."""


def damage_of_hit(fixed: int, margin: int, margin_per_damage: int, least: int) -> int:
    """Return what a hit by this margin does. `fixed` is the weapon's part, less the target's armor (F4)."""
    return max(least, fixed + (margin if margin_per_damage == 1 else margin // margin_per_damage))


def core_lost(amount: int, health: int, spills: bool, critical: bool, overflows: bool) -> int:
    """Return the Core that a wound takes (H1, F9).

    What passes the Health Pool counts if it `spills`. A Critical Shot takes its whole amount, and that excess as well
    if it `overflows`.
    """
    excess = max(0, amount - health) * spills
    return amount + excess * overflows if critical else excess


def is_fatal(loss: int, core: int, full_core: int, only_beyond: bool) -> bool:
    """Return whether a loss of Core kills (H2)."""
    return (loss > 0) & (loss >= core + full_core + only_beyond)


def motion_step(feet: int, free_step: int, walk: int) -> int:
    """Return 0 for a fighter who counts as still after moving so far, 1 for walking and 2 for running (G4)."""
    return 0 if feet <= free_step else 2 if feet > walk else 1
