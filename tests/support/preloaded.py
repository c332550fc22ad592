"""Loads Soterion, Django and every template once, in the process that test servers and commands are forked from.

Django needs a data folder to be set up. It gets an empty one, and forgets it again, so that each fork reads its own
settings from its own environment.
"""

import gc
import os
import pkgutil
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import django
from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import get_resolver
from django.utils.functional import empty
from typer.testing import CliRunner

import soterion
from soterion.cli import app
from soterion.packs.loading import example_pack
from soterion.rules.schema.fields import Model

# Loading makes little garbage, and neither does a short-lived fork.
gc.set_threshold(50_000, 20, 100)

SETTINGS, APPLICATION = "soterion.web.settings", "soterion.web.asgi"
NOT_LOADED = ("soterion.forecast.compiled",)  # servers load it only when they need it
LIBRARIES = ("a2wsgi", "uvicorn.protocols.http.auto", "uvicorn.loops.auto", "django.core.wsgi")
LIBRARIES += ("django.db.backends.postgresql.base", "django.db.migrations.executor", "dj_database_url")
LIBRARIES += ("PIL.Image", "PIL.PngImagePlugin", "PIL.WebPImagePlugin", "PIL.JpegImagePlugin")
LIBRARIES += ("django.conf.locale.en.formats", "django.template.context_processors", "uvicorn.lifespan.off")
LIBRARIES += ("django.db.models.sql.compiler", "django.db.backends.postgresql.compiler")


def build_validators(model):
    """Pydantic would build each at its first use, in every fork."""
    for each in model.__subclasses__():
        each.model_rebuild(raise_errors=False)
        build_validators(each)


def load():
    django.setup()
    warm_up = import_module("soterion.web.server.warm_up")
    warm_up.warm_up = cache(warm_up.warm_up)  # forks inherit what it loads
    ours = [each.name for each in pkgutil.walk_packages(soterion.__path__, "soterion.")]
    for name in (*LIBRARIES, *ours):
        if name not in NOT_LOADED:
            import_module(name)
    get_resolver().reverse_dict  # noqa: B018 (this compiles the routes)
    web = Path(soterion.__file__).with_name("web")
    for file in web.rglob("*.html"):
        path = file.relative_to(web).as_posix()
        named_alone = path.startswith("templates/") or "/components/" in path
        get_template(path.partition("templates/")[2] if named_alone else path)
    example_pack()
    CliRunner().invoke(app, ["table", "--help"])
    build_validators(Model)


def forget_settings():
    assert connections["default"].connection is None, "forks must not share a connection"
    del connections["default"], connections.settings, sys.modules[SETTINGS]
    del sys.modules[APPLICATION], soterion.web.asgi  # it read the settings as it was imported
    connections._settings = None
    settings._wrapped = empty


with TemporaryDirectory() as folder:
    Path(folder, "secret").write_text("unused")
    with patch.dict(os.environ, SOTERION_DATA=folder, DJANGO_SETTINGS_MODULE=SETTINGS, DATABASE_URL=""):
        load()
forget_settings()
gc.freeze()  # or a fork's first collection would copy all of this memory
