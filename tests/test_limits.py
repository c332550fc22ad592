"""Input past a limit is refused at once: each command here runs under a cap on memory and processor time."""

import json
import os
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from soterion.dice.notation import parse, read_faces
from soterion.dice.sources import SeededDice
from soterion.errors import BadInput
from soterion.rules.schema.money import Money
from soterion.web.server.request_limits import Rates
from tests.support.processes import start_python

ANN = {"name": "Ann"}


def scene(*actions, **fields):
    return json.dumps({"characters": [ANN | fields], "actions": actions})


PAST_A_LIMIT = {
    "a file": ("play /dev/zero", "", "5,000,000 bytes"),
    "nesting in JSON": ("play FILE", '{"a":' * 200_000 + "1" + "}" * 200_000, "20 deep"),
    "nesting in TOML": ("sheet check FILE", "a = " + "[" * 200_000 + "]" * 200_000, "20 deep"),
    "a dotted key": ("sheet check FILE", "a." * 1_000_000 + "a = 1", "20 deep"),
    "a number": ("sheet check FILE", "name = 'A'\nlevel = " + "9" * 1_000_000, "is not valid"),
    "dice": ("roll 999999999d8", "", "1,000"),
    "sides": ("roll 1d99999999999", "", "1,000"),
    "characters": ("play FILE", scene(count=10**9), "200"),
    "actions": ("play FILE", scene(*[{"do": "undo"}] * 50_001), "50,000"),
    "hours": ("play FILE", scene({"do": "rest", "hours": 10**12}), "10000"),
    "an amount": ("play FILE", scene({"do": "earn", "amount": 1e300}), "money"),
    "a quantity": ("play FILE", scene({"do": "buy", "actor": "Ann", "item": "mace", "quantity": 10**9}), "100000"),
    "a name": ("play FILE", scene(name="A" * 1_000_000), "80"),
    "a chain": ("odds --needed 99999999 --extra-dice chain", "", "3000"),
    "a pack": ("pack check FILE", json.dumps({"gear": {f"g{n}": {} for n in range(100_000)}}), "2,000"),
    "a map file": ("map import /dev/zero", "", "70,000,000"),
    "an export": ("table import /dev/zero --data DATA", "", "not an exported table"),
}


CAPPED = """
import os, resource, sys, psutil
from soterion.cli import main
os.chdir(sys.argv.pop(1))
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 700 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_past_a_limit(tmp_path, capfd, what):
    line, content, cause = PAST_A_LIMIT[what]
    (tmp_path / "FILE").write_text(content)
    command = start_python(CAPPED, str(tmp_path), *line.split(), env=dict(os.environ))
    command.communicate(120)
    said = capfd.readouterr().err
    assert (command.returncode, cause in said, len(said) < 1000) == (2, True, True), said[-500:]


def scraps(*words):
    return st.lists(st.sampled_from(words) | st.text(max_size=2) | st.integers(0, 10**12).map(str), max_size=9).map(
        "".join
    )


@settings(max_examples=200)
@given(scraps("d", "D", "3d8", "+", "-", "−", " ", "%", ":", ",", "٣", "²", "0", "1"))
def test_the_dice_reader_gives_dice_that_read_back_or_a_message(text):
    with suppress(BadInput):
        assert all(face >= 0 for face in read_faces(text))
    with suppress(BadInput):
        dice = parse(text)
        assert dice.lowest <= dice.roll(SeededDice(1), "").total <= dice.highest
        assert parse(str(dice)).dice == dice.dice


@settings(max_examples=200)
@given(scraps(".", ",", " ", "'", "-", "e", "silver", " gold ", "copper", "½", "٣", "0", "1", "000") | st.floats())
def test_the_money_reader_gives_an_amount_that_reads_back_or_a_message(typed):
    try:
        amount = Money.read(typed)
    except BadInput as fault:
        assert 0 < len(str(fault)) < 900
    else:
        assert amount.copper >= 0
        assert Money.read(str(amount)) == amount


def test_a_caller_gets_a_burst_of_5000_requests_and_then_100_a_second():
    rates = Rates()
    assert sum(rates.admit("phone", 0) for _ in range(6000)) == 5000
    assert rates.admit("another", 0)
    assert sum(rates.admit("phone", 2) for _ in range(6000)) == 200
