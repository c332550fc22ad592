"""The list of people, and the dialogs that add one, show one, speak as one and test a disguise."""

from django.http import HttpRequest, HttpResponse

from soterion.errors import Refusal
from soterion.play.actions.characters.portrait import SetPortrait
from soterion.play.actions.checks.disguise import SeeThrough
from soterion.play.actions.scenes.prepare import wrap_in_prepare
from soterion.play.views.people import Person, list_people, search_people
from soterion.rules.characters.character import PARTY
from soterion.web.actions import dialogs
from soterion.web.auth.guards import after_reading, at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.files import read_picture_upload
from soterion.web.forms.inputs import read_answers
from soterion.web.forms.options import Offer, is_able, is_hidden, mark_if_hidden
from soterion.web.imaging.tiling import Made, make_portrait
from soterion.web.live.screens import Screen, live, make_stamp
from soterion.web.people.cards import describe_person, summarize_description
from soterion.web.replies import report_played
from soterion.web.storage import pictures, tables
from soterion.web.storage.viewer import Viewer

_LONGEST_SEARCH = 200


def _list_known(visit: Visit) -> list[Person]:
    return list_people(visit.loaded.table, narrator=visit.viewer.narrator)


def _draw_screen(visit: Visit) -> Screen:
    return Screen(stamp=make_stamp(_list_known(visit)))


@at_table
@live(_draw_screen)
def show_list(visit: Visit, screen: Screen) -> HttpResponse:
    words = visit.request.GET.get("q", "")[:_LONGEST_SEARCH]
    found = [(each, summarize_description(each.description)) for each in search_people(_list_known(visit), words)]
    return visit.render("people/templates/page.html", page="people", screen=screen, words=words, people=found)


@at_table
def show_card(visit: Visit) -> HttpResponse:
    """Show a person's card, whichever scene they are in. If it is closed, the Narrator's forms edit that scene."""
    key, narrator = visit.request.GET.get("name"), visit.viewer.narrator
    if any(each.id == key for each in visit.seen.characters.values()):
        return dialogs.render_character(visit)
    person = next((each for each in _list_known(visit) if each.id == key), None)
    if not person:
        raise Refusal("That person is not in the list of people")
    return visit.render(
        "people/templates/elsewhere.html",
        urls=visit.urls._replace(scene=person.scene_id),
        bring_url=visit.urls.to("act"),
        **describe_person(person, person.notes, narrator=narrator),
    )


def _read_portrait(request: HttpRequest, _: Viewer) -> Made | None:
    return read_picture_upload(request, make_portrait) if request.FILES.get("file") else None


def _list_ids(visit: Visit) -> set[str]:
    return {who.id for who in visit.loaded.table.characters}


@after_reading(_read_portrait)
def add(visit: Visit, portrait: Made | None) -> HttpResponse:
    """Add a person and then their portrait, in one transaction."""
    before = _list_ids(visit)
    joined = visit.act({"do": "join", "characters": read_answers(visit.request.POST).get("characters", [])})
    if portrait:
        digest = pictures.store_picture(visit.viewer.campaign_id, portrait)
        for key in _list_ids(Visit(visit.request, visit.viewer)) - before:
            later = Visit(visit.request, visit.viewer)
            if later.put_away:
                later.act(wrap_in_prepare(later.scene, {"do": "portrait", "actor": key, "picture": digest}))
            else:
                tables.play(later.viewer, later.loaded, SetPortrait(actor=key, picture=digest))
    return report_played(joined)


@at_table
def ask_for_speech(visit: Visit) -> HttpResponse:
    figure = visit.figure(visit.request.GET.get("name"))
    unseen = visit.loaded.table[figure.id].unseen
    return visit.render("people/templates/speak.html", figure=figure, unseen=unseen)


@at_table
def choose_observer(visit: Visit) -> HttpResponse:
    figure, book = visit.figure(visit.request.GET.get("name")), visit.loaded.book
    others = [each for each in visit.seen.characters.values() if each.id != figure.id and is_able(each)]
    others.sort(key=lambda each: (is_hidden(each), (each.side == PARTY) == (figure.side == PARTY)))
    return visit.render(
        "people/templates/observers.html",
        figure=figure,
        observers=[(each.id, mark_if_hidden(each)) for each in others],
        difficulties=Offer(visit.seen, book, skill=book.skills["disguise"], action=SeeThrough).of("difficulty"),
    )
