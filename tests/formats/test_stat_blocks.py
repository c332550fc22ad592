from pathlib import Path

import pytest

from soterion import BadInput
from soterion.formats.stat_blocks import read_stat_blocks

BLOCK = (Path(__file__).parents[2] / "examples" / "stat-block.txt").read_text("utf-8")
NOTES = ["Jog: 20 ft", "Special Attack: An invented bird, which stands so still that its first strike surprises."]
STALKER = {
    "name": "Reed Stalker",
    "size": "medium",
    "health_pool": 34,
    "initiative": 2,
    "speed": {"walk": 8, "run": 60},
    "natural_armor": 2,
    "weapons": [{"name": "Beak", "group": "natural", "damage": 6}, {"name": "Talon", "group": "natural", "damage": 3}],
    "attributes": {"strength": 12, "agility": 15, "dexterity": 4, "health": 11, "knowledge": 2, "learning": 3}
    | {"cognizance": 16, "personality": 3, "beauty": 9},
    "notes": "\n".join(NOTES),
}
MOSS = "Stone Moss\nHealth Pool: 9 (4 core points)\nSpeed: cannot move.\nInitiative: −3\nSpecial Attack: It stings."


@pytest.mark.parametrize("between", ["\n", "\r\n", " ", "", "\n\n  ", "\u00a0"])
def test_blocks_are_read_alike_however_their_lines_are_joined(between):
    stalker, moss, again = read_stat_blocks(
        between.join([*BLOCK.splitlines(), *MOSS.splitlines(), "Twin", "Health Pool: 3"])
    )
    assert (stalker.character, stalker.unread) == (STALKER, NOTES)
    assert moss.character == {
        "name": "Stone Moss",
        "health_pool": 9,
        "speed": {"walk": 0, "run": 0},
        "initiative": -3,
        "attributes": {"health": 4},
        "notes": "Special Attack: It stings.",
    }
    assert again.character == {"name": "Twin", "health_pool": 3}


def test_what_is_not_understood_is_kept():
    (block,) = read_stat_blocks(
        "Wisp\nIt glows.\nSize: varies\nHealth Pool: 2d8\nAttacks per round: 1\nArmor Rating: 3 in fog"
    )
    assert block.unread == ["It glows.", "Size: varies", "Health Pool: 2d8", "in fog", "Attacks per round: 1"]


def test_text_with_no_block_is_called_that():
    with pytest.raises(BadInput, match="holds no stat block"):
        read_stat_blocks("A wolf.")
