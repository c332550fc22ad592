"""What the Start menu runs on Windows: `soterion serve`, with no console.

Errors go to errors.txt beside the tables, and one that stops the program is shown in a message box. Soterion is
imported late, so that a damaged installation is reported too.
"""

import ctypes
import io
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

ERROR_ICON, IN_FRONT = 0x10, 0x10000
LOG_BYTES = 1_000_000
SHOWN_CHARACTERS = 1_200


class ErrorLog(io.TextIOBase):
    """Adds to a file where it can, and remembers the end of what was written."""

    def __init__(self, path):
        self.path, self.latest = path, ""

    def write(self, text):
        self.latest = (self.latest + text)[-SHOWN_CHARACTERS:]
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size > LOG_BYTES:
                self.path.replace(self.path.with_suffix(".old.txt"))
            with self.path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(text)
        return len(text)


def show_error(message):
    ctypes.windll.user32.MessageBoxW(None, message, "Soterion", ERROR_ICON | IN_FRONT)


def serve():
    """Run the server, and return its exit status."""
    try:
        from soterion.cli import main

        sys.argv[:1] = ["soterion", "serve"]
        main()
    except SystemExit as stop:
        return stop.code
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def start():
    # Another Python's settings, or another program's database, must not reach the server or its child processes.
    for name in ("PYTHONHOME", "PYTHONPATH", "DATABASE_URL"):
        os.environ.pop(name, None)
    os.environ["PYTHONNOUSERSITE"] = "1"
    folder = os.environ.get("SOTERION_DATA") or Path(os.environ.get("LOCALAPPDATA") or Path.home(), "soterion")
    sys.stdout = io.StringIO()  # it has the Narrator's link, which belongs in no file
    sys.stderr = log = ErrorLog(Path(folder, "errors.txt"))
    if status := serve():
        kept = f"\n\nThis message is also in {log.path}" if os.path.isfile(log.path) else ""  # noqa: PTH113 (never raises)
        show_error(f"Soterion could not run.\n\n{log.latest.strip()}{kept}")
    return status


if __name__ == "__main__":
    sys.exit(start())
