"""Balance: how many foes the party can take, with a button that adds them to an encounter."""

from django.http import HttpResponse

from soterion.forecast.balance import balance, read_percent
from soterion.forecast.runner import compiled_loop
from soterion.names import fold
from soterion.rules.characters.character import Character
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forecast.effort import SEED, allot_effort
from soterion.web.forms.options import map_encounter_ids
from soterion.web.links import query_string

_SECONDS_A_TRIAL = 0.5
_TRIALS = 5  # about as many as a balance takes
_UNNAMED = "New encounter"


def _list_members(visit: Visit, encounter: str) -> tuple[Character, ...]:
    """Return the hidden foes of an encounter, given by id or name."""
    hidden = (who for who in visit.loaded.table.characters if who.hidden and who.encounter and not who.in_party)
    return tuple(who for who in hidden if encounter == who.encounter_id or fold(encounter) == fold(who.encounter))


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    book, members = visit.loaded.book, _list_members(visit, visit.request.GET.get("encounter", ""))
    return visit.render(
        "forecast/templates/balance_dialog.html",
        kinds=[*book.tiers.values(), *book.creatures.values()],
        encounter=members[0].encounter if members else _UNNAMED,
        encounters=list(map_encounter_ids(visit.seen)),
    )


@at_table
def show_answer(visit: Visit) -> HttpResponse:
    given, loaded = visit.request.GET, visit.loaded
    foe, chance = given.get("foe", ""), read_percent(given.get("chance", "90"))
    members = _list_members(visit, named := given.get("encounter", "").strip())
    allowed = allot_effort(visit.request, _SECONDS_A_TRIAL)
    seconds = allowed.seconds if compiled_loop() else allowed.seconds / _TRIALS
    found = balance(loaded.table, loaded.book, foe, chance, seed=SEED, beside=members, seconds=seconds)
    encounter, recruit = members[0].encounter if members else named or _UNNAMED, found.recruit
    fields = {"name": recruit.name, "side": recruit.side, "tier" if fold(foe) in loaded.book.tiers else "creature": foe}
    fields |= {"count": str(found.count), "hidden": "true", "encounter": encounter}
    adding = query_string({"do": "join"} | {f"characters.0.{key}": value for key, value in fields.items()})
    return visit.render(
        "forecast/templates/balance.html", found=found, compiling=allowed.compiling, adding=adding, encounter=encounter
    )
