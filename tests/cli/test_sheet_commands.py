import json
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def _among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))


def soterion(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def answer(line):
    return json.loads(soterion(f"{line} --json").stdout)


def write(file, **fields):
    Path(file).write_text(json.dumps({"name": "Ann"} | fields))


def test_c5_c6_a_new_character_takes_its_race_skills_points_and_purse():
    made = answer(
        "sheet new odo.toml --race DAQAD --score H=12 --score ps=15 --start axes --start climb --skill axes=3"
    )
    sheet = made["sheet"]
    assert (sheet["attributes"]["health"], sheet["attributes"]["strength"], sheet["size"]) == (20, 17, "small")
    assert sheet["skills"] == {"axes": 7, "climb": 2}
    assert (made["health_pool"], made["purse_copper"], made["points_left"]) == (20 + 4 * 4, 200_000, 24 - 3)


@pytest.mark.parametrize(("race", "points"), [("adam", 48), ("showrad", 16), ("gabad", 24)])
def test_c6_a_craft_alone_starts_at_5_and_a_race_sets_the_points(race, points):
    made = answer(f"sheet new a.toml --race {race} --start Bower/Fletcher")
    assert (made["sheet"]["skills"]["craft/bowyer"], made["points_left"]) == (5, points)


@pytest.mark.parametrize(("race", "low", "high"), [("nepsah", 1, 8), ("raphad", 7, 56), ("kalat", 13, 34)])
def test_c5_strength_is_rolled_on_the_races_dice(race, low, high):
    rolled = [
        answer(f"sheet new {n}.toml --race {race} --seed {n}")["sheet"]["attributes"]["strength"] for n in range(12)
    ]
    assert low <= min(rolled) < max(rolled) <= high
    assert abs(sum(rolled) / 12 - (low + high) / 2) < (high - low) / 5


@pytest.mark.parametrize("kind", ["fighter", "archer", "scout", "envoy"])
def test_a_ready_made_character_is_legal_equipped_and_has_spent_its_points(kind):
    made = answer(f"sheet new a.toml --ready-made {kind}")
    assert (made["problems"], made["warnings"], made["points_left"]) == ([], [], 0)
    assert made["sheet"]["weapons"]
    assert made["armor_rating"] >= 3


def test_every_broken_limit_is_named_at_once_and_budgets_only_warn():
    write("a.json", skills={"bow": 14, "rapid-shot": 13, "critical-shot": 13, "improved-defense": 1}, armor=["chain"])
    assert answer("sheet check a.json")["problems"] == [
        "Critical Shot can be at most 12 with Bow 14",
        "Rapid Shot can be at most 11 with Bow 14",
        "Improved Defense needs Defense 10, not 0",
        "Improved Defense can be at most 0 with Defense 0",
        "Metal armor needs a doublet beneath",
    ]
    write("b.json", level=2, skills={"bow": 9, "climb": 10})
    assert soterion("sheet check b.json").exit_code == 0
    assert answer("sheet check b.json")["warnings"] == [
        "1 skill point too many for level 2",
        "Bow 9 is above 8 at level 2, which unbalances fights",
        "Climb 10 is above 8 at level 2, which unbalances fights",
    ]


def test_shopping_selling_and_a_level_change_the_file():
    write("a.json", purse=1000, health_pool=30, level=4, skills={"axes": 4}, size="small")
    assert soterion("sheet buy a.json leather doublet 'Knight’s Plate helm' '20 arrows'").exit_code == 0
    assert soterion("sheet sell a.json leather/cap").exit_code == 0
    assert soterion("sheet level a.json --skill Axes=2").exit_code == 0
    now = answer("sheet show a.json")
    assert now["purse_copper"] == 100_000 - 15526 - 3825 - 17213 - 1000 + 389
    assert (now["armor_rating"], now["health_pool"], now["sheet"]["skills"]) == (3, 34, {"axes": 6})
    assert "knights-plate/helm" in now["sheet"]["armor"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("sheet new maren.toml", 2, "is there already"),
        ("play evening.toml --save maren.toml", 2, "is not a scenario"),
        ("sheet show maren.toml --save evening.toml", 2, "is not the sheet of Maren"),
        ("simulate maren.toml", 2, "is a sheet, and a scenario is wanted"),
        ("sheet show fen-pack.toml", 2, "is a pack, and a sheet is wanted"),
        ("sheet buy maren.toml mace plate", 1, "has only"),
        ("sheet buy maren.toml plate/helm", 1, "doublet"),
        ("sheet buy maren.toml lether", 2, "did you mean 'leather'"),
        ("sheet level maren.toml --skill clim=2", 2, "did you mean 'climb'"),
        ("sheet pdf maren.toml -o maren.toml", 2, ".pdf"),
        ("sheet pdf maren.toml --paper a5", 2, "A4 or Letter"),
        ("armor best --budget 1.500", 2, "could be 1500 or 1.5"),
    ],
)
def test_a_command_that_fails_leaves_the_file_alone(line, status, cause):
    result = soterion(line)
    assert (result.exit_code, cause in result.stderr) == (status, True), result.output
    assert Path("maren.toml").read_bytes() == (EXAMPLES / "maren.toml").read_bytes()


WHOLE = {
    "name": 'Zoë "O\'Dûr" 🐺',
    "race": "kalat",
    "height_ft": "5.5",
    "modifiers": {"agility": -1},
    "skills": {"speak/latin": 2},
    "weapons": [{"name": "pike", "group": "pole-weapons", "damage": 9, "place": "stowed"}],
    "armor": [{"name": "leather/cap", "bonus": "0.1"}],
    "gear": [{"name": "lamp oil", "quantity": 3, "price": "0.25 drachma"}],
    "purse": "2 silver 0.05 drachma",
    "notes": "one\n\ttwo \\\\ three",
    "state": {"wounds": 3, "conditions": [{"name": "Venom", "rounds": 2}]},
}


def test_a_sheet_goes_through_toml_and_json_without_loss():
    write("a.json", **WHOLE)
    soterion("sheet show a.json --save b.toml")
    soterion("sheet show b.toml --save c.json")
    assert json.loads(Path("c.json").read_text("utf-8")) == {"format": 3, **WHOLE}


def test_a_sheet_whose_pack_is_gone_opens_says_so_and_keeps_all_through_a_save():
    soterion("sheet new z.toml --pack fen-pack.toml --race zoean --start thatcher --seed 1")
    soterion("sheet buy z.toml --pack fen-pack.toml 'woven reed' 'eel spear'")
    before = tomllib.loads(Path("z.toml").read_text("utf-8"))
    assert answer("sheet check z.toml")["missing"] == [
        "the race zoean",
        "the skill craft/thatcher",
        "the skill punting",
        "the armor woven-reed",
    ]
    assert "The Fens" in soterion("sheet show z.toml").stdout
    assert soterion("sheet level z.toml").exit_code == 0
    assert tomllib.loads(Path("z.toml").read_text("utf-8")) == before | {"level": 5}
    assert answer("sheet show z.toml --pack fen-pack.toml")["armor_rating"] == 2


def test_a6_a_quote_takes_a_craft_bonus_and_shows_the_evasion_lost():
    write("a.json", skills={"defense": 9}, attributes={"agility": 14})
    quoted = answer("armor quote doublet chain --bonus chain=2 --sheet a.json")
    assert (quoted["rating"], quoted["soak"], quoted["evasion_lost"]) == (7, 9, 9 + 2 - 4)


def test_the_best_suit_for_the_price_of_chain_is_chain():
    best = answer("armor best --budget 1,462.50")
    assert (best["rating"], best["price_copper"], best["items"]) == (7, 146250, ["doublet", "chain"])


def test_class_and_profession():
    pack = f"--pack {shlex.quote(str(EXAMPLES.parent / 'src/soterion/packs/example.toml'))}"
    made = answer(f"sheet new cy.toml --class 'hedge witch' --score health=10 {pack}")
    assert (made["health_pool"], made["points_left"], made["pools"]) == (10 + 4 * 3, 4 * 6, {"mana": 6 + 2 + 2 + 3})
    gained = soterion(f"sheet level cy.toml --profession herbalist {pack}").stdout
    for words in ("Mana +3.", "Hail Lance: For 4 mana", "Skill points left: 35"):
        assert words in gained
    shown = soterion(f"sheet show cy.toml {pack}").stdout
    for words in ("Hedge Witch, Herbalist level 5", "Pools: Mana 16/16", "Ember Dart (2 mana): Within 60 ft"):
        assert words in shown
    assert answer(f"rules --kind classes {pack}")["records"][1]["name"] == "Road Warden"
