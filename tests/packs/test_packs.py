import json
import re
import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion import BadInput, Game
from soterion.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"
FENS = EXAMPLES / "fen-pack.toml"


def soterion(*words):
    return CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)


def test_a_pack_adds_a_skill_overrides_another_and_sets_the_modifier_table():
    ann = {"name": "Ann", "attributes": {"strength": 19, "agility": 8}, "skills": {"punting": 4}}
    game = Game([ann], packs=[FENS])
    assert game.odds({"do": "check", "actor": "Ann", "skill": "Punting", "difficulty": "reeds"}).needed == 15 - 4 - 3
    assert game.odds({"do": "check", "actor": "Ann", "skill": "swim"}).needed == 15 + 1
    with pytest.raises(BadInput, match="unknown skill 'punting'"):
        Game([ann])


def test_a_creature_has_its_own_initiative_and_a_slot_for_each_natural_attack():
    game = Game(
        [{"name": "Ann", "health_pool": 99}, {"name": "Heron", "creature": "giant heron", "side": "fen"}], packs=[FENS]
    )
    game.play({"do": "start-fight", "dice": [5, 1]})
    blows = [game.play({"do": "attack", "actor": "Heron", "target": "Ann", "dice": [3, 3, 3]}) for _ in range(3)]
    # Needs 9 − 8 − 2, so the margin is 10, worth 5 in the Fens; Strength adds 1.
    assert [each.facts["damage"] for each in blows] == [7 + 6, 2 + 6, 2 + 6]
    assert game.next.actor == "Ann"


def test_a_scene_keeps_its_rulings_and_its_packs_names_through_saves_with_and_without_them(tmp_path):
    ann = {"name": "Ann", "skills": {"punting": 4}}
    Game([ann], rulings={"margin_per_damage": 1}, packs=[FENS]).save(tmp_path / "a.toml")
    without = Game.open(tmp_path / "a.toml")
    assert without.missing == {"Ann": ["the skill punting"]}
    without.save(tmp_path / "b.toml")
    assert Game.open(tmp_path / "b.toml", packs=[FENS]).missing == {}
    for name in ("a.toml", "b.toml"):
        assert "margin_per_damage = 1" in (tmp_path / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ({"weapons": {"pike": {"group": "pole weapns", "damage": 9}}}, "weapons.pike.group: unknown weapon group"),
        ({"weapons": {"pike": {"group": "axes"}}}, "weapons.pike.damage: is missing"),
        ({"skills": {"dowsing": {}}}, "skills.dowsing: needs an attribute"),
        ({"races": {"elf": {"attributes": {"grace": 2}}}}, "races.elf: attributes: unknown attribute 'grace'"),
        ({"creatures": {"rat": {"skills": {"nibble": 2}}}}, "creatures.rat: skills: unknown skill 'nibble'"),
        ({"rulings": {"margin_per_damage": 0}}, "rulings.margin_per_damage: should be at least 1"),
        ({"places": {"head": 0, "chest": 0.35}}, "places: each share must be more than 0"),
        ({"armor": {"fur": {"like": "lether"}}}, "did you mean 'leather'"),
    ],
)
def test_pack_check_locates_a_mistake(tmp_path, pack, message):
    (tmp_path / "p.json").write_text(json.dumps(pack))
    result = soterion("pack", "check", tmp_path / "p.json")
    assert result.exit_code == 1
    assert message in json.loads(result.stdout)["problems"][0]


def test_the_reference_covers_packs_whatever_the_accents():
    (record,) = json.loads(soterion("rules", "zoe", "--pack", FENS).stdout)["records"]
    assert (record["name"], record["origin"], record["facts"][-1]["value"]) == ("Zoëan", "table", "The Fens")


WAYS_TO_SAVE = {
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with accents apart from their letters": lambda text: unicodedata.normalize("NFD", text).encode(),
    "with its format in quotes": lambda text: re.sub(r"format = (\d)", r'format = "\1"', text).encode(),
    "with keys in capitals": lambda text: text.replace("skills", "Skills").replace("name =", "NAME =").encode(),
}
COMMANDS = {"maren.toml": ("sheet", "show"), "evening.toml": ("play",), "fen-pack.toml": ("rules", "--pack")}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_file_saved_in_an_ordinary_way_reads_the_same(tmp_path, name, way):
    (tmp_path / name).write_bytes(WAYS_TO_SAVE[way]((EXAMPLES / name).read_text("utf-8")))
    clean, saved = (soterion(*COMMANDS[name], folder / name) for folder in (EXAMPLES, tmp_path))
    assert (saved.exit_code, saved.stdout) == (0, clean.stdout)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes('name = "Zoë"'.encode(encoding))
    result = soterion("sheet", "check", tmp_path / "a.toml")
    assert (result.exit_code, "save it again with the encoding UTF-8" in result.stderr) == (2, True)


FULL_OF_MISTAKES = """
wepons = {}
rulings = { margin_per_damage = 0, inititive_dice = "d6" }
skills = { dowsing = {}, rowing = { attribute = "muscle" }, punting = { attribute = "strength", name = 5 } }
armor = { fur = { like = "lether" }, bark = { like = "leather", cut = "robe", price = 1.200 } }
weapons = { pike = { group = "pole weapns", damage = "lots", colour = "red" } }
creatures.rat = { skills = { nibble = 2, gnaw = 1, rowing = 3 }, armor = ["bark"], weapons = ["pike"], legs = 4 }
"""


def test_pack_check_lists_the_mistakes_of_every_stage_and_none_that_only_follow_from_them(tmp_path):
    (tmp_path / "p.toml").write_text(FULL_OF_MISTAKES)
    done = soterion("pack", "check", tmp_path / "p.toml")
    assert done.exit_code == 2  # a misspelt section means that the file cannot be read
    problems = done.stderr.splitlines()
    expected = [
        *("'wepons'", "margin_per_damage: should", "'inititive_dice'", "dowsing: needs", "'muscle'", "punting.name"),
        *("'lether'", "'robe'", "'1.200'", "weapns'", "'lots'", "'colour'", "'nibble'", "'gnaw'", "'legs'"),
    ]
    assert [sum(words in line for line in problems) for words in expected] == [1] * len(problems), problems


@pytest.mark.parametrize("text", ["", " \n", "# To do\n", "{}"])
def test_an_empty_pack_is_called_empty(tmp_path, text):
    (tmp_path / "p.toml").write_text(text)
    result = soterion("pack", "check", tmp_path / "p.toml")
    assert (result.exit_code, "p.toml: is empty" in result.stderr) == (2, True)
