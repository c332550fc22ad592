"""Each row of the limits page states the limits that it is about, in order, and no other number."""

import re
from pathlib import Path

import pytest

from soterion import limits

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8")
CELLS = [line.split(" | ") for line in re.findall(r"^\| (?!What |--- )(.*) \|$", PAGE, re.MULTILINE)]
STATED = {cells[0]: cells[1] for cells in CELLS}
STATED["The search for the best suit"] = re.search(r"one pass would try (.*)", PAGE)[1]
# A bare number is one that `limits` does not hold.
ROWS = {
    "A scene, sheet or pack": "FILE_BYTES NESTING",
    "An exported table": "EXPORT_BYTES EXPORT_LINE_BYTES",
    "Actions in a scene": "ACTIONS",
    "Characters at a table; devices": "CHARACTERS DEVICES",
    "Prepared scenes": "SCENES CHARACTERS DEVICES TEXT_LENGTH",
    "Half-made characters at a table": "HALF_MADE FORM_BYTES",
    "A character's weapons, gear, armor or skills": "ITEMS CONDITIONS",
    "A name; a note": "NAME_LENGTH TEXT_LENGTH",
    "A rank, score, level, modifier or damage value": "RATING",
    "A difficulty; a needed total": "DIFFICULTY NEEDED",
    "A Health Pool, or damage dealt at once": "HEALTH",
    "A quantity": "QUANTITY",
    "Money": "COPPER",
    "Hours of rest or waiting": "HOURS",
    "Days on the game's clock": "DAYS",
    "A character's experience": "EXPERIENCE",
    "Shares in one loot": "SHARES",
    "Weapons, and kinds of gear, in the common pack": "ITEMS",
    "Dice in one roll; their sides": "DICE SIDES",
    "Packs used together": "PACKS PACK_ENTRIES",
    "An ability's steps, in all its branches; their depth; its targets": "STEPS STEP_NESTING TARGETS",
    "Pasted stat blocks": "STAT_BLOCK_TEXT",
    "Kinds of armor that no other beats, in a search for the best suit": "SEARCHED_ARMOR SEARCHED_DOUBLETS",
    "The search for the best suit": "PARTIAL_SUITS",
    "How far back a correction reaches": "AMENDED REPLAYED",
    "Simulated fights": "FIGHTS",
    "Advice: fights for each choice; targets tried for each move": "ADVICE_FIGHTS ADVICE_TARGETS",
    "Maps at a table": "MAPS MAP_FEET",
    "A map's straight walls; its doors": "WALLS DOORS",
    "Points in the path of one move": "PATH_POINTS",
    "A picture": "PICTURE_BYTES PICTURE_PIXELS PICTURE_SIDE",
    "Memory to decode a picture": "PICTURE_MEMORY",
    "Text in the PDF of an evening": "PDF_TEXT_BYTES",
    "A Universal VTT file": "MAP_FILE_BYTES",
    "A page of the journal; a search": "PAGE_LENGTH SEARCH_LENGTH",
    "Cells of tables in one page": "10000",
    "A writer's newest versions of a page": "PAGE_VERSIONS",
    "Pages, with the deleted ones": "PAGES PLAYERS_PAGES",
    "Pictures in the journal": "PAGE_PICTURES PLAYERS_PICTURES PAGE_PICTURE_SIDE",
    "A request, other than an import or the upload of a picture or map": "REQUEST_BYTES",
    "Time for its body to arrive": "REQUEST_SECONDS",
    "A pause in an import, export or such an upload": "REQUEST_SECONDS",
    "Fields in a form": "FORM_FIELDS",
    "Requests from one address to one table": "REQUESTS_A_SECOND REQUEST_BURST",
    "Open connections, on Windows": "CONNECTIONS_ON_WINDOWS",
    "Open streams, one for each visible page": "STREAMS STREAMS_A_TABLE STREAMS_A_TOKEN",
    "Open streams of one token at one table": "STREAMS_A_TOKEN",
    "Waiting requests for seats at one table": "SEAT_REQUESTS",
    "Waiting requests for one seat": "REQUESTS_A_SEAT",
    "Time for which a request for a seat waits": "SEAT_REQUEST_MINUTES",
    "Log entries in one answer": "LOG_PAGE",
    "Entries of one evening in its recap or its file": "EVENING_ENTRIES",
    "Requests that are remembered as never having arrived": "BLANK_RECEIPTS",
}


@pytest.mark.parametrize("row", ROWS)
def test_a_row_states_its_limits(row):
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d(?:[\d,]*\d)?", STATED[row])]
    assert stated == [int(name) if name.isdigit() else getattr(limits, name) for name in ROWS[row].split()]


def test_every_row_and_every_limit_is_accounted_for():
    assert STATED.keys() == ROWS.keys()
    assert {name for name in vars(limits) if name.isupper()} <= {name for row in ROWS.values() for name in row.split()}
