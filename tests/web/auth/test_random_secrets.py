"""In random play, a secret action changes no byte that another seat can fetch."""

import random
import re
from io import BytesIO
from urllib.parse import urlencode

import pytest
from pypdf import PdfReader

from tests.secret_play import ASKED_ODDS, OPEN, REFUSED, SCENE, open_action, secret_action
from tests.serving import Table
from tests.web.streaming import page_stream, program_stream

PAGES = [
    *(
        "",
        "log",
        "menu",
        "edit",
        "call",
        "armory",
        "suit",
        "level",
        "sheet/out",
        "sheet/file",
        "sheet/file?as=json",
        "sheet.pdf",
    ),
    *(f"character?name={name}" for name in (*OPEN, "Lurker")),
    *(f"form?do={do}" for do in ("answer", "attack", "check", "disable", "give", "delay", "pass")),
    *(f"odds?{urlencode(action)}" for action in ASKED_ODDS[:4]),
    "analysis?name=Guard",
]


def content(answer):
    """Without what differs from one request to the next: a form's token, and the time at which a PDF was made."""
    if answer.content.startswith(b"%PDF"):
        return len(answer.content), [
            page.get_contents().get_data() for page in PdfReader(BytesIO(answer.content)).pages
        ]
    return re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", answer.content)


def all_ann_can_fetch(table, phone):
    answers = {page: phone.get(f"/play/{table.id}/{page}") for page in PAGES}
    answers |= {f"GET {path}": table.request("GET", path, player="Ann") for path in ("", "/log?limit=500", "/choices")}
    for path, actions in (("/odds", ASKED_ODDS), ("/actions", REFUSED)):
        answers |= {f"{path} {each}": table.request("POST", path, player="Ann", json=each) for each in actions}
    fetched = {name: (each.status_code, content(each)) for name, each in answers.items()}
    with page_stream(table, "Ann") as page, program_stream(table, "Ann") as program:
        return fetched | {"page stream": page.next(), "program stream": program.next()}


def awaited(table, player=None):
    return (table.get(player=player)["next"] or {}).get("actor")


@pytest.mark.parametrize("seed", range(3))
def test_a_secret_action_changes_no_byte_for_another_seat(each_server, seed):
    rng, table, secrets = random.Random(seed), Table(each_server, SCENE), 0
    phone = table.browser("Ann")
    for _ in range(4):
        for _ in range(5):
            player, action = open_action(rng, awaited(table, "Ann"))
            table.send(player=player, **action)
        before = all_ann_can_fetch(table, phone)
        assert before["sheet.pdf"][0] == before["armory"][0] == 200
        with page_stream(table, "Ann") as page, program_stream(table, "Ann") as program:
            page.next(), program.next()
            for _ in range(8):
                hidden = [name for name, who in table.get()["characters"].items() if "hidden" in who["tags"]]
                player, action = secret_action(rng, hidden, awaited(table))
                secrets += table.send(player=player, **action).status_code == 200
            assert all_ann_can_fetch(table, phone) == before
            table.play("note", text="The next thing heard")
            for stream in (page, program):
                assert "The next thing heard" in str(stream.next())
    assert secrets > 16
