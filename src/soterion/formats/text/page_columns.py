"""The database columns that are derived from a journal page's title and text."""

from hashlib import sha256

from soterion.formats.text.markdown import plain
from soterion.formats.text.word_search import make_searchable
from soterion.play.text.narrator_parts import find_true_names, for_players


def derive_columns(title: str, text: str) -> dict[str, str]:
    """Return the players' text, its digest, and the words by which the Narrator and the players find the page."""
    open_text = for_players(text)
    open_words = make_searchable(f"{title}\n{plain(open_text)}")
    names = " ".join(name for names in find_true_names(text).values() for name in names)
    return {
        "open_text": open_text,
        "open_digest": sha256(f"{title}\n{open_text}".encode()).hexdigest(),
        "open_words": open_words,
        "words": open_words if text == open_text else make_searchable(f"{title}\n{plain(text)}\n{names}"),
    }
