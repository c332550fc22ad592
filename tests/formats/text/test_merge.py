import random

import pytest

from soterion.formats.text.merge import merge_texts


@pytest.mark.parametrize(
    ("base", "first", "second", "joined", "overlapped"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC", False),
        ("a\nb", "A\nb", "a\nB", "A\nB", False),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd", False),
        ("a", "a\none", "a\ntwo", "a\none\ntwo", False),
        ("", "one", "two", "one\ntwo", False),
        ("a", "a\nsame", "a\nsame", "a\nsame", False),
        ("the red door shut", "the blue door shut", "the red door opened", "the blue door opened", False),
        ("x\n10 gold\ny", "x\n20 gold\ny", "x\n30 gold\ny", "x\n20 gold\n30 gold\ny", True),
        ("x\nold\ny", "x\ny", "x\nnew\ny", "x\nnew\ny", True),
    ],
)
def test_what_does_not_overlap_is_merged_and_both_are_kept_where_it_does(base, first, second, joined, overlapped):
    assert merge_texts(base, first, second) == (joined, overlapped)


def test_no_word_that_either_wrote_or_both_kept_is_lost():
    rng = random.Random(0)

    def edited(pieces, mark):
        pieces = list(pieces)
        for count in range(rng.randrange(5)):
            at = rng.randrange(len(pieces) + 1)
            pieces[at : at + rng.randrange(4)] = rng.choice([[], [f"{mark}{count}"], ["\n", f"{mark}{count}", "\n"]])
        return pieces

    for _ in range(1000):
        base = [rng.choice([f"w{count}", f"w{count}", "\n"]) for count in range(rng.randrange(20))]
        texts = [" ".join(each) for each in (base, edited(base, "a"), edited(base, "b"))]
        old, first, second = (set(each.split()) for each in texts)
        assert (first | second) - old | first & second <= set(merge_texts(*texts)[0].split()) <= first | second, texts
