"""What all the routes share."""

from django.http import HttpRequest

from soterion.web.storage.viewer import Viewer


def viewer_of(request: HttpRequest) -> Viewer:
    viewer: Viewer = request.auth  # type: ignore[attr-defined]
    return viewer
