"""Recaps and evenings as text."""

from io import BytesIO

from markdown_it import MarkdownIt
from pypdf import PdfReader

from soterion import limits
from soterion.formats.reports.evening import Chapter, blocks, escape_markdown, write_evening_markdown, write_recap
from soterion.formats.reports.pdf import make_evening_pdf

MARKUP = [
    "<script>alert(1)</script> &amp; <b>",
    "[a](javascript:alert(1)) ![b](c) [[page]]",
    "# *one* _two_ `three` ~~four~~ \\ | $x$",
    *("- item", "+ item", "12. item", "3) item", "> quote", "===", "---", "```"),
]


def test_escaped_text_is_read_back_as_one_plain_paragraph():
    for text in MARKUP:
        opening, inline, _ = MarkdownIt().enable(["table", "strikethrough"]).parse(escape_markdown(text))
        assert opening.type == "paragraph_open"
        assert [(each.type, each.content) for each in inline.children] == [("text", text)]


def test_a_draft_always_fits_an_action_and_counts_what_it_leaves_out():
    text = write_recap({f"Part {number}": ["*" * 2_000] * 300 for number in range(7)})
    assert len(text) <= limits.TEXT_LENGTH
    assert text.count("- And 299 more") == 7


def test_a_recap_keeps_its_words_and_shape_without_links_or_html():
    found = blocks("# Ford\n\n- **Ann** [fell](https://a.example)\n\n<i>so</i>\n\n| a | b |\n|---|---|\n| 1 | 2 |")
    assert [(each.kind, "".join(run.text for run in each.runs)) for each in found] == [
        ("heading", "Ford"),
        ("item", "Ann fell"),
        ("paragraph", "<i>so</i>"),
        ("table", ""),
    ]
    assert [run.text for run in found[1].runs if run.bold] == ["Ann"]


def test_a_saved_evening_keeps_numbers_nesting_tables_and_the_narrators_parts():
    recap = "9. Ford\n10. Inn\n    - \\[x\\] Ale\n    - Bed\n11. Road\n\n| Who | Owes |\n| --- | --- |\n| **Ann** | 2 |"
    recap += "\n\n::: narrator\n\nA mimic\n\n:::"
    chapter = Chapter("One", "Us", blocks(recap.replace("\\", "")), [])
    assert write_evening_markdown(chapter) == f"# One\n\nUs\n\n## Recap\n\n{recap}\n\n## Log\n"
    printed = " ".join(PdfReader(BytesIO(make_evening_pdf(chapter))).pages[0].extract_text().split())
    assert "9. Ford 10. Inn • [x] Ale • Bed 11. Road Who Owes Ann 2 FOR THE NARRATOR ALONE A mimic" in printed
