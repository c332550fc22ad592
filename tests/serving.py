"""A real `soterion serve` on loopback, and a Chromium to visit it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SOTERION = [sys.executable, "-c", "from soterion.cli import main; main()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def launch_chromium(playwright):
    path = os.environ.get("SOTERION_CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


class Server:
    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        command = [*SOTERION, "serve", "--data", str(self.folder), "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen([*command, *self.flags], stdout=subprocess.PIPE, text=True)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        self.link = re.search(r"http\S+/narrator/\S+", self.printed)[0]
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    def restart(self):
        self.stop()
        time.sleep(0.1)
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
