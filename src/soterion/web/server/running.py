"""Recognising the server that is running on a data folder, and stopping it from one of its own requests."""

import hmac
import os
import secrets
import signal
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Timer

# A server that is still starting has opened its port, and answers once it is ready.
_ANSWER_SECONDS = 30
# Long enough for a browser to fetch the last page and its styles.
_QUIT_SECONDS = 2


def record(port: int) -> None:
    """Tell every worker which process is the server, and which port it has."""
    os.environ.update(SOTERION_PID=str(os.getpid()), SOTERION_PORT=str(port))


def _sign(folder: Path, port: str, challenge: str) -> str:
    """Sign a challenge, so that a second launch can recognize the server that is running on its own data folder.

    The signature covers the folder's path, the port and the database. It also covers the migrations, so that a newer
    Soterion does not take an older server for its own, and upgrade the database while that one is using it.
    """
    migrations = sorted(file.name for file in Path(__file__).parents[1].glob("migrations/0*.py"))
    signed = ["running", str(folder), os.environ.get("DATABASE_URL", ""), migrations, port, challenge]
    return hmac.new((folder / "secret").read_bytes(), ascii(signed).encode(), "sha256").hexdigest()


def answer_challenge(folder: Path, challenge: str) -> str:
    return _sign(folder, os.environ.get("SOTERION_PORT", ""), challenge)


def is_serving(folder: Path, port: int) -> bool:
    """Return whether the program on this port is this folder's server. No key is sent to it."""
    challenge = secrets.token_hex(16)
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=_ANSWER_SECONDS)) as connection:
            connection.request("GET", f"/running/{challenge}")
            answer = connection.getresponse().read(100)
        return hmac.compare_digest(answer, _sign(folder, str(port), challenge).encode())
    except (OSError, HTTPException):
        return False


def get_process_id() -> str:
    return os.environ.get("SOTERION_PID", "")


def can_quit() -> bool:
    """Return whether a page may stop the server. Not behind a proxy, where nobody could start it again."""
    return bool(get_process_id()) and not os.environ.get("SOTERION_URL")


def quit_soon() -> None:
    """Stop the server in good order, as Ctrl-C does."""
    if sys.platform == "win32":  # on Windows os.kill allows no clean-up, and there is only one process
        timer = Timer(_QUIT_SECONDS, signal.raise_signal, [signal.SIGTERM])
    else:
        timer = Timer(_QUIT_SECONDS, os.kill, [int(get_process_id()), signal.SIGTERM])
    timer.daemon = True  # so that a second tap does not interrupt the last checkpoint
    timer.start()
