import re

import pytest

from soterion.formats.markdown import Target, plain, references, rendered
from soterion.formats.words import excerpt, sought, words_of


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
    assert references(text) == ({"Cellar", "Ann", "Nobody"}, {"ab"})
    assert words_of(plain(text)) == ["inn", "ale", "2", "below", "ann", "nobody", "a", "map", "code"]


def test_words_are_found_whatever_their_case_accents_or_script():
    assert words_of("BJØRN, Łucja and Zoe\u0308's Straße") == ["bjorn", "lucja", "and", "zoe", "s", "strasse"]
    assert words_of("ДРАКОН") == words_of("дракон")
    assert set(words_of("北京")) < set(words_of("我在北京"))
    assert excerpt("Nothing here\nZoë fell", sought("ZOE")) == [("Zoë", True), ("fell", False)]


def test_a_short_text_cannot_make_a_huge_page():
    assert 9_000 < rendered(("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300 + "\n") * 5).count("<td") <= 10_000
    assert rendered("[a]: https://example.org\n\n[a] [a]").count("example.org") == 1
