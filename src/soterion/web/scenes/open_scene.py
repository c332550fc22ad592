"""The open scene on the table's page. It fills the stage, lies under a map, or is folded beside a fight."""

from functools import lru_cache
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString

from soterion.names import listed
from soterion.play.state.blobs import Kept
from soterion.play.state.scenes import Writing
from soterion.play.views.table import SeenScene, View
from soterion.rules.characters.character import PARTY
from soterion.rules.schema.book import Ruleset
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_portrait
from soterion.web.forms.options import is_hidden
from soterion.web.journal.text import draw_prose
from soterion.web.links import RELATIVE
from soterion.web.live.fragments import draw, draw_cached
from soterion.web.people.cards import summarize_description
from soterion.web.scenes.forms import format_item

_Place = Literal["stage", "under the map", "folded"]
_MOST_PEOPLE = 12


class _Person(NamedTuple):
    id: str
    name: str
    portrait: str
    description: str

    @property
    def summary(self) -> str:
        return summarize_description(self.description)


def _draw_text(text: str, narrator: bool) -> SafeString:
    # A fragment loses its indentation, which preformatted text needs.
    return SafeString(draw_prose(text, narrator=narrator).strip().replace("\n ", "&#10; "))


@lru_cache(maxsize=256)  # Each screen would render the Markdown again after every action.
def _draw_scene(
    scene: SeenScene, place: _Place, narrator: bool, kept: Kept[Writing] | None, rules: Ruleset, has_catalogue: bool
) -> dict[str, str]:
    writing = kept.value if kept else Writing()
    money, goods = writing.treasure.money, [format_item(each, rules.book) for each in writing.treasure.goods]
    context = {
        "scene": scene,
        "read_aloud": _draw_text(scene.read_aloud, narrator),
        "narrator": narrator,
        "notes": _draw_text(writing.notes, narrator),
        "has_catalogue": has_catalogue,
        "treasure": listed([str(money), *goods] if money else goods) if writing.treasure else "",
        "urls": RELATIVE,
    }
    if place == "under the map" and (context["read_aloud"] or context["notes"]):
        return {"scene": draw("scenes/templates/open/scene_under_map.html", **context)}
    if place != "stage":
        return {"scene-folded": draw("scenes/templates/open/scene_folded.html", **context)}
    staged = draw("scenes/templates/open/staged.html")
    return {"scene": draw("scenes/templates/open/scene.html", **context), "mapped": staged}


def draw_scene_people(seen: View, *, in_play: bool) -> str:
    """Draw who is there, for a scene with no picture: the others, or the party if it is alone."""
    here = [each for each in seen.characters.values() if not (each.away or is_hidden(each))]
    shown = [each for each in here if each.side != PARTY] or here
    people = tuple(_Person(it.id, it.name, draw_portrait(it), it.description) for it in shown[:_MOST_PEOPLE])
    context = {"people": people, "more": len(shown) - len(people), "in_play": in_play, "urls": RELATIVE}
    return draw_cached("scenes/templates/open/scene_people.html", **context) if people else ""


def draw_open_scene(visit: Visit) -> dict[str, str]:
    """Return the open scene's fragments. The result is shared, so do not change it."""
    seen, narrator = visit.seen, visit.viewer.narrator
    if not seen.scene:
        return {}
    private = visit.loaded.table.scenes.present if narrator else None
    kept = private.kept_writing if private else None
    place: _Place = "folded" if seen.next else "under the map" if seen.map else "stage"
    drawn = _draw_scene(seen.scene, place, narrator, kept, visit.loaded.rules, visit.loaded.table.scenes.has_catalogue)
    if place == "stage" and not seen.scene.picture:
        return drawn | {"scene-people": draw_scene_people(seen, in_play=True)}
    return drawn
