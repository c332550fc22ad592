"""The application. Django runs on a few threads that keep their database connections."""

from importlib.resources import files
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

_site = ServeStatic(get_wsgi_application(), max_age=0)
for _package in ("soterion.web", "django_htmx"):
    _site.add_files(str(files(_package) / "static"), prefix="static/")

application: Any = WSGIMiddleware(_site, workers=8)
