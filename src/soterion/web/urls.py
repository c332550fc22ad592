"""Puts the features' routes together. `area` is "tables" for the Narrator, "play" for a seat, "room" for the screen.

A feature's `urls.py` has up to five lists:

- `for_everyone`: under a table's address, for the Narrator and the seats.
- `for_narrator` and `for_room`: under a table's address, for that viewer alone.
- `in_scene`: under a prepared scene's address, where the Narrator's other routes work too.
- `at_root`: outside any table.
"""

from importlib import import_module
from pathlib import Path

from django.urls import URLPattern, include, path, re_path

from soterion.web.api import routes
from soterion.web.auth import receipts

_FEATURES = [
    import_module(f"{__package__}.{file.parent.name}.urls") for file in sorted(Path(__file__).parent.glob("*/urls.py"))
]
_TABLE = r"(?P<table>[-a-zA-Z0-9_]+)"


def _collect(*lists: str) -> list[URLPattern]:
    return [each for name in lists for feature in _FEATURES for each in getattr(feature, name, ())]


urlpatterns = [
    path("api/v1/", routes.api.urls),
    path("outcome", receipts.report_outcome, name="outcome"),
    *_collect("at_root"),
    re_path(rf"^(?P<area>tables|play)/{_TABLE}/", include(_collect("for_everyone"))),
    re_path(rf"^(?P<area>tables)/{_TABLE}/", include(_collect("for_narrator"))),
    re_path(
        rf"^(?P<area>tables)/{_TABLE}/prepare/(?P<scene>s[0-9a-f]+)/",
        include(_collect("in_scene", "for_everyone", "for_narrator")),
    ),
    re_path(rf"^(?P<area>room)/{_TABLE}/", include(_collect("for_room"))),
]
handler404 = "soterion.web.errors.not_found"
handler400 = "soterion.web.errors.bad_request"
handler500 = "soterion.web.errors.failed"
