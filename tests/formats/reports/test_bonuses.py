"""Sheets, the PDF and the reference, with the example pack. The values are read off that pack by hand."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from soterion.formats.reports.bonuses import describe_class_gains
from soterion.formats.reports.pdf import sheet_pdf
from soterion.formats.reports.reference_search import search
from soterion.formats.reports.sheet import AbilityRow, PoolRow, summary
from soterion.packs.loading import book_with, example_pack
from soterion.play.state.table import Table
from soterion.play.views.known_content import filter_book_for_players
from soterion.rules.characters.character import read_character
from soterion.rules.characters.creation import Blueprint, next_level
from soterion.rules.schema.book import Book, Ruleset

BOOK = book_with([example_pack()])
RULES = Ruleset(BOOK)
WARDEN = {"class": "road warden", "profession": "herbalist", "level": 5, "state": {"spent": {"grit": 1}}}
GOODS = {"gear": ["healing draught", "hare's foot"], "weapons": ["ember staff"]}


def ann(fields):
    return read_character({"name": "Ann"} | fields, BOOK)


def facts(name, kind):
    return {fact.label: fact.value for fact in search(BOOK, name, kind)[0].facts if fact.label != "Pack"}


def test_a_sheet_has_its_class_pools_and_abilities():
    sheet = summary(ann(WARDEN | GOODS), RULES)
    assert sheet.callings == ["Road Warden", "Herbalist"]
    assert sheet.pools == [PoolRow("Grit", 2, 3)]
    assert [row.name for row in sheet.abilities] == ["Second Wind", "Watchful", "Rally", "Mend", "Ember Dart"]
    assert sheet.abilities[0] == AbilityRow("Second Wind", "1 grit", "At any time: the user regains 1d8+2.", "")
    assert sheet.abilities[3] == AbilityRow("Mend", "uses one up", "The target regains 2d8+1.", "Healing Draught")
    assert sheet.bonuses == [
        "+1 to damage (Road Warden level 4)",
        "+1 to attacks (Road Warden level 5)",
        "+1 to evasion (Hare's Foot)",
    ]


def test_a_weapon_shows_the_bonus_that_it_attacks_with():
    skilled = {"skills": {"pole weapons": 3}, "modifiers": {"agility": 2, "strength": 2}}
    (staff,) = summary(ann(WARDEN | GOODS | skilled), RULES).weapons
    assert staff.skill.bonus.total == 3 + 2 + 1 + 1


def test_a_bonus_to_armor_counts_in_the_rating_and_the_soak():
    barkskin = {"name": "Barkskin", "bonuses": {"armor": 3}}
    sheet = summary(ann({"natural_armor": 2, "state": {"conditions": [barkskin]}}), RULES)
    assert (sheet.armor_rating, sheet.soak) == (5, 5)


def test_the_pdf_has_them_too():
    (page,) = PdfReader(BytesIO(sheet_pdf(ann(WARDEN | GOODS), RULES))).pages
    text = "".join(page.extract_text().split())
    for words in ("Road Warden · Herbalist", "GRIT 3 now 2", "from Healing Draught uses one up The target regains"):
        assert "".join(words.split()) in text


def test_a_level_gives_its_own_and_a_new_class_gives_all_so_far():
    fourth, fifth = ann(WARDEN | {"level": 4}), ann(WARDEN)
    assert describe_class_gains(fifth, fourth, BOOK) == ("Level 5 gives", ["Grit +1.", "+1 to attacks."])
    heading, lines = describe_class_gains(fifth, ann({"level": 4}), BOOK)
    assert (heading, lines[:2], len(lines)) == ("Levels 1 to 5 give", ["Grit +3.", "+1 to damage, +1 to attacks."], 5)


@pytest.mark.parametrize(
    ("chosen", "points", "pool"),
    [
        ({}, 4 * 5, 30 + 4),
        ({"profession": "cook"}, 4 * 7, 30 + 2),
        ({"class": "monk"}, 4 * 5, 30 + 4),
        ({"class": "monk", "profession": "cook"}, 4 * 7, 30 + 2),
        ({"class": "oaf", "profession": "cook"}, 0, 30 + 9),
    ],
)
def test_class_comes_before_profession_and_that_before_race(chosen, points, pool):
    cook = BOOK.professions["herbalist"].but(id="cook", name="Cook", health_per_level=2)
    monk = BOOK.classes["road-warden"].but(id="monk", name="Monk", health_per_level=None)
    oaf = monk.but(id="oaf", name="Oaf", skill_points=0, health_per_level=9)
    races = {"adam": BOOK.indexes.races.find("adam").but(id="adam", skill_points=5)}
    rules = Ruleset(
        Book.model_construct(**{field: getattr(BOOK, field) for field in Book.model_fields}).but(
            classes={"monk": monk, "oaf": oaf}, professions={"cook": cook}, races=races
        )
    )
    plan = Blueprint.model_validate(chosen | {"race": "adam"}, context=rules.book)
    assert plan.points_left(rules) == points
    assert next_level(ann({"health_pool": 30}), plan, rules)["health_pool"] == pool
    assert next_level(plan.but(health_pool=30).character(rules), Blueprint(), rules)["health_pool"] == pool


def test_the_reference():
    assert facts("snared", "conditions") == {
        "Prevents": "moving",
        "Damage": "2 at the end of each round",
        "Escape": "Strength against 25",
    }
    assert facts("snare", "ability")["Does"].endswith(
        "gains the condition Snared). Snared: no moving, 2 damage a round; escape with Strength against 25."
    )
    assert facts("mend", "abilities") == {"Does": "The target regains 2d8+1.", "Given by": "Healing Draught"}
    assert facts("herbalist", "profession") == {"Skills": "First Aid, Search", "Skill points a level": "7"}
    assert facts("road warden", "classes")["Level 5"] == "Grit +1. +1 to attacks."
    assert facts("hare's foot", "gear")["Gives"] == "+1 to evasion."
    assert facts("quillback", "creature")["Quills"] == "When hit in melee: the target takes 1d4 damage."


def test_players_get_only_the_abilities_of_classes_goods_and_open_sheets():
    kept = filter_book_for_players(Table((ann({"abilities": ["quills"]}),)), BOOK).abilities
    assert BOOK.abilities.keys() - kept.keys() == {"marsh-breath", "snare", "regrowth", "life-sip"}
