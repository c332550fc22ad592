"""A real `soterion serve` on loopback, and a Chromium to visit it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import httpx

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


class Table:
    """A table made by `soterion table create` on a server's folder, reached through the API."""

    def __init__(self, server, scene, *flags):
        file = Path(server.folder, f"scene-{uuid.uuid4()}.json")
        file.write_text(json.dumps(scene))
        command = [*SOTERION, "table", "create", str(file), "--data", str(server.folder), "--json", *flags]
        made = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
        self.server, self.id = server, made["id"]
        self.tokens = {None: made["narrator_token"], **made["seat_tokens"]}
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=30)

    def request(self, method, path="", *, player=None, **options):
        headers = {"Authorization": f"Bearer {self.tokens[player]}"}
        return self.http.request(method, f"/api/v1/tables/{self.id}{path}", headers=headers, **options)

    def get(self, path="", player=None):
        return self.request("GET", path, player=player).raise_for_status().json()

    def send(self, do, player=None, **fields):
        return self.request("POST", "/actions", player=player, json={"do": do, **fields})

    def play(self, do, player=None, **fields):
        answer = self.send(do, player, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()
