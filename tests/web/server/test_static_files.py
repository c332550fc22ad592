"""Scripts and styles, which a browser keeps until an upgrade changes them."""

import re
from pathlib import Path

import soterion.web
from soterion.web.static_files import make_checksum

WEB = Path(soterion.web.__file__).parent


def test_a_page_has_one_sheet_and_its_files_are_kept(server):
    http = server.client(follow_redirects=True)
    addresses = re.findall(r'(?:src|href)="(/static/[^"]+)"', http.get(server.link).text)
    answers = {address: http.get(address).raise_for_status() for address in addresses}
    assert all("immutable" in answer.headers["Cache-Control"] for answer in answers.values())
    (styles,) = [answer.content for address, answer in answers.items() if address.endswith(".css")]
    assert b"@import" not in styles
    assert all(sheet.read_bytes() in styles for sheet in WEB.glob("styles/*.css") if sheet.name != "common.css")
    assert http.get("/static/00000000/scripts/page.js").status_code == 404


def test_an_edit_changes_the_addresses(tmp_path):
    (tmp_path / "scenery").mkdir()
    checksums = set()
    for file, text in (("scenery/a.js", "one"), ("scenery/a.js", "two"), ("b.css", "one")):
        (tmp_path / file).write_text(text)
        checksums.add(make_checksum([tmp_path]))
    assert len(checksums) == 3
