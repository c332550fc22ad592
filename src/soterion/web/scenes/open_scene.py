"""The open scene on the table's page. It fills the place of a map, or is folded beside a map or a fight."""

from functools import lru_cache

from django.utils.safestring import SafeString

from soterion.names import listed
from soterion.play.state.blobs import Kept
from soterion.play.state.scenes import Writing
from soterion.play.views.table import SeenScene
from soterion.rules.schema.book import Ruleset
from soterion.web.auth.visit import Visit
from soterion.web.journal.text import draw_prose
from soterion.web.links import RELATIVE
from soterion.web.live.fragments import draw
from soterion.web.scenes.forms import format_item


def _draw_text(text: str, narrator: bool) -> SafeString:
    # A fragment loses its indentation, which preformatted text needs.
    return SafeString(draw_prose(text, narrator=narrator).strip().replace("\n ", "&#10; "))


@lru_cache(maxsize=256)  # or each screen would render the Markdown again after every action
def _draw_scene(
    scene: SeenScene, folded: bool, narrator: bool, kept: Kept[Writing] | None, rules: Ruleset, has_catalogue: bool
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
    if folded:
        return {"scene-folded": draw("scenes/templates/open/scene_folded.html", **context)}
    staged = draw("scenes/templates/open/staged.html")
    return {"scene": draw("scenes/templates/open/scene.html", **context), "mapped": staged}


def draw_open_scene(visit: Visit) -> dict[str, str]:
    """Return the open scene's fragments. The result is shared, so do not change it."""
    seen, narrator = visit.seen, visit.viewer.narrator
    if not seen.scene:
        return {}
    private = visit.loaded.table.scenes.present if narrator else None
    kept = private.kept_writing if private else None
    return _draw_scene(
        seen.scene,
        bool(seen.map or seen.next),
        narrator,
        kept,
        visit.loaded.rules,
        visit.loaded.table.scenes.has_catalogue,
    )
