"""What a person's card and row say about them."""

from typing import Any

from django.utils.text import Truncator

from soterion.formats.text.markdown import plain
from soterion.play.text.narrator_parts import for_players
from soterion.play.views.figures import Figure
from soterion.play.views.people import Person
from soterion.rules.characters.character import PARTY
from soterion.rules.schema.enums import Attitude
from soterion.web.journal.text import draw_prose

_SUMMARY_LENGTH = 140


def summarize_description(description: str) -> str:
    """Return the start of what players read, as one line with no markup."""
    return Truncator(" ".join(plain(for_players(description)).split())).chars(_SUMMARY_LENGTH)


def describe_person(person: Person | Figure, notes: str, *, narrator: bool) -> dict[str, Any]:
    """Return the context of `people/templates/about.html`. The texts are already filtered for the viewer."""
    return {
        "person": person,
        "description": draw_prose(person.description, narrator=narrator),
        "notes": draw_prose(notes, narrator=True) if narrator else "",
        "attitudes": list(Attitude),
    }


def describe_figure(figure: Figure, *, narrator: bool) -> dict[str, Any]:
    """Return that context for a character on the table, or {} if there is no description or attitude to show."""
    if not (figure.description or (figure.side != PARTY and (figure.bystander or figure.attitude))):
        return {}
    return describe_person(figure, figure.numbers.sheet.notes if figure.numbers else "", narrator=narrator)
