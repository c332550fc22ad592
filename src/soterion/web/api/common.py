"""What all the routes share."""

from django.http import HttpRequest

from soterion.web.api import schemas
from soterion.web.storage.viewer import Viewer

PROBLEMS = dict.fromkeys((400, 401, 403, 404, 408, 413, 422, 429, 503), schemas.Problem)
REFUSED = {409: schemas.Refused}


def viewer_of(request: HttpRequest) -> Viewer:
    viewer: Viewer = request.auth  # type: ignore[attr-defined]
    return viewer
