"""Running heavy work in a child process, so that it can neither stall nor end a server.

Pillow stops every thread while it reads a WebP, and Typst takes 150 times its text in memory and keeps it.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from soterion.errors import Unavailable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# One child at a time, in the order of asking, so that all of them together need no more memory than the largest.
_QUEUE = ThreadPoolExecutor(1)
_COMMAND = [sys.executable, "-P", "-c", f"from {__name__} import _run_job; _run_job()"]
if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _FLAGS = 0


def run_in_child(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Return `work(*arguments)`, or raise what it raises. `work` must be a function at the top of a module."""
    try:
        result: T
        result, error = _QUEUE.submit(_send_job, (work, arguments)).result()
    except (OSError, EOFError, pickle.UnpicklingError):
        raise Unavailable("That file could not be worked on, and the computer may be short of memory") from None
    except RuntimeError:  # the queue takes no more work once Python is exiting
        raise Unavailable("Soterion stopped before that file was finished") from None
    if error:
        raise error
    return result


def _send_job(job: object) -> Any:
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=quiet, creationflags=_FLAGS) as child:
        assert child.stdin and child.stdout
        # Pickling straight into the pipe makes no second copy of a large file.
        pickle.dump(job, child.stdin)
        child.stdin.close()
        return pickle.load(child.stdout)


def _run_job() -> None:
    if sys.platform != "win32":
        os.nice(10)  # so that the server gets a processor first
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        answer: tuple[object, Exception | None] = work(*arguments), None
    except Exception as error:
        answer = None, error
    pickle.dump(answer, sys.stdout.buffer)
