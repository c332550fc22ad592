"""Changing a map's walls, doors and windows. Under fog the party keeps them as last seen (G8)."""

from collections.abc import Callable, Iterable, Mapping

from soterion import limits
from soterion.play.state.blobs import Kept
from soterion.play.state.layouts import Door, DoorLocks, Layout, RememberedLayout
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.state.maps import Map
from soterion.space import stretches
from soterion.space.points import Point, Segment, between, length, nearest_on
from soterion.space.regions import list_explored_parts

_IN_A_DOORWAY = 0.4  # feet


def change_layout(old: Map, whole: Layout, locks: Mapping[str, Lock] | None = None) -> Map:
    """Return the map with other walls and doors, secret ones included, and with their ends joined.

    A door keeps its lock unless `locks` has another for its id.
    """
    locks = {**old.locks, **(locks or {})}
    layout = whole.hiding(locks).joined(old.size, old.layout.value)
    new = old.but(
        layout=Kept.of(layout),
        kept_locks=DoorLocks.keep(whole.doors, locks),
        open_doors=tuple(key for key in old.open_doors if key in layout.doors_by_id),
        layout_seen=Kept.of(_remember_layout(old, layout)),
    )
    return update_layout_seen(new, lambda _: not (old.fog and old.explored))


def change_lock(ground: Map, door: Door, lock: Lock) -> Map:
    """Return the map with another lock on a door, which may hide the door or reveal it."""
    if lock.hidden != ground.locks.get(door.id, NO_LOCK).hidden:
        return change_layout(ground, ground.whole_layout, {door.id: lock})
    return ground.but(kept_locks=DoorLocks.keep(ground.whole_layout.doors, ground.locks | {door.id: lock}))


def _remember_layout(old: Map, layout: Layout) -> RememberedLayout:
    """Return what the party knows of the windows, and of the doors that have changed or that `layout` changes."""
    known, earlier = old.known_doors, old.layout_seen.value.doors_by_id if old.layout_seen else {}
    changed = [key for key in old.doors_seen if key in earlier or layout.doors_by_id.get(key) != known[key]]
    changed = changed[: limits.DOORS - len(layout.doors)]
    locks = {key: lock for key in changed if (lock := old.get_known_lock(key)) != NO_LOCK}
    return RememberedLayout(
        doors=tuple(known[key] for key in changed),
        locks={key: lock.but(trap=None, failed_picks={}) for key, lock in locks.items()},
        windows=(old.layout_seen or old.layout).value.list_window_parts(),
    )


def update_layout_seen(ground: Map, is_seen: Callable[[Point], bool], doors: Iterable[Door] = ()) -> Map:
    """Return the map with the party learning, foot by foot, what has become of the layout at the places they see.

    `doors` are those that they have just seen. They learn the whole of each one's gap in the wall.
    """
    if not ground.layout_seen:
        return ground
    known, layout, doorways = ground.layout_seen.value, ground.layout.value, [door.segment for door in doors]

    def is_learnt(foot: Segment) -> bool:
        at = between(*foot, 0.5)
        return is_seen(at) or any(length(at, nearest_on(it, at)) < _IN_A_DOORWAY for it in doorways)

    def is_any_seen(door: Door) -> bool:
        feet = max(1, round(length(*door.segment)))
        return any(is_seen(between(*door.segment, (foot + 0.5) / feet)) for foot in range(feet))

    explored = ground.seen_ground.correcting(layout.walls, is_learnt)
    unseen = {key: it for key, it in known.doors_by_id.items() if key in ground.doors_seen and not is_any_seen(it)}
    real = layout.list_window_parts()
    # A seat is sent no window on ground that it has not explored, so a change there need not be kept from it.
    windows = stretches.update(known.windows, real, lambda it: is_learnt(it) or not list_explored_parts(it, explored))
    locks = {key: lock for key, lock in known.locks.items() if key in unseen}
    left = RememberedLayout(doors=tuple(unseen.values()), locks=locks, windows=windows[: limits.WALLS])
    is_outdated = unseen or windows != real or explored.has_erased(layout.walls)
    return ground.but(
        explored=ground.explored if explored is ground.seen_ground else ground.explored and Kept.of(explored),
        doors_seen={key: it for key, it in ground.doors_seen.items() if key in unseen or key in layout.doors_by_id},
        layout_seen=Kept.of(left) if is_outdated else None,
    )


def learn_all_changes(ground: Map) -> Map:
    """Return the map with the party remembering no earlier scenery, chests, traps, walls, doors or windows."""
    return update_layout_seen(ground, lambda _: True).but(scenery_seen=None, chests_seen=(), traps_seen=())
