"""A character's derived numbers."""

from dataclasses import replace
from io import BytesIO

from pypdf import PdfReader
from typer.testing import CliRunner

from soterion import Game
from soterion.cli import app
from soterion.documents import write_document
from soterion.formats.reports.pdf import sheet_pdf
from soterion.formats.reports.sheet import summary
from soterion.packs.loading import book_with, built_in, read_pack
from soterion.rules.characters.character import read_character
from soterion.rules.schema.book import Ruleset


def test_wounds_change_nothing_but_the_vitals():
    """A seat's sheet is drawn as if unhurt, which holds only while this does."""
    game = Game([{"name": "Ann", "skills": {"axes": 8, "defense": 5}, "weapons": ["mace"], "armor": ["leather"]}])
    who, rules = game.characters["Ann"].numbers.sheet, Ruleset(built_in())
    well, hurt = summary(who, rules), summary(who.having(wounds=99, nonlethal=3, core_wounds=4), rules)
    assert hurt.vitals != well.vitals
    assert replace(hurt, who=who, vitals=well.vitals) == well


PACK = {
    "weapons": {"Brand": {"group": "axes", "damage": 6, "bonuses": {"attacks": 1, "damage": 2}}},
    "conditions": {"Webbed": {"prevents": ["moving"], "turns": 2, "escape": {"difficulty": 25}}},
    "abilities": {"Web": {"steps": [{"condition": "webbed"}, {"condition": "Itch", "modifier": -1, "rounds": 2}]}},
}
BLESSED = {"name": "Blessed", "bonuses": {"attacks": 40, "damage": 50, "armor": 60}, "rounds": 3}
ANN = {
    "name": "Ann",
    "attributes": {"strength": 16},
    "skills": {"axes": 8},
    "weapons": ["brand"],
    "abilities": ["web"],
    "state": {"conditions": [BLESSED]},
}
BLESSING = "+40 to attacks, +50 to damage, +60 to armor, for 3 rounds"
RULES = Ruleset(book_with([read_pack(PACK, "pack")]))


def test_a_sheet_says_what_its_weapons_and_conditions_do():
    sheet = summary(read_character(ANN, RULES.book), RULES)
    (brand,), (web,), (blessed,) = sheet.weapons, sheet.abilities, sheet.conditions
    assert (brand.damage, brand.gives) == (6 + 3 + 2 + 50, "+1 to attacks, +2 to damage")
    assert web.sentence.endswith(
        "Webbed: no moving; escape with Strength against 25; lasts 2 turns. Itch: −1 to rolls."
    )
    assert blessed.effects == BLESSING


def test_a_pdf_lists_a_passing_blessing_and_leaves_it_out_of_the_figures():
    def text(sheet):
        return PdfReader(BytesIO(sheet_pdf(read_character(sheet, RULES.book), RULES))).pages[0].extract_text()

    figures, _, conditions = text(ANN).partition("Conditions now, not counted above")
    assert text(ANN | {"state": {}}).startswith(figures)
    assert "+1 to attacks, +2 to damage" in figures
    assert f"Blessed: {BLESSING}" in conditions


def test_the_terminal_shows_a_weapons_bonuses_and_the_conditions(tmp_path):
    write_document(tmp_path / "ann.toml", ANN)
    write_document(tmp_path / "pack.toml", PACK)
    words = ["sheet", "show", str(tmp_path / "ann.toml"), "--pack", str(tmp_path / "pack.toml")]
    shown = CliRunner().invoke(app, words, catch_exceptions=False).stdout
    assert "Brand: +1 to attacks, +2 to damage" in shown
    assert f"Conditions, counted above while they last: Blessed ({BLESSING})" in shown
