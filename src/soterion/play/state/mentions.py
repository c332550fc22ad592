"""Checking that a table from a file or an export refers only to characters and devices that it holds."""

from soterion.errors import BadInput
from soterion.names import Index
from soterion.play.state.table import Table


def check_mentions(table: Table, names: list[str], devices: list[str]) -> None:
    """Raise `BadInput` unless every reference is to one of these characters and devices, by exact name or id."""
    fight = table.fight
    fighters = [each.actor for each in fight.fighters] if fight else []
    mentions = [
        *((f"{who.name}'s grip", who.state.grip.by, names) for who in table.characters if who.state.grip),
        *(("fight.fighters", name, names) for name in fighters),
        *(("fight.fighters.aim", each.aim.target, names) for each in (fight.fighters if fight else ()) if each.aim),
        *(("fight.slot", due.slot.actor, fighters) for due in (fight.waiting if fight else ())),
        *(("asks", name, names) for each in table.asks for name in (each.actor, each.check.target) if name),
        *(("map.tokens", name, names) for ground in table.maps for name in ground.tokens),
        *(("map.dropped", each.owner, names) for ground in table.maps for each in ground.dropped),
    ]
    for place, name, known in mentions:
        if name not in known:
            raise BadInput(f"{place}: unknown character {name!r}{Index.of('character', known).hint(name)}")
    chests = {each.id or each.name for each in table.chests}
    for ground in table.maps:
        if unknown := next((name for name in ground.chests if name not in chests), None):
            raise BadInput(f"map.chests: unknown chest {unknown!r}")
        if unknown := next((name for name in ground.traps if name not in devices), None):
            raise BadInput(f"map.traps: unknown device {unknown!r}")
        places = (*(token.at for token in ground.tokens.values()), *ground.traps.values(), *ground.chests.values())
        if off := next((at for at in places if not ground.holds(at)), None):
            raise BadInput(f"map: {ground.off(off)}")
    maps = {each.id or each.name for each in table.maps}
    for things in (table.devices, table.chests):
        if lost := next((each for each in things if each.map and each.map not in maps), None):
            raise BadInput(f"{lost.name}: unknown map {lost.map!r}")
    if len(set(fighters)) < len(fighters):
        raise BadInput("fight.fighters: names someone twice")
