"""Choosing the participants for the forecast of a fight that has not begun."""

from dataclasses import replace

from soterion.play.simulator.building.build import taking_part
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Ruleset


def list_standing_foes(table: Table, rules: Ruleset) -> list[Character]:
    """Return the conscious characters outside the party who are in the fight, or would be in a new one."""
    return [who for who in taking_part(table) if not who.in_party and is_awake(who, rules)]


def on_reveal(table: Table, encounter: str, rules: Ruleset) -> Table:
    """Return the table on which only the party, the standing foes and an encounter, given by id or name, would fight.

    The others stay as bystanders, since they may carry a light.
    """
    revealed = {who.id for who in table.characters if who.hidden and encounter in (who.encounter_id, who.encounter)}
    party = (who for who in table.party if not who.hidden and not who.state.away)
    there = revealed | {who.id for who in (*party, *list_standing_foes(table, rules))}
    cast = (
        who.but(hidden=False, bystander=who.bystander and who.id in revealed).having(grip=None, away=False)
        if who.id in there
        else who.but(bystander=True).having(grip=None)
        for who in table.characters
    )
    return replace(table, characters=tuple(cast), fight=None)
