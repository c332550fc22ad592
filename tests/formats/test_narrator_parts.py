import random

import pytest

from soterion.formats.narrator_parts import for_players, merged_pages, with_parts_of, without_markers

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
    assert with_parts_of(old, "new\na\nb\nC") == "new\na\nb\n::: narrator\nsecret\n:::\nC"


def test_what_was_written_in_a_part_stays_hidden_when_its_markers_were_taken_away_meanwhile():
    text, _ = merged_pages("::: narrator\na\nb\n:::", "a\nb", "::: narrator\na\nmimic\nb\n:::")
    assert (for_players(text), "mimic" in text) == ("a\nb", True)


def test_whatever_a_player_writes_is_all_that_they_read_back_and_no_part_is_lost():
    rng = random.Random(0)
    for _ in range(1000):
        old, typed = ("\n".join(rng.choices([*MISTYPED, *[word, ":::"] * 5], k=rng.randrange(9))) for word in "@a")
        new = without_markers(typed)
        joined = with_parts_of(old, new)
        assert for_players(joined) == new
        assert joined.count("@") == old.count("@") - for_players(old).count("@")
