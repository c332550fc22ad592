from io import BytesIO

import icepool
import pytest
from pypdf import PdfReader

from soterion.formats.reports.pdf import make_reference_pdf, sheet_pdf
from soterion.packs.loading import built_in
from soterion.rules.characters.character import read_character
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.rulings import Rulings

RULES = Ruleset(built_in())
SKILLS = [skill for skill in RULES.book.skills.values() if not skill.family]
PIECES = RULES.book.wearables["knights-plate"].pieces
PAPERS = {"A4": (595, 842), "letter": (612, 792)}


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())


def printed(paper="A4", **fields):
    return pages(sheet_pdf(read_character({"name": "Ann"} | fields, RULES.book), RULES, paper))


def baselines(page):
    found = []
    page.extract_text(visitor_text=lambda text, cm, tm, *_: text.strip() and found.append(cm[5] + tm[5] * cm[3]))
    return found


@pytest.mark.parametrize("paper", PAPERS)
def test_every_skill_twelve_pieces_and_long_notes_fit(paper):
    notes = [f"Line {number} of a long tale that goes on. " * 4 for number in range(50)] + ["W" * 300]
    leaves = printed(
        paper,
        skills=dict.fromkeys((skill.id for skill in SKILLS), 3),
        armor=["doublet", *(piece.id for piece in PIECES)],
        gear=[f"Thing {number}" for number in range(60)],
        notes="\n".join(notes),
    )
    text = squeezed("".join(page.extract_text().partition("Unofficial")[0] for page in leaves))
    for words in (*(each.name for each in (*SKILLS, *PIECES)), "Thing 59", *notes):
        assert squeezed(words) in text
    for page in leaves:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == PAPERS[paper]
        assert len(page.extract_text()) > 200, "a page holds more than its footer"
        assert 15 < min(baselines(page)) < max(baselines(page)) < page.mediabox.height - 15


@pytest.mark.parametrize("paper", PAPERS)
def test_a_blank_sheet_a_usual_one_and_the_reference_are_one_page_each(paper):
    usual = printed(paper, race="gabad", armor=[piece.id for piece in PIECES], notes="Owes the ferryman.")
    blank, reference = pages(sheet_pdf(None, RULES, paper)), pages(make_reference_pdf(RULES, "", paper))
    assert [len(usual), len(blank), len(reference)] == [1, 1, 1]
    assert "COGNIZANCE" in squeezed(blank[0].extract_text())


def test_markup_in_a_name_stays_text():
    name = '#read("x") *b* _i_ $x$ [a] <l> @r \\\\ // Zoë'
    assert squeezed(name) in squeezed(printed(name=name)[0].extract_text())


def test_the_reference_follows_the_tables_rulings():
    def text(**rulings):
        return " ".join(pages(make_reference_pdf(Ruleset(RULES.book, Rulings(**rulings))))[0].extract_text().split())

    # 17 is the eleventh total listed, and the book's example gives it 29815 in 65536.
    assert text().partition("Chance ")[2].split()[10] == "45%"
    chained = text(extra_dice_chain=True)
    assert "earns another. Here: yes" in chained
    assert (
        chained.partition("Chance ")[2].split()[10]
        == f"{float((3 @ icepool.d8.explode([1, 8], depth=17)).probability('>=', 17)):.0%}"
    )
