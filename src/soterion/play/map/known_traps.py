"""Under fog the party keeps a trap as they last saw it, until they see its place again (G8)."""

from collections.abc import Callable
from dataclasses import replace

from soterion import limits
from soterion.play.state.devices import Device, RememberedTrap
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.space.points import Segment


def keep_trap(table: Table, device: Device, before: Table) -> Table:
    """Return the table with the party keeping what they knew of a trap on the table `before` it changed."""
    sites = {it.id: (site, it) for it in before.maps if it.fog and (site := before.find_trap_site(it, device.id))}
    if device.hidden or not sites:
        return table

    def keep(ground: Map) -> Map:
        if ground.id not in sites or any(each.trap == device.id for each in ground.traps_seen):
            return ground
        (site, old), seen = sites[ground.id], device.as_last_seen().but(id="", maker=None, map=None)
        kept = RememberedTrap(trap=device.id, device=seen, at=old.traps.get(device.id), site=site)
        return ground.but(traps_seen=(*ground.traps_seen, kept)[-limits.DEVICES :])

    return replace(table, map=table.map and keep(table.map), other_maps=tuple(map(keep, table.other_maps)))


def update_traps_seen(table: Table, ground: Map, sees: Callable[[Segment], bool]) -> Map:
    """Return the map with the party learning what became of the remembered traps whose places they see."""
    known, left = {each.id for each in table.devices if not each.hidden}, []
    for old in ground.traps_seen:
        site = table.find_trap_site(ground, old.trap) if old.trap in known else None
        if site and sees(site):
            continue
        if old.site and not sees(old.site):
            left.append(old)
        elif site:
            left.append(old.but(at=None, site=None))  # they see that it has gone, but not where to
    return ground if tuple(left) == ground.traps_seen else ground.but(traps_seen=tuple(left))
