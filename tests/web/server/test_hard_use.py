"""The server under requests that are too large, too many, or nonsense."""

import base64
import http.client
import json
import os
import re
import subprocess
import sys
import tomllib
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from random import Random

import httpx
import pytest

from soterion.play.actions import ACTIONS
from tests.support.processes import CAN_FORK
from tests.support.web.servers import Table, server_on

EVENING = tomllib.loads((Path(__file__).parents[3] / "examples" / "evening.toml").read_text("utf-8"))
MID_FIGHT = EVENING | {"actions": EVENING["actions"][:15]}
EXAMPLES = os.environ.get("SOTERION_FUZZ", "40")
# Forecasts would each take seconds to sharpen figures that nobody reads.
BRIEF_FORECASTS = """
from soterion.web.forecast import effort
allowed = effort.Effort
effort.Effort = lambda threads, seconds, *rest, **named: allowed(threads, min(seconds, 0.03), *rest, **named)
"""
# Many requests ask for the very same PDF, and each would start a process to typeset it.
EACH_PDF_ONCE = """
from soterion.formats.reports import pdf
run_in_child, made = pdf.run_in_child, {}
pdf.run_in_child = lambda *job: made.get(repr(job)) or made.setdefault(repr(job), run_in_child(*job))
"""
# Most of what Schemathesis makes lasts, so it would search for garbage in vain.
SCHEMATHESIS = """
import gc
gc.set_threshold(200_000, 50, 100)
from schemathesis.cli import schemathesis
try:
    schemathesis()
finally:
    gc.freeze()
"""


@pytest.fixture(scope="module")
def find_server(tmp_path_factory):
    """Give a function that returns this file's server on a database, which it starts at the first call."""
    with ExitStack() as running:

        @cache
        def find(kind):
            server = running.enter_context(server_on(kind, tmp_path_factory.mktemp("tables")))
            server.prelude = EACH_PDF_ONCE + (BRIEF_FORECASTS if CAN_FORK else "")  # only a fork has set Django up
            return running.enter_context(server)

        yield find


@pytest.fixture(scope="module")
def server(find_server):
    return find_server("sqlite")


@pytest.fixture(scope="module")
def table(server):
    return Table(server, MID_FIGHT)


def test_a_request_that_is_too_large_is_refused_before_it_is_sent(table):
    for path, size, status in ((f"/api/v1/tables/{table.id}/actions", 6_000_001, 413), ("/import", 10**12, 413)):
        with closing(http.client.HTTPConnection("127.0.0.1", table.server.port, timeout=30)) as connection:
            connection.request("POST", path, headers={"Content-Length": str(size)})
            assert connection.getresponse().status == status
    assert httpx.post(f"{table.server.url}/import", trust_env=False).status_code == 401


def test_a_body_sent_in_chunks_is_read_and_measured(table):
    assert table.request("POST", "/odds", content=iter([b'{"do": ', b'"undo"}'])).json() == {"odds": None}
    assert table.request("POST", "/odds", content=iter([b" " * 1_000_000] * 7)).status_code == 413


def test_schemathesis_finds_no_server_error(server, find_server, tmp_path):
    table = Table(server, MID_FIGHT)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\ntable = "{table.id}"\n')
    command = [sys.executable, "-c", SCHEMATHESIS, "run"]
    command += [f"{server.url}/api/v1/openapi.json", "--header", f"Authorization: Bearer {table.tokens[None]}"]
    command += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    command += ["--phases", "fuzzing", "--seed", "1", "--max-examples", EXAMPLES]
    command += ["--request-timeout", "20", "--report-har-path", "sent.har", "--report-preserve-bytes"]
    command += ["--output-sanitize", "false", "--generation-database", "none"]
    command += ["--suppress-health-check", "all", "--exclude-operation-id", "stream"]  # which never ends
    # Hypothesis keeps its tables of Unicode there, which take seconds to work out.
    env = os.environ | {"NO_PROXY": "*", "HYPOTHESIS_STORAGE_DIRECTORY": str(Path(".hypothesis").resolve())}
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, env=env)
    assert done.returncode == 0, done.stdout[-4000:]
    routes = sum(map(len, table.http.get("/api/v1/openapi.json").json()["paths"].values()))
    assert re.search(rf"Tested: {routes - 1}\b", done.stdout)
    if "SOTERION_TEST_POSTGRES" in os.environ:  # making up the requests takes far longer than answering them
        recorded = json.loads((tmp_path / "sent.har").read_text("utf-8"))["log"]["entries"]
        assert len(recorded) > routes
        send_again([each["request"] for each in recorded], table, Table(find_server("postgres"), MID_FIGHT))


def send_again(requests, first, table):
    """Send to `table` the requests that were recorded at `first`."""
    for sent in requests:
        address = sent["url"].removeprefix(first.server.url).replace(first.id, table.id)
        body = sent.get("postData", {})
        headers = {"Authorization": f"Bearer {table.tokens[None]}", "Content-Type": body.get("mimeType", "")}
        content = base64.b64decode(body.get("text", ""))
        answer = table.http.request(sent["method"], address, headers=headers, content=content)
        assert answer.status_code < 500, (sent["method"], address, content)
    assert len(table.log()) > len(MID_FIGHT["actions"]), "some of the actions should have been taken"


VALUES = [
    "",
    "Maren",
    "Tovi",
    "Smuggler",
    "0",
    "-1",
    "3",
    "9" * 30,
    "true",
    "\0",
    "🐺",
    "a.b",
    "bow",
    "hard",
    "plate/helm",
]
FIELDS = [
    *{name for action in ACTIONS.values() for name in action.model_fields},
    *("pick", "after", "up_to", "q", "kind", "paper", "foe", "chance", "best", "budget", "weight", "shown", "beneath"),
    *("with", "deal", "who", "what", "product", "rooms", "seed", "span", "id"),
    *("page", "title", "old_text", "draft", "skip"),
    *(
        "at.head",
        "bonus.plate/helm",
        "ranks.bow",
        "ranks",
        "learn.0.skill",
        "learn",
        "scores.strength",
        "first",
        "race",
    ),
    *(
        "tactic.party",
        "start.party",
        "character",
        "was",
        "finish",
        "roll",
        "allow",
        "level",
        "targets[]",
        "characters.0",
    ),
]
PAGES = """ log character menu edit form odds act shop suit level sheet/out sheet/file rules health ask
foes new-character sheet/in forecast balance packs packs/remove seats journal journal/search journal/save
journal/manage journal/write journal/picture crafting crafting/job crafting/quote work trade deal stock save-stock loot
time time/odds people people/card people/add people/speak people/observers improvise suggestion open-scene find thing
chest chest/save chest/put-in door door/save maps/draw maps/generate"""


@pytest.mark.parametrize(("kind", "seed"), [("sqlite", 1), ("postgres", 2)])
def test_pages_answer_nonsense_without_a_server_error(find_server, kind, seed):
    table, random = Table(find_server(kind), MID_FIGHT), Random(seed)
    with closing(table.browser()) as narrator:
        builder = narrator.post(f"/tables/{table.id}/new-character").url.path
        addresses = [builder] * 4 + [f"/tables/{table.id}/{page}" for page in [*PAGES.split(), "act", "act"]]
        sent = set()
        while len(sent) < 8 * int(EXAMPLES):
            fields = {"name": "Maren", "actor": "Maren", "do": random.choice(list(ACTIONS))}
            fields |= {random.choice(sorted(FIELDS)): random.choice(VALUES) for _ in range(random.randint(0, 3))}
            address = random.choice(addresses)
            answer = (
                narrator.get(address, params=fields) if random.random() < 0.5 else narrator.post(address, data=fields)
            )
            assert answer.status_code < 500, (address, answer.request.method, fields)
            sent.add((address, frozenset(fields.items())))
