"""An evening that is too long to typeset at once."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from soterion.errors import Refusal
from soterion.formats.reports import pdf as printing
from soterion.formats.reports.evening import Chapter, Row, blocks


def test_its_parts_hold_every_entry_in_order_and_the_recap_once(monkeypatch):
    monkeypatch.setattr(printing, "_PART_BYTES", 250)
    rows = [Row("", "20:00", [f"Note {number}"]) for number in range(10)]
    pdf = PdfReader(BytesIO(printing.make_evening_pdf(Chapter("Evening 1", "The Ford", blocks("They crossed."), rows))))
    text = " ".join(page.extract_text() for page in pdf.pages)
    assert re.findall(r"Note (\d)", text) == list("0123456789")
    assert re.findall(r"Part \d of \d", text) == ["Part 1 of 2", "Part 2 of 2"]
    assert (text.count("They crossed."), pdf.metadata.title) == (1, "Evening 1")


def test_past_the_limit_it_is_refused_at_once():
    with pytest.raises(Refusal, match=r"at most 20 MB of text\. Save it as Markdown"):
        printing.make_evening_pdf(Chapter("Evening 1", "", [], [Row("", "", ["x" * 10_000])] * 2_001))
