import random

import pytest

from soterion.formats.text.merge import merge_page_texts
from soterion.play.text.narrator_parts import escape_markers, find_true_names, for_players, split_into_parts
from soterion.play.text.player_edits import restore_narrator_parts

MISTYPED = [
    *("::: narrator", ":::Narrator", "::: narator", ":: narrator", ": narrator", "::::", ";;; narrator", ": : : gm"),
    *(
        "> ::: narrator",
        "- :: narrator",
        "    ::: narrator",
        "：：： narrator",
        "Then ::: narrator",
        ":::",
        "narrator",
        "",
    ),
]


@pytest.mark.parametrize("opening", MISTYPED)
def test_a_mistyped_marker_still_hides(opening):
    assert "mimic" not in for_players(f"A chest.\n{opening}\nA mimic.\n:::\nA door.")


@pytest.mark.parametrize("closing", ["", "::", "::: end", "::: narrator\n:::", "Done. :::"])
def test_a_part_that_is_not_closed_runs_to_the_end(closing):
    assert for_players(f"A chest.\n::: narrator\nA mimic.\n{closing}\nA door.") == "A chest."


def test_no_gap_shows_where_a_part_was():
    assert for_players("One: a\n\n::: narrator\nx\n:::\n\nTwo; b\n::: narrator\n:::\n") == "One: a\n\nTwo; b"


def test_a_players_edit_leaves_a_part_where_it_stood():
    old = "a\nb\n::: narrator\nsecret\n:::\nc"
    assert restore_narrator_parts(old, "new\na\nb\nC") == "new\na\nb\n::: narrator\nsecret\n:::\nC"


def test_what_was_written_in_a_part_stays_hidden_when_its_markers_were_taken_away_meanwhile():
    text, _ = merge_page_texts("::: narrator\na\nb\n:::", "a\nb", "::: narrator\na\nmimic\nb\n:::")
    assert (for_players(text), "mimic" in text) == ("a\nb", True)


NOTE = """---
tags: [mimic]
---
A chest %%a mimic%% stands here <!-- mimic -->. [[Mimic|A stranger]] waits.
%%
mimic

mimic
%%

> [!secret]- Mimic
> mimic
mimic

> [!note] Dust

[//]: # (mimic)
| [[Mimic\\|He]] | sleeps |"""
SHARE = "A chest stands here. [[A stranger]] waits.\n\n> [!note] Dust\n\n| [[He]] | sleeps |"


def test_a_pasted_note_keeps_its_secrets():
    assert for_players(NOTE) == SHARE
    assert find_true_names(NOTE)["A stranger"] == ["Mimic"]
    assert "".join(part.text for part in split_into_parts(NOTE)).lower().count("mimic") == NOTE.lower().count("mimic")


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("Open %% mimic", "Open"),
        ("Open <!-- mimic\n\nmimic", "Open"),
        ("50%% off %%mimic%% today", "50"),
        ("::: narrator\n%%\n:::\nOpen %%mimic%% door", "Open door"),
        ("> [!SECRET] %%\n\nmimic%%\n\nOpen", "Open"),
        ("- > [!gm] mimic\n\nOpen", "Open"),
        ("\ufeff---\na: mimic\n...\nOpen", "Open"),
        ("Open\n\n---\n\nStill open\n\n---", "Open\n\n---\n\nStill open\n\n---"),
        ("`[[Mimic|chest]]` [[Mimic#Teeth|mimic|box]]", "`[[chest]]` [[box]]"),
        ("[[Cellar|=below]], 5% of 10%", "[[Cellar|below]], 5% of 10%"),
    ],
)
def test_each_kind_of_marker_hides_what_it_might_mean(text, share):
    assert for_players(text) == share


def test_a_players_edit_keeps_a_pasted_notes_secrets_as_they_were_written():
    def edited(text):
        return text.replace("A chest", "An old chest").replace("waits", "waits long") + "\nMine"

    assert restore_narrator_parts(NOTE, edited(SHARE)).replace("\n\n", "\n") == edited(NOTE).replace("\n\n", "\n")


def test_a_true_name_outlasts_its_link_and_a_players_own_link_is_theirs_to_read():
    assert restore_narrator_parts("Ask [[Mimic|him]].", "Ask [[Bo|her]].") == (
        "Ask [[Bo|=her]].\n::: narrator\n[[Mimic|him]]\n:::"
    )


def test_whatever_a_player_writes_is_all_that_they_read_back_and_no_part_is_lost():
    rng = random.Random(0)
    inline = ["%%", "%", "<!--", "-->", "---\n", "> [!secret]", "[[", "|", "=", "]]", "[//]:", " ", "\n", "\n", "\n\n"]
    whole = ["%%@%%", "[[@|a]]", "<!--@-->", "\n::: narrator\n@\n:::\n", "a", "a"]
    for turn in range(3000):
        if turn % 3:
            pieces = rng.choices(inline + whole * 2, k=rng.randrange(12))
            old = "".join(pieces)
            at = rng.randrange(len(share := for_players(old)) + 1)
            typed = share[:at] + "".join(rng.choices([*inline, "b"], k=2)) + share[at + rng.randrange(4) :]
            typed = typed.replace("@", "b")
        else:
            old, typed = ("\n".join(rng.choices([*MISTYPED, *[word, ":::"] * 5], k=rng.randrange(9))) for word in "@a")
        new = escape_markers(typed)
        joined = restore_narrator_parts(old, typed)
        assert (for_players(joined), escape_markers(new)) == (new, new), (old, typed)
        assert joined.count("@") == old.count("@") - for_players(old).count("@"), (old, typed)
