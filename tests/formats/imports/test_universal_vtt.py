import base64
import json
import subprocess
import tomllib
from pathlib import Path

import pytest

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.imports.universal_vtt import read_universal_vtt
from tests.support.web.servers import SOTERION

GATEHOUSE = Path(__file__).parents[3] / "examples/gatehouse.uvtt"
# By hand: less the origin of 2, 1, times 5, and cut at the picture's edge.
EXPECTED = {
    "width_ft": 60,
    "height_ft": 40,
    "walls": [
        [[30, 0], [30, 17.5]],
        [[30, 22.5], [30, 30], [45, 30]],
        [[50, 30], [60, 30]],
        [[10, 10], [12.5, 10], [11.25, 12.5], [10, 10]],
    ],
    "doors": [
        {"name": "Door 1", "from": [30, 17.5], "to": [30, 22.5], "open": False},
        {"name": "Door 2", "from": [45, 30], "to": [50, 30], "open": True},
    ],
}


def run(*points):
    return [{"x": x, "y": y} for x, y in points]


def file(size=(10, 10), **fields):
    return json.dumps({"resolution": {"map_size": run(size)[0]}, **fields}).encode()


@pytest.mark.parametrize(("flags", "parse"), [(["--json"], json.loads), ([], lambda text: tomllib.loads(text)["map"])])
def test_the_command_prints_feet_from_the_pictures_corner(flags, parse):
    assert parse(subprocess.check_output([*SOTERION, "map", "import", GATEHOUSE, *flags], text=True)) == EXPECTED


def test_a_byte_order_mark_is_skipped():
    assert read_universal_vtt(b"\xef\xbb\xbf" + GATEHOUSE.read_bytes()).fields() == EXPECTED


def test_what_is_outside_the_picture_or_has_no_length_is_left_out():
    out_and_back = run((8, 1), (12, 3), (12, 5), (8, 7), (8, 7), (8, 10), (0, 10))
    outside = run((-3, 0), (0, -3))
    found = read_universal_vtt(
        file(line_of_sight=[out_and_back, outside, run((1, 1)), []], portals=[{"bounds": outside}])
    )
    assert found.walls == (((40, 5), (50, 10)), ((50, 30), (40, 35), (40, 50), (0, 50)))
    assert (found.doors, found.picture) == ((), None)


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_the_picture_is_decoded(prefix):
    assert (
        read_universal_vtt(file(image=prefix + base64.encodebytes(b"pixels" * 20).decode())).picture == b"pixels" * 20
    )


def test_lights_are_bright_for_half_their_range_and_a_narrow_open_portal_is_a_window():
    places = zip(run((2, 3), (11, 3), (4, 4)), (4.8, 5, 0), strict=True)
    lights = [{"position": at, "range": squares} for at, squares in places]
    portals = [{"bounds": run((1, y), (1.5, y)), "closed": closed} for y, closed in ((1, False), (2, True))]
    fields = read_universal_vtt(file(lights=lights, portals=portals)).fields()
    assert fields["lights"] == [{"at": [10, 15], "light_ft": 12}]
    assert fields["windows"] == [[[5, 5], [7.5, 5]]]
    assert fields["doors"] == [{"name": "Door 1", "from": [5, 10], "to": [7.5, 10], "open": False}]


def zigzag(walls):
    return [run(*((n % 2, n / 2000) for n in range(walls + 1)))]


def test_as_many_walls_as_the_limit_are_read():
    assert len(read_universal_vtt(file(line_of_sight=zigzag(10_000))).walls[0]) == 10_001


BAD = {
    "is empty": b"",
    "is not a Universal VTT map": b"\x89PNG\r\n",
    "it has no resolution": b'{"name": "Maren"}',
    "is cut short": file(image="AAAA" * 50)[:-30],
    "is not valid JSON: key must be a string": b"{resolution: 1}",
    "is not valid JSON: recursion limit": b'{"a":' + b"[" * 100_000,
    "is not UTF-8": file().decode().encode("utf-16"),
    r"line_of_sight\[1\]\[2\].y: should be a finite number": file(line_of_sight=[run((1, 1), (2, float("nan")))]),
    r"line_of_sight\[1\]\[1\].x: should be less than": file(line_of_sight=[run((1e300, 1))]),
    r"line_of_sight\[1\]\[1\].y: is missing": file(line_of_sight=[[{"x": 1}]]),
    r"portals\[1\].bounds: should be the door's two ends": file(portals=[{"bounds": run((1, 1))}]),
    "at least one square": file((0, 4)),
    "2,005 by 20 ft, past the limit of 2,000": file((401, 4)),
    "10,001 straight walls, past the limit of 10,000": file(line_of_sight=zigzag(10_001)),
    "1,001 doors, past the limit of 1,000": file(
        portals=[{"bounds": run((1, 1), (1 + n % 40 / 20, 2 + n // 40 / 50))} for n in range(1001)]
    ),
    "far more than the limit": b'{"lights":[' + b"[]," * 600_000 + b"[]]}",
    "image: is damaged": file(image="é"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        read_universal_vtt(BAD[cause])


def test_a_picture_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 5)
    with pytest.raises(BadInput, match="image: is larger than the limit of 5 bytes"):
        read_universal_vtt(file(image="AAAAAAAA"))
