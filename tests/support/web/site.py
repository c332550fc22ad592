"""The web table inside the test's own process, for testing views. It has no streams, queues or request limits."""

import json
import os
import shutil
import subprocess
from unittest.mock import patch

import httpx
from django.core.wsgi import get_wsgi_application
from typer.testing import CliRunner

from soterion.cli import app
from soterion.web.server.data_folder import data_folder
from tests.support.whole_run import EMPTY_DATABASE


class Site:
    """Stands in for a `Server`. Django is set up once in a process, so there can be only one."""

    url = "http://127.0.0.1"

    def __init__(self, folder):
        self.folder, self.env = folder, {"SOTERION_DATA": str(folder)}
        # Playwright leaves an event loop running in this thread, and Django would take that for async code.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
        if EMPTY_DATABASE.exists():  # it is not made for this, since --quick starts no other process
            shutil.copy(EMPTY_DATABASE, folder / "soterion.sqlite3")
        with self._environment(), data_folder(folder):
            from soterion.web.auth import tokens  # its models need Django to be set up

            self.link = f"{self.url}/narrator/{tokens.issue_host_key()}"
            self._django = get_wsgi_application()

    def _environment(self):
        return patch.dict(os.environ, self.env, DATABASE_URL="", SOTERION_URL="")

    def _respond(self, environ, start_response):
        """Add what a real server provides, and WSGITransport does not."""
        environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")
        response = self._django(environ | {"asgi.scope": {}}, start_response)
        try:
            return [b"".join(response)]
        finally:
            response.close()

    def client(self, **options):
        return httpx.Client(transport=httpx.WSGITransport(self._respond), base_url=self.url, **options)

    def run(self, *words, typed=None):
        with self._environment():
            done = CliRunner().invoke(app, [*map(str, words)], input=typed, catch_exceptions=False)
        return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)

    def answer(self, *words):
        done = self.run(*words, "--json")
        assert done.stdout, done.stderr
        return json.loads(done.stdout)
