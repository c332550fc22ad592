"""The ASGI application.

Django runs as WSGI on a few threads that keep their database connections. A view admits each event stream and hands it
to the event loop, so streams get the same routes and checks, and an open one costs no thread.
"""

import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db import connection

from soterion.web.server.request_limits import RequestLimits
from soterion.web.server.scheduling import Scheduler
from soterion.web.server.threads import count_threads
from soterion.web.server.tunnel import TUNNEL
from soterion.web.static_files import serve_static_files

TUNNEL.use(os.environ.get("SOTERION_TUNNEL", ""))
_site: Any = serve_static_files(get_wsgi_application())


def _answer_transfer(environ: Any, start_response: Any) -> Iterator[bytes]:
    """Answer, and then close the database connection, since transfers are rare."""
    with closing(connection), closing(_site(environ, start_response)) as body:
        yield from body


_counts = count_threads(int(os.environ.get("SOTERION_WORKERS", "1")))
_page_threads: Any = WSGIMiddleware(_site, workers=_counts.pages)
_action_threads: Any = WSGIMiddleware(_site, workers=_counts.actions)
_transfer_threads: Any = WSGIMiddleware(_answer_transfer, workers=_counts.transfers)
_scheduler = Scheduler(pages=_page_threads, actions=_action_threads, transfers=_transfer_threads)

# These use models, so they can be imported only now that Django is set up.
_streams = import_module("soterion.web.live.streams")
import_module("soterion.web.server.warm_up").warm_up()

# A full garbage collection stops every table for 160 ms, or for 40 ms if it skips what is loaded by now.
gc.freeze()
# Each of an action's ten queries waits this long for a busy thread, and the default is 5 ms (benchmarks/stalls.py).
sys.setswitchinterval(0.001)
# Stopping the server cancels the open streams and the forecasts that wait their turn, which is no error.
logging.getLogger("uvicorn.error").addFilter(lambda it: "graceful shutdown" not in f"{it.msg} {it.exc_info}")

application = RequestLimits(_streams.Streams(_scheduler, _scheduler.no_actions))
