"""The application. Django runs on a few threads that keep their database connections."""

from importlib import import_module
from importlib.resources import files
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from soterion.web.gate import Gate, Message, Receive, Send

_site = ServeStatic(get_wsgi_application(), max_age=0)
_streams = import_module("soterion.web.streams")  # its models need Django to be set up, as it now is
for _package in ("soterion.web", "django_htmx"):
    _site.add_files(str(files(_package) / "static"), prefix="static/")

_pages: Any = WSGIMiddleware(_site, workers=8)


async def _route(scope: Message, receive: Receive, send: Send) -> None:
    if address := _streams.ADDRESS.fullmatch(scope["path"]):
        await _streams.stream(scope, receive, send, **address.groupdict())
    else:
        await _pages(scope, receive, send)


application = Gate(_route)
