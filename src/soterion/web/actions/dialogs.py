"""A character's card, and the hand-made dialogs for the most frequent tasks."""

from django.http import HttpResponse

from soterion.formats.reports.sheet import summary
from soterion.play.state.ids import is_id
from soterion.rules.abilities.conditions import condition_of, find_condition
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import Condition
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Attitude, Attribute, Status
from soterion.rules.schema.steps import ConditionStep
from soterion.web.actions.abilities import render_abilities
from soterion.web.actions.offered import list_done_by, list_done_to
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import Offer, find_option, is_able, map_encounter_ids, mark_if_hidden
from soterion.web.people.cards import describe_figure

_OFTEN_ASKED = ("spot", "listen", "search", "sense-motive", "stalk", "hide", "climb", "balance", "jump", "swim")


def _group_conditions(who: Character, book: Book) -> dict[tuple[str, str], list[Condition]]:
    """Group the book's conditions that the character is not under by their origin and rule."""
    found: dict[tuple[str, str], list[Condition]] = {}
    for kind in book.conditions.values():
        if not find_condition(who, kind.name, book):
            condition = condition_of(ConditionStep(condition=kind.name), book)
            found.setdefault((kind.origin.value, kind.rule), []).append(condition)
    return found


@at_table
def character(visit: Visit) -> HttpResponse:
    return render_character(visit)


def render_character(visit: Visit) -> HttpResponse:
    figure = visit.figure(visit.request.GET.get("name"))
    sheet = summary(figure.numbers.sheet, visit.loaded.rules) if figure.numbers else None
    own, able = visit.viewer.seat in (None, figure.id), visit.viewer.narrator or is_able(visit.figure(None))
    deeds = {
        f"Done by {figure.name}": list_done_by(visit, figure),
        f"Done to {figure.name}": list_done_to(visit, figure),
    }
    return visit.render(
        "actions/templates/dialogs/character.html",
        deeds=() if visit.put_away else deeds.items(),
        figure=figure,
        sheet=sheet,
        own=own,
        may_join=(fight := visit.loaded.table.fight) and not fight.fighter(figure.id),
        able=able,
        rollable=own and able and not visit.put_away,
        to_use=render_abilities(visit, figure) if own and not visit.put_away else "",
        conditions=_group_conditions(sheet.who, visit.loaded.book).items() if sheet and visit.viewer.narrator else (),
        **describe_figure(figure, narrator=visit.viewer.narrator),
    )


@at_table
def health(visit: Visit) -> HttpResponse:
    figure = visit.figure(visit.request.GET.get("name"))
    others = [each for each in visit.seen.characters.values() if each.id != figure.id and not each.away]
    others.sort(key=lambda each: each.side != figure.side)
    options = [(each.id, mark_if_hidden(each)) for each in others]
    return visit.render("actions/templates/dialogs/health.html", figure=figure, others=options)


@at_table
def ask(visit: Visit) -> HttpResponse:
    book = visit.loaded.book
    devices = Offer(visit.seen, book).of("device")
    device = find_option(visit.request.GET.get("device", ""), devices)
    party = [each for each in visit.seen.characters.values() if each.side == "party" and not each.away]
    return visit.render(
        "actions/templates/dialogs/ask.html",
        party=[each for each in party if each.status is Status.STANDING and "hidden" not in each.tags],
        often=[book.skills[skill] for skill in _OFTEN_ASKED],
        rest=[option for option in Offer(visit.seen, book).of("skill") if option[0] not in _OFTEN_ASKED],
        device=device,
        device_name=dict(devices).get(device, device),
        attributes=list(Attribute),
        difficulties=Offer(visit.seen, book).of("difficulty"),
    )


def _is_under_fog(visit: Visit) -> bool:
    """Tell whether newcomers join a fogged map in play, where announcing them would give them away."""
    return bool(visit.seen.map and visit.seen.map.fog and not visit.put_away)


@at_table
def foes(visit: Visit) -> HttpResponse:
    """Show the dialog for adding foes. It suggests the side of their encounter, or else of the foes in sight."""
    asked = visit.request.GET.get("encounter")
    others = [who for who in visit.loaded.table.characters if not (who.in_party or who.state.away or who.bystander)]
    band = [who for who in others if asked and who.hidden and asked in (who.encounter_id, who.encounter)]
    joined = band or [who for who in others if not who.hidden] or others
    return visit.render(
        "actions/templates/dialogs/foes.html",
        tiers=visit.loaded.book.tiers.values(),
        weapons=sorted(((key, each.name) for key, each in visit.loaded.book.weapons.items()), key=lambda pair: pair[1]),
        creatures=visit.loaded.book.creatures.values(),
        side=joined[-1].side if joined else "foes",
        encounter=band[0].encounter if band else "" if asked and is_id(asked) else asked,
        encounters=list(map_encounter_ids(visit.seen)),
        under_fog=_is_under_fog(visit),
    )


@at_table
def person(visit: Visit) -> HttpResponse:
    tiers = [(key, each.name) for key, each in visit.loaded.book.tiers.items()]
    return visit.render(
        "actions/templates/dialogs/person.html", attitudes=list(Attitude), tiers=tiers, under_fog=_is_under_fog(visit)
    )
