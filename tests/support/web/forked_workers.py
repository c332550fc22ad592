"""Importing this in a forked server makes it fork its workers too. Uvicorn would start an interpreter for each."""

import multiprocessing
import os
import signal
from threading import Event, Thread

import uvicorn._subprocess
from uvicorn.supervisors.multiprocess import SIGNALS, Multiprocess

from soterion.web.server import run

_forked = Event()
_start_workers = Multiprocess.init_processes


class _LaterThread(Thread):
    """Waits until the workers are forked, so that none inherits a database connection or a held lock."""

    def run(self):
        _forked.wait()
        super().run()


def _fork_workers(supervisor):
    _start_workers(supervisor)
    _forked.set()


def _forget_signal_handlers():
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)


os.register_at_fork(after_in_child=_forget_signal_handlers)
uvicorn._subprocess.spawn = multiprocessing.get_context("fork")
Multiprocess.init_processes, run.Thread = _fork_workers, _LaterThread
