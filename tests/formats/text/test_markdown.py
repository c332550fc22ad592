import re

import pytest

from soterion.formats.text import markdown
from soterion.formats.text.markdown import Target, find_linked_names, find_picture_ids, plain
from soterion.formats.text.word_search import excerpt, extract_words, parse_search_query


def rendered(text, **leads):
    return markdown.render_markdown(text, **leads)[0]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[x](javascript:alert(1)) [x](JaVa&#83;cript:alert(1)) [x](<java\tscript:alert(1)>) <javascript:alert(1)>",
        "[x][y]\n\n[y]: vbscript:x",
        "[x](data:text/html,x) ![x](data:image/png;base64,AA) ![x](https://example.org/a.png)",
        "[x](/seat/token) [x](//example.org) [x](picture:ab)",
        '[["><b onclick=x>]] ![" onload="x](picture:ab) [[a|<i>]]',
    ],
)
def test_text_stays_text_and_only_web_and_mail_addresses_are_links(text):
    assert set(re.findall(r"<(\w[^>]*)>", rendered(text))) <= {"p", "a", 'span class="unlinked"'}


def test_tables_pictures_and_links_are_drawn():
    text = "## Inn\n| Ale |\n| --: |\n| 2 |\n\n[[Cellar|below]] [[Ann]] [[Nobody]] ![a <map>](picture:ab) `[[code]]`"
    html = rendered(text, link={"Cellar": Target("?a&b"), "Ann": Target("ann", dialog=True)}.get, picture="/{}".format)
    for part in (
        "<h3>Inn</h3>",
        '<td class="to-right">2</td>',
        '<a href="?a&amp;b">below</a>',
        'data-open="ann">Ann</button>',
        '<span class="unlinked">Nobody</span>',
        '<img src="/ab" alt="a &lt;map&gt;">',
    ):
        assert part in html
    assert find_linked_names(text) >= {"Cellar", "Ann", "Nobody"}
    assert find_picture_ids(f"{text} `![a](picture:cd)`") == {"ab"}
    assert extract_words(plain(text)) == ["inn", "ale", "2", "below", "ann", "nobody", "a", "map", "code"]


def test_words_are_found_whatever_their_case_accents_or_script():
    assert extract_words("BJØRN, Łucja and Zoe\u0308's Straße") == ["bjorn", "lucja", "and", "zoe", "s", "strasse"]
    assert extract_words("ДРАКОН") == extract_words("дракон")
    assert set(extract_words("北京")) < set(extract_words("我在北京"))
    assert excerpt("Nothing here\nZoë fell", parse_search_query("ZOE")) == [("Zoë", True), ("fell", False)]


def test_a_short_text_cannot_make_a_huge_page():
    assert 9_000 < rendered(("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300 + "\n") * 5).count("<td") <= 10_000
    assert len(rendered(f"[a]: https://example.org/{'x' * 20_000}\n\n{'[a] ' * 500}")) < 250_000


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[the map][m]\n\n[m]: https://example.org/m", 'href="https://example.org/m" target="_blank"'),
        ("See https://example.org/a_b.", 'href="https://example.org/a_b"'),
        ("See www.example.org", 'href="http://www.example.org"'),
        ("Write to ann@example.org", 'href="mailto:ann@example.org"'),
        ("[a [b] `[`](https://example.org) [", 'noreferrer">a [b] <code>[</code></a> ['),
        ("Read notes.md", "<p>Read notes.md</p>"),
        ("- [x] rope\n- [ ] oil", 'checked aria-label="Done"> rope'),
        ("- [x] rope\n- [ ] oil", 'disabled aria-label="Not done"> oil'),
        ("[[Inn#Cellar]]", ">Inn › Cellar<"),
        ("A %%false%% friend", 'title="For you alone">false</span> friend'),
    ],
)
def test_ordinary_markdown_is_drawn(text, html):
    assert html in rendered(text)


def test_the_narrator_reads_the_true_name_where_it_is_no_link():
    assert ["Dracula" in rendered("[[Dracula|a count]]", narrator=each) for each in (True, False)] == [True, False]


def test_a_reference_link_is_defined_for_every_part():
    assert "example.org" in markdown.render_markdown("[a]", "secret", "[a]: https://example.org")[0]


@pytest.mark.parametrize(("depth", "lists"), [(10, 10), (25, 25), (60, 30)])
def test_a_deep_list_hides_nothing(depth, lists):
    html = rendered("".join(f"{'  ' * level}- item{level}\n" for level in range(depth)) + "\nThe end")
    assert (html.count("<ul>"), html.count("item"), html.endswith("<p>The end</p>\n")) == (lists, depth, True)


def test_a_text_that_is_too_much_work_is_shown_as_typed():
    text = "<b>" + "![a" * 16_000
    assert rendered(text) == f"<pre><code>&lt;b&gt;{text[3:]}</code></pre>\n"
    assert rendered("[[x]]" + "![" * 24_000).count("![") == 24_000
