"""Recaps and evenings as text."""

from markdown_it import MarkdownIt

from soterion import limits
from soterion.formats.evenings import blocks, escaped, recap_text

MARKUP = [
    "<script>alert(1)</script> &amp; <b>",
    "[a](javascript:alert(1)) ![b](c) [[page]]",
    "# *one* _two_ `three` ~~four~~ \\ | $x$",
    *("- item", "+ item", "12. item", "3) item", "> quote", "===", "---", "```"),
]


def test_escaped_text_is_read_back_as_one_plain_paragraph():
    for text in MARKUP:
        opening, inline, _ = MarkdownIt().enable(["table", "strikethrough"]).parse(escaped(text))
        assert opening.type == "paragraph_open"
        assert [(each.type, each.content) for each in inline.children] == [("text", text)]


def test_a_draft_always_fits_an_action_and_counts_what_it_leaves_out():
    text = recap_text({f"Part {number}": ["*" * 2_000] * 300 for number in range(7)})
    assert len(text) <= limits.TEXT_LENGTH
    assert text.count("- And 299 more") == 7


def test_a_recap_keeps_its_words_and_shape_without_links_or_html():
    found = blocks("# Ford\n\n- **Ann** [fell](https://a.example)\n\n<i>so</i>\n\n| a | b |\n|---|---|\n| 1 | 2 |")
    assert [(each.kind, "".join(run.text for run in each.runs)) for each in found] == [
        ("heading", "Ford"),
        ("item", "Ann fell"),
        ("paragraph", "<i>so</i>"),
        ("item", "a · b"),
        ("item", "1 · 2"),
    ]
    assert [run.text for run in found[1].runs if run.bold] == ["Ann"]
