import random
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion import BadInput
from soterion.cli import app
from soterion.formats.files.sheet import open_sheet
from soterion.formats.imports.stat_blocks import read_stat_blocks
from soterion.packs.loading import built_in, open_book

BLOCK = (Path(__file__).parents[3] / "examples" / "stat-block.txt").read_text("utf-8")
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
    assert block.unread == [
        "It glows.",
        "Size: varies",
        "Health Pool: 2d8",
        "Armor Rating: 3 in fog",
        "Attacks per round: 1, but 0 attacks were read",
    ]


def test_text_with_no_block_is_called_that():
    with pytest.raises(BadInput, match="holds no stat block"):
        read_stat_blocks("A wolf.")


def attacks_of(block):
    return [(each["name"], each["damage"]) for each in block.character.get("weapons", ())]


@pytest.mark.parametrize(
    ("text", "attacks", "pointed_out"),
    [
        (
            "Attacks per round: 3 Attacks: Bite (DV 9), Claws (DV 4)",
            [("Bite", 9), *[("Claws", 4)] * 2],
            "Claws is taken 2",
        ),
        ("Attacks per round: 3 Attacks: Bite (DV 9), Claw (DV 4)", [("Bite", 9), ("Claw", 4)], "but 2 attacks"),
        ("Attacks per round: 2 Attacks: Bite (DV 9), tail sweep", [("Bite", 9)], "but 1 attack was"),
        ("Attacks per round: 2 Attacks: Bite (DV 9), Sting (DV 1d8)", [("Bite", 9)], "Sting (DV 1d8)”"),
        ("Attacks per round: 1 Attacks: Bite (DV 9) or Spit (DV 2)", [("Bite", 9), ("Spit", 2)], "but 2 attacks"),
        ("Attacks: Bite (DV 9) Special Attack: It spits acid (DV 3).", [("Bite", 9)], "spits acid (DV 3)”"),
        ("Attacks: Bite (DV 9) Special Attack: Acid Attack: spit (DV 3).", [("Bite", 9)], "spit (DV 3)”"),
        ("Attacks: Bite (DV 9, or DV 12 from above)", [("Bite", 9)], "Not made an attack"),
        ("Attacks: It lashes out with its 10 ft tail (DV 5).", [("10 ft tail", 5)], "It lashes out"),
        ("Attacks per round: 2\nBite (DV 9), Claw (DV 4)", [("Bite", 9), ("Claw", 4)], "Attacks per round"),
        ("Attack: Claw x2 (DV 4)\nAttack: Horn (DV 3) ×2", [*[("Claw", 4)] * 2, *[("Horn", 3)] * 2], None),
        ("Attacks: Tail ﬂick (DV 6²)", [("Tail flick", 6)], "6²"),
        ("**Attacks:** Breath of the Marsh (dv: 4)", [("Breath of the Marsh", 4)], None),
    ],
)
def test_a_damage_value_becomes_an_attack_or_is_pointed_out(text, attacks, pointed_out):
    (block,) = read_stat_blocks(f"Beast\n{text}")
    assert attacks_of(block) == attacks
    assert pointed_out in "\n".join(block.unread) if pointed_out else not block.unread


def random_block(pick, name):
    """Lines in any order, with some missing; the fields that they give; and the prose that must be kept."""
    pool, walk, run, strength, agility, armor = (pick.randint(1, most) for most in (3000, 9, 90, 30, 30, 9))
    names = pick.sample(["Bite", "Tail Sweep", "raking claws", "Breath of the Marsh", "sting"], pick.randint(1, 4))
    attacks = [(each, pick.randint(1, 20), pick.choice([1, 1, 2, 3])) for each in names]
    counts = {1: ["", "a "], 2: ["2 ", "two "], 3: ["3 ", "Three "]}
    phrases = [f"{pick.choice(counts[n])}{each} (DV {dv}{pick.choice(['', ' + poison'])})" for each, dv, n in attacks]
    weapons = [{"name": each, "group": "natural", "damage": dv} for each, dv, n in attacks for _ in range(n)]
    intro = pick.choice(["", "It is slow to anger. ", "It fights with "])
    special = "It drags its prey under. Drowning attack: the victim is crushed (DV 77) and its speed: halved."
    paces = pick.choice([f"{walk} ft walk, 80 ft fly, {run} ft run", f"walk {walk} feet and run {run} feet."])
    optional = [
        ("Size: Large", {"size": "large"}, ""),
        ("Initiative: −2", {"initiative": -2}, ""),
        (f"Armor Rating: {armor} (thick hide)", {"natural_armor": armor}, "thick hide"),
        (f"Speed: {paces}", {"speed": {"walk": walk, "run": run}}, "80 ft fly" if "fly" in paces else ""),
        (f"Attacks: {intro}{pick.choice([', ', ' and ', '; ']).join(phrases)}", {"weapons": weapons}, intro.strip()),
        (f"Special Attack: {special}", {}, special),
        (
            f"Attributes: Physical Strength {strength} (+4), Luck 3, AG {agility}",
            {"attributes": {"strength": strength, "agility": agility}},
            "Luck 3",
        ),
    ]
    lines = [(f"Health Pool: {pool:,}", {"health_pool": pool}, ""), *pick.sample(optional, pick.randint(3, 7))]
    pick.shuffle(lines)
    fields = {"name": name} | {key: value for _, given, _ in lines for key, value in given.items()}
    return [text for text, *_ in lines], fields, [prose for *_, prose in lines]


def test_wrapped_blocks_lose_nothing():
    pick = random.Random(8)
    for _ in range(300):
        made = [random_block(pick, name) for name in ("Bog Imp", "Fen Hulk", "Old Wyrm")[: pick.randint(1, 3)]]
        width, run_together = pick.randint(12, 70), pick.random() < 0.5
        text = "\n\n".join(
            "\n".join(
                [
                    fields["name"],
                    *(textwrap.fill(line, width) for line in ([" ".join(lines)] if run_together else lines)),
                ]
            )
            for lines, fields, _ in made
        )
        blocks = read_stat_blocks(text)
        assert len(blocks) == len(made), text
        for block, (_, fields, prose) in zip(blocks, made, strict=True):
            notes = block.character.pop("notes", "")
            assert block.character == fields, text
            assert all(each in notes for each in prose), text
            assert notes.count("Not made an attack") == "".join(prose).count("DV 77"), text


def test_the_command_prints_a_pack_which_with_one_creature_is_a_sheet_too(tmp_path):
    def printed(text):
        (tmp_path / "blocks.txt").write_text(text, "utf-8")
        result = CliRunner().invoke(app, ["creature", "read", str(tmp_path / "blocks.txt")], catch_exceptions=False)
        (tmp_path / "read.toml").write_text(result.stdout, "utf-8")
        return tmp_path / "read.toml"

    who = open_sheet(printed(BLOCK), built_in()).who
    assert (who.name, [each.damage for each in who.weapons], who.notes) == ("Reed Stalker", [6, 3], STALKER["notes"])
    assert "reed-stalker" in open_book([printed(BLOCK)]).creatures
    assert {"reed-stalker", "reed-stalker-2"} <= open_book([printed(f"{BLOCK}\n{BLOCK}")]).creatures.keys()
