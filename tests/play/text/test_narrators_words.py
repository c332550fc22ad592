"""The Narrator's parts of a sheet's notes, read-aloud text and a line of the log."""

import pytest

from soterion import limits
from soterion.dice.sources import SeededDice
from soterion.errors import Refusal
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.play.engine.decide import decide
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.table import view

BOOK = built_in()
WHOLE = "Owes [[Dracula|a count]]. %%He knows.%%\n::: narrator\nCursed\n:::\nLikes ale."
SHARE = "Owes [[a count]].\nLikes ale."


class Party:
    def __init__(self, notes=""):
        self.table = read_scene({"characters": [{"name": "Ann", "notes": notes}]}, BOOK).table
        self.ann = self.table.characters[0].id

    def play(self, do, seat=None, **fields):
        """Gives the lines that Ann reads."""
        events = decide(self.table, read_action({"do": do, **fields}, BOOK), BOOK, SeededDice(0), seat, salt="s")
        self.table = replay(self.table, events)
        return [line.text for line in entry(events, self.ann).lines]

    def seen(self, seat=None):
        return view(self.table, BOOK, seat)

    def notes(self, seat=None):
        return self.seen(seat).characters["Ann"].numbers.sheet.notes


def test_a_player_reads_and_edits_their_notes_without_the_narrators_parts():
    party = Party(WHOLE)
    assert party.notes(party.ann) == SHARE
    assert party.play("edit", target="Ann", set={"notes": WHOLE.replace("Cursed", "Doomed")}) == []
    party.play("edit", party.ann, target="Ann", set={"notes": SHARE.replace("ale", "mead")})
    assert party.notes() == WHOLE.replace("Cursed", "Doomed").replace("ale", "mead")
    party.play("edit", party.ann, target="Ann", reset=["notes"])
    assert party.notes(party.ann) == ""
    assert all(word in party.notes() for word in ("Dracula", "He knows", "Doomed"))
    with pytest.raises(Refusal, match="at most 10,000"):
        party.play("edit", party.ann, target="Ann", set={"notes": "x" * limits.TEXT_LENGTH})


def test_read_aloud_text_reaches_players_without_them():
    party = Party()
    party.play("add-scene", name="Inn", read_aloud=WHOLE)
    party.play("open-scene", scene="Inn")
    assert (party.seen().scene.read_aloud, party.seen(party.ann).scene.read_aloud) == (WHOLE, SHARE)
    assert party.play("edit-scene", scene="Inn", read_aloud=WHOLE.replace("Cursed", "Doomed")) == []


def test_so_does_a_line_that_the_narrator_writes_in_the_log():
    party = Party()
    assert party.play("note", text=WHOLE) == [SHARE]
    assert party.play("note", text="%%Mimic%%") == []
    assert party.play("note", party.ann, actor="Ann", text="100%% sure") == ["Ann: 100%% sure"]
